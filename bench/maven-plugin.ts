// `npm run bench:maven [-- ROUNDS]`: what each plugin adds to `mvn verify` in a build of ten modules.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packageFile } from '../src/support/package-files.js';
import { type Contender, race } from './measure.js';
import { named, type Pair, PLUGIN_VERSION, pom, tenLibraries, TINY, write, writeModules } from './modules.js';

const [rounds = '5'] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), 'abi-diff-bench-'));
/** A local repository that is kept between runs, so that the user's own gets nothing of this. */
const LOCAL = packageFile('.tools/bench-repository');

const plugin = (group: string, name: string, at: string, goal: string, configuration: string): string =>
  `<plugin><groupId>${group}</groupId><artifactId>${name}</artifactId><version>${at}</version>
    <executions><execution><phase>verify</phase><goals><goal>${goal}</goal></goals></execution></executions>
    <configuration>${configuration}</configuration></plugin>`;

/** Neither fails the build, so each does all of its work. */
const PLUGINS = {
  none: '',
  'abi-diff': plugin('abi-diff', 'abi-diff-maven-plugin', PLUGIN_VERSION, 'check', '<flags>--fail-on never</flags>'),
  japicmp: plugin(
    'com.github.siom79.japicmp',
    'japicmp-maven-plugin',
    '0.27.0',
    'cmp',
    '<parameter><onlyModified>true</onlyModified><ignoreMissingClasses>true</ignoreMissingClasses></parameter>',
  ),
};

const repository = (tag: string, id: string, folder: string): string =>
  `<${tag}><id>${id}</id><url>${pathToFileURL(folder)}</url><releases><checksumPolicy>ignore</checksumPolicy></releases></${tag}>`;

function writeBuild(folder: string, pairs: readonly Pair[]): void {
  const names = writeModules(folder, pairs);
  for (const name of names)
    write(
      join(folder, name, 'pom.xml'),
      pom(`<parent>${named('parent', '1.1.0')}</parent><artifactId>${name}</artifactId>`),
    );
  const profiles = Object.entries(PLUGINS).map(
    ([id, xml]) => `<profile><id>${id}</id><build><plugins>${xml}</plugins></build></profile>`,
  );
  // The releases take the place of the central repository, so that the network's delay is not measured.
  const content = `${named('parent', '1.1.0')}<packaging>pom</packaging>
    <modules>${names.map((name) => `<module>${name}</module>`).join('')}</modules>
    <repositories>${repository('repository', 'central', join(folder, 'releases'))}</repositories>
    <pluginRepositories>${repository('pluginRepository', 'dist', packageFile('dist/jvm/repository'))}</pluginRepositories>
    <profiles>${profiles.join('')}</profiles>`;
  write(join(folder, 'pom.xml'), pom(content));
}

function measure(name: string, pairs: readonly Pair[]): void {
  const cwd = join(scratch, name);
  writeBuild(cwd, pairs);
  const contenders = Object.keys(PLUGINS).map((id): Contender => ({
    name: id,
    command: ['mvn', '-B', '-q', `-Dmaven.repo.local=${LOCAL}`, '-P', id, 'verify'],
    cwd,
    env: { ABI_DIFF_CACHE: join(scratch, 'cache') },
  }));
  // The first round downloads and unpacks.
  race(contenders, 1, scratch);
  const [plain, ...others] = race(contenders, Number(rounds), scratch, Infinity);
  for (const key of ['seconds', 'cpuSeconds'] as const) {
    const [own = NaN, peer = NaN] = others.map((result) => (result[key] ?? NaN) - (plain![key] ?? NaN));
    const cells = [plain![key] ?? NaN, own, peer, own / peer].map((value) => value.toFixed(2));
    console.log(`| ${name} | ${key === 'seconds' ? 'wall' : 'CPU'} | ${cells.join(' | ')} |`);
  }
}

try {
  for (const group of ['abi-diff', 'com/example']) rmSync(join(LOCAL, group), { recursive: true, force: true });
  const real = tenLibraries();
  console.log('| modules | time | the build, in seconds | abi-diff adds | japicmp adds | ratio |');
  console.log('| --- | --- | --: | --: | --: | --: |');
  measure(
    'tiny',
    real.map(() => TINY),
  );
  measure('real', real);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
