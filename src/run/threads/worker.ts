import { parentPort, workerData } from 'node:worker_threads';
import { AbiDiffError, InputError } from '../../support/errors.js';

/** Sets a worker up from its data, and gives the function that does each task. */
type Serve = (data: never) => (task: never) => Promise<unknown>;

const SERVICES = {
  diff: () => import('./diff-service.js'),
  scan: () => import('./scan-service.js'),
  upgrade: () => import('./upgrade-service.js'),
} satisfies Record<string, () => Promise<{ serve: Serve }>>;

export type ServiceName = keyof typeof SERVICES;

export interface WorkerData {
  readonly service: ServiceName;
  readonly data: unknown;
}

export type Reply<Result = unknown> =
  | 'ready'
  | { readonly id: number; readonly result: Result }
  | { readonly id: number; readonly source: string | undefined; readonly reason: string };

function reply(message: Reply): void {
  parentPort!.postMessage(message);
}

async function start({ service, data }: WorkerData): Promise<void> {
  const { serve } = await SERVICES[service]();
  const run = serve(data as never);
  parentPort!.on('message', async ({ id, task }: { id: number; task: never }) => {
    try {
      reply({ id, result: await run(task) });
    } catch (error) {
      if (error instanceof InputError) reply({ id, source: error.source, reason: error.reason });
      else if (error instanceof AbiDiffError) reply({ id, source: undefined, reason: error.message });
      // This ends the worker, which fails the whole run.
      else throw error;
    }
  });
  reply('ready');
}

void start(workerData as WorkerData);
