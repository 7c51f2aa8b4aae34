import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { FORMATS } from '../src/report/formats/index.js';
import { fetchList, realJar } from '../tools/real-jars.js';
import type { Contenders } from './contenders.js';
import { writeCopies } from './copies.js';
import type { Contender } from './measure.js';
import { readPairs } from './sweep/pairs.js';
import { bootUpgrade, guavaUpgrade, type TimedUpgrade } from './upgrades/scenarios.js';

/** The first contender is the one that the others are set beside. */
export type Scenario = (run: Contenders) => Contender[];

const jars = (artifact: string, ...versions: string[]): string[] => versions.map((v) => realJar(`${artifact}:${v}`));
const tez = (...versions: string[]): string[] => jars('org.apache.tez:tez-api', ...versions);
const tezHistory = (): string[] =>
  tez('0.8.2', '0.8.5', '0.9.1', '0.9.2', '0.10.0', '0.10.1', '0.10.2', '0.10.3', '0.10.4', '0.10.5');
const guava = (): string[] => jars('com.google.guava:guava', '25.1-jre', '33.5.0-jre');
const hiveExec = (): string => realJar('org.apache.hive:hive-exec:3.1.3');
/** Spark 4.0.1 with its dependencies, and JarHC with its own to pass 250 jars. */
const distribution = (): string[] => [...new Set(['bench-spark', 'bench-jarhc'].flatMap(fetchList))];

function diff(pair: () => string[], peers: readonly ('Revapi' | 'Roseau')[] = ['Roseau']): Scenario {
  return (run) => {
    const [old = '', current = ''] = pair();
    const revapi = peers.includes('Revapi')
      ? [run.driver('Revapi 0.15.1', 'bench-revapi', 'RunRevapi', [old, current])]
      : [];
    const { NODE_EXTRA_CA_CERTS } = process.env;
    const withCertificates = { ...run.cli([old, current], 'with NODE_EXTRA_CA_CERTS'), env: { NODE_EXTRA_CA_CERTS } };
    return [
      run.cli([old, current]),
      ...(NODE_EXTRA_CA_CERTS ? [withCertificates] : []),
      run.library('compare', old, current),
      run.bareRead([old, current]),
      run.japicmp(old, current),
      ...(peers.includes('Roseau') ? run.roseau(old, current) : []),
      ...revapi,
    ];
  };
}

function scanOfDistribution(every: number, ...flags: string[]): Scenario {
  return (run) => {
    const [downstream, [old = '', current = '']] = [distribution().filter((_, i) => i % every === 0), guava()];
    return [
      run.cli(['scan', ...downstream, '--old', old, '--new', current, ...flags]),
      run.bareRead([...downstream, old, current]),
    ];
  };
}

function upgrade(update: (run: Contenders) => TimedUpgrade): Scenario {
  return (run) => {
    const { args, jars: after } = update(run);
    return [run.cli(args), run.jdepsOnAll(after)];
  };
}

/** Two versions of Lucene, each as that many copies in one jar. */
function lucene(run: Contenders, copies: number): string[] {
  fetchList('sweep');
  return jars('org.apache.lucene:lucene-core', '9.12.3', '10.6.0').map((jar, i) => {
    const path = join(run.scratch, `lucene-${copies}-${i}.jar`);
    return existsSync(path) ? path : writeCopies(jar, 'org/apache/lucene', copies, path);
  });
}

/** One command on an input, and on ten times as much. */
function growth(command: (run: Contenders, old: string, current: string) => Contender): Scenario {
  return (run) =>
    [1, 10].map((copies) => {
      const [old = '', current = ''] = lucene(run, copies);
      return { ...command(run, old, current), name: `${copies} x` };
    });
}

