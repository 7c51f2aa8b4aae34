// Compares two versions of a class's members by their bytes, which spares decoding the many that are the same.
import { Acc } from './access.js';
import { type ConstantPool, Tag } from './constant-pool.js';
import { sameBytes } from './hash.js';
import type { Member, Members } from './member.js';
import { MAX_CHAIN } from './member-key.js';
import { lengthOfAttribute } from './reader.js';

/** What counts in a member besides its name, descriptor and flags. */
export interface Compared {
  /** By name (JVMS 4.7). */
  readonly attributes: readonly string[];
  readonly ofPrivateMembers: boolean;
}

/** How the old version reads under the new version's names. */
export interface NewNames {
  readonly ofClass: (name: string) => string;
  /** For a descriptor or a signature. */
  readonly inType: (text: string) => string;
}

/** The members of each table, less those that the other is sure to declare in the same way. */
export function unlikeMembers(
  old: Members,
  current: Members,
  samePool: boolean,
  compared: Compared,
  newNames?: NewNames,
): { old: Member[]; new: Member[] } {
  const twins = new Twins(old.owner.pool, current.owner.pool, samePool && !newNames, compared, newNames);
  const lost: Member[] = [];
  const gained: Member[] = [];
  const matched: boolean[] = [];
  // Members mostly keep their order.
  for (let position = 0, expected = 0; position < old.size; position++) {
    const at = old.offsetAt(position);
    let twin = expected;
    if (twin >= current.size || !twins.sameMember(at, current.offsetAt(twin))) {
      const hash = old.hashAt(position);
      twin = current.first(hash);
      for (let steps = 0; twin >= 0 && !twins.sameMember(at, current.offsetAt(twin)); steps++) {
        twin = steps < MAX_CHAIN ? current.next(twin, hash) : -1;
      }
    }
    if (twin < 0) lost.push(old.at(position));
    else {
      while (matched.length < twin) matched.push(false);
      matched[twin] = true;
      expected = twin + 1;
    }
  }
  for (let position = 0; position < current.size; position++) {
    if (position >= matched.length || !matched[position]) gained.push(current.at(position));
  }
  return { old: lost, new: gained };
}

/** An edit that only moves lines leaves the constant pool as it was. */
export function hasSamePool(a: ConstantPool, b: ConstantPool): boolean {
  return a.end === b.end && a.bytes.compare(b.bytes, 8, a.end, 8, a.end) === 0;
}

/** A deeper annotation is left to the reader, which has the limit. */
const MAX_DEPTH = 8;
const CONSTANT_TAGS = 'BCDFIJSZs';

/** Each method takes an offset into the old class file and one into the new. In doubt, the answer is no. */
class Twins {
  /** The name of the last attribute that was passed over, in each pool: most often Code. */
  private readonly passedOver = [0, 0];

  constructor(
    private readonly old: ConstantPool,
    private readonly current: ConstantPool,
    private readonly samePool: boolean,
    private readonly compared: Compared,
    private readonly newNames: NewNames | undefined,
  ) {}

  sameMember(at: number, twin: number): boolean {
    const { old, current } = this;
    const access = old.u2(at);
    if (access !== current.u2(twin) || !this.sameConstant(at + 2, twin + 2) || !this.sameType(at + 4, twin + 4))
      return false;
    if (access & Acc.PRIVATE && !this.compared.ofPrivateMembers) return true;
    let a = at + 8;
    let b = twin + 8;
    for (let left = old.u2(at + 6), right = current.u2(twin + 6); ; left--, right--) {
      for (; left > 0 && !this.counts(old, a, 0); left--) a += 6 + lengthOfAttribute(old.bytes, a);
      for (; right > 0 && !this.counts(current, b, 1); right--) b += 6 + lengthOfAttribute(current.bytes, b);
      if (left === 0 || right === 0) return left === right;
      if (!this.sameConstant(a, b) || !this.sameAttribute(a, b)) return false;
      a += 6 + lengthOfAttribute(old.bytes, a);
      b += 6 + lengthOfAttribute(current.bytes, b);
    }
  }

  private counts(pool: ConstantPool, attribute: number, side: 0 | 1): boolean {
    const name = pool.u2(attribute);
    if (name === this.passedOver[side]) return false;
    const { attributes } = this.compared;
    for (let i = 0; i < attributes.length; i++) if (pool.holds(name, attributes[i]!)) return true;
    this.passedOver[side] = name;
    return false;
  }

