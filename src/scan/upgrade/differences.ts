// Most classes that differ have only other code. To the classes that use them, those link as they did.
import { Acc, has } from '../../classfile/access.js';
import type { ClassFile } from '../../classfile/class-file.js';
import { Tag } from '../../classfile/constant-pool.js';
import { hashOf } from '../../classfile/hash.js';
import { isConstructor } from '../../classfile/member-key.js';
import type { Member, Members } from '../../classfile/member.js';
import { directSupertypes } from '../../classfile/model.js';
import { append } from '../../support/collections.js';
import { readClasses } from './read.js';
import type { States } from './states.js';

const NO_INSTANCE_METHOD = Acc.STATIC;
const NO_DEFAULT_METHOD = Acc.STATIC | Acc.ABSTRACT;
const OBJECT_METHODS = new Set(
  ['equals', 'hashCode', 'toString', 'getClass', 'notify', 'notifyAll', 'wait'].map(hashOf),
);

/** One number for a member's name and descriptor. */
export function keyHash(nameHash: number, descriptorHash: number): number {
  return nameHash ^ descriptorHash;
}

/** A class that only the new state has, or that cannot be read, differs as a whole. Its link then gives the error. */
export async function differencesIn(
  changed: readonly string[],
  { before, after }: States,
  signal: AbortSignal | undefined,
): Promise<Differences> {
  const differences = new Differences();
  const compared = new Set<string>();
  await readClasses(after, changed, { signal }, async ({ files }) => {
    const news = new Map(files.map((file) => [file.name, file]));
    const known = [...news.keys()].filter((name) => before.path.entries.has(name));
    await readClasses(before, known, { signal }, () => (old) => {
      differences.compare(old, news.get(old.name)!);
      compared.add(old.name);
    });
    return (file) => differences.noteCalls(file);
  });
  for (const name of changed) if (!compared.has(name)) differences.whole.add(name);
  return differences;
}

/** What has changed that the link of another class can see. */
export class Differences {
  /** The classes for which any mention may link differently. */
  readonly whole = new Set<string>();
  /** Those whose subtypes inherit other methods than they did. */
  readonly overridable = new Set<string>();
  /** By `keyHash`: the classes that have gained or lost such a member, or changed its flags. */
  readonly members = new Map<number, string[]>();
  /** The hashes of those members' names. */
  readonly memberNames = new Set<number>();
  /** The interfaces through which a class that differs calls Object's methods, which makes a marker matter. */
  readonly calledThrough = new Set<string>();

  compare(old: ClassFile, current: ClassFile): void {
    if (!hasSameHeader(old, current)) return void this.whole.add(current.name);
    this.compareMembers(old.fields, current.fields);
    this.compareMembers(old.methods, current.methods);
  }

  noteCalls({ pool }: ClassFile): void {
    for (let index = 1; index < pool.count; index++) {
      if (pool.tag(index) !== Tag.InterfaceMethodref) continue;
      const at = pool.offsetOf(index, Tag.InterfaceMethodref);
      if (OBJECT_METHODS.has(pool.hash(pool.target(pool.u2(at + 2), Tag.NameAndType))))
        this.calledThrough.add(pool.className(pool.u2(at)));
    }
  }

  private compareMembers(olds: Members, news: Members): void {
    let same = 0;
    while (same < olds.size && same < news.size && isSameAt(same, olds, news)) same++;
    for (let at = same; at < olds.size; at++) {
      const old = olds.at(at);
      if (news.get(old)?.access === old.access) continue;
      this.note(old);
      // A subclass that could not load may do so now.
      if (old.isMethod && has(old, Acc.FINAL) && !has(old, Acc.PRIVATE | Acc.STATIC) && !has(old.owner, Acc.FINAL))
        this.whole.add(old.owner.name);
    }
    for (let at = same; at < news.size; at++) if (!olds.has(news.at(at))) this.note(news.at(at));
  }

  private note(member: Member): void {
    const { owner, nameHash, pool, descriptorIndex } = member;
    this.memberNames.add(nameHash);
    append(this.members, keyHash(nameHash, pool.hash(descriptorIndex)), owner.name);
    const isLambdaBody = has(member, Acc.PRIVATE) && member.name.startsWith('lambda$');
    if (member.isMethod && !isConstructor(member) && !isLambdaBody) this.overridable.add(owner.name);
  }
}

/** By their bytes, which spares making the members. */
function isSameAt(position: number, olds: Members, news: Members): boolean {
  const [before, after] = [olds.owner.pool, news.owner.pool];
  const [from, to] = [olds.offsetAt(position), news.offsetAt(position)];
  return (
    before.u2(from) === after.u2(to) &&
    before.sameUtf8(before.u2(from + 2), after, after.u2(to + 2)) &&
    before.sameUtf8(before.u2(from + 4), after, after.u2(to + 4))
  );
}

function hasSameHeader(old: ClassFile, current: ClassFile): boolean {
  // The verifier lets any value pass for a marker, and a method handle's class depends on whether there are defaults.
  const hasSameKindOfMethods = (): boolean =>
    [NO_INSTANCE_METHOD, NO_DEFAULT_METHOD].every(
      (flags) => (old.methods.flagged(0, flags).length === 0) === (current.methods.flagged(0, flags).length === 0),
    );
  return (
    old.access === current.access &&
    directSupertypes(old).join(';') === directSupertypes(current).join(';') &&
    old.nestHost === current.nestHost &&
    old.permittedSubclasses?.join(';') === current.permittedSubclasses?.join(';') &&
    (!has(old, Acc.INTERFACE) || hasSameKindOfMethods())
  );
}
