import { availableParallelism } from 'node:os';

/** Bytes of changed classes, in both versions, that repay one more thread. */
const DIFF_BYTES_PER_THREAD = 64 << 20;
/** Each worker indexes all of the classes again, which takes as long as its share would with more threads than this. */
const MOST_DIFF_THREADS = 4;

/** How many workers a diff takes besides the main thread. Unless told, it leaves a core to V8's compiler and collector. */
export function diffWorkersFor(changedBytes: number, jobs: number = availableParallelism() - 1): number {
  return Math.max(0, Math.min(jobs, MOST_DIFF_THREADS, Math.ceil(changedBytes / DIFF_BYTES_PER_THREAD)) - 1);
}

/** Bytes of classes that an upgrade is sure to link, for each worker. A worker first indexes both states again. */
const UPGRADE_BYTES_PER_WORKER = 32 << 20;
const MOST_UPGRADE_WORKERS = 3;

/** As for a diff. */
export function upgradeWorkersFor(linkedBytes: number, jobs: number = availableParallelism() - 1): number {
  return Math.max(0, Math.min(jobs - 1, MOST_UPGRADE_WORKERS, Math.floor(linkedBytes / UPGRADE_BYTES_PER_WORKER)));
}