  /** One whose layout is not known here is the same only with the same bytes in the same pool. */
  private sameAttribute(at: number, twin: number): boolean {
    const { old, current } = this;
    const name = old.u2(at);
    const length = lengthOfAttribute(old.bytes, at);
    if (length !== lengthOfAttribute(current.bytes, twin)) return false;
    if (this.samePool || length === 0) return sameBytes(old.bytes, at + 6, current.bytes, twin + 6, length);
    const start = at + 6;
    const end = start + length;
    const shift = twin - at;
    if (old.holds(name, 'Signature')) return this.pastType(start, shift) === end;
    if (old.holds(name, 'ConstantValue')) return this.pastConstant(start, shift) === end;
    if (old.holds(name, 'Exceptions'))
      return this.pastTable(start, shift, (item) => this.pastType(item, shift)) === end;
    const pastAnnotations = (table: number): number =>
      this.pastTable(table, shift, (item) => this.pastAnnotation(item, shift, 0));
    if (old.holds(name, 'RuntimeVisibleAnnotations') || old.holds(name, 'RuntimeInvisibleAnnotations'))
      return pastAnnotations(start) === end;
    if (
      !old.holds(name, 'RuntimeVisibleParameterAnnotations') &&
      !old.holds(name, 'RuntimeInvisibleParameterAnnotations')
    )
      return false;
    let next = old.bytes[start] === current.bytes[start + shift] ? start + 1 : -1;
    for (let count = old.bytes[start]!; count > 0 && next >= 0; count--) next = pastAnnotations(next);
    return next === end;
  }

  // These take an offset into the old class file, and how far its twin lies from it. They give the offset past what is the same in both, or -1.

  private pastConstant(at: number, shift: number): number {
    return at >= 0 && this.sameConstant(at, at + shift) ? at + 2 : -1;
  }

  private pastType(at: number, shift: number): number {
    return at >= 0 && this.sameType(at, at + shift) ? at + 2 : -1;
  }

  private pastTable(at: number, shift: number, pastItem: (item: number) => number): number {
    if (at < 0 || this.old.u2(at) !== this.current.u2(at + shift)) return -1;
    let next = at + 2;
    for (let count = this.old.u2(at); count > 0 && next >= 0; count--) next = pastItem(next);
    return next;
  }

  private pastAnnotation(at: number, shift: number, depth: number): number {
    return this.pastTable(this.pastType(at, shift), shift, (pair) =>
      this.pastValue(this.pastConstant(pair, shift), shift, depth),
    );
  }

  /** JVMS 4.7.16.1. */
  private pastValue(at: number, shift: number, depth: number): number {
    if (at < 0 || depth > MAX_DEPTH || this.old.bytes[at] !== this.current.bytes[at + shift]) return -1;
    const tag = String.fromCharCode(this.old.bytes[at]!);
    if (tag === '@') return this.pastAnnotation(at + 1, shift, depth + 1);
    if (tag === '[') return this.pastTable(at + 1, shift, (item) => this.pastValue(item, shift, depth + 1));
    if (tag === 'e') return this.pastConstant(this.pastType(at + 1, shift), shift);
    if (tag === 'c') return this.pastType(at + 1, shift);
    return CONSTANT_TAGS.includes(tag) ? this.pastConstant(at + 1, shift) : -1;
  }

  /** For a constant that is a class, a descriptor or a signature. */
  private sameType(at: number, twin: number): boolean {
    const { old, current, newNames } = this;
    if (!newNames) return this.sameConstant(at, twin);
    const index = old.u2(at);
    const twinIndex = current.u2(twin);
    const tag = old.tag(index);
    if (tag !== current.tag(twinIndex)) return false;
    if (tag === Tag.Utf8) return current.holds(twinIndex, newNames.inType(old.utf8(index)));
    return tag === Tag.Class && current.holds(current.target(twinIndex, tag), newNames.ofClass(old.className(index)));
  }

  private sameConstant(at: number, twin: number): boolean {
    const { old, current } = this;
    const index = old.u2(at);
    const twinIndex = current.u2(twin);
    if (this.samePool && index === twinIndex) return true;
    const tag = old.tag(index);
    if (tag !== current.tag(twinIndex)) return false;
    if (tag === Tag.Utf8) return old.sameUtf8(index, current, twinIndex);
    if (tag === Tag.Class || tag === Tag.String)
      return old.sameUtf8(old.target(index, tag), current, current.target(twinIndex, tag));
    if (tag < Tag.Integer || tag > Tag.Double) return false;
    return sameBytes(
      old.bytes,
      old.offsetOf(index, tag),
      current.bytes,
      current.offsetOf(twinIndex, tag),
      tag < Tag.Long ? 4 : 8,
    );
  }
}

/** Names, descriptors and flags alone. */
export const NO_ATTRIBUTES: Compared = { attributes: [], ofPrivateMembers: false };
