// Scala 2's table of symbols and types, as scala.reflect.internal.pickling.PickleFormat defines it.

import { reserve, slab } from '../../classfile/slab.js';
import { slots } from '../../support/collections.js';
import { Cursor, MalformedMetadata } from '../bytes.js';
import { Budget } from './symbols.js';

const MAJOR_VERSION = 5;

export enum Tag {
  TERM_NAME = 1,
  TYPE_NAME = 2,
  NO_SYMBOL = 3,
  TYPE = 4,
  ALIAS = 5,
  CLASS = 6,
  OBJECT = 7,
  VALUE = 8,
  EXTERNAL = 9,
  EXTERNAL_MODULE_CLASS = 10,
  THIS_TYPE = 13,
  SINGLE_TYPE = 14,
  TYPE_REF = 16,
  BOUNDS = 17,
  REFINED_TYPE = 18,
  CLASS_INFO = 19,
  METHOD_TYPE = 20,
  POLY_TYPE = 21,
  SYMBOL_ANNOTATION = 40,
  ANNOTATED_TYPE = 42,
  EXISTENTIAL_TYPE = 48,
}

/** Big-endian, seven bits a byte. Only the low 32 bits are kept, which hold every flag that is read. */
export function nat(cursor: Cursor): number {
  for (let value = 0; ;) {
    const byte = cursor.byte();
    value = (value << 7) | (byte & 0x7f);
    if (byte < 0x80) return value;
  }
}

/** The next number of an entry, or -1 past its last. */
export function next(cursor: Cursor): number {
  return cursor.at < cursor.end ? nat(cursor) : -1;
}

/** Indexes the entries at once, and decodes one when it is asked for. */
export class PickleTable {
  readonly count: number;
  readonly budget: Budget;
  /** From `base`: where each entry starts, with its tag. */
  private readonly offsets: Int32Array;
  private readonly base: number;
  /** By entry: names, and the paths of symbols. */
  readonly texts: (string | undefined)[];

  constructor(private readonly bytes: Buffer) {
    this.budget = new Budget(bytes.length);
    const cursor = new Cursor(bytes);
    if (nat(cursor) !== MAJOR_VERSION) throw new MalformedMetadata('its version is unknown');
    nat(cursor);
    const count = Math.max(0, nat(cursor));
    if (count > bytes.length) throw new MalformedMetadata('it is cut short');
    const base = reserve(count);
    const offsets = slab;
    for (let entry = 0; entry < count; entry++) {
      offsets[base + entry] = cursor.skip(1);
      cursor.skip(nat(cursor));
    }
    this.count = count;
    this.offsets = offsets;
    this.base = base;
    this.texts = slots(count);
  }

  /** 0 where there is no entry. */
  tag(entry: number): number {
    return entry >= 0 && entry < this.count ? this.bytes[this.offsets[this.base + entry]!]! : 0;
  }

  /** The numbers that make up a symbol or a type, or the bytes of a name. */
  open(entry: number, depth: number = 0): Cursor {
    if (entry < 0 || entry >= this.count) throw new MalformedMetadata(`there is no entry ${entry}`);
    const cursor = new Cursor(this.bytes, this.offsets[this.base + entry]! + 1);
    const length = nat(cursor);
    cursor.end = cursor.at + length;
    this.budget.spend(depth, 1 + length);
    return cursor;
  }

  name(entry: number): string {
    const tag = this.tag(entry);
    if (tag !== Tag.TERM_NAME && tag !== Tag.TYPE_NAME) throw new MalformedMetadata(`entry ${entry} is not a name`);
    const known = this.texts[entry];
    if (known !== undefined) return known;
    const { at, end } = this.open(entry);
    return (this.texts[entry] = this.budget.name(this.bytes.toString(undefined, at, end)));
  }
}
