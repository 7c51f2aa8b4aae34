import type { ClassFile } from '../../classfile/class-file.js';
import { type ConstantPool, Tag } from '../../classfile/constant-pool.js';
import { Char, elementClass, packageOf } from '../../classfile/descriptors.js';
import { hashOf, mix } from '../../classfile/hash.js';
import { mayHoldOne, type Samples } from './samples.js';

// A first pass over every class, which decodes no string: names are compared by hash.
// A collision costs only a needless link.

/** Why a class may need linking. */
export enum Interest {
  NONE = 0,
  /** It names a class that differs, or holds a string that has lost its meaning. */
  CHANGE = 1,
  /** It names a supertype that some class has lost. */
  LOST_SUPERTYPE = 2,
}

/** By hash. */
export interface Sought {
  readonly classes: ReadonlyMap<number, Interest>;
  /** Of the classes' names, where those are known. */
  readonly samples?: Samples | undefined;
  readonly literals: ReadonlySet<number>;
  /** By name. Any class in one of them counts as changed. */
  readonly packages?: ReadonlySet<string>;
}

export const NOTHING_SOUGHT: Sought = { classes: new Map(), literals: new Set() };

/**
 * Appends the class's record to `out`: its own hash, its interests, how many supertypes and how many classes in all
 * follow, then their hashes. Whether those are affected is known only once every class has been seen.
 */
export function survey(file: ClassFile, sought: Sought, out: number[]): Interest {
  const start = out.push(hashOf(file.name), 0, 1 + file.interfaces.length, 0, hashOf(file.superName ?? '')) - 5;
  for (const name of file.interfaces) out.push(hashOf(name));
  try {
    out[start + 1] = surveyPool(file.pool, sought, out);
  } catch (error) {
    out.length = start;
    throw error;
  }
  out[start + 3] = out.length - start - 4;
  return out[start + 1]!;
}

function surveyPool(pool: ConstantPool, { classes, samples, literals, packages }: Sought, out: number[]): Interest {
  const { bytes } = pool;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let interest = Interest.NONE;
  for (let index = 1; index < pool.count; index++) {
    const tag = pool.tag(index);
    if (tag === Tag.Utf8) {
      if (classes.size === 0 || interest & Interest.CHANGE) continue;
      const start = pool.offsetOf(index, tag) + 2;
      if (
        !mayBeDescriptor(bytes[start]) ||
        (samples && !mayHoldOne(samples, view, start, start + view.getUint16(start - 2)))
      )
        continue;
      interest |= namesIn(pool, index, classes, undefined);
    } else if (tag === Tag.String) {
      if (literals.size > 0 && literals.has(pool.hash(pool.target(index, tag)))) interest |= Interest.CHANGE;
    } else if (tag === Tag.Class) {
      const name = pool.target(index, tag);
      if (firstByte(pool, name) === Char.LEFT_BRACKET) namesIn(pool, name, classes, out);
      else interest |= classes.get(out[out.push(pool.hash(name)) - 1]!) ?? Interest.NONE;
      if (packages?.has(packageOf(elementClass(pool.utf8(name)) ?? ''))) interest |= Interest.CHANGE;
    } else if (tag === Tag.InvokeDynamic) {
      // A lambda's interface is named in no Class constant.
      const nameAndType = pool.u2(pool.offsetOf(index, tag) + 2);
      namesIn(pool, pool.u2(pool.offsetOf(nameAndType, Tag.NameAndType) + 2), classes, out);
    }
  }
  return interest;
}

/** Whether the pool refers to a member whose name has one of the hashes. */
export function namesAMember(pool: ConstantPool, hashes: ReadonlyMap<number, unknown>): boolean {
  for (let index = 1; index < pool.count; index++) {
    if (pool.tag(index) === Tag.NameAndType && hashes.has(pool.hash(pool.target(index, Tag.NameAndType)))) return true;
  }
  return false;
}

function firstByte(pool: ConstantPool, utf8: number): number | undefined {
  return pool.bytes[pool.offsetOf(utf8, Tag.Utf8) + 2];
}

/** Or a signature. */
function mayBeDescriptor(first: number | undefined): boolean {
  return first === Char.LEFT_PARENTHESIS || first === Char.LESS_THAN || first === Char.L || first === Char.LEFT_BRACKET;
}

/** The interest of the classes in a descriptor, whose hashes also go to `out`. */
function namesIn(pool: ConstantPool, utf8: number, classes: Sought['classes'], out: number[] | undefined): Interest {
  const { bytes } = pool;
  let at = pool.offsetOf(utf8, Tag.Utf8) + 2;
  let interest = Interest.NONE;
  if (!mayBeDescriptor(bytes[at])) return interest;
  for (const end = at + pool.u2(at - 2); at < end;) {
    if (bytes[at++] !== Char.L) continue;
    let hash = 0;
    for (let byte; at < end && (byte = bytes[at++]!) !== Char.SEMICOLON && byte !== Char.LESS_THAN;)
      hash = mix(hash, byte);
    out?.push(hash);
    interest |= classes.get(hash) ?? Interest.NONE;
  }
  return interest;
}

/** A class's record, as offsets into its batch's. */
export interface SurveyRecord {
  readonly hash: number;
  readonly interest: Interest;
  readonly start: number;
  readonly supertypesEnd: number;
  readonly end: number;
}

export function eachRecord(records: Int32Array, visit: (record: SurveyRecord, index: number) => void): void {
  for (let at = 0, index = 0; at < records.length; at += 4 + records[at + 3]!) {
    const start = at + 4;
    const supertypesEnd = start + records[at + 2]!;
    const end = start + records[at + 3]!;
    visit({ hash: records[at]!, interest: records[at + 1]!, start, supertypesEnd, end }, index++);
  }
}

export function soughtOf(hashes: readonly number[]): Sought {
  return { ...NOTHING_SOUGHT, classes: new Map(hashes.map((hash) => [hash, Interest.CHANGE])) };
}
