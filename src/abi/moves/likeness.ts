import { Acc } from '../../classfile/access.js';
import type { ClassFile } from '../../classfile/class-file.js';
import { Tag } from '../../classfile/constant-pool.js';
import { Char } from '../../classfile/descriptors.js';
import { hashOf, mix, sameBytes } from '../../classfile/hash.js';
import { kindOf } from '../../finding/java-syntax.js';
import { cached } from '../../support/collections.js';

/** Members that unrelated classes have in common. */
const COMMONPLACE = new Set(
  ['<clinit>', 'toString', 'hashCode', 'equals', 'values', 'valueOf', 'serialVersionUID', 'MODULE$'].map(hashOf),
);

/** Compares top-level classes by their members, whatever their own names and the packages of the types that they use. */
export class Likeness {
  private readonly shapes = new Map<ClassFile, ReadonlySet<number>>();

  /** A hash of each member that tells the class from others. */
  shapeOf(type: ClassFile): ReadonlySet<number> {
    return cached(this.shapes, type, readShape);
  }

  /** From 0 to 1: the share of their members that the two have in common. Two classes with none are alike. */
  of(a: ClassFile, b: ClassFile): number {
    if (kindOf(a) !== kindOf(b)) return 0;
    const first = this.shapeOf(a);
    const second = this.shapeOf(b);
    let shared = 0;
    for (const member of first) if (second.has(member)) shared++;
    return first.size + second.size === 0 ? 1 : (2 * shared) / (first.size + second.size);
  }
}

function readShape(file: ClassFile): Set<number> {
  const { pool } = file;
  const shape = new Set<number>();
  for (const members of [file.fields, file.methods]) {
    for (let position = 0; position < members.size; position++) {
      const at = members.offsetAt(position);
      if (pool.u2(at) & (Acc.PRIVATE | Acc.SYNTHETIC)) continue;
      const name = members.hashAt(position);
      const descriptor = pool.u2(at + 4);
      if (COMMONPLACE.has(name) || (pool.holds(descriptor, '()V') && pool.holds(pool.u2(at + 2), '<init>'))) continue;
      shape.add(withBareTypes(Math.imul(name, 0x9e3779b1) >>> 2, file, descriptor));
    }
  }
  return shape;
}

/** Mixes in a descriptor, less each package, and less the class's own name. */
function withBareTypes(seed: number, { bytes, pool, thisClass }: ClassFile, descriptor: number): number {
  const own = pool.offsetOf(pool.target(thisClass, Tag.Class), Tag.Utf8) + 2;
  const ownLength = pool.u2(own - 2);
  const start = pool.offsetOf(descriptor, Tag.Utf8) + 2;
  const end = start + pool.u2(start - 2);
  let hash = seed;
  for (let at = start; at < end;) {
    hash = mix(hash, bytes[at]!);
    if (bytes[at++] !== Char.L) continue;
    const after = bytes[at + ownLength];
    if ((after === Char.SEMICOLON || after === Char.DOLLAR) && sameBytes(bytes, at, bytes, own, ownLength))
      at += ownLength;
    const before = hash;
    for (; at < end && bytes[at] !== Char.SEMICOLON; at++)
      hash = bytes[at] === Char.SLASH ? before : mix(hash, bytes[at]!);
  }
  return hash;
}
