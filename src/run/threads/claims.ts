/** The main thread's number. Workers follow it. */
export const MAIN_THREAD = 1;

/** Which thread does each task. It lies in shared memory, so that no thread waits for a busy one to hand out work. */
export type Claims = Int32Array;

export function claimsFor(tasks: number): Claims {
  return new Int32Array(new SharedArrayBuffer(tasks * Int32Array.BYTES_PER_ELEMENT));
}

/** Whether the task was free, and is now this thread's. */
export function claim(claims: Claims, task: number, thread: number): boolean {
  return Atomics.compareExchange(claims, task, 0, thread) === 0;
}

/**
 * Sets each worker to claim tasks.
 * @returns a way to wait for those that have claimed any, once no task is free. One that is still starting is left out.
 */
export function startClaiming<Worker, Result>(
  workers: readonly Worker[],
  claims: Claims,
  run: (worker: Worker, thread: number, position: number) => Promise<Result>,
): () => Promise<Result[]> {
  const threadOf = (position: number): number => MAIN_THREAD + 1 + position;
  const results = workers.map((worker, i) => run(worker, threadOf(i), i));
  for (const result of results) result.catch(() => {});
  return () => Promise.all(results.filter((_, i) => claims.includes(threadOf(i))));
}
