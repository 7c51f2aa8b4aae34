import { availableParallelism } from 'node:os';
import { batchesOf } from '../../jvm/class-path.js';
import type { Linkers } from '../../scan/linkers.js';
import { type Job, type JobRunner, type Jobs, mapPaths, type Plan, type Result, type Task } from '../../scan/plan.js';
import { pathOf, Scanner } from '../../scan/scanner.js';
import { slots } from '../../support/collections.js';
import { received, toSend } from './portable.js';
import type { ScanData } from './scan-service.js';
import { Schedule, type Share } from './schedule.js';
import { WorkerThread } from './worker-thread.js';

export interface PoolOptions {
  readonly jobs?: number | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((progress: { phase: 'scan' | 'link'; done: number; total: number }) => void) | undefined;
}

/** Bytes of classes that repay one more thread. The lighter jobs mostly wait for zlib, which has threads of its own. */
const BYTES_PER_THREAD: Readonly<Record<keyof Jobs, number>> = { link: 24 << 20, survey: 800 << 20, calls: 800 << 20 };
/** A worker first builds its own index of the classes, which costs as much as linking this many bytes for each. */
const BYTES_PER_INDEXED_CLASS = 600;
/** V8's compiler and collector, and zlib, keep one core busy for as long as it takes to link this many bytes. */
const BYTES_FOR_LAST_CORE = 200 << 20;
/** Some tasks inflate while another is worked on. */
const TASKS_PER_THREAD = { link: 2, scan: 4 };

/** A larger nursery costs each worker memory, and gains no time. */
const WORKER_LIMITS = { maxYoungGenerationSizeMb: 16 };

interface Thread {
  readonly ready: Promise<void>;
  readonly run: (task: Task) => Promise<Result>;
}

/** Spreads jobs over the main thread and, where there is enough to do, worker threads. */
export class Pool implements JobRunner {
  private readonly scanner: Scanner;
  private readonly threads: Thread[];
  private readonly workers: WorkerThread<Task, Result>[] = [];
  private isClosed = false;

  constructor(
    private readonly plan: Plan,
    private readonly options: PoolOptions,
  ) {
    this.scanner = new Scanner(plan);
    this.threads = [{ ready: Promise.resolve(), run: (task) => this.scanner.run(task) }];
  }

  get linkers(): Linkers {
    return this.scanner.linkers;
  }

  async run<K extends keyof Jobs>(job: Job & { kind: K }, names: Iterable<string>): Promise<Result<K>[]> {
    const path = pathOf(this.plan, job.owner);
    const all = [...names];
    const bytes = all.reduce((sum, name) => sum + path.entries.get(name)!.size, 0);
    const { jobs = availableParallelism() - (bytes < BYTES_FOR_LAST_CORE ? 1 : 0), onProgress } = this.options;
    const share = BYTES_PER_THREAD[job.kind] + this.plan.downstream.entries.size * BYTES_PER_INDEXED_CLASS;
    await this.startWorkers(Math.min(jobs, Math.ceil(bytes / share)) - 1);
    const phase = job.kind === 'link' ? 'link' : 'scan';
    let done = 0;
    const tasks = batchesOf(path, all).map((batch): Task => ({ ...job, names: batch }));
    const results = this.runAll(tasks, TASKS_PER_THREAD[phase], (task) =>
      onProgress?.({ phase, done: (done += task.names.length), total: all.length }),
    );
    return (await Promise.race([...this.workers.map(({ failed }) => failed), results])) as Result<K>[];
  }

  /** Does not wait for a worker that is still starting when the others have done all. */
  private runAll(tasks: readonly Task[], perThread: number, onDone: (task: Task) => void): Promise<Result[]> {
    const schedule = new Schedule(tasks.length);
    const results = slots<Result>(tasks.length);
    let left = tasks.length;
    return new Promise((resolve, reject) => {
      const work = async ({ ready, run }: Thread, share: Share): Promise<void> => {
        await ready;
        for (let at; !this.isClosed && (at = schedule.take(share)) !== undefined; left--) {
          this.options.signal?.throwIfAborted();
          results[at] = await run(tasks[at]!);
          onDone(tasks[at]!);
        }
        if (left === 0) resolve(results as Result[]);
      };
      for (const thread of this.threads) {
        const share = schedule.join();
        for (let i = 0; i < perThread; i++) work(thread, share).catch(reject);
      }
    });
  }

  private async startWorkers(count: number): Promise<void> {
    if (this.workers.length >= count) return;
    const plan = mapPaths(this.plan, (path) => path.archives.map((archive) => archive.portable()));
    const data: ScanData = { plan: toSend(plan), release: this.plan.downstream.release };
    while (this.workers.length < count) {
      const worker = await WorkerThread.start<Task, Result>('scan', data, WORKER_LIMITS);
      this.threads.push({ ready: worker.ready, run: async (task) => received(await worker.run(task)) });
      this.workers.push(worker);
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all(this.workers.map((worker) => worker.stop()));
  }
}
