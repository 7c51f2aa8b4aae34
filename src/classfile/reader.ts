import { slots } from '../support/collections.js';
import type { ConstantPool } from './constant-pool.js';

/** A cursor over one stretch of a class file, which refuses to run past its end. */
export class Reader {
  constructor(
    readonly pool: ConstantPool,
    public at: number,
    readonly end: number,
  ) {}

  /** Moves on by `length` bytes, and returns where they start. */
  skip(length: number): number {
    const start = this.at;
    if (length > this.end - start) throw this.pool.malformed(`it is cut short at byte ${this.end}`);
    this.at = start + length;
    return start;
  }

  u1(): number {
    return this.pool.bytes[this.skip(1)]!;
  }

  u2(): number {
    return this.pool.u2(this.skip(2));
  }

  u4(): number {
    return this.u2() * 0x10000 + this.u2();
  }

  utf8(): string {
    return this.pool.utf8(this.u2());
  }

  className(): string {
    return this.pool.className(this.u2());
  }

  /** A class, where index 0 stands for none. */
  optionalClassName(): string | undefined {
    const index = this.u2();
    return index === 0 ? undefined : this.pool.className(index);
  }

  /** A count of two bytes, followed by that many items. */
  table<T>(item: (reader: Reader) => T): T[] {
    const count = this.u2();
    // Room is made for exactly that many, if the bytes can hold them.
    const items = slots<T>(Math.min(count, this.end - this.at));
    for (let i = 0; i < count; i++) items[i] = item(this);
    return items as T[];
  }

  classNames(): string[] {
    return this.table(classNameOf);
  }

  /** Moves past a table of attributes, and returns where it starts. */
  skipAttributes(): number {
    const start = this.at;
    this.skip(endOfAttributes(this.pool, start) - start);
    return start;
  }
}

function classNameOf(reader: Reader): string {
  return reader.className();
}

/** Where a table of attributes ends; past the end of the file, if it is cut short. */
export function endOfAttributes({ bytes }: ConstantPool, table: number): number {
  let at = table + 2;
  if (at > bytes.length) return at;
  for (let count = (bytes[table]! << 8) | bytes[table + 1]!; count > 0; count--) {
    if (at + 6 > bytes.length) return at + 6;
    at += 6 + lengthOfAttribute(bytes, at);
  }
  return at;
}

export function lengthOfAttribute(bytes: Buffer, at: number): number {
  return bytes[at + 2]! * 0x1000000 + ((bytes[at + 3]! << 16) | (bytes[at + 4]! << 8) | bytes[at + 5]!);
}

/** The contents of the named attribute, in the table at `table` that `skipAttributes` has passed over. */
export function findAttribute(pool: ConstantPool, table: number, name: string): Reader | undefined {
  let at = table + 2;
  for (let count = pool.u2(table); count > 0; count--) {
    const end = at + 6 + lengthOfAttribute(pool.bytes, at);
    if (pool.holds(pool.u2(at), name)) return new Reader(pool, at + 6, end);
    at = end;
  }
  return undefined;
}
