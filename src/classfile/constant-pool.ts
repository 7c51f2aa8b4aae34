import { slots } from '../support/collections.js';
import { InputError } from '../support/errors.js';
import { Char } from './descriptors.js';
import { type Endings, slotBefore } from './endings.js';
import { hashOfBytes, sameBytes } from './hash.js';
import { PooledKey } from './member-key.js';
import { reserve, slab } from './slab.js';
import type { Symbols } from './symbols.js';
import { decodeUtf8 } from './utf8.js';

/** JVMS 4.4. */
export enum Tag {
  Utf8 = 1,
  Integer = 3,
  Float = 4,
  Long = 5,
  Double = 6,
  Class = 7,
  String = 8,
  Fieldref = 9,
  Methodref = 10,
  InterfaceMethodref = 11,
  NameAndType = 12,
  MethodHandle = 15,
  MethodType = 16,
  Dynamic = 17,
  InvokeDynamic = 18,
  Module = 19,
  Package = 20,
}

/** An int, float or double is a number; a long is a bigint. */
export type Constant = number | bigint | string;

/** A Fieldref, Methodref or InterfaceMethodref. */
export class MemberRef extends PooledKey {
  constructor(
    pool: ConstantPool,
    readonly tag: Tag,
    readonly classIndex: number,
    nameAndType: number,
  ) {
    super(pool, pool.u2(nameAndType), pool.u2(nameAndType + 2), tag !== Tag.Fieldref);
  }

  /** An internal name, or an array descriptor. */
  get owner(): string {
    return this.pool.className(this.classIndex);
  }
}

export interface MethodHandle {
  /** The reference kind of JVMS 5.4.3.5, from 1 to 9. */
  readonly kind: number;
  readonly reference: MemberRef;
}

/** A Dynamic or InvokeDynamic entry. */
export class DynamicRef extends PooledKey {
  constructor(
    pool: ConstantPool,
    tag: Tag,
    /** An index into the class's bootstrap methods. */
    readonly bootstrap: number,
    nameAndType: number,
  ) {
    super(pool, pool.u2(nameAndType), pool.u2(nameAndType + 2), tag === Tag.InvokeDynamic);
  }
}

/** Bytes in an entry of fixed size, by tag; 0 for a tag that does not exist. */
const ENTRY_SIZE = Uint8Array.of(0, 0, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3);

/** A longer string is decoded only once, however many members share it. */
const LONG_STRING = 256;

/** Indexes the pool's entries at once, and decodes one when it is asked for. */
export class ConstantPool {
  /** Valid indexes are 1 to `count - 1`. */
  readonly count: number;
  /** The offset of the first byte after the pool. */
  readonly end: number;
  /** From `base`, by index: where each entry's tag lies, or 0. For loops over the whole pool. */
  readonly offsets: Int32Array;
  readonly base: number;
  /** By index: what code refers to, and long strings. */
  private decoded: (string | MemberRef | undefined)[] | undefined = undefined;
  symbols: Symbols | undefined = undefined;
  private view: DataView | undefined = undefined;
  private symbolsByIndex: Int32Array;
  private symbolsBase = 0;

  constructor(
    readonly bytes: Buffer,
    /** The jar and the entry, for errors. */
    readonly origin: string,
  ) {
    this.count = this.u2(8);
    this.base = reserve(this.count);
    this.offsets = this.symbolsByIndex = slab;
    this.end = this.index();
  }

  private index(): number {
    const { bytes, offsets, base, count } = this;
    const last = bytes.length - 3;
    let at = 10;
    for (let i = 1; i < count; i++) {
      if (at > last) throw this.malformed('it ends inside the constant pool');
      offsets[base + i] = at;
      const tag = bytes[at]!;
      if (tag === Tag.Utf8) {
        at += 3 + ((bytes[at + 1]! << 8) | bytes[at + 2]!);
        continue;
      }
      const size = ENTRY_SIZE[tag];
      if (!size) throw this.malformed(`constant #${i} has the unknown tag ${tag}`);
      at += size;
      if (size === 9) i++;
    }
    return at;
  }

  malformed(reason: string): InputError {
    return new InputError(this.origin, `malformed class file: ${reason}`);
  }

  u2(at: number): number {
    return (this.bytes[at]! << 8) | this.bytes[at + 1]!;
  }

  /** 0 where there is no entry: outside the pool, and in the second slot of a long or double. */
  tag(index: number): number {
    const at = index < this.count ? this.offsets[this.base + index]! : 0;
    return at === 0 ? 0 : this.bytes[at]!;
  }

  /** Where the entry's contents start, after its tag. */
  offsetOf(index: number, tag: Tag): number {
    const at = index < this.count ? this.offsets[this.base + index]! : 0;
    if (at === 0 || this.bytes[at] !== tag) throw this.malformed(`constant #${index} should be of kind ${Tag[tag]}`);
    return at + 1;
  }

  /** The index that an entry starts with: that of a Class's name, for one. */
  target(index: number, tag: Tag): number {
    return this.u2(this.offsetOf(index, tag));
  }

  utf8(index: number): string {
    if (this.symbols) return this.symbols.text(this.symbol(index));
    const start = this.offsetOf(index, Tag.Utf8) + 2;
    const length = this.u2(start - 2);
    if (length < LONG_STRING) return decodeUtf8(this.bytes, start, start + length);
    return (this.cache()[index] ??= decodeUtf8(this.bytes, start, start + length)) as string;
  }

