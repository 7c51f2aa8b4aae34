import { availableParallelism } from 'node:os';
import type { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { batches, type Entry, type PortableArchive } from '../archive/archive.js';
import { AbiDiffError, messageOf } from '../support/errors.js';
import { packageFile } from '../support/package-files.js';
import { type Job, mapPaths, type Plan, type Task, type TaskResult } from './plan.js';
import { pathOf, Scanner } from './scanner.js';

export interface WorkerData {
  readonly plan: Plan<PortableArchive[]>;
  readonly release: number | undefined;
}

export type Reply = 'ready' | { readonly id: number; readonly result: TaskResult };

export interface PoolOptions {
  readonly jobs?: number | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((progress: { phase: 'scan' | 'link'; done: number; total: number }) => void) | undefined;
}

/** Bytes of classes that repay one more thread. The lighter jobs mostly wait for zlib, which has threads of its own. */
const BYTES_PER_THREAD: Readonly<Record<Job['kind'], number>> = { link: 24 << 20, survey: 800 << 20, calls: 800 << 20 };
/** A worker first builds its own index of the classes, which costs as much as linking this many bytes for each. */
const BYTES_PER_INDEXED_CLASS = 600;
/** One batch inflates while another is worked on. */
const TASKS_PER_THREAD = 3;

interface Thread {
  busy: number;
  readonly run: (task: Task) => Promise<TaskResult>;
}

/** Spreads jobs over the main thread and, where there is enough to do, worker threads. */
export class Pool {
  readonly scanner: Scanner;
  private readonly threads: Thread[];
  private readonly workers: Worker[] = [];
  private readonly limit = pLimit(TASKS_PER_THREAD);
  private crash: (error: Error) => void = () => {};
  private readonly crashed = new Promise<never>((_, reject) => (this.crash = reject));

  constructor(
    private readonly plan: Plan,
    private readonly options: PoolOptions,
  ) {
    this.scanner = new Scanner(plan);
    this.threads = [{ busy: 0, run: (task) => this.scanner.run(task) }];
    // Only a job that is under way needs to hear of a crash.
    this.crashed.catch(() => {});
  }

  /** The results come in the order of `names`, whichever threads worked on them. */
  async run(job: Job, names: Iterable<string>): Promise<TaskResult[]> {
    const { jobs = availableParallelism(), signal, onProgress } = this.options;
    const path = pathOf(this.plan, job.kind === 'survey' ? 'downstream' : job.owner);
    const all = [...names];
    const entries = all.map((name): Entry => path.entries.get(name)!);
    const bytes = entries.reduce((sum, entry) => sum + entry.size, 0);
    const share = BYTES_PER_THREAD[job.kind] + this.plan.downstream.entries.size * BYTES_PER_INDEXED_CLASS;
    await this.startWorkers(Math.min(jobs, Math.ceil(bytes / share)) - 1);
    let taken = 0;
    let done = 0;
    const tasks = batches(entries).map((batch): Task => ({ ...job, names: all.slice(taken, (taken += batch.length)) }));
    const results = this.limit.map(tasks, async (task) => {
      signal?.throwIfAborted();
      const thread = this.threads.reduce((a, b) => (b.busy <= a.busy ? b : a));
      thread.busy++;
      const result = await thread.run(task).finally(() => thread.busy--);
      onProgress?.({
        phase: job.kind === 'link' ? 'link' : 'scan',
        done: (done += task.names.length),
        total: all.length,
      });
      return result;
    });
    return Promise.race([this.crashed, results]);
  }

  private async startWorkers(count: number): Promise<void> {
    if (this.workers.length >= count) return;
    const { Worker } = await import('node:worker_threads');
    const plan = mapPaths(this.plan, (path) => path.archives.map((archive) => archive.portable()));
    const workerData: WorkerData = { plan, release: this.plan.downstream.release };
    while (this.workers.length < count)
      this.attach(new Worker(packageFile('dist/lib/worker.cjs'), { workerData, execArgv: [] }));
  }

  private attach(worker: Worker): void {
    const waiting = new Map<number, (result: TaskResult) => void>();
    let lastId = 0;
    const run = (task: Task): Promise<TaskResult> =>
      new Promise((resolve) => {
        waiting.set(++lastId, resolve);
        worker.postMessage({ id: lastId, task });
      });
    const fail = (cause: string): void => this.crash(new AbiDiffError(`A worker thread of the scan failed: ${cause}`));
    worker.on('error', (error) => fail(messageOf(error))).on('exit', (code) => fail(`it exited with code ${code}`));
    worker.on('message', (reply: Reply) => {
      // The main thread carries on alone until then.
      if (reply === 'ready') this.limit.concurrency = this.threads.push({ busy: 0, run }) * TASKS_PER_THREAD;
      else {
        waiting.get(reply.id)!(reply.result);
        waiting.delete(reply.id);
      }
    });
    this.workers.push(worker);
  }

  async close(): Promise<void> {
    this.limit.clearQueue();
    await Promise.all(this.workers.map((worker) => worker.terminate()));
  }
}
