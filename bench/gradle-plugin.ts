// `npm run bench:gradle [-- PATTERN [ROUNDS]]`: what each plugin adds to a Gradle build whose jars are up to date.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packageFile } from '../src/support/package-files.js';
import { fetchList, realJar } from '../tools/real-jars.js';
import { pathOfTool, TOOLS } from '../tools/test-tools.js';
import { type Contender, race } from './measure.js';
import { type Pair, PLUGIN_VERSION, tenLibraries, TINY, write, writeModules } from './modules.js';

const [pattern = '', rounds = '5'] = process.argv.slice(2);
const gradle = pathOfTool(TOOLS.gradle);
if (!gradle) throw new Error('Gradle is not installed. "npm run test:tools" installs it.');
const scratch = mkdtempSync(join(tmpdir(), 'abi-diff-bench-'));
/** A home that is kept between runs, so that --stop ends no daemon of the user's. */
const env = { GRADLE_USER_HOME: packageFile('.tools/bench-gradle-home'), ABI_DIFF_CACHE: join(scratch, 'cache') };
/** The daemon's JVM needs a few builds to compile the code that they run. */
const WARM_UP_ROUNDS = 3;

const releases = (lists: string[], artifact: string, ...versions: string[]): Pair[] => {
  lists.forEach(fetchList);
  return [versions.map((version) => realJar(`${artifact}:${version}`)) as [string, string]];
};
const BUILDS: Readonly<Record<string, () => Pair[]>> = {
  tiny: () => [TINY],
  guava: () => releases(['libraries'], 'com.google.guava:guava', '25.1-jre', '33.5.0-jre'),
  'hive-exec': () => releases(['bench', 'hive'], 'org.apache.hive:hive-exec', '3.1.2', '3.1.3'),
  'ten-libraries': tenLibraries,
};

/** Each reruns its task, writes a page, and does not fail the build. */
const PLUGINS = {
  none: { tasks: ['jar'], script: '' },
  'abi-diff': {
    tasks: ['abiDiff', '--rerun'],
    script: `plugins { id 'abi-diff' version '${PLUGIN_VERSION}' }
      abiDiff { flags = '--fail-on never' }`,
  },
  japicmp: {
    tasks: ['japicmp', '--rerun'],
    script: `buildscript {
        repositories { mavenCentral() }
        dependencies { classpath 'me.champeau.gradle:japicmp-gradle-plugin:0.4.6' }
      }
      subprojects { module ->
        repositories { mavenCentral() }
        tasks.register('japicmp', me.champeau.gradle.japicmp.JapicmpTask) {
          def old = module.dependencies.create('com.example:' + module.name + ':1.0.0')
          oldClasspath.from(module.configurations.detachedConfiguration(old))
          newClasspath.from(module.tasks.named('jar'))
          // On hive-exec it runs out of the default.
          maxWorkerHeap = '6g'
          onlyModified = true
          ignoreMissingClasses = true
          htmlOutputFile = module.layout.buildDirectory.file('reports/japicmp.html')
        }
      }`,
  },
};

function writeBuild(folder: string, script: string, pairs: readonly Pair[]): void {
  const repository = (path: string): string => `maven { url = '${pathToFileURL(path)}' }`;
  const names = writeModules(folder, pairs);
  write(
    join(folder, 'settings.gradle'),
    `pluginManagement { repositories { ${repository(packageFile('dist/jvm/repository'))} } }
    include ${names.map((name) => `'${name}'`).join()}
    gradle.beforeProject { it.repositories { ${repository(join(folder, 'releases'))} } }`,
  );
  write(join(folder, 'build.gradle'), script);
  write(join(folder, 'gradle.properties'), 'group=com.example\nversion=1.1.0');
  for (const name of names)
    write(join(folder, name, 'build.gradle'), "plugins { id 'java-library' }\njar { from 'target/classes' }");
}

function measure(name: string, pairs: readonly Pair[]): void {
  const builds = Object.entries(PLUGINS).map(([id, { tasks, script }]): Contender => {
    const cwd = join(scratch, id, name);
    writeBuild(cwd, script, pairs);
    return { name: id, command: [gradle!, '--quiet', ...tasks], cwd, env };
  });
  for (const daemon of ['warm', 'none']) {
    const flags = daemon === 'none' ? ['--no-daemon'] : [];
    if (!new RegExp(pattern).test(`${name} ${daemon}`)) continue;
    const contenders = builds.map((build) => ({ ...build, command: [...build.command, ...flags] }));
    race(contenders, daemon === 'warm' ? WARM_UP_ROUNDS : 1, scratch);
    const [plain = NaN, ...others] = race(contenders, Number(rounds), scratch).map(({ seconds }) => seconds);
    const [own = NaN, peer = NaN] = others.map((seconds) => seconds - plain);
    console.log(`| ${name} | ${daemon} | ${[plain, own, peer, own / peer].map((n) => n.toFixed(2)).join(' | ')} |`);
  }
}

try {
  console.log('| modules | daemon | the build, in seconds | abi-diff adds | japicmp adds | ratio |');
  console.log('| --- | --- | --: | --: | --: | --: |');
  for (const [name, pairs] of Object.entries(BUILDS)) {
    if (new RegExp(pattern).test(`${name} warm`) || new RegExp(pattern).test(`${name} none`)) measure(name, pairs());
  }
} finally {
  spawnSync(gradle, ['--stop'], { env: { ...process.env, ...env } });
  rmSync(scratch, { recursive: true, force: true });
}
