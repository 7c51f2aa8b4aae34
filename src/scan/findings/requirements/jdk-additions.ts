// Rules out at a glance nearly every constant that names no late addition to the JDK. data/jdk-additions.index, which
// tools/jdk-additions.ts writes, is a Bloom filter whose slots hold the latest release that added something of that key.
import { readFileSync } from 'node:fs';
import { type ConstantPool, Tag } from '../../../classfile/constant-pool.js';
import { Char, elementClass } from '../../../classfile/descriptors.js';
import { packageFile } from '../../../support/package-files.js';

export const SLOTS = 1 << 18;

/** Only `java` and `javax` are judged. */
const J = 'j'.charCodeAt(0);

let table: Uint8Array | undefined;

/** From a text's length and a few of its bytes, so that a long name costs no more than a short one. */
export function sampleOf(bytes: Uint8Array, start: number, length: number): number {
  const end = start + length;
  const first = bytes[start]!;
  const middle = bytes[start + (length >> 1)]!;
  const last = (bytes[end - 1]! << 24) | (length > 2 ? (bytes[end - 2]! << 16) | (bytes[end - 3]! << 8) : 0);
  return Math.imul(Math.imul(last | first, 0x9e3779b1) ^ ((middle << 12) | length), 0x85ebca6b);
}

export function sampleOfText(text: string): number {
  const bytes = Buffer.from(text);
  return sampleOf(bytes, 0, bytes.length);
}

/** A member is entered by its name and descriptor, and again with each class that has gained it. */
export function joined(first: number, second: number): number {
  return (Math.imul(first ^ (first >>> 15), 0xc2b2ae35) + second) | 0;
}

/** The two slots of a sample. */
export function slotOf(sample: number, which: 0 | 1): number {
  return Math.imul(sample ^ (sample >>> 13), which ? 0x27d4eb2f : 0x165667b1) >>> 14;
}

export function sampleAt(pool: ConstantPool, index: number): number {
  const { bytes } = pool;
  const at = pool.offsetOf(index, Tag.Utf8);
  return sampleOf(bytes, at + 2, (bytes[at]! << 8) | bytes[at + 1]!);
}

function cameAfter(release: number, sample: number): boolean {
  table ??= readFileSync(packageFile('data/jdk-additions.index'));
  return table[slotOf(sample, 0)]! > release && table[slotOf(sample, 1)]! > release;
}

/**
 * The indexes of the Class and member constants that may name something which came after `release`.
 * @param ancestorsOf samples of the JDK classes that a class is or extends; nothing where they are unknown
 */
export function mayBeLater(
  pool: ConstantPool,
  release: number,
  ancestorsOf: (name: string) => readonly number[] | undefined,
): number[] {
  const indexes: number[] = [];
  const { bytes, offsets, base, count } = pool;
  for (let index = 1; index < count; index++) {
    const at = offsets[base + index]!;
    const tag = bytes[at]!;
    if (tag < Tag.Class || tag === Tag.String || tag > Tag.InterfaceMethodref) continue;
    const first = (bytes[at + 1]! << 8) | bytes[at + 2]!;
    if (tag === Tag.Class) {
      if (classCameAfter(release, pool, first)) indexes.push(index);
      continue;
    }
    const names = pool.offsetOf((bytes[at + 3]! << 8) | bytes[at + 4]!, Tag.NameAndType);
    const name = sampleAt(pool, (bytes[names]! << 8) | bytes[names + 1]!);
    const member = joined(name, sampleAt(pool, (bytes[names + 2]! << 8) | bytes[names + 3]!));
    if (cameAfter(release, member) && anyGained(release, member, ancestorsOf(pool.className(first))))
      indexes.push(index);
  }
  return indexes;
}

function classCameAfter(release: number, pool: ConstantPool, name: number): boolean {
  const initial = pool.bytes[pool.offsetOf(name, Tag.Utf8) + 2];
  if (initial === Char.LEFT_BRACKET) return elementCameAfter(release, pool.utf8(name));
  return initial === J && cameAfter(release, sampleAt(pool, name));
}

function anyGained(release: number, member: number, owners: readonly number[] | undefined): boolean {
  if (!owners) return true;
  for (let i = 0; i < owners.length; i++) if (cameAfter(release, joined(member, owners[i]!))) return true;
  return false;
}

function elementCameAfter(release: number, array: string): boolean {
  return array.includes('[Ljava') && cameAfter(release, sampleOfText(elementClass(array)!));
}
