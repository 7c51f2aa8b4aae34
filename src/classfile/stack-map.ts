import { NONE } from '../support/collections.js';
import { Acc, has } from './access.js';
import type { Code } from './code.js';
import type { Member } from './member.js';
import type { Reader } from './reader.js';
import { OTHER, type Type, type Types, WIDE } from './types.js';

/** By slot. A long or double is `WIDE`, and then `OTHER`. */
export type Slots = readonly Type[];

export interface StackMapFrame {
  readonly locals: Slots;
  readonly stack: Slots;
}

function pushSlots(slots: Type[], type: Type): void {
  slots.push(type);
  if (type === WIDE) slots.push(OTHER);
}

export function entryLocals(method: Member, types: Types): Type[] {
  const locals = has(method, Acc.STATIC) ? [] : [types.ofClass(method.owner.thisClass)];
  const shape = types.of(method);
  for (let i = 0; i < shape.length - 1; i++) pushSlots(locals, shape[i]!);
  return locals;
}

/** The StackMapTable (JVMS 4.7.4), by pc in ascending order; absent in code without one. */
export function stackMapOf(method: Member, code: Code, types: Types): Map<number, StackMapFrame> | undefined {
  const reader = code.attribute('StackMapTable');
  if (!reader) return undefined;
  const frames = new Map<number, StackMapFrame>();
  const append = (slots: Type[], count: number): Type[] => {
    for (let i = 0; i < count; i++) pushSlots(slots, readVerificationType(reader, method, types));
    return slots;
  };
  let locals = entryLocals(method, types);
  let pc = -1;
  for (let count = reader.u2(); count > 0; count--) {
    const kind = reader.u1();
    pc += 1 + (kind < 128 ? kind & 63 : reader.u2());
    if (kind === 255) locals = append([], reader.u2());
    else if (kind > 251) locals = append(locals.slice(), kind - 251);
    else if (kind >= 248 && kind < 251) locals = chopped(locals, 251 - kind);
    const hasOneItem = (kind >= 64 && kind < 128) || kind === 247;
    frames.set(pc, { locals, stack: kind === 255 ? append([], reader.u2()) : hasOneItem ? append([], 1) : NONE });
  }
  return frames;
}

function chopped(locals: Slots, count: number): Type[] {
  let { length } = locals;
  for (let i = 0; i < count && length > 0; i++) length -= length > 1 && locals[length - 2] === WIDE ? 2 : 1;
  return locals.slice(0, length);
}

enum Item {
  Double = 3,
  Long = 4,
  UninitializedThis = 6,
  Object = 7,
  Uninitialized = 8,
}

function readVerificationType(reader: Reader, method: Member, types: Types): Type {
  const tag = reader.u1();
  if (tag === Item.Object) return types.ofClass(reader.u2());
  if (tag === Item.UninitializedThis) return types.ofClass(method.owner.thisClass);
  if (tag === Item.Uninitialized) reader.skip(2);
  return tag === Item.Double || tag === Item.Long ? WIDE : OTHER;
}
