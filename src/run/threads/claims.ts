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