/** The same two jars, given in each way. */
function inputs(run: Contenders, pair: readonly string[]): Contender[] {
  const forms = pair.map((jar) => {
    const root = join(run.scratch, `input-${basename(jar)}`);
    for (const folder of ['classes', 'lib']) mkdirSync(join(root, folder), { recursive: true });
    copyFileSync(jar, join(root, 'lib', basename(jar)));
    execFileSync('jar', ['xf', jar], { cwd: join(root, 'classes') });
    execFileSync('jar', ['cfM', 'all.zip', 'lib'], { cwd: root });
    execFileSync('tar', ['czf', 'all.tar.gz', 'lib'], { cwd: root });
    return (name: string): string => join(root, name);
  });
  const given = (name: string): Contender =>
    run.cli(
      forms.map((pathOf) => pathOf(name)),
      name,
    );
  return [run.cli(pair, 'jars'), ...['classes', 'lib', 'all.zip', 'all.tar.gz'].map(given)];
}

function threads(run: Contenders, pair: readonly string[]): Contender[] {
  return ['1', '2', '4'].map((jobs) => run.cli([...pair, '--jobs', jobs], `--jobs ${jobs}`));
}

function formats(run: Contenders, pair: readonly string[]): Contender[] {
  return Object.keys(FORMATS).map((format) => run.cli([...pair, '--format', format], format));
}

/** What each tool adds to a build, when exec-maven-plugin runs it. */
const maven: Scenario = (run) => {
  const [old = '', current = ''] = tez('0.9.1', '0.10.2');
  const large = jars('org.apache.hive:hive-exec', '3.1.2', '3.1.3');
  const passing = (name: string, args: readonly string[]): Contender => run.cli([...args, '--fail-on', 'never'], name);
  return [
    passing('diff of tez-api', [old, current]),
    { name: 'node with nothing to do', command: [process.execPath, '-e', '0'] },
    run.japicmp(old, current),
    passing('diff of hive-exec', large),
    passing('scan of hive-exec', ['scan', hiveExec(), '--old', old, '--new', current]),
    passing('history of 10 tez-api versions', ['history', ...tezHistory()]),
  ].map((contender) => run.throughMaven(contender));
};

/** Every tenth pair of the sweep: jars of many kinds that no speed work was aimed at. */
const unseen = readPairs()
  .filter((_, i) => i % 10 === 8)
  .map(({ name, old: [old = ''], new: [current = ''] }): [string, Scenario] => [
    `sweep: ${name}`,
    (run) => {
      fetchList('sweep');
      return [run.cli([old, current]), run.japicmp(old, current), ...run.roseau(old, current)];
    },
  ]);

export const LISTS = ['tez', 'tez-history', 'hive', 'libraries', 'spark-modules', 'bench'];

