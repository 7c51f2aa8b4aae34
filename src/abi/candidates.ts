import { Acc, has } from '../classfile/access.js';
import { KeySet } from '../classfile/member-key.js';
import type { MemberTable } from '../classfile/member-table.js';
import type { ClassInfo, MemberInfo } from '../classfile/model.js';
import { isJdkClass } from '../jvm/jdk.js';
import type { Hierarchy } from '../jvm/resolver.js';
import { cached } from '../support/collections.js';
import type { ChangeFilter } from './change-filter.js';
import { membersOf } from './change-filter.js';
import type { TypePair } from './type-pair.js';
import { type Apis } from './type-pair.js';

/** Follows what the change filter passes down the hierarchy, to the classes and members that the walker visits. */
export class Candidates {
  private readonly declared = new Map<ClassInfo, readonly MemberInfo[]>();

  constructor(
    private readonly apis: Apis,
    private readonly changed: ReadonlySet<string>,
    private readonly filter: ChangeFilter,
  ) {}

  /** The changed classes, and the library's classes that inherit from one, or from a changed class of its class path. */
  classes(): string[] {
    const outside = this.apis.old.subtypes.outsideSupertypes().filter((name) => this.outsideDiffers(name));
    return [...this.apis.old.subtypes.withAll([...this.changed, ...outside])];
  }

  private outsideDiffers(name: string): boolean {
    if (name.startsWith('java/') && !this.changed.has(name)) return false;
    const old = this.apis.old.resolver.find(name);
    const current = this.apis.new.resolver.find(name);
    if (!old || !current) return old !== current;
    if (old === current && isJdkClass(old)) return false;
    const names = [...this.apis.old.resolver.hierarchy(old).names];
    return names.some((ancestor) => this.mayDiffer(ancestor));
  }

  private mayDiffer(name: string): boolean {
    if (this.apis.old.outlines.has(name) || this.apis.new.outlines.has(name)) return this.changed.has(name);
    return this.apis.old.resolver.find(name) !== this.apis.new.resolver.find(name);
  }

  /** One member for each name and descriptor that may resolve differently in the two versions of the class. */
  members(type: TypePair): readonly MemberInfo[] {
    const { before, after } = type;
    if (!this.filter.isOn) return distinct([...before.types, ...after.types].map(membersOf), () => true);
    const lists: (readonly MemberInfo[])[] = [];
    for (const current of after.types) if (!before.names.has(current.name)) lists.push(membersOf(current));
    for (const old of before.types) {
      const list = after.names.has(old.name) ? cached(this.declared, old, this.differences) : membersOf(old);
      if (list.length > 0) lists.push(list);
    }
    if (lists.length === 0) return [];
    const isOwn = beyondSuperclass(type);
    const holders = [before.types, after.types];
    return distinct(lists, (member) => isOwn(member) && this.filter.isRead(member, holders));
  }

  private readonly differences = (old: ClassInfo): MemberInfo[] => {
    if (!this.mayDiffer(old.name)) return [];
    const current = this.apis.new.resolver.find(old.name);
    if (current && this.filter.hasSameHeader(old, current)) return this.filter.members(old, current);
    // Another kind, other type arguments, or another order of lookup, can change any inherited member.
    const inherited = this.apis.old.resolver.hierarchy(old).types.flatMap(membersOf);
    if (!current) return inherited;
    // A subtype may have a new supertype already, and yet now meet its fields first.
    const fields = this.apis.new.resolver.hierarchy(current).interfaces.flatMap((holder) => holder.fields.values());
    return inherited.concat(fields, this.filter.members(old, current));
  };
}

function distinct(lists: readonly (readonly MemberInfo[])[], counts: (member: MemberInfo) => boolean): MemberInfo[] {
  const members = new KeySet<MemberInfo>();
  for (const list of lists) for (const member of list) if (counts(member)) members.put(member);
  return members.values;
}

/** A member that nothing beside the superclass declares resolves as it does there, and is reported there. */
function beyondSuperclass({ parents, before, after }: TypePair): (member: MemberInfo) => boolean {
  const superclass = parents.find((parent) => !has(parent.old, Acc.INTERFACE) && !has(parent.new, Acc.INTERFACE));
  if (!superclass) return () => true;
  const methods: MemberTable<MemberInfo>[] = [];
  const fields: MemberTable<MemberInfo>[] = [];
  const collect = ({ types }: Hierarchy, { names }: Hierarchy): void => {
    for (const holder of types) {
      const isBeside = !names.has(holder.name);
      if (isBeside && !methods.includes(holder.methods)) methods.push(holder.methods);
      // An interface's field comes before the superclass's, even if the superclass has that interface too.
      if ((isBeside || has(holder, Acc.INTERFACE)) && holder.fields.size > 0) fields.push(holder.fields);
    }
  };
  collect(before, superclass.before);
  collect(after, superclass.after);
  // A field hides, and clashes with, those of its name.
  return (member) => {
    const tables = member.isMethod ? methods : fields;
    for (let i = 0; i < tables.length; i++) {
      if (member.isMethod ? tables[i]!.has(member) : tables[i]!.first(member.nameHash) >= 0) return true;
    }
    return false;
  };
}
