/** The opcodes (JVMS 6.5) that are told apart by name. `Instructions` folds short and wide forms into these. */
export enum Op {
  ACONST_NULL = 1,
  ICONST_M1 = 2,
  ICONST_5 = 8,
  LCONST_0 = 9,
  LCONST_1 = 10,
  FCONST_0 = 11,
  FCONST_2 = 13,
  DCONST_0 = 14,
  DCONST_1 = 15,
  BIPUSH = 16,
  SIPUSH = 17,
  LDC = 18,
  LDC_W = 19,
  LDC2_W = 20,
  ILOAD = 21,
  LLOAD = 22,
  FLOAD = 23,
  DLOAD = 24,
  ALOAD = 25,
  ILOAD_0 = 26,
  ALOAD_3 = 45,
  AALOAD = 50,
  ISTORE = 54,
  LSTORE = 55,
  FSTORE = 56,
  DSTORE = 57,
  ASTORE = 58,
  ISTORE_0 = 59,
  ASTORE_3 = 78,
  IASTORE = 79,
  AASTORE = 83,
  SASTORE = 86,
  POP = 87,
  POP2 = 88,
  DUP = 89,
  DUP2_X2 = 94,
  SWAP = 95,
  IINC = 132,
  IFEQ = 153,
  GOTO = 167,
  JSR = 168,
  RET = 169,
  TABLESWITCH = 170,
  LOOKUPSWITCH = 171,
  IRETURN = 172,
  ARETURN = 176,
  RETURN = 177,
  GETSTATIC = 178,
  PUTSTATIC = 179,
  GETFIELD = 180,
  PUTFIELD = 181,
  INVOKEVIRTUAL = 182,
  INVOKESPECIAL = 183,
  INVOKESTATIC = 184,
  INVOKEINTERFACE = 185,
  INVOKEDYNAMIC = 186,
  NEW = 187,
  NEWARRAY = 188,
  ANEWARRAY = 189,
  ATHROW = 191,
  CHECKCAST = 192,
  INSTANCEOF = 193,
  WIDE = 196,
  MULTIANEWARRAY = 197,
  IFNULL = 198,
  IFNONNULL = 199,
  GOTO_W = 200,
  JSR_W = 201,
}

