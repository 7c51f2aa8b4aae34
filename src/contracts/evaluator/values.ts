import type { Constant } from '../../classfile/constant-pool.js';
import type { NameAndType } from '../../classfile/member-key.js';

/** What is known of a value; `undefined` is unknown. */
export type Value =
  ConstantValue | ArrayValue | ClassLiteral | StaticField | InstanceField | Call | Concatenation | undefined;

/** Boxed or not. A boolean or char is a number until it is boxed or joined to a string. */
export interface ConstantValue {
  readonly kind: 'constant';
  readonly value: Constant | boolean | null;
  /** Set for a float or double. */
  readonly type?: 'F' | 'D';
}

export interface ArrayValue {
  readonly kind: 'array';
  /** An element that was never stored is unknown. */
  readonly items: Value[];
}

export interface ClassLiteral {
  readonly kind: 'class';
  /** An internal name. */
  readonly name: string;
}

/** A read of a static field that the method did not itself set. */
export interface StaticField extends NameAndType {
  readonly kind: 'field';
  readonly owner: string;
}

/** A read of a field of the object in a static field, such as an enum constant. */
export interface InstanceField extends NameAndType {
  readonly kind: 'instance-field';
  readonly of: StaticField;
}

/** A call, and also the value that it gives. An object made by `new` is the call of its `<init>`. */
export interface Call extends NameAndType {
  readonly kind: 'call';
  readonly owner: string;
  /** False for a static method or a constructor. */
  readonly hasReceiver: boolean;
  readonly receiver: Value;
  readonly args: readonly Value[];
}

/** A string of which some part is no constant. One made of constants alone is itself a constant. */
export interface Concatenation {
  readonly kind: 'concat';
  readonly parts: readonly Value[];
}

export function constant(value: ConstantValue['value']): ConstantValue {
  return { kind: 'constant', value };
}

/** The value's text, if it is a constant string. */
export function stringOf(value: Value): string | undefined {
  return value?.kind === 'constant' && typeof value.value === 'string' ? value.value : undefined;
}

/** The texts of an array, if every element is a constant string. */
export function stringsOf(value: Value): string[] | undefined {
  if (value?.kind !== 'array') return undefined;
  const strings = value.items.map(stringOf);
  return strings.includes(undefined) ? undefined : (strings as string[]);
}

/** What is known of a value that comes by either of two paths. */
export function join(a: Value, b: Value): Value {
  return a === b || (a?.kind === 'constant' && b?.kind === 'constant' && a.value === b.value) ? a : undefined;
}
