import type { Op } from '../../classfile/opcodes.js';
import type { Type } from '../../classfile/types.js';
import type { Flow } from './flows.js';

/** Tells, while a class is decoded, what need not be kept. */
export interface Filter {
  skipsUse(opcode: Op, index: number): boolean;
  skipsFlow(actual: Type, expected: Type, by: Flow['by']): boolean;
  /** Only then can a protected member of the owner be reached through the wrong receiver. */
  mayInheritFrom(owner: Type): boolean;
}

export const KEEP_ALL: Filter = { skipsUse: () => false, skipsFlow: () => false, mayInheritFrom: () => true };
