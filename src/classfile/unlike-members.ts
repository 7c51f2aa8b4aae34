// Compares two versions of a class's members by their bytes, which spares decoding the many that are the same.
import { Acc } from './access.js';
import { type ConstantPool, Tag } from './constant-pool.js';
import { sameBytes } from './hash.js';
import type { Member, Members } from './member.js';
import { MAX_CHAIN } from './member-key.js';
import { lengthOfAttribute } from './reader.js';

/** The members of each table, less those that the other is sure to declare in the same way. Code does not count. */
export function unlikeMembers(old: Members, current: Members, samePool: boolean): { old: Member[]; new: Member[] } {
  const twins = new Twins(old.owner.pool, current.owner.pool, samePool);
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

/** Attributes that no rule reads of a member. */
const INCIDENTAL = [
  'Code',
  'MethodParameters',
  'RuntimeVisibleParameterAnnotations',
  'RuntimeInvisibleParameterAnnotations',
  'RuntimeVisibleTypeAnnotations',
  'RuntimeInvisibleTypeAnnotations',
];

/** Each method takes an offset into the old class file and one into the new. In doubt, the answer is no. */
class Twins {
  constructor(
    private readonly old: ConstantPool,
    private readonly current: ConstantPool,
    private readonly samePool: boolean,
  ) {}

  sameMember(at: number, twin: number): boolean {
    const { old, current } = this;
    const access = old.u2(at);
    if (access !== current.u2(twin) || !this.sameConstant(at + 2, twin + 2) || !this.sameConstant(at + 4, twin + 4))
      return false;
    if (access & Acc.PRIVATE) return true;
    const count = old.u2(at + 6);
    if (count !== current.u2(twin + 6)) return false;
    for (let i = 0, a = at + 8, b = twin + 8; i < count; i++) {
      if (!this.sameConstant(a, b) || !this.sameAttribute(a, b)) return false;
      a += 6 + lengthOfAttribute(old.bytes, a);
      b += 6 + lengthOfAttribute(current.bytes, b);
    }
    return true;
  }

  private sameAttribute(at: number, twin: number): boolean {
    const { old, current } = this;
    const name = old.u2(at);
    for (let i = 0; i < INCIDENTAL.length; i++) if (old.holds(name, INCIDENTAL[i]!)) return true;
    const length = lengthOfAttribute(old.bytes, at);
    if (length !== lengthOfAttribute(current.bytes, twin)) return false;
    if (this.samePool || length === 0) return sameBytes(old.bytes, at + 6, current.bytes, twin + 6, length);
    if (old.holds(name, 'Signature') || old.holds(name, 'ConstantValue')) return this.sameConstant(at + 6, twin + 6);
    // A count, then each exception, or each annotation's type and its number of elements, which must be none.
    const step = old.holds(name, 'Exceptions') ? 2 : 4;
    const isList =
      step === 2 || old.holds(name, 'RuntimeVisibleAnnotations') || old.holds(name, 'RuntimeInvisibleAnnotations');
    if (!isList || length !== 2 + step * old.u2(at + 6) || length !== 2 + step * current.u2(twin + 6)) return false;
    for (let offset = 8; offset < 6 + length; offset += step) {
      if (!this.sameConstant(at + offset, twin + offset)) return false;
      if (step === 4 && old.u2(at + offset + 2) + current.u2(twin + offset + 2) > 0) return false;
    }
    return true;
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
