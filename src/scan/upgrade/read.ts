import pLimit from 'p-limit';
import type { ClassFile } from '../../classfile/class-file.js';
import { batchesOf } from '../../jvm/class-path.js';
import { Batch } from '../batch.js';
import type { Read, Surveyed } from '../plan.js';
import type { State } from './states.js';

export interface ReadOptions {
  readonly signal?: AbortSignal | undefined;
  /** Told how many classes are done, after each batch. */
  readonly onRead?: ((done: number) => void) | undefined;
}

type Visit = (file: ClassFile) => void;

/** Batches being inflated while another is worked on. */
const IN_FLIGHT = 2;
/** Classes refer mostly to their own jar, and it is far quicker to inflate them together than one by one. */
const BATCH_BYTES = 4 << 20;

/**
 * Unless the state keeps its classes, a batch's may not be used once it is done.
 * @param start is given each batch before its classes, and returns what to do with each
 */
export async function readClasses(
  state: Pick<State, 'path' | 'keepsClasses'>,
  names: readonly string[],
  { signal, onRead }: ReadOptions,
  start: (batch: Batch, records: number[]) => Visit | Promise<Visit>,
): Promise<Surveyed[]> {
  const limit = pLimit(IN_FLIGHT);
  let done = 0;
  const reads = batchesOf(state.path, names, BATCH_BYTES).map((some) =>
    limit(async (): Promise<Surveyed> => {
      signal?.throwIfAborted();
      const batch = await Batch.read(state.path, some);
      if (state.keepsClasses) batch.hold();
      const records: number[] = [];
      const read: Read = batch.each(await start(batch, records));
      if (!state.keepsClasses) batch.discard();
      onRead?.((done += some.length));
      return { ...read, records: Int32Array.from(records) };
    }),
  );
  return Promise.all(reads).finally(() => limit.clearQueue());
}