  /** From now on its texts are the table's, so one that many classes hold is decoded once. */
  share(symbols: Symbols): void {
    if (this.symbols) return;
    this.symbols = symbols;
    this.view = new DataView(this.bytes.buffer, this.bytes.byteOffset, this.bytes.length);
    this.symbolsBase = reserve(this.count);
    this.symbolsByIndex = slab;
  }

  /** The number of a Utf8 entry in the table that the pool shares. */
  symbol(index: number): number {
    const known = index < this.count ? this.symbolsByIndex[this.symbolsBase + index]! : 0;
    if (known !== 0) return known;
    const start = this.offsetOf(index, Tag.Utf8) + 2;
    const symbol = this.symbols!.intern(this.view!, start, start + this.u2(start - 2));
    return (this.symbolsByIndex[this.symbolsBase + index] = symbol);
  }

  private cache(): (string | MemberRef | undefined)[] {
    return (this.decoded ??= slots(this.count));
  }

  /** Lets go of what was decoded for the class's code. */
  release(): void {
    this.decoded = undefined;
  }

  /** `hashOf` a Utf8 entry. */
  hash(index: number): number {
    if (this.symbols) return this.symbols.hash(this.symbol(index));
    const start = this.offsetOf(index, Tag.Utf8) + 2;
    return hashOfBytes(this.bytes, start, start + this.u2(start - 2));
  }

  /** `hashOf` a Class entry's name up to its last slash. */
  packageHash(index: number): number {
    const start = this.offsetOf(this.target(index, Tag.Class), Tag.Utf8) + 2;
    let end = start + this.u2(start - 2);
    while (end > start && this.bytes[--end] !== Char.SLASH);
    return hashOfBytes(this.bytes, start, end);
  }

  /** Whether a Utf8 entry is this text. */
  holds(index: number, text: string): boolean {
    const { bytes } = this;
    const start = this.offsetOf(index, Tag.Utf8) + 2;
    const length = this.u2(start - 2);
    if (length < text.length) return false;
    for (let i = 0; i < text.length; i++) {
      const byte = bytes[start + i]!;
      if (byte >= 0x80) return this.utf8(index) === text;
      if (byte !== text.charCodeAt(i)) return false;
    }
    return length === text.length;
  }

  sameUtf8(index: number, other: ConstantPool, otherIndex: number): boolean {
    if (index === otherIndex && other === this) return true;
    const at = this.offsetOf(index, Tag.Utf8);
    const otherAt = other.offsetOf(otherIndex, Tag.Utf8);
    const length = this.u2(at);
    return length === other.u2(otherAt) && sameBytes(this.bytes, at + 2, other.bytes, otherAt + 2, length);
  }

  endsIn(index: number, endings: Endings): boolean {
    const start = this.offsetOf(index, Tag.Utf8) + 2;
    return endings.isEndOf(this.bytes, start, start + this.u2(start - 2));
  }

  /** Whether any Utf8 entry has one of the endings: a quick way to rule a class out. */
  mentions(endings: Endings): boolean {
    const { bytes, offsets, base } = this;
    const { table, reach } = endings;
    for (let index = this.count - 1, end = this.end; index > 0 && end >= reach; index--) {
      if (table[slotBefore(bytes, end, reach)] && this.tag(index) === Tag.Utf8 && this.endsIn(index, endings))
        return true;
      end = offsets[base + index]! || end;
    }
    return false;
  }

  /** The text of a Class, String, MethodType, Module or Package entry. */
  text(index: number, tag: Tag): string {
    return this.utf8(this.target(index, tag));
  }

  className(index: number): string {
    const name = this.target(index, Tag.Class);
    // Of most classes no code is read, and the header needs no cache.
    return this.decoded ? ((this.decoded[index] ??= this.utf8(name)) as string) : this.utf8(name);
  }

  /** As `offsetOf`, for any of the three kinds of reference to a member. */
  offsetOfMember(index: number): number {
    const tag = this.tag(index);
    return this.offsetOf(index, tag === Tag.Fieldref || tag === Tag.InterfaceMethodref ? tag : Tag.Methodref);
  }

  memberRef(index: number): MemberRef {
    const at = this.offsetOfMember(index);
    return (this.cache()[index] ??= new MemberRef(
      this,
      this.tag(index),
      this.u2(at),
      this.nameAndTypeAt(at + 2),
    )) as MemberRef;
  }

  private nameAndTypeAt(at: number): number {
    return this.offsetOf(this.u2(at), Tag.NameAndType);
  }

  methodHandle(index: number): MethodHandle {
    const at = this.offsetOf(index, Tag.MethodHandle);
    const kind = this.bytes[at]!;
    if (kind < 1 || kind > 9) throw this.malformed(`method handle #${index} has the unknown kind ${kind}`);
    return { kind, reference: this.memberRef(this.u2(at + 1)) };
  }

  dynamic(index: number, tag: Tag.Dynamic | Tag.InvokeDynamic): DynamicRef {
    const at = this.offsetOf(index, tag);
    return new DynamicRef(this, tag, this.u2(at), this.nameAndTypeAt(at + 2));
  }

  /** The value of a numeric or String entry. */
  constant(index: number): Constant {
    const tag = this.tag(index);
    switch (tag) {
      case Tag.Integer:
        return this.bytes.readInt32BE(this.offsetOf(index, tag));
      case Tag.Float:
        return this.bytes.readFloatBE(this.offsetOf(index, tag));
      case Tag.Long:
        return this.bytes.readBigInt64BE(this.offsetOf(index, tag));
      case Tag.Double:
        return this.bytes.readDoubleBE(this.offsetOf(index, tag));
      default:
        return this.text(index, Tag.String);
    }
  }
}
