import type { ClassFile } from '../../classfile/class-file.js';
import { binaryName } from '../../classfile/descriptors.js';
import { type Change, changeBy } from '../../finding/finding.js';
import { CLASS_NAME_LITERAL_MISSING } from '../findings/rules.js';
import type { Read } from '../plan.js';
import { CLASSES_PER_LINKER } from '../scanner.js';
import { ClassBreaks } from './class-breaks.js';
import { readClasses, type ReadOptions } from './read.js';
import type { States } from './states.js';

export interface LinkedClasses<C = Change> {
  readonly reads: readonly Read[];
  /** By class, for those that have any. */
  readonly changes: ReadonlyMap<string, readonly C[]>;
  readonly alreadyBroken: number;
}

/** Links classes of the new state, in the main thread and in each worker alike. */
export class BatchLinker {
  readonly breaks: ClassBreaks;
  private count = 0;

  constructor(private readonly states: States) {
    const removed = Array.from(states.removed, binaryName);
    const literals = new Map(removed.map((name) => [name, changeBy(CLASS_NAME_LITERAL_MISSING, { class: name })]));
    this.breaks = new ClassBreaks(states, literals);
  }

  /** @param includes whether a class is worth linking, once it has been read */
  async link(
    names: readonly string[],
    options: ReadOptions,
    includes?: (file: ClassFile) => boolean,
  ): Promise<LinkedClasses> {
    const { breaks, states } = this;
    const { after } = states;
    const changes = new Map<string, Change[]>();
    let alreadyBroken = 0;
    const reads = await readClasses(after, names, options, async (batch) => {
      const { artifact, attempt } = batch;
      if (includes) batch.files = batch.files.filter((file) => attempt(() => includes(file)));
      if (!after.keepsClasses) await after.stubs.readAhead(after.path, batch.files);
      this.shedIfFull(batch.files.length);
      return (file) => {
        const counted = breaks.alreadyBroken;
        const found = breaks.of(file, artifact, attempt);
        if (found.length > 0) changes.set(file.name, found);
        alreadyBroken += breaks.alreadyBroken - counted;
        file.pool.release();
      };
    });
    return { reads, changes, alreadyBroken };
  }

  private shedIfFull(count: number): void {
    if ((this.count += count) <= CLASSES_PER_LINKER) return;
    this.count = count;
    this.states.before.shed();
    this.states.after.shed();
  }
}