export const SCENARIOS: Readonly<Record<string, Scenario>> = {
  'diff: tez-api 0.9.1, 0.10.2': diff(() => tez('0.9.1', '0.10.2'), ['Roseau', 'Revapi']),
  'diff: commons-compress 1.21, 1.28.0': diff(
    () => jars('org.apache.commons:commons-compress', '1.21', '1.28.0'),
    ['Roseau', 'Revapi'],
  ),
  'diff: Guava 25.1, 33.5.0': diff(guava, ['Roseau', 'Revapi']),
  'diff: hadoop-client-api 3.4.1, 3.4.2': diff(() => jars('org.apache.hadoop:hadoop-client-api', '3.4.1', '3.4.2')),
  'diff: hive-exec 3.1.2, 3.1.3': diff(() => jars('org.apache.hive:hive-exec', '3.1.2', '3.1.3')),
  // Roseau refuses 4.0.1 for a duplicated type.
  'diff: hive-exec 3.1.3, 4.0.1': diff(() => jars('org.apache.hive:hive-exec', '3.1.3', '4.0.1'), []),
  'diff: spark-catalyst 3.4.4, 3.5.1': diff(() => jars('org.apache.spark:spark-catalyst_2.12', '3.4.4', '3.5.1')),
  'diff: cats-core_3 2.12.0, 2.13.0': diff(() => {
    fetchList('careful');
    return jars('org.typelevel:cats-core_3', '2.12.0', '2.13.0');
  }),
  'scan: hive-exec, tez-api 0.9.1 to 0.10.2': (run) => {
    const [old = '', current = ''] = tez('0.9.1', '0.10.2');
    return [
      run.cli(['scan', hiveExec(), '--old', old, '--new', current]),
      run.library('scan', hiveExec(), { old, new: current }),
      run.cli(['scan', hiveExec(), '--new', current], 'abi-diff without --old'),
      run.bareRead([hiveExec(), old, current]),
      run.jdeps([hiveExec()], current),
      run.driver('missinglink 0.2.2', 'bench-missinglink', 'RunMissingLink', [hiveExec(), current]),
      run.driver('JarHC 3.0.0', 'bench-jarhc', 'RunJarHc', [hiveExec(), current]),
    ];
  },
  'scan: a tenth of the distribution, Guava 25.1 to 33.5.0': scanOfDistribution(10),
  'scan: the distribution, Guava 25.1 to 33.5.0': (run) => [
    ...scanOfDistribution(1)(run),
    run.cli(['scan', ...distribution(), '--new', guava()[1]!], 'abi-diff without --old'),
    run.jdepsOnAll(distribution()),
  ],
  'upgrade: Spring Boot 3.3.5 to 3.4.1': upgrade((run) => bootUpgrade(run.scratch)),
  'upgrade: the distribution, Guava 25.1 to 33.5.0': upgrade(() => guavaUpgrade(distribution(), guava())),
  'api: Guava and hive-exec': (run) =>
    [guava()[1]!, hiveExec()].flatMap((jar) => [run.cli(['api', jar], basename(jar)), run.bareRead([jar])]),
  'jar: tez-api': (run) => {
    const [old = '', current = ''] = tez('0.9.1', '0.10.2');
    return [run.jar([old, current]), run.cli([old, current]), run.japicmp(old, current)];
  },
  'history: tez-api': (run) => {
    const versions = tezHistory();
    return [
      run.cli(['history', ...versions], '10 versions'),
      run.cli(['history', ...versions.slice(5)], '5 versions'),
      run.library('history', versions),
      run.bareRead(versions),
    ];
  },
  'formats: Guava': (run) => formats(run, guava()),
  'formats: ten Lucenes': (run) => formats(run, lucene(run, 10)),
  'inputs: Guava': (run) => [
    ...inputs(run, guava()),
    run.cli(
      ['25.1-jre', '33.5.0-jre'].map((version) => `com.google.guava:guava:${version}`),
      'coordinates',
    ),
  ],
  'inputs: ten Lucenes': (run) => inputs(run, lucene(run, 10)),
  'threads: hive-exec 3.1.3, 4.0.1': (run) => threads(run, jars('org.apache.hive:hive-exec', '3.1.3', '4.0.1')),
  'threads: ten Lucenes': (run) => threads(run, lucene(run, 10)),
  'growth: bare read': growth((run, old, current) => run.bareRead([old, current])),
  'growth: diff': growth((run, old, current) => run.cli([old, current])),
  'growth: diff as a library': growth((run, old, current) => run.library('compare', old, current)),
  'growth: package move': growth((run, old) => run.cli([old, writeCopies(old, 'org/apache', 1, `${old}.moved.jar`)])),
  'growth: history': growth((run, old, current) => run.cli(['history', old, current, old])),
  'growth: api': growth((run, old) => run.cli(['api', old])),
  'growth: scan': growth((run, old) => run.cli(['scan', old, '--old', guava()[0]!, '--new', guava()[1]!])),
  'growth: plain scan': growth((run, old) => run.cli(['scan', old, '--new', guava()[1]!])),
  'growth: plain scan as a library': growth((run, old) => run.library('scan', old, { new: guava()[1]! })),
  'maven: tez-api and hive-exec': maven,
  ...Object.fromEntries(unseen),
};