/** Runs of opcodes: the last of the run, its length in bytes (0 where it varies), slots popped, slots pushed. */
// prettier-ignore
const RUNS: readonly (readonly [number, number, number, number])[] = [
  [0, 1, 0, 0], [8, 1, 0, 1], [10, 1, 0, 2], [13, 1, 0, 1], [15, 1, 0, 2], // nop, constants
  [16, 2, 0, 1], [17, 3, 0, 1], [18, 2, 0, 1], [19, 3, 0, 1], [20, 3, 0, 2], // bipush to ldc2_w
  [21, 2, 0, 1], [22, 2, 0, 2], [23, 2, 0, 1], [24, 2, 0, 2], [25, 2, 0, 1], [45, 1, 0, 0], // loads
  [46, 1, 2, 1], [47, 1, 2, 2], [48, 1, 2, 1], [49, 1, 2, 2], [53, 1, 2, 1], // array loads
  [54, 2, 1, 0], [55, 2, 2, 0], [56, 2, 1, 0], [57, 2, 2, 0], [58, 2, 1, 0], [78, 1, 0, 0], // stores
  [79, 1, 3, 0], [80, 1, 4, 0], [81, 1, 3, 0], [82, 1, 4, 0], [86, 1, 3, 0], // array stores
  [87, 1, 1, 0], [88, 1, 2, 0], [95, 1, 0, 0], // pop, dup, swap
  [96, 1, 2, 1], [97, 1, 4, 2], [98, 1, 2, 1], [99, 1, 4, 2], [100, 1, 2, 1], [101, 1, 4, 2], [102, 1, 2, 1], // add to rem
  [103, 1, 4, 2], [104, 1, 2, 1], [105, 1, 4, 2], [106, 1, 2, 1], [107, 1, 4, 2], [108, 1, 2, 1], [109, 1, 4, 2],
  [110, 1, 2, 1], [111, 1, 4, 2], [112, 1, 2, 1], [113, 1, 4, 2], [114, 1, 2, 1], [115, 1, 4, 2],
  [116, 1, 1, 1], [117, 1, 2, 2], [118, 1, 1, 1], [119, 1, 2, 2], // neg
  [120, 1, 2, 1], [121, 1, 3, 2], [122, 1, 2, 1], [123, 1, 3, 2], [124, 1, 2, 1], [125, 1, 3, 2], // shifts
  [126, 1, 2, 1], [127, 1, 4, 2], [128, 1, 2, 1], [129, 1, 4, 2], [130, 1, 2, 1], [131, 1, 4, 2], [132, 3, 0, 0], // logic
  [133, 1, 1, 2], [134, 1, 1, 1], [135, 1, 1, 2], [137, 1, 2, 1], [138, 1, 2, 2], [139, 1, 1, 1], // conversions
  [141, 1, 1, 2], [142, 1, 2, 1], [143, 1, 2, 2], [144, 1, 2, 1], [147, 1, 1, 1],
  [148, 1, 4, 1], [150, 1, 2, 1], [152, 1, 4, 1], [158, 3, 1, 0], [166, 3, 2, 0], // comparisons
  [167, 3, 0, 0], [168, 3, 0, 1], [169, 2, 0, 0], [171, 0, 1, 0], // goto to lookupswitch
  [172, 1, 1, 0], [173, 1, 2, 0], [174, 1, 1, 0], [175, 1, 2, 0], [176, 1, 1, 0], [177, 1, 0, 0], // returns
  [184, 3, 0, 0], [186, 5, 0, 0], // fields and calls: the descriptor decides
  [187, 3, 0, 1], [188, 2, 1, 1], [189, 3, 1, 1], [190, 1, 1, 1], [191, 1, 1, 0], [193, 3, 1, 1], // new to instanceof
  [195, 1, 1, 0], [196, 0, 0, 0], [197, 4, 0, 1], [199, 3, 1, 0], [200, 5, 0, 0], [201, 5, 0, 1], // monitors to jsr_w
];

function column(position: 1 | 2 | 3): Uint8Array {
  const values = new Uint8Array(Op.JSR_W + 1);
  let first = 0;
  for (const run of RUNS) {
    values.fill(run[position], first, run[0] + 1);
    first = run[0] + 1;
  }
  return values;
}

export const LENGTH: Uint8Array = column(1);
export const POPS: Uint8Array = column(2);
export const PUSHES: Uint8Array = column(3);

/** Whether control never reaches the next instruction from this one. */
export function endsFlow(opcode: number): boolean {
  return opcode === Op.GOTO || opcode === Op.ATHROW || (opcode >= Op.RET && opcode <= Op.RETURN);
}

export function mayJump(opcode: number): boolean {
  return (opcode >= Op.IFEQ && opcode <= Op.LOOKUPSWITCH) || opcode >= Op.IFNULL;
}

/** By opcode, 1 where the test holds. It must treat an instruction's short and wide forms alike. */
export function opcodesWhere(test: (opcode: number) => boolean): Uint8Array {
  return LENGTH.map((_, opcode) => Number(test(opcode)));
}

export function isStaticAccess(opcode: number): boolean {
  return opcode === Op.GETSTATIC || opcode === Op.PUTSTATIC || opcode === Op.INVOKESTATIC;
}

export function isFieldWrite(opcode: number): boolean {
  return opcode === Op.PUTFIELD || opcode === Op.PUTSTATIC;
}

/** A jump to one place. */
export function isBranch(opcode: number): boolean {
  return (opcode >= Op.IFEQ && opcode <= Op.JSR) || opcode === Op.IFNULL || opcode === Op.IFNONNULL;
}
