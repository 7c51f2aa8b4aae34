import { maskFor, slots } from '../support/collections.js';
import { hashOf } from './hash.js';
import { keyText, MAX_CHAIN, type MemberKey, sameKey } from './member-key.js';
import { reserve, slab } from './slab.js';

/** A class's fields, or its methods. A member is made when it is first asked for, and found by the hash of its name. */
export abstract class MemberTable<M extends MemberKey> {
  private made: (M | undefined)[] | undefined = undefined;
  private isWhole = false;
  /** From `base`: each member's hash and the next member in its bucket, then the first of each bucket, counted from 1. */
  private index: Int32Array | undefined = undefined;
  private base = 0;
  private mask = 0;
  private byText: Map<string, M> | undefined = undefined;

  constructor(readonly size: number) {}

  protected abstract make(position: number): M;
  abstract hashAt(position: number): number;
  protected abstract accessAt(position: number): number;

  at(position: number): M {
    this.made ??= slots(this.size);
    return (this.made[position] ??= this.make(position));
  }

  /** In the order of their declarations. */
  values(): readonly M[] {
    if (!this.isWhole) for (let position = 0; position < this.size; position++) this.at(position);
    this.isWhole = true;
    return (this.made ??= []) as M[];
  }

  /** Those that have all of the flags in `set`, and none of those in `clear`. */
  flagged(set: number, clear: number = 0): M[] {
    const members: M[] = [];
    for (let position = 0; position < this.size; position++) {
      if ((this.accessAt(position) & (set | clear)) === set) members.push(this.at(position));
    }
    return members;
  }

  get(key: MemberKey): M | undefined {
    const hash = key.nameHash;
    for (let at = this.first(hash), steps = 0; at >= 0; at = this.next(at, hash)) {
      if (steps++ === MAX_CHAIN) {
        this.byText ??= new Map(
          this.values()
            .toReversed()
            .map((member) => [keyText(member), member]),
        );
        return this.byText.get(keyText(key));
      }
      const member = this.at(at);
      if (sameKey(member, key)) return member;
    }
    return undefined;
  }

  indexOf(member: M): number {
    let at = this.first(member.nameHash);
    while (at >= 0 && this.at(at) !== member) at = this.next(at, member.nameHash);
    return at;
  }

  has(key: MemberKey): boolean {
    return this.get(key) !== undefined;
  }

  named(name: string, hash: number = hashOf(name)): M[] {
    const members: M[] = [];
    for (let at = this.first(hash); at >= 0; at = this.next(at, hash)) {
      if (this.at(at).name === name) members.push(this.at(at));
    }
    return members;
  }

  get mayShareNames(): boolean {
    for (let at = 0; at < this.size; at++) if (this.first(this.hashAt(at)) !== at) return true;
    return false;
  }

  /** The position of the first member whose name has the hash, or -1. */
  first(hash: number): number {
    if (this.size === 0) return -1;
    const index = this.index ?? this.buildIndex();
    return this.seek(index[this.base + 2 * this.size + (hash & this.mask)]! - 1, hash);
  }

  next(position: number, hash: number): number {
    return this.seek(this.index![this.base + 2 * position + 1]! - 1, hash);
  }

  private seek(from: number, hash: number): number {
    const { base } = this;
    const index = this.index!;
    let at = from;
    while (at >= 0 && index[base + 2 * at] !== hash) at = index[base + 2 * at + 1]! - 1;
    return at;
  }

  private buildIndex(): Int32Array {
    const { size } = this;
    const mask = maskFor(size);
    const base = reserve(2 * size + mask + 1);
    const index = slab;
    for (let position = size - 1; position >= 0; position--) {
      const hash = this.hashAt(position);
      const bucket = base + 2 * size + (hash & mask);
      index[base + 2 * position] = hash;
      index[base + 2 * position + 1] = index[bucket]!;
      index[bucket] = position + 1;
    }
    this.base = base;
    this.mask = mask;
    return (this.index = index);
  }
}

/** Members that are made already. */
export class MemberList<M extends MemberKey & { readonly access: number }> extends MemberTable<M> {
  constructor(private readonly members: readonly M[]) {
    super(members.length);
  }

  protected make(position: number): M {
    return this.members[position]!;
  }

  hashAt(position: number): number {
    return this.members[position]!.nameHash;
  }

  protected accessAt(position: number): number {
    return this.members[position]!.access;
  }
}
