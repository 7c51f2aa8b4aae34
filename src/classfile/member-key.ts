import type { ConstantPool } from './constant-pool.js';
import { isDescriptor } from './descriptors.js';
import { hashOf } from './hash.js';

export interface NameAndType {
  readonly name: string;
  readonly descriptor: string;
}

/** What a member is looked up by. */
export interface MemberKey extends NameAndType {
  readonly isMethod: boolean;
  readonly nameHash: number;
}

export function memberKey(name: string, descriptor: string): MemberKey {
  return { name, descriptor, isMethod: descriptor.startsWith('('), nameHash: hashOf(name) };
}

/** A key that lies in a constant pool. Most are matched by their bytes, and never decoded. */
export class PooledKey implements MemberKey {
  readonly nameHash: number;
  private decodedName: string | undefined = undefined;
  private decodedDescriptor: string | undefined = undefined;

  constructor(
    readonly pool: ConstantPool,
    readonly nameIndex: number,
    readonly descriptorIndex: number,
    readonly isMethod: boolean,
  ) {
    this.nameHash = pool.hash(nameIndex);
  }

  get name(): string {
    return (this.decodedName ??= this.pool.utf8(this.nameIndex));
  }

  get descriptor(): string {
    if (this.decodedDescriptor !== undefined) return this.decodedDescriptor;
    const text = this.pool.utf8(this.descriptorIndex);
    if (!isDescriptor(text) || text.startsWith('(') !== this.isMethod) throw this.badDescriptor();
    return (this.decodedDescriptor = text);
  }

  badDescriptor(): Error {
    return this.pool.malformed(`${this.name} has the descriptor "${this.pool.utf8(this.descriptorIndex)}"`);
  }
}

export function sameKey(a: MemberKey, b: MemberKey): boolean {
  if (a === b) return true;
  if (a.nameHash !== b.nameHash) return false;
  if (!(a instanceof PooledKey))
    return b instanceof PooledKey ? spells(b, a) : a.name === b.name && a.descriptor === b.descriptor;
  if (!(b instanceof PooledKey)) return spells(a, b);
  return (
    a.pool.sameUtf8(a.descriptorIndex, b.pool, b.descriptorIndex) && a.pool.sameUtf8(a.nameIndex, b.pool, b.nameIndex)
  );
}

function spells({ pool, nameIndex, descriptorIndex }: PooledKey, { name, descriptor }: NameAndType): boolean {
  return pool.holds(descriptorIndex, descriptor) && pool.holds(nameIndex, name);
}

/** A name holds no semicolon (JVMS 4.2.2), so no two keys share a text. */
export function keyText({ name, descriptor }: NameAndType): string {
  return `${name};${descriptor}`;
}

const INIT = hashOf('<init>');

export function isConstructor(key: MemberKey): boolean {
  return (
    key.nameHash === INIT &&
    (key instanceof PooledKey ? key.pool.holds(key.nameIndex, '<init>') : key.name === '<init>')
  );
}

/** Past this many keys with one hash, it is quicker to decode them and ask a Map. */
export const MAX_CHAIN = 32;

/** Members with distinct keys, in the order that their keys came. */
export class KeySet<M extends MemberKey> {
  readonly values: M[] = [];
  private readonly positions = new Map<number | string, number>();
  /** For each value, the position of the one before it with the same hash. */
  private readonly earlier: (number | undefined)[] = [];

  /** Takes the place of a member with the same key. */
  put(member: M): void {
    const { values, positions, earlier } = this;
    let slot: number | string = member.nameHash;
    let at = positions.get(slot);
    let steps = 0;
    for (; at !== undefined && !sameKey(values[at]!, member); at = earlier[at]) steps++;
    if (at === undefined && steps >= MAX_CHAIN) at = positions.get((slot = keyText(member)));
    if (at === undefined) {
      earlier.push(positions.get(slot));
      positions.set(slot, (at = values.length));
    }
    values[at] = member;
  }
}
