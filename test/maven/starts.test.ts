// Each start of Maven costs more than most comparisons, so the starts are counted, by a wrapper of the project's.
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { compare, history, scan, upgrade } from '../../src/index.js';
import { DEPENDENCY_PLUGIN, HELP_PLUGIN } from '../../src/input/maven/mvn.js';
import { classes } from '../archive/samples.js';
import { folderOf, jarOf } from '../support/files.js';
import {
  dependingOn,
  fetchPlugins,
  listing,
  mavenHome,
  named,
  pomOf,
  release,
  useFolder,
  useHome,
  writeFiles,
} from './sandbox.js';

const VERSIONS = ['1.2', '1.3', '1.3.1', '1.4-RC1', '1.4', '2.0'];
const libOf = (version: string) => release('lib', version, classes('p/A'), dependingOn(named('base', '1')));
const REPOSITORY = Object.assign(
  listing('lib', VERSIONS),
  ...[...VERSIONS, '3-SNAPSHOT'].map(libOf),
  ...['1', '2'].map((version) => release('base', version, classes('q/Base'))),
  ...['1', '2'].map((version) => release('app', version, classes('a/App'), dependingOn(named('lib', '1.2')))),
  ...['one', 'two'].map((artifact) => release(artifact, '1', classes(`${artifact}/C`))),
);
const lib = (version: string) => `com.example:lib:${version}`;
const fresh = (version: string) => jarOf(classes('p/A'), `lib-${version}.jar`);
const [APP, ONE, TWO] = ['com.example:app:1', 'com.example:one:1', 'com.example:two:1'];
const withDependencies = true;

describe.skipIf(process.platform === 'win32')('the starts of Maven', () => {
  let plugins: string;
  beforeAll(async () => {
    plugins = await fetchPlugins(folderOf(), [`${DEPENDENCY_PLUGIN}:help`, `${HELP_PLUGIN}:help`]);
  });

  function useProject() {
    const remote = folderOf(REPOSITORY);
    useHome(mavenHome(plugins, pathToFileURL(remote).href).home);
    const project = folderOf({
      '.mvn/wrapper/maven-wrapper.properties': '',
      mvnw: '#!/bin/sh\nprintf . >> "$(dirname "$0")/starts"\nexec mvn "$@"\n',
      'module/pom.xml': pomOf('module', '1', dependingOn(named('lib', '1.2'))),
    });
    chmodSync(join(project, 'mvnw'), 0o755);
    useFolder(join(project, 'module'));
    const startsOf = async (run: () => Promise<unknown>) => {
      writeFileSync(join(project, 'starts'), '');
      await run();
      return readFileSync(join(project, 'starts'), 'utf8').length;
    };
    return { remote, startsOf };
  }
  const previous =
    (expected: string, current: () => string, options = {}) =>
    async () =>
      expect((await compare(lib('previous'), current(), options)).old.version).toBe(expected);

  test.each<[string, number, number, () => Promise<unknown>]>([
    ['a diff with class paths', 1, 0, () => compare(lib('1.2'), lib('1.3'), { classpath: ONE, newClasspath: TWO })],
    ['a diff of files with a class path', 1, 0, () => compare(fresh('1'), fresh('2'), { classpath: [ONE, TWO] })],
    ['a diff with dependencies', 1, 1, () => compare(lib('1.2'), lib('1.3'), { withDependencies, classpath: ONE })],
    ['a diff with a snapshot', 1, 1, () => compare(lib('1.2'), lib('3-SNAPSHOT'), { withDependencies })],
    ['previous of a new build', 1, 1, previous('2.0', () => fresh('3'), { withDependencies })],
    ['previous of a fix to an older line', 1, 1, previous('1.3.1', () => fresh('1.3.2'))],
    ['previous of a release', 1, 1, previous('1.3.1', () => lib('1.4'), { withDependencies })],
    ['previous of a major release', 2, 1, previous('1.4', () => lib('2.0'))],
    ['previous of a snapshot', 2, 2, previous('2.0', () => lib('3-SNAPSHOT'))],
    ['a scan', 1, 0, () => scan([APP, ONE], { old: lib('1.2'), new: [lib('1.3'), lib('1.4')], classpath: TWO })],
    ['a scan with both', 1, 1, () => scan(APP, { old: lib('previous'), new: lib('1.3'), withDependencies })],
    ['a history', 1, 0, () => history(['1.2', '1.3', '1.4'].map(lib), { classpath: ONE })],
    ['a history with both', 1, 1, () => history(['previous', '1.3', '1.4'].map(lib), { withDependencies })],
    ['an upgrade of an artifact', 1, 1, () => upgrade(APP, 'com.example:app:2', { classpath: ONE })],
    ['an upgrade with versions to try', 1, 1, () => upgrade(APP, [lib('1.3'), 'com.example:base:2'])],
    ['an upgrade of a pom', 2, 2, () => upgrade('pom.xml', lib('1.3'))],
  ])('%s takes %i with an empty local repository, and then %i', async (_, cold, warm, run) => {
    const { startsOf } = useProject();
    expect([await startsOf(run), await startsOf(run)]).toEqual([cold, warm]);
  });

  test('a release since the last run takes no second start', async () => {
    const { remote, startsOf } = useProject();
    await previous('2.0', () => fresh('4'))();
    writeFiles(remote, { ...libOf('2.5'), ...listing('lib', [...VERSIONS, '2.5']) });
    expect(await startsOf(previous('2.5', () => fresh('4')))).toBe(1);
  });

  test('a release that was missing before is asked for again, beside a snapshot too', async () => {
    const { remote, startsOf } = useProject();
    const run = () => compare(lib('2.5'), lib('3-SNAPSHOT'));
    await expect(run()).rejects.toThrow('no such artifact');
    writeFiles(remote, libOf('2.5'));
    expect(await startsOf(run)).toBe(2);
  });
});
