// The modules that the plugins are timed on.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { packageFile } from '../src/support/package-files.js';
import { fetchList } from '../tools/real-jars.js';

/** The jars of two releases, the older first. */
export type Pair = readonly [string, string];

export const PLUGIN_VERSION: string = JSON.parse(readFileSync(packageFile('package.json'), 'utf8')).version;
export const TINY: Pair = [packageFile('jars/shapes-1.0.0.jar'), packageFile('jars/shapes-1.1.0.jar')];

export function tenLibraries(): Pair[] {
  const jars = fetchList('bench-modules');
  return Array.from({ length: 10 }, (_, i) => [jars[2 * i]!, jars[2 * i + 1]!]);
}

export function write(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

export const named = (name: string, at: string): string =>
  `<groupId>com.example</groupId><artifactId>${name}</artifactId><version>${at}</version>`;
export const pom = (content: string): string => `<project><modelVersion>4.0.0</modelVersion>${content}</project>`;

/**
 * Each module has the classes of a real release in `target/classes`, and the release before that is in the repository
 * `releases` as its 1.0.0. Returns their names.
 */
export function writeModules(folder: string, pairs: readonly Pair[]): string[] {
  return pairs.map(([old, current], i) => {
    const name = `${basename(folder)}-${i}`;
    const published = join(folder, 'releases/com/example', name);
    write(join(published, `1.0.0/${name}-1.0.0.pom`), pom(named(name, '1.0.0')));
    cpSync(old, join(published, `1.0.0/${name}-1.0.0.jar`));
    const versions = '<versions><version>1.0.0</version></versions>';
    write(join(published, 'maven-metadata.xml'), `<metadata><versioning>${versions}</versioning></metadata>`);
    const classes = unzipSync(readFileSync(current), {
      filter: (entry) => /^(?!META-INF|module-info).*\.class$/.test(entry.name),
    });
    for (const [path, content] of Object.entries(classes)) write(join(folder, name, 'target/classes', path), content);
    return name;
  });
}
