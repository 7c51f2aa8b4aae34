import { availableParallelism } from 'node:os';

/** Bytes of changed classes, in both versions, that repay one more thread. It starts cold, and indexes them all again. */
const DIFF_BYTES_PER_THREAD = Number(process.env.BPT ?? 64) * 2 ** 20;

/** How many workers a diff takes besides the main thread. */
export function diffWorkersFor(changedBytes: number, jobs: number = availableParallelism()): number {
  return Math.max(0, Math.min(jobs, Math.ceil(changedBytes / DIFF_BYTES_PER_THREAD)) - 1);
}
