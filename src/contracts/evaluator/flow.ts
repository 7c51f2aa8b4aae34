import type { Code } from '../../classfile/code.js';
import { Frame } from '../../classfile/frame.js';
import { mayJump, Op } from '../../classfile/opcodes.js';
import { groupBy } from '../../support/collections.js';
import { join, type Value } from './values.js';

/** A loop, or a `try` block with its handler. `end` is exclusive. */
interface Region {
  readonly start: number;
  readonly end: number;
  readonly handler?: number;
}

/** What is the same on every run of a method. */
export interface Layout {
  /** By their first instruction. */
  readonly regions: ReadonlyMap<number, Region[]>;
  readonly loops: readonly Region[];
  readonly stores: readonly { readonly pc: number; readonly local: number }[];
}

export function layoutOf(code: Code): Layout {
  const loops: Region[] = [];
  const stores: { pc: number; local: number }[] = [];
  for (const cursor = code.instructions(); cursor.next();) {
    const { opcode, pc } = cursor;
    if ((opcode >= Op.ISTORE && opcode <= Op.ASTORE) || opcode === Op.IINC) stores.push({ pc, local: cursor.operand });
    else if (mayJump(opcode)) for (const start of cursor.targets) if (start <= pc) loops.push({ start, end: pc + 1 });
  }
  const tries = code.handlers.map((h) => ({ start: h.startPc, end: h.endPc, handler: h.handlerPc }));
  return { regions: groupBy([...loops, ...tries], (region) => region.start), loops, stores };
}

/** Carries frames along a method's jumps, in one pass from first instruction to last. */
export class Flow {
  /** Jumps ahead, by target. */
  private readonly pending = new Map<number, { frame: Frame<Value>; from: number }>();

  constructor(private readonly layout: Layout) {}

  /** The frame before the instruction at `pc`, given the one that falls through to it; none if it is not reached. */
  arrive(pc: number, previous: Frame<Value> | undefined): Frame<Value> | undefined {
    if (this.pending.size === 0 && this.layout.regions.size === 0) return previous;
    const jumped = this.pending.get(pc)?.frame;
    this.pending.delete(pc);
    let frame = jumped && previous ? merge(jumped, previous) : (jumped ?? previous);
    for (const region of this.layout.regions.get(pc) ?? []) {
      // Some compilers enter a loop at its foot.
      frame ??= new Frame();
      const target = region.handler === undefined ? frame : copy(frame);
      for (const store of this.layout.stores) if (within(region, store.pc)) target.locals[store.local] = undefined;
      if (region.handler === undefined) continue;
      target.stack = [undefined];
      this.jump(pc, region.handler, target);
    }
    return frame;
  }

  jump(from: number, target: number, frame: Frame<Value>): void {
    if (target <= from) return;
    const earlier = this.pending.get(target)?.frame;
    this.pending.set(target, { frame: earlier ? merge(earlier, frame) : copy(frame), from });
  }

  /** Whether the instruction at `pc` runs exactly once for each run of the one at `since`. */
  runsOnce(pc: number, since: number): boolean {
    for (const { from } of this.pending.values()) if (from > since) return false;
    return !this.layout.loops.some((loop) => loop.start > since && within(loop, pc));
  }
}

function within(region: Region, pc: number): boolean {
  return pc >= region.start && pc < region.end;
}

function copy(frame: Frame<Value>): Frame<Value> {
  return Object.assign(new Frame<Value>(), { stack: [...frame.stack], locals: [...frame.locals] });
}

function merge(into: Frame<Value>, other: Frame<Value>): Frame<Value> {
  into.stack = into.stack.map((value, i) => join(value, other.stack[i]));
  into.locals = into.locals.map((value, i) => join(value, other.locals[i]));
  return into;
}
