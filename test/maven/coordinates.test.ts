import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { compare } from '../../src/index.js';
import { parseCoordinates } from '../../src/input/maven/coordinates.js';
import { DEPENDENCY_PLUGIN, HELP_PLUGIN } from '../../src/input/maven/mvn.js';
import { resolveArtifact } from '../../src/input/maven/resolve.js';
import { openInput } from '../../src/input/open.js';
import { classes, classOf } from '../archive/samples.js';
import { folderOf, jarOf, zipOf } from '../support/files.js';
import {
  dependingOn,
  fetchPlugins,
  listing,
  mavenHome,
  named,
  pomOf,
  QUICK_START,
  release,
  useFolder,
  useHome,
  writeFiles,
} from './sandbox.js';

const VERSIONS = ['1.2', '1.9', '1.10', '1.11-SNAPSHOT', '1.11', '2.0'];
const ON_BASE = dependingOn(named('base', '1'));
const MOVED = '<distributionManagement><relocation><artifactId>lib</artifactId></relocation></distributionManagement>';
const REPOSITORY = Object.assign(
  {
    ...listing('lib', VERSIONS),
    'com/example/lib/1.2/lib-1.2-tests.jar': zipOf(classes('p/ATest')),
  },
  release('base', '1', classes('q/Base')),
  release('moved', '1.2', undefined, MOVED),
  release('widget', '1', { 'classes.jar': zipOf(classes('p/A')) }, '<packaging>aar</packaging>', 'aar'),
  ...VERSIONS.map((version) => release('lib', version, { 'p/A.class': classOf('p/A', 'x') }, ON_BASE)),
);
const fresh = (version: string) => jarOf(classes('p/A'), `lib-${version}.jar`);
const fileOf = async (text: string) => basename((await resolveArtifact(parseCoordinates(text), {})).file);

test.each([
  ['g.h:a:1.0', '1.0 jar '],
  ['g:a:1.0:core', '1.0 jar core'],
  ['g:a:1.0:jar:core', '1.0 jar core'],
  ['g:a:1.0:tar.gz:bin', '1.0 tar.gz bin'],
  ['g:a:1.0:test-jar', '1.0 jar tests'],
  ['g:a:1.0:aar', '1.0 aar '],
  ['g:a:1.0@aar', '1.0 aar '],
  ['g:a:previous:debug@aar', 'previous aar debug'],
  ['g:a:war:1.0', '1.0 war '],
  ['g:a:jar:core:1.0:compile', '1.0 jar core'],
  ['g:a:previous:tests', 'previous jar tests'],
  ['g:a:(,1.4.0)', '(,1.4.0) jar '],
  ...['a.jar:b.jar:c1.jar', 'classes:lib:more', 'C:\\a:b:1', 'g:a', 'g:a:../1', '-Dx:a:1', 'g:a:1:<x>'].map((text) => [
    text,
  ]),
])('%s is read as %s', (text, expected) => {
  const parsed = parseCoordinates(text);
  expect(parsed && `${parsed.version} ${parsed.extension} ${parsed.classifier}`).toBe(expected);
});

