import { maskFor, slots } from '../support/collections.js';
import { type ConstantPool, Tag } from './constant-pool.js';
import { Char, OBJECT } from './descriptors.js';
import { hashOf, mix, sameBytes } from './hash.js';
import type { PooledKey } from './member-key.js';

/**
 * A type that one class file mentions. Above `OTHER`, it is a class's number times 256 plus the dimensions of an array
 * of it, so two such types are the same if their numbers are.
 */
export type Type = number;

export const VOID: Type = -2;
/** A long or double. */
export const WIDE: Type = -1;
/** Any other primitive, an array of primitives, or unknown. */
export const OTHER: Type = 0;

export function dimensionsOf(type: Type): number {
  return type & 0xff;
}

export function slotsOfType(type: Type): number {
  return type === VOID ? 0 : type === WIDE ? 2 : 1;
}

/** The parameters, then the result; of a field, its type alone. */
export type Shape = readonly Type[];

const PRIMITIVES = new Map<number | undefined, Type>(
  Array.from('BCFISZJDV', (letter) => [
    letter.charCodeAt(0),
    letter === 'V' ? VOID : 'JD'.includes(letter) ? WIDE : OTHER,
  ]),
);
const MAX_DIMENSIONS = 255;

interface Name {
  readonly type: Type;
  readonly bytes: Uint8Array;
  readonly start: number;
  readonly length: number;
  /** Another name in its bucket. */
  readonly other: Name | undefined;
  text: string | undefined;
}

const KNOWN = [OBJECT, 'java/lang/Throwable'].map((text) => ({ text, bytes: Buffer.from(text), hash: hashOf(text) }));
export const OBJECT_TYPE: Type = 1 << 8;
export const THROWABLE_TYPE: Type = 2 << 8;

/** Numbers the types in a class's descriptors (JVMS 4.3) and Class constants, without decoding their names. */
export class Types {
  private readonly names: Name[] = [];
  private readonly buckets: (Name | undefined)[];
  /** By index in the pool: a Class constant's type, or a descriptor's shape. */
  private readonly known: (Type | Shape | undefined)[];
  /** Just after what `read` has read. */
  private at = 0;

  constructor(readonly pool: ConstantPool) {
    this.known = slots(pool.count);
    this.buckets = slots(maskFor(pool.count >> 2) + 1);
    for (const { text, bytes, hash } of KNOWN) this.classNamed(bytes, 0, bytes.length, hash).text = text;
  }

  /** The internal name of the class, or of the array's elements. */
  nameOf(type: Type): string {
    const name = this.names[(type >> 8) - 1]!;
    return (name.text ??= this.pool.decode(name.start, name.start + name.length));
  }

  ofClass(index: number): Type {
    const { pool } = this;
    const name = pool.target(index, Tag.Class);
    const known = this.known[index];
    if (known !== undefined) return known as Type;
    const start = pool.offsetOf(name, Tag.Utf8) + 2;
    const end = start + pool.u2(start - 2);
    const isArray = pool.bytes[start] === Char.LEFT_BRACKET;
    return (this.known[index] = isArray
      ? (this.read(start, end) ?? OTHER)
      : this.classNamed(pool.bytes, start, end, pool.hash(name)).type);
  }

  of(key: PooledKey): Shape {
    const shape = this.ofDescriptor(key.descriptorIndex, key.isMethod);
    if (!shape) throw key.badDescriptor();
    return shape;
  }

  /** Nothing for a malformed one. */
  ofDescriptor(index: number, isMethod: boolean): Shape | undefined {
    const { pool } = this;
    const start = pool.offsetOf(index, Tag.Utf8) + 2;
    if ((pool.bytes[start] === Char.LEFT_PARENTHESIS) !== isMethod) return undefined;
    return (this.known[index] ??= this.readShape(start, start + pool.u2(start - 2), isMethod)) as Shape | undefined;
  }

  private readShape(start: number, end: number, isMethod: boolean): Shape | undefined {
    const shape: Type[] = [];
    this.at = isMethod ? start + 1 : start;
    if (isMethod) {
      while (this.pool.bytes[this.at] !== Char.RIGHT_PARENTHESIS) {
        const parameter = this.read(this.at, end);
        if (parameter === undefined || parameter === VOID) return undefined;
        shape.push(parameter);
      }
      this.at++;
    }
    const result = this.read(this.at, end);
    if (result === undefined || this.at !== end || (result === VOID && !isMethod)) return undefined;
    shape.push(result);
    return shape;
  }

  private read(start: number, end: number): Type | undefined {
    const { bytes } = this.pool;
    let at = start;
    while (at < end && bytes[at] === Char.LEFT_BRACKET) at++;
    const dimensions = at - start;
    if (at >= end || dimensions > MAX_DIMENSIONS) return undefined;
    if (bytes[at] !== Char.L) {
      const primitive = PRIMITIVES.get(bytes[at]);
      this.at = at + 1;
      return dimensions === 0 ? primitive : primitive === undefined || primitive === VOID ? undefined : OTHER;
    }
    const name = ++at;
    let hash = 0;
    for (; at < end && bytes[at] !== Char.SEMICOLON; at++) hash = mix(hash, bytes[at]!);
    if (at === end || at === name) return undefined;
    this.at = at + 1;
    return this.classNamed(bytes, name, at, hash).type + dimensions;
  }

  private classNamed(bytes: Uint8Array, start: number, end: number, hash: number): Name {
    const length = end - start;
    const bucket = hash & (this.buckets.length - 1);
    const first = this.buckets[bucket];
    for (let name = first; name; name = name.other) {
      if (name.length === length && sameBytes(name.bytes, name.start, bytes, start, length)) return name;
    }
    const name = { type: (this.names.length + 1) << 8, bytes, start, length, other: first, text: undefined };
    this.names.push(name);
    this.buckets[bucket] = name;
    return name;
  }
}
