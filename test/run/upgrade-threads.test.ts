import { expect, test } from 'vitest';
import { upgrade } from '../../src/index.js';
import { openApplications } from '../../src/input/application.js';
import { claimsFor, MAIN_THREAD } from '../../src/run/threads/claims.js';
import { upgradeWorkersFor } from '../../src/run/threads/counts.js';
import { linkedToSend } from '../../src/run/threads/portable.js';
import { dataOf } from '../../src/run/threads/upgrade-pool.js';
import type { UpgradeResult, UpgradeTask } from '../../src/run/threads/upgrade-service.js';
import { WorkerThread } from '../../src/run/threads/worker-thread.js';
import { BatchLinker } from '../../src/scan/upgrade/batch-linker.js';
import { classPathOf, statesOf } from '../../src/scan/upgrade/states.js';
import { fetchList } from '../../tools/real-jars.js';
import { classes } from '../archive/samples.js';
import { compile } from '../scan/fixture.js';
import { jarOf } from '../support/files.js';

test('a worker finds what the main thread does, and says what it cannot read', async () => {
  const { files, jar } = compile({
    'third.Absent': 'class Absent { public static void use() {} }',
    'lib.Api': 'class Api { «public static void gone() {}¦» }',
    'lib.Dropped': '«class Dropped {}¦»',
    'mid.Calls': 'class Calls { void go() { «lib.Api.gone();¦» third.Absent.use(); } }',
    'mid.Declares': 'class Declares { «lib.Dropped field;¦» }',
  });
  const [own, mid] = [jarOf(classes('app/Main')), jarOf({ ...files('old', 'mid'), 'ex/mid/Bad.class': 'bad' })];
  const applications = await openApplications([own, mid, jar('old', 'lib')], [own, mid, jar('new', 'lib')], {});
  const [before, after] = applications.map((application) => classPathOf(application, undefined, []));
  const states = statesOf(applications, [before, after], false);
  const names = ['Bad', 'Calls', 'Declares'].map((name) => `ex/mid/${name}`);

  const here = await new BatchLinker(states).link(names, {});
  expect([[...here.changes.keys()], here.alreadyBroken]).toEqual([names.slice(1), 1]);
  expect(here.reads[0].unreadable).toMatchObject([{ source: expect.stringContaining('Bad.class') }]);
  const worker = await WorkerThread.start<UpgradeTask, UpgradeResult>('upgrade', dataOf(states));
  const task = { batches: [names], claims: claimsFor(1), thread: MAIN_THREAD + 1, start: 0 };
  expect(await worker.run(task).finally(() => worker.stop())).toEqual([linkedToSend(here)]);
});

test('the report on a Spring Boot upgrade is the same with a worker', async () => {
  const own = jarOf(classes('app/Main'));
  const [before, after] = ['3.3.5', '3.4.1'].map((version) => [own, ...fetchList(`upgrades-boot-${version}`)]);
  const alone = await upgrade(before, after, { jobs: 1 });
  expect(alone.findings).toContainEqual(expect.objectContaining({ rule: 'method-missing', reached: true }));
  expect(await upgrade(before, after, { jobs: 2 })).toEqual(alone);
}, 600_000);

test.each([
  [20, 8, 0],
  [56, 8, 1],
  [56, 1, 0],
  [500, 3, 2],
  [500, 64, 3],
])('%d MiB of classes to link and --jobs %d take %d workers', (mebibytes, jobs, workers) => {
  expect(upgradeWorkersFor(mebibytes * 2 ** 20, jobs)).toBe(workers);
});