describe('with no Maven', () => {
  function useLocalRepository(part = '') {
    const files = Object.entries(REPOSITORY).map(([name, content]) => [`dépôt/${part}${name}`, content]);
    const settings =
      '\ufeff<settings>\r\n<!-- <localRepository>x</localRepository> -->\r\n<localRepository>\r\n ${user.home}/dépôt </localRepository></settings>';
    useHome(folderOf({ ...Object.fromEntries(files), '.m2/settings.xml': settings }));
    vi.stubEnv('PATH', '');
  }

  test('the local repository answers', async () => {
    useLocalRepository();
    const report = await compare('com.example:lib:1.2:tests', 'com.example:lib:2.0');
    expect(report).toMatchObject({ result: 'fail', old: { version: '1.2' }, new: { version: '2.0' } });
    expect(report.findings[0]).toMatchObject({ rule: 'class-removed', class: 'p.ATest' });
  });

  test('it follows a relocation, and finds an Android library by its pom', async () => {
    useLocalRepository();
    expect(await fileOf('com.example:moved:1.2')).toBe('lib-1.2.jar');
    expect(await fileOf('com.example:widget:1')).toBe('widget-1.aar');
  });

  test.each(['cached/', 'cached/releases/central/', 'installed/'])('a split one answers from %s', async (part) => {
    useLocalRepository(part);
    vi.stubEnv('MAVEN_ARGS', '-Daether.enhancedLocalRepository.split');
    expect(await fileOf('com.example:lib:1.2')).toBe('lib-1.2.jar');
  });

  test('it cannot say which release is the previous one, nor whether a snapshot is current', async () => {
    useLocalRepository();
    for (const old of ['com.example:lib:previous', 'com.example:lib:(,2)', 'com.example:lib:1.11-SNAPSHOT']) {
      await expect(compare(old, fresh('1.11'))).rejects.toThrow('"mvn" is not on PATH');
    }
    vi.stubEnv('MAVEN_ARGS', '-o');
    await expect(compare('com.example:lib:previous', fresh('1.11'))).rejects.toThrow('set to work offline');
    expect(await fileOf('com.example:lib:1.11-SNAPSHOT')).toBe('lib-1.11-SNAPSHOT.jar');
  });

  test('what it lacks is an error, and never a first release', async () => {
    useLocalRepository();
    for (const old of ['com.example:lib:0.1', 'com.example:lib:previous']) {
      await expect(compare(old, fresh('1.0'), { firstRelease: true })).rejects.toThrow('"mvn" is not on PATH');
    }
  });

  test('a version that is left out or unknown is asked for', async () => {
    useLocalRepository();
    await expect(compare('com.example:lib', fresh('1.0'))).rejects.toThrow('it lacks a version');
    await expect(compare('com.example:lib:previous', jarOf(classes('p/A')))).rejects.toThrow(
      'com.example:lib:(,1.2.3)',
    );
  });
});

