// The stream unique identifier (Java Object Serialization Specification 4.6).
import { Acc, has } from '../../classfile/access.js';
import type { ClassFile } from '../../classfile/class-file.js';
import { Tag } from '../../classfile/constant-pool.js';
import { Char } from '../../classfile/descriptors.js';
import type { Member } from '../../classfile/member.js';
import { sourceAccess } from '../../classfile/model.js';
import { NO_ATTRIBUTES, unlikeMembers } from '../../classfile/unlike-members.js';
import { compareText, sameItems } from '../../support/collections.js';
import { evaluateInitializer } from '../evaluator/evaluate.js';

const MEMBER_FLAGS = Acc.PUBLIC | Acc.PRIVATE | Acc.PROTECTED | Acc.STATIC | Acc.FINAL;
const FIELD_FLAGS = MEMBER_FLAGS | Acc.VOLATILE | Acc.TRANSIENT;
const METHOD_FLAGS = MEMBER_FLAGS | Acc.SYNCHRONIZED | Acc.NATIVE | Acc.ABSTRACT | Acc.STRICT;

export function uidField(file: ClassFile): Member | undefined {
  // The JVM reads it with Field.getLong, which widens.
  return file.fields
    .named('serialVersionUID')
    .find((field) => 'JISBC'.includes(field.descriptor) && has(field, Acc.STATIC) && has(field, Acc.FINAL));
}

/** Nothing where a static initializer computes it. */
export async function serialVersionUid(file: ClassFile): Promise<bigint | undefined> {
  const field = uidField(file);
  if (!field) return file.recordComponents ? 0n : hashOf(digestOf(file));
  const stored = field.constantValue === undefined ? evaluateInitializer(file)?.stores.get(field.name) : undefined;
  const value = stored?.kind === 'constant' ? stored.value : field.constantValue;
  return typeof value === 'bigint' || Number.isInteger(value) ? BigInt(value!) : undefined;
}

/** Whether the JVM computes the same for both, as far as that shows without decoding their members. */
export function hasSameDigest(a: ClassFile, b: ClassFile): boolean {
  if (sourceAccess(a) !== sourceAccess(b) || !sameItems(a.interfaces, b.interfaces)) return false;
  // Fields are sorted by name alone, so the order of two with one name counts.
  if (a.fields.mayShareNames) return false;
  return (['fields', 'methods'] as const).every((kind) => {
    const unlike = unlikeMembers(a[kind], b[kind], false, NO_ATTRIBUTES);
    const isKept = (member: Member, other: ClassFile): boolean =>
      !isHashed(member) || other[kind].get(member)?.access === member.access;
    return unlike.old.every((member) => isKept(member, b)) && unlike.new.every((member) => isKept(member, a));
  });
}

function isHashed(member: Member): boolean {
  return (
    !has(member, Acc.PRIVATE) ||
    (member.isMethod ? member.name === '<clinit>' : !has(member, Acc.STATIC | Acc.TRANSIENT))
  );
}

/** What the JVM hashes for a class that declares no serialVersionUID. */
function digestOf(file: ClassFile): Uint8Array {
  const fields = file.fields
    .values()
    .filter(isHashed)
    .sort((a, b) => compareText(a.name, b.name));
  const methods = file.methods
    .values()
    .filter(isHashed)
    .sort((a, b) => orderOf(a) - orderOf(b) || compareText(a.name, b.name) || compareText(a.descriptor, b.descriptor));
  const { pool } = file;
  const output = new DataOutput(file);
  output.writeUtf(pool.target(file.thisClass, Tag.Class), true);
  output.writeInt(sourceAccess(file) & (Acc.PUBLIC | Acc.FINAL | Acc.INTERFACE | Acc.ABSTRACT));
  // A dot and a slash are neighbours, so the names are in the same order with either.
  const interfaces = file.interfaces.map((name, i) => ({ name, index: pool.u2(pool.end + 8 + 2 * i) }));
  for (const { index } of interfaces.sort((a, b) => compareText(a.name, b.name)))
    output.writeUtf(pool.target(index, Tag.Class), true);
  for (const member of fields.concat(methods)) {
    const { isMethod, access } = member;
    output.writeUtf(member.nameIndex, false);
    output.writeInt(!isMethod ? access & FIELD_FLAGS : member.name === '<clinit>' ? Acc.STATIC : access & METHOD_FLAGS);
    output.writeUtf(member.descriptorIndex, isMethod);
  }
  return output.written;
}

/** A Utf8 constant already has the form that `writeUTF` gives. */
class DataOutput {
  private bytes = Buffer.allocUnsafe(2048);
  private length = 0;

  constructor(private readonly file: ClassFile) {}

  get written(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }

  writeInt(value: number): void {
    this.length = this.withRoom(4).writeInt32BE(value, this.length);
  }

  writeUtf(index: number, withDots: boolean): void {
    const { pool, bytes: source } = this.file;
    const start = pool.offsetOf(index, Tag.Utf8);
    const size = 2 + pool.u2(start);
    const bytes = this.withRoom(size);
    const { length } = this;
    for (let i = 0; i < size; i++) {
      const byte = source[start + i]!;
      bytes[length + i] = byte === Char.SLASH && withDots && i >= 2 ? Char.DOT : byte;
    }
    this.length += size;
  }

  private withRoom(size: number): Buffer {
    if (this.length + size > this.bytes.length) this.bytes = Buffer.concat([this.written], 2 * (this.length + size));
    return this.bytes;
  }
}

function orderOf({ name }: Member): number {
  return name === '<clinit>' ? 0 : name === '<init>' ? 1 : 2;
}

let crypto: Promise<typeof import('node:crypto')> | undefined;

async function hashOf(digest: Uint8Array): Promise<bigint> {
  const { createHash } = await (crypto ??= import('node:crypto'));
  return createHash('sha1').update(digest).digest().readBigInt64LE(0);
}
