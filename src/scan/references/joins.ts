import type { Code } from '../../classfile/code.js';
import { reserve, slab } from '../../classfile/slab.js';
import type { Slots } from '../../classfile/type-frame.js';
import { groupBy, NONE } from '../../support/collections.js';

const NOTHING_KNOWN = { pc: -1, types: new Int32Array(0), locals: 0, localCount: 0, stack: 0, height: 0 };
/** Past this many locals, copying them at each jump would take time out of all proportion to the code. */
const MOST_LOCALS = 256;

/**
 * Stands in for the stack map that code from before Java 7 may lack. The verifier then merges the types of all paths
 * to an instruction (JVMS 4.10.2.2), so those of any one path must fit.
 */
export class Joins {
  private arriving: Map<number, Slots> | undefined = undefined;
  private readonly handlersFrom: ReadonlyMap<number, Code['handlers']> | undefined;

  constructor({ handlers }: Code) {
    this.handlersFrom = handlers.length > 0 ? groupBy(handlers, ({ startPc }) => startPc) : undefined;
  }

  /** The types at `pc`, if they are not the `current` ones that the instruction before has left. */
  enter(pc: number, fallsThrough: boolean, current: Slots): Slots | undefined {
    const resumed = fallsThrough ? undefined : (this.arriving?.get(pc) ?? NOTHING_KNOWN);
    for (const { handlerPc } of this.handlersFrom?.get(pc) ?? NONE) this.arrive(handlerPc, resumed ?? current, true);
    return resumed;
  }

  jump(target: number, current: Slots): void {
    this.arrive(target, current, false);
  }

  /** A handler's stack holds only what was thrown, which is left unknown. */
  private arrive(pc: number, from: Slots, isHandler: boolean): void {
    const { localCount } = from;
    const height = isHandler ? 1 : from.height;
    if (localCount + height > MOST_LOCALS || this.arriving?.has(pc)) return;
    const locals = reserve(localCount + height);
    const stack = locals + localCount;
    for (let slot = 0; slot < localCount; slot++) slab[locals + slot] = from.types[from.locals + slot]!;
    for (let slot = 0; !isHandler && slot < height; slot++) slab[stack + slot] = from.types[from.stack + slot]!;
    const known = { pc, types: slab, locals, localCount, stack, height };
    (this.arriving ??= new Map()).set(pc, known);
  }
}