describe('with Maven', () => {
  let plugins: string;
  beforeAll(async () => {
    plugins = await fetchPlugins(folderOf(), [`${DEPENDENCY_PLUGIN}:help`, `${HELP_PLUGIN}:help`]);
  });
  function useRepository(url = pathToFileURL(folderOf(REPOSITORY)).href) {
    const maven = mavenHome(plugins, url);
    useHome(maven.home);
    return maven;
  }

  test('previous is fetched, with its dependencies, and a classifier too', async () => {
    const { localRepository } = useRepository();
    const { old, findings, unchecked } = await compare('com.example:lib:previous', fresh('1.11-SNAPSHOT'));
    expect([old.version, findings[0].rule, unchecked]).toEqual(['1.10', 'field-removed', []]);
    expect(existsSync(join(localRepository, 'com/example/base'))).toBe(false);
    const { archives, dependencies } = await openInput('com.example:lib:1.2:tests', { withDependencies: true });
    expect([archives, dependencies].map((list) => list.flatMap(({ entries }) => [...entries.keys()]))).toEqual([
      ['p/ATest.class'],
      ['q/Base.class'],
    ]);
  });

  test('previous honours newVersion, and is the published release whatever was installed', async () => {
    const { localRepository } = useRepository();
    for (const version of ['1.9', '1.9.1']) {
      writeFiles(localRepository, {
        ...release('lib', version, classes('p/A')),
        [`com/example/lib/${version}/_remote.repositories`]: `lib-${version}.jar>=\nlib-${version}.pom>=\n`,
        'com/example/lib/maven-metadata-local.xml': Object.values(listing('lib', ['1.9', '1.9.1']))[0],
      });
    }
    const { old, result } = await compare('com.example:lib:previous', fresh('3'), { newVersion: '1.10' });
    expect([old.version, result]).toEqual(['1.9', 'fail']);
    expect(readFileSync(join(localRepository, 'com/example/lib/1.9/_remote.repositories'), 'utf8')).toContain('jar>=');
  });

  test('a snapshot that was deployed again is fetched when its policy or -U says so', async () => {
    const remote = folderOf();
    const deploy = (build: number) => {
      const [stamp, folder] = [`20240101.00000${build}`, 'com/example/lib/2-SNAPSHOT'];
      writeFiles(remote, {
        [`${folder}/lib-2-${stamp}-${build}.jar`]: zipOf(classes(`p/Build${build}`)),
        [`${folder}/lib-2-${stamp}-${build}.pom`]: pomOf('lib', '2-SNAPSHOT'),
        [`${folder}/maven-metadata.xml`]: `<metadata><versioning><lastUpdated>${stamp.replace('.', '')}</lastUpdated>
          <snapshot><timestamp>${stamp}</timestamp><buildNumber>${build}</buildNumber></snapshot></versioning></metadata>`,
      });
    };
    const opened = async () => [...(await openInput('com.example:lib:2-SNAPSHOT')).archives[0].entries.keys()];
    const { settings } = useRepository(pathToFileURL(remote).href);
    deploy(1);
    expect(await opened()).toEqual(['p/Build1.class']);
    deploy(2);
    expect(await opened()).toEqual(['p/Build1.class']);
    vi.stubEnv('MAVEN_ARGS', '-U');
    expect(await opened()).toEqual(['p/Build2.class']);
    deploy(3);
    vi.stubEnv('MAVEN_ARGS', undefined);
    const always = '<snapshots><updatePolicy>always</updatePolicy></snapshots></repository>';
    writeFileSync(settings, readFileSync(settings, 'utf8').replace('</repository>', always));
    expect(await opened()).toEqual(['p/Build3.class']);
  });

  test('a relocated artifact and an Android library are fetched', async () => {
    useRepository();
    expect(await fileOf('com.example:moved:1.2')).toBe('lib-1.2.jar');
    expect(await fileOf('com.example:widget:1')).toBe('widget-1.aar');
  });

  test("a module's repositories count, though it imports a BOM that only its reactor has", async () => {
    useRepository(pathToFileURL(folderOf()).href);
    const repositories = '<repositories><repository><id>own</id><url>${own.url}</url></repository></repositories>';
    const bom = dependingOn(`${named('bom', '3')}<type>pom</type><scope>import</scope>`);
    const project = folderOf({
      '.mvn/maven.config': `-Down.url=${pathToFileURL(folderOf(REPOSITORY))}`,
      'pom.xml': pomOf(
        'all',
        '3',
        '<packaging>pom</packaging><modules><module>bom</module><module>lib</module></modules>',
      ),
      'bom/pom.xml': pomOf('bom', '3', '<packaging>pom</packaging>'),
      'lib/pom.xml': pomOf('lib', '3', `<dependencyManagement>${bom}</dependencyManagement>${repositories}`),
    });
    useFolder(join(project, 'lib'));
    const { old } = await compare('com.example:lib:previous', fresh('3'), { withDependencies: true });
    expect(old.version).toBe('2.0');
  });

  test('a release that lies only where the project deploys to is no first release', async () => {
    useRepository(pathToFileURL(folderOf()).href);
    const destination = `<repository><id>own</id><url>${pathToFileURL(folderOf(REPOSITORY))}</url></repository>`;
    useFolder(
      folderOf({ 'pom.xml': pomOf('lib', '3', `<distributionManagement>${destination}</distributionManagement>`) }),
    );
    const { old, result } = await compare('com.example:lib:previous', fresh('1.10'), { firstRelease: true });
    expect([old.version, result]).toEqual(['1.9', 'fail']);
  });

  test('an unknown artifact, a first release and working offline each have their message', async () => {
    const { settings } = useRepository();
    await expect(openInput('com.example:lib:7')).rejects.toThrow('com.example:lib:7: Maven found no such artifact');
    await expect(compare('com.example:lib:previous', fresh('1.0'))).rejects.toThrow(/before 1.0.*--first-release/);
    const first = await compare('com.example:other:previous', fresh('1.0'), { firstRelease: true });
    expect(first).toMatchObject({ result: 'pass', unchecked: [{ reason: expect.stringContaining('first release') }] });
    expect(first).not.toHaveProperty('old');

    writeFileSync(settings, readFileSync(settings, 'utf8').replace('<mirrors>', '<offline>true</offline><mirrors>'));
    for (const old of ['com.example:lib:1.9', 'com.example:other:previous']) {
      await expect(compare(old, fresh('3'), { firstRelease: true })).rejects.toThrow('set to work offline');
    }
  });

  test.each([
    ['refuses', (response) => response.writeHead(401).end()],
    ['is cut off', (response) => response.destroy()],
  ])('a repository that %s is never taken for one with no release', async (_, answer) => {
    const server = createServer((__, response) => answer(response));
    await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
    onTestFinished(() => void server.close());
    useRepository(`http://127.0.0.1:${server.address().port}`);
    vi.stubEnv('MAVEN_OPTS', `${QUICK_START} -Dorg.slf4j.simpleLogger.defaultLogLevel=error`);
    const run = compare('com.example:lib:previous', fresh('3'), { firstRelease: true });
    await expect(run).rejects.toThrow('Maven could not reach a repository');
  });
});
