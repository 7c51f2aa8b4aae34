import { batchesOf, type ClassPath } from '../../jvm/class-path.js';
import type { LinkWorkers } from '../../scan/upgrade/link.js';
import type { States } from '../../scan/upgrade/states.js';
import type { Options } from '../options.js';
import { claimsFor, MAIN_THREAD, startClaiming } from './claims.js';
import { upgradeWorkersFor } from './counts.js';
import { linkedReceived } from './portable.js';
import { linkClaimed, type UpgradeData, type UpgradeResult, type UpgradeTask } from './upgrade-service.js';
import { WorkerThread } from './worker-thread.js';

/** Small enough that no thread is waited for long. */
const BATCH_BYTES = 1 << 20;

/** Starts to link the classes on other threads, if they are enough to repay that. */
export async function startLinkWorkers(
  states: States,
  names: readonly string[],
  { jobs, signal }: Options,
): Promise<LinkWorkers | undefined> {
  const { path } = states.after;
  const count = upgradeWorkersFor(
    names.reduce((sum, name) => sum + path.entries.get(name)!.size, 0),
    jobs,
  );
  if (count === 0) return undefined;
  const data = dataOf(states);
  const workers = await Promise.all(
    Array.from({ length: count }, () => WorkerThread.start<UpgradeTask, UpgradeResult>('upgrade', data)),
  );
  const batches = batchesOf(path, names, BATCH_BYTES);
  const claims = claimsFor(batches.length);
  const results = startClaiming(workers, claims, (worker, thread, i) =>
    worker.run({ batches, claims, thread, start: Math.floor((i * batches.length) / count) }),
  );
  return {
    async finish(linker) {
      // Well ahead of the first worker, so that each goes on through neighbours.
      const start = Math.floor((0.75 * batches.length) / count);
      const here = await linkClaimed(linker, { batches, claims, thread: MAIN_THREAD, start }, signal);
      const there = await results();
      return [...here, ...there.flat().map(linkedReceived)];
    },
    async close() {
      await Promise.all(workers.map((worker) => worker.stop()));
    },
  };
}

export function dataOf({ before, after, same }: States): UpgradeData {
  const archives = [...new Set([...before.path.archives, ...after.path.archives])];
  const positionsOf = (path: ClassPath): number[] => path.archives.map((archive) => archives.indexOf(archive));
  return {
    archives: archives.map((archive) => archive.portable()),
    before: positionsOf(before.path),
    after: positionsOf(after.path),
    release: after.path.release,
    isModular: after.isModular,
    isSame: Uint8Array.from(after.path.entries.keys(), (name) => Number(same.has(name))),
  };
}
