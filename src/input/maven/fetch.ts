// Asks Maven for many artifacts in one start, as a reactor with a module that depends on each.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { decodeText } from '../../support/text.js';
import type { Request } from './coordinates.js';
import { DEPENDENCY_PLUGIN, inScratchFolder, runMaven, UNREAD_POM } from './mvn.js';
import type { MavenSettings } from './settings.js';
import { element, elements, type XmlElement } from './xml.js';

export interface FetchOptions {
  /** Asks the repositories again, whatever their update policies say. */
  readonly update: boolean;
  /** Elements of a pom. */
  readonly repositories: readonly XmlElement[];
  readonly signal: AbortSignal | undefined;
}

export interface Fetched {
  /** The artifact's file, then its dependencies in class-path order. Empty if Maven failed. */
  readonly files: readonly string[];
  /** What Maven said about it. */
  readonly output: string;
}

export async function fetchAll(
  wanted: readonly Request[],
  settings: MavenSettings,
  { update, repositories, signal }: FetchOptions,
): Promise<Fetched[]> {
  return inScratchFolder(settings, async (folder) => {
    const names = wanted.map((_, i) => `request-${i}`);
    const modules = names.map((name) => element('module', name));
    // Maven 4 refuses to activate a profile that no pom has.
    const ids = new Set(settings.profiles.map((profile) => profile.replace(/^[!?+-]+/, '')));
    const profiles = Array.from(ids, (id) => element('profile', elements({ id })));
    writePom(folder, 'requests', [element('modules', modules), element('profiles', profiles)]);
    wanted.forEach((request, i) => {
      const dependencies = element('dependencies', [dependencyOn(request)]);
      writePom(join(folder, names[i]!), names[i]!, [dependencies, ...repositories]);
    });
    const args = [
      '--file',
      join(folder, 'pom.xml'),
      '--fail-at-end',
      ...(update ? ['--update-snapshots'] : []),
      `${DEPENDENCY_PLUGIN}:build-classpath`,
      '-Dmdep.outputFile=classpath',
      '-DoutputEncoding=UTF-8',
    ];
    const { output } = await runMaven(wanted[0]!.text, settings, args, signal);
    const sections = output.split(/^.*(?=Building request|Reactor Summary|Failed to execute goal)/m);
    return names.map((name, i) => {
      const own = sections.filter((section) => new RegExp(`^.*\\b${name}\\b`).test(section)).join('') || output;
      const file = join(folder, name, 'classpath');
      const isComplete = existsSync(file) && !(wanted[i]!.withDependencies && UNREAD_POM.test(own));
      const files = isComplete ? decodeText(readFileSync(file)).split(delimiter).filter(Boolean) : [];
      return { files, output: own };
    });
  });
}

function writePom(folder: string, artifactId: string, content: readonly XmlElement[]): void {
  const header = elements({ modelVersion: '4.0.0', groupId: 'abi-diff', artifactId, version: '0', packaging: 'pom' });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'pom.xml'), String(element('project', [...header, ...content])));
}

function dependencyOn(request: Request): XmlElement {
  const { group: groupId, artifact: artifactId, version, extension: type, classifier, withDependencies } = request;
  const everything = element('exclusion', elements({ groupId: '*', artifactId: '*' }));
  return element('dependency', [
    ...elements({ groupId, artifactId, version, type, classifier }),
    element('exclusions', withDependencies ? [] : [everything]),
  ]);
}
