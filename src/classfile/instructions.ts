import type { ConstantPool } from './constant-pool.js';
import { isBranch, LENGTH, Op } from './opcodes.js';

const NO_TARGETS: readonly number[] = [];

/**
 * A cursor over a method's instructions: `while (cursor.next())`.
 * Short and wide forms are folded: `aload_0` reads as ALOAD 0, `ldc_w` as LDC, `goto_w` as GOTO.
 */
export class Instructions {
  pc = 0;
  opcode: number = 0;
  /** A constant-pool index, a local's index, an immediate value or a branch target. */
  operand = 0;

  constructor(
    readonly pool: ConstantPool,
    private readonly start: number,
    private readonly length: number,
    private nextPc: number,
  ) {}

  next(): boolean {
    if (this.nextPc >= this.length) return false;
    const { bytes } = this.pool;
    const at = this.start + (this.pc = this.nextPc);
    const opcode = bytes[at]!;
    const length = LENGTH[opcode] || this.variableLength(opcode, at);
    this.nextPc += length;
    if (this.nextPc > this.length) throw this.pool.malformed('an instruction runs past the end of its method');
    this.opcode = opcode;
    if (opcode >= Op.GETSTATIC && opcode <= Op.NEW) this.operand = this.pool.u2(at + 1);
    else if (opcode >= Op.ILOAD_0 && opcode <= Op.ALOAD_3) this.fold(Op.ILOAD, opcode - Op.ILOAD_0);
    else if (opcode >= Op.ISTORE_0 && opcode <= Op.ASTORE_3) this.fold(Op.ISTORE, opcode - Op.ISTORE_0);
    else if (length > 1) this.readOperand(opcode, at, length);
    return true;
  }

  /** Moves to the next instruction that is in a set from `opcodesWhere`, which is quicker than looking at each. */
  nextOf(opcodes: Uint8Array): boolean {
    const { bytes } = this.pool;
    const { start, length } = this;
    do {
      let pc = this.nextPc;
      for (let opcode; pc < length && opcodes[(opcode = bytes[start + pc]!)] === 0 && LENGTH[opcode] !== 0;)
        pc += LENGTH[opcode]!;
      this.nextPc = pc;
      if (!this.next()) return false;
    } while (opcodes[this.opcode] !== 1);
    return true;
  }

  /** Where the instruction may jump to. */
  get targets(): readonly number[] {
    const { opcode } = this;
    if (isBranch(opcode)) return [this.operand];
    if (opcode !== Op.TABLESWITCH && opcode !== Op.LOOKUPSWITCH) return NO_TARGETS;
    const table = this.switchTable();
    const targets = [this.pc + this.s4(table)];
    const step = opcode === Op.TABLESWITCH ? 4 : 8;
    for (let at = table + 12; at < this.start + this.nextPc; at += step) targets.push(this.pc + this.s4(at));
    return targets;
  }

  /** The second operand of `multianewarray`. */
  get dimensions(): number {
    return this.pool.bytes[this.start + this.pc + 3]!;
  }

  private fold(first: Op, offset: number): void {
    this.opcode = first + (offset >> 2);
    this.operand = offset & 3;
  }

  private readOperand(opcode: number, at: number, length: number): void {
    const { bytes } = this.pool;
    if (opcode === Op.WIDE) {
      this.opcode = bytes[at + 1]!;
      this.operand = this.pool.u2(at + 2);
    } else if (opcode === Op.GOTO_W || opcode === Op.JSR_W) {
      this.opcode = opcode === Op.GOTO_W ? Op.GOTO : Op.JSR;
      this.operand = this.pc + this.s4(at + 1);
    } else if (isBranch(opcode)) this.operand = this.pc + ((this.pool.u2(at + 1) << 16) >> 16);
    else if (opcode === Op.SIPUSH) this.operand = (this.pool.u2(at + 1) << 16) >> 16;
    else if (opcode === Op.BIPUSH) this.operand = (bytes[at + 1]! << 24) >> 24;
    else this.operand = length === 2 || opcode === Op.IINC ? bytes[at + 1]! : this.pool.u2(at + 1);
    if (opcode === Op.LDC_W) this.opcode = Op.LDC;
  }

  private variableLength(opcode: number, at: number): number {
    if (opcode === Op.WIDE) return this.pool.bytes[at + 1] === Op.IINC ? 6 : 4;
    if (opcode > Op.JSR_W) throw this.pool.malformed(`a method holds the unknown opcode ${opcode}`);
    const table = this.switchTable();
    const cases = opcode === Op.TABLESWITCH ? this.s4(table + 8) - this.s4(table + 4) + 1 : this.s4(table + 4);
    if (cases < 0) throw this.pool.malformed('a switch has a negative number of cases');
    return table - at + (opcode === Op.TABLESWITCH ? 12 + cases * 4 : 8 + cases * 8);
  }

  /** A switch's operands are aligned to four bytes from the start of the method. */
  private switchTable(): number {
    return this.start + ((this.pc + 4) & ~3);
  }

  private s4(at: number): number {
    return (this.pool.u2(at) << 16) | this.pool.u2(at + 2);
  }
}
