import { NONE } from '../support/collections.js';
import type { Code } from './code.js';
import type { PoolTypes } from './pool-types.js';
import type { Reader } from './reader.js';
import type { Slots } from './type-frame.js';
import { OTHER, type Shape, type Type, WIDE } from './types.js';

/** A long or double is `WIDE`, and then `OTHER`. */
export interface StackMapFrame extends Slots {
  readonly pc: number;
}

enum Item {
  Double = 3,
  Long = 4,
  UninitializedThis = 6,
  Object = 7,
  Uninitialized = 8,
}

/** Reads the StackMapTable (JVMS 4.7.4) of one method after another. The frames last until the next method. */
export class StackMap {
  /** By pc in ascending order; absent in code without a table. */
  frames: StackMapFrame[] | undefined = undefined;
  private slots = new Int32Array(1 << 10);
  private used = 0;

  constructor(private readonly constants: PoolTypes) {}

  /**
   * Returns the frame that the method starts with.
   * @param self the type of its class
   */
  read(code: Code, shape: Shape, self: Type, isStatic: boolean): Slots {
    const { types } = this.constants;
    this.used = 0;
    if (!isStatic) this.append(self);
    for (let i = 0; i < types.parameterCount(shape); i++) this.append(types.parameter(shape, i));
    const entry = { pc: -1, types: this.slots, locals: 0, localCount: this.used, stack: 0, height: 0 };
    const reader = code.attribute('StackMapTable');
    this.frames = reader && this.readFrames(reader, self, entry);
    return entry;
  }

  at(pc: number): StackMapFrame | undefined {
    const frames = this.frames ?? NONE;
    for (let low = 0, high = frames.length; low < high;) {
      const middle = (low + high) >> 1;
      const frame = frames[middle]!;
      if (frame.pc === pc) return frame;
      if (frame.pc < pc) low = middle + 1;
      else high = middle;
    }
    return undefined;
  }

  private readFrames(reader: Reader, self: Type, { pc, locals, localCount }: StackMapFrame): StackMapFrame[] {
    const frames: StackMapFrame[] = [];
    for (let count = reader.u2(); count > 0; count--) {
      const kind = reader.u1();
      pc += 1 + (kind < 128 ? kind & 63 : reader.u2());
      if (kind > 251) {
        const start = this.used;
        for (let slot = 0; kind < 255 && slot < localCount; slot++) this.appendSlot(this.slots[locals + slot]!);
        this.readItems(reader, self, kind === 255 ? reader.u2() : kind - 251);
        locals = start;
        localCount = this.used - start;
      } else if (kind >= 248) {
        for (let chopped = kind; chopped < 251 && localCount > 0; chopped++)
          localCount -= localCount > 1 && this.slots[locals + localCount - 2] === WIDE ? 2 : 1;
      }
      const stack = this.used;
      this.readItems(reader, self, kind === 255 ? reader.u2() : (kind >= 64 && kind < 128) || kind === 247 ? 1 : 0);
      frames.push({ pc, types: this.slots, locals, localCount, stack, height: this.used - stack });
    }
    return frames;
  }

  private readItems(reader: Reader, self: Type, count: number): void {
    for (let i = 0; i < count; i++) {
      const tag = reader.u1();
      if (tag === Item.Uninitialized) reader.skip(2);
      if (tag === Item.Object) this.append(this.constants.ofClass(reader.u2()));
      else if (tag === Item.UninitializedThis) this.append(self);
      else this.append(tag === Item.Double || tag === Item.Long ? WIDE : OTHER);
    }
  }

  private append(type: Type): void {
    this.appendSlot(type);
    if (type === WIDE) this.appendSlot(OTHER);
  }

  private appendSlot(type: Type): void {
    const { slots } = this;
    if (this.used === slots.length) (this.slots = new Int32Array(2 * slots.length)).set(slots);
    this.slots[this.used++] = type;
  }
}
