import { beforeAll, expect, test } from 'vitest';
import { comparisonOf } from '../../src/abi/comparison.js';
import { undecodedElement } from '../../src/classfile/annotations.js';
import { ClassFile } from '../../src/classfile/class-file.js';
import { changeJson } from '../../src/finding/serialize.js';
import { Library } from '../../src/jvm/library.js';
import { diff } from '../../src/run/diff.js';
import { diffWorkersFor } from '../../src/run/threads/counts.js';
import type { DiffResult, DiffTask } from '../../src/run/threads/diff-service.js';
import { portableComparison } from '../../src/run/threads/portable-comparison.js';
import { WorkerThread } from '../../src/run/threads/worker-thread.js';
import { fetchList, realJar } from '../../tools/real-jars.js';
import { archiveAt, comparisonAt } from '../support/comparison.js';
import { filesIn, jarOf } from '../support/files.js';
import { compiled } from '../support/findings.js';
import { classFilesOf } from '../support/jvm-resolution.js';
import { foundHereAndThere } from '../support/other-thread.js';

beforeAll(() => ['libraries', 'tez'].forEach(fetchList));

const GUAVA = ['com.google.guava:guava:25.1-jre', 'com.google.guava:guava:33.5.0-jre'];
const PAIRS = [
  GUAVA,
  ['org.apache.tez:tez-api:0.9.1', 'org.apache.tez:tez-api:0.10.2'],
  ['org.apache.hadoop:hadoop-client-api:3.4.2', 'org.apache.hadoop:hadoop-client-api:3.4.1'],
  ['org.scala-lang:scala-library:2.12.18', 'org.scala-lang:scala-library:2.13.12'],
];

async function inSharedMemory(paths: string[]) {
  const inputs = paths.map((path) => ({ label: path, archives: [archiveAt(path)] }));
  const [old, current] = await Library.load(inputs, { isForThreads: () => true });
  return comparisonOf(old, current);
}

async function onWorker(data, task) {
  const worker = await WorkerThread.start<DiffTask, DiffResult>('diff', data);
  return worker.run(task).finally(() => worker.stop());
}

test.each(PAIRS)('a worker finds what the main thread does, from %s', async (...coordinates) => {
  const { here, there } = await foundHereAndThere(await inSharedMemory(coordinates.map(realJar)), onWorker);
  expect(here.flatMap(({ changes }) => changes).length).toBeGreaterThan(20);
  expect(there).toEqual(here);
});

async function published(jars: string[], workers: number) {
  const judged = await diff(await inSharedMemory(jars), { exclude: ['scala.io'] }, workers);
  return { ...judged, findings: judged.findings.map(changeJson) };
}

test('the findings are the same for any number of workers', async () => {
  const jars = PAIRS[3].map(realJar);
  expect(await published(jars, 2)).toEqual(await published(jars, 0));
});

test('a class that only a check finds malformed gives its error from any thread', async () => {
  const version = (members: string) => filesIn(compiled({ 'p.A': `public class A { ${members} }` }));
  const bytes = version('public void m(long[] a) {}')['p/A.class'];
  bytes.write('([?)V', bytes.indexOf('([J)V'));
  const comparison = () => comparisonAt(jarOf(version('')), jarOf({ 'p/A.class': bytes }));
  const message = 'p/A.class: malformed class file: m has the descriptor "([?)V"';
  await expect(diff(await comparison(), {}, 1)).rejects.toThrow(message);
  const failure = foundHereAndThere(await comparisonAt(jarOf(version('')), jarOf(version('int i;'))), async (_, task) =>
    onWorker({ comparison: portableComparison(await comparison()), options: {} }, task),
  );
  await expect(failure).rejects.toMatchObject({ name: 'InputError', message: expect.stringContaining(message) });
});

test('malformed metadata is told of in the same way with workers', async () => {
  const [old, current] = PAIRS[3].map((coordinates) => classFilesOf(realJar(coordinates)));
  const { annotations } = new ClassFile(old.get('scala/util/Try')!, '');
  undecodedElement(annotations[0], 'bytes')[0]++;
  const jars = [old, current].map((classes) =>
    jarOf(
      Object.fromEntries(
        [...classes].flatMap(([name, bytes]) => (name.startsWith('scala/util/') ? [[`${name}.class`, bytes]] : [])),
      ),
    ),
  );
  const alone = await published(jars, 0);
  expect(alone.unchecked.filter(({ reason }) => reason.includes('metadata is malformed'))).not.toEqual([]);
  expect(await published(jars, 2)).toEqual(alone);
});

test.each([
  [10, 8, 0],
  [100, 8, 1],
  [100, 1, 0],
  [200, 3, 2],
  [5000, 64, 3],
])('%d MiB of changed classes and --jobs %d take %d workers', (mebibytes, jobs, workers) => {
  expect(diffWorkersFor(mebibytes * 2 ** 20, jobs)).toBe(workers);
});
