import type { ResourceLimits, Worker } from 'node:worker_threads';
import { AbiDiffError, InputError, messageOf, OUT_OF_MEMORY } from '../../support/errors.js';
import { packageFile } from '../../support/package-files.js';
import type { Reply, ServiceName, WorkerData } from './worker.js';

interface Waiting<Result> {
  readonly resolve: (result: Result) => void;
  readonly reject: (error: Error) => void;
}

/** A worker that runs one of the services in worker.ts. Tasks and results are copied, so they must be plain data. */
export class WorkerThread<Task, Result> {
  /** Settles once the service is set up. */
  readonly ready: Promise<void>;
  /** Rejects if the worker dies. */
  readonly failed: Promise<never>;
  private readonly waiting = new Map<number, Waiting<Result>>();
  private lastId = 0;

  private constructor(
    private readonly worker: Worker,
    service: ServiceName,
  ) {
    this.failed = new Promise((_, reject) => {
      const fail = (cause: string): void =>
        reject(new AbiDiffError(`A worker thread of the ${service} failed: ${cause}`));
      worker
        .on('error', (error: NodeJS.ErrnoException) =>
          fail(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? OUT_OF_MEMORY : messageOf(error)),
        )
        .on('exit', (code) => fail(`it exited with code ${code}`));
    });
    // Only a job that is under way needs to hear of it.
    this.failed.catch(() => {});
    this.ready = new Promise((resolve) =>
      worker.on('message', (reply: Reply<Result>) => (reply === 'ready' ? resolve() : this.settle(reply))),
    );
  }

  /** @param data what the service is set up with */
  static async start<Task, Result>(
    service: ServiceName,
    data: unknown,
    resourceLimits?: ResourceLimits,
  ): Promise<WorkerThread<Task, Result>> {
    const { Worker } = await import('node:worker_threads');
    const workerData: WorkerData = { service, data };
    const options = { workerData, execArgv: [], resourceLimits };
    return new WorkerThread(new Worker(packageFile('dist/lib/worker.cjs'), options), service);
  }

  /** Bad input gives the error that it would on this thread. */
  run(task: Task): Promise<Result> {
    const id = ++this.lastId;
    const answered = new Promise<Result>((resolve, reject) => this.waiting.set(id, { resolve, reject }));
    this.worker.postMessage({ id, task });
    return Promise.race([answered, this.failed]);
  }

  private settle(reply: Exclude<Reply<Result>, 'ready'>): void {
    const { resolve, reject } = this.waiting.get(reply.id)!;
    this.waiting.delete(reply.id);
    if ('result' in reply) resolve(reply.result);
    else if (reply.source === undefined) reject(new AbiDiffError(reply.reason));
    else reject(new InputError(reply.source, reply.reason));
  }

  async stop(): Promise<void> {
    await this.worker.terminate();
  }
}
