import type { Instructions } from './instructions.js';
import { Op, POPS, PUSHES } from './opcodes.js';
import { OTHER, type Type, VOID, WIDE } from './types.js';

/** Room for any local that an instruction can name, and for the stack of any method that the JVM would take. */
const ROOM = 1 << 17;

/** The types in the locals and on the stack, by slot: stretches of one array. */
export interface Slots {
  readonly types: Int32Array;
  readonly locals: number;
  readonly localCount: number;
  readonly stack: number;
  readonly height: number;
}

/** A `Frame` of types. Every instruction of a scan passes through it, so it holds bare numbers and allocates nothing. */
export class TypeFrame implements Slots {
  readonly types = new Int32Array(2 * ROOM);
  readonly locals = 0;
  localCount = 0;
  readonly stack = ROOM;
  height = 0;

  /** Takes on the types of another. */
  resume({ types: source, locals, localCount, stack, height }: Slots): void {
    const { types } = this;
    this.localCount = Math.min(localCount, ROOM);
    this.height = Math.min(height, ROOM);
    for (let slot = 0; slot < this.localCount; slot++) types[slot] = source[locals + slot]!;
    for (let slot = 0; slot < this.height; slot++) types[ROOM + slot] = source[stack + slot]!;
  }

  push(type: Type): void {
    if (this.height < ROOM) this.types[ROOM + this.height++] = type;
  }

  pop(): Type {
    return this.height > 0 ? this.types[ROOM + --this.height]! : OTHER;
  }

  /** Pushes as many slots as the type takes. */
  pushValue(type: Type): void {
    if (type !== VOID) this.push(type);
    if (type === WIDE) this.push(OTHER);
  }

  /** Pops as many slots as the type takes. */
  popValue(type: Type): Type {
    if (type === WIDE) this.pop();
    return this.pop();
  }

  /** As `Frame.step`. */
  step(instruction: Instructions): void {
    const { opcode, operand } = instruction;
    if (opcode >= Op.ILOAD && opcode <= Op.ALOAD) {
      this.push(operand < this.localCount ? this.types[operand]! : OTHER);
      if (PUSHES[opcode] === 2) this.push(OTHER);
    } else if (opcode >= Op.ISTORE && opcode <= Op.ASTORE) {
      if (POPS[opcode] === 2) this.pop();
      this.store(operand, this.pop());
    } else if (opcode === Op.IINC) this.store(operand, OTHER);
    else if (opcode === Op.DUP) this.push(this.height > 0 ? this.types[ROOM + this.height - 1]! : OTHER);
    else if (opcode > Op.DUP && opcode <= Op.SWAP) this.shuffle(opcode);
    else {
      const pops = opcode === Op.MULTIANEWARRAY ? instruction.dimensions : (POPS[opcode] ?? 0);
      this.height = Math.max(0, this.height - pops);
      for (let pushes = PUSHES[opcode] ?? 1; pushes > 0; pushes--) this.push(OTHER);
    }
  }

  private store(slot: number, type: Type): void {
    while (this.localCount <= slot) this.types[this.localCount++] = OTHER;
    this.types[slot] = type;
  }

  private shuffle(opcode: Op): void {
    if (opcode === Op.SWAP) {
      const top = this.pop();
      const next = this.pop();
      this.push(top);
      return this.push(next);
    }
    const { types, height } = this;
    const wanted = opcode - Op.DUP < 3 ? 1 : 2;
    const copied = Math.min(wanted, height, ROOM - height);
    const top = ROOM + height;
    const bottom = top - Math.min(wanted + ((opcode - Op.DUP) % 3), height);
    for (let at = top - 1; at >= bottom; at--) types[at + copied] = types[at]!;
    for (let i = 0; i < copied; i++) types[bottom + i] = types[top + i]!;
    this.height += copied;
  }
}
