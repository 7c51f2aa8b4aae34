import { Acc, has } from '../classfile/access.js';
import { ClassFile } from '../classfile/class-file.js';
import { MAX_CHAIN } from '../classfile/member-key.js';
import type { ClassInfo, MemberInfo } from '../classfile/model.js';
import { type Compared, hasSamePool, unlikeMembers } from '../classfile/unlike-members.js';
import { sameItems } from '../support/collections.js';
import type { Comparison } from './comparison.js';
import { isWithin } from './moves/names.js';
import { ClassView, originalOf } from './moves/view.js';

/** A member's attribute by its name (JVMS 4.7), or the members that outside code can neither use nor inherit. */
export type Readable =
  | 'AnnotationDefault'
  | 'Code'
  | 'ConstantValue'
  | 'Deprecated'
  | 'Exceptions'
  | 'MethodParameters'
  | 'Signature'
  | `Runtime${'Visible' | 'Invisible'}${'' | 'Parameter' | 'Type'}Annotations`
  | 'hidden members';

export const ANNOTATIONS: readonly Readable[] = ['RuntimeVisibleAnnotations', 'RuntimeInvisibleAnnotations'];

const KINDS = ['fields', 'methods'] as const;

/**
 * Spares the rules the declarations that are the same in all that they read. It is only for speed: switched off, it
 * passes everything, and the findings are the same.
 */
export class ChangeFilter {
  private readonly compared: Compared;

  constructor(
    rules: readonly { readonly reads?: readonly Readable[] }[],
    readonly isOn: boolean = true,
  ) {
    const read = new Set(rules.flatMap(({ reads }) => reads ?? []));
    const ofPrivateMembers = read.delete('hidden members');
    this.compared = { attributes: [...read], ofPrivateMembers };
  }

  /** The classes that may differ in what is read. Scala declares a nested class in its outer class's file. */
  classes({ old, new: current, classes }: Comparison): Set<string> {
    if (!this.isOn) return new Set([...old.library.outlines.keys(), ...current.library.outlines.keys()]);
    const names = new Set<string>();
    for (const change of classes) {
      const isSame =
        change.old &&
        change.new &&
        change.old.differsOnlyInMethods(change.new) &&
        this.hasSameMethods(change.old, change.new);
      if (!isSame || isWithin(change.name, names)) names.add(change.name);
    }
    return names;
  }

  private hasSameMethods(old: ClassFile, current: ClassFile): boolean {
    const unlike = unlikeMembers(old.methods, current.methods, true, this.compared);
    return unlike.old.length + unlike.new.length === 0;
  }

  /** Whether the two have the same kind and supertypes, so that they inherit in the same way. */
  hasSameHeader(old: ClassInfo, current: ClassInfo): boolean {
    return (
      has(old, Acc.INTERFACE) === has(current, Acc.INTERFACE) &&
      old.signature === current.signature &&
      old.superName === current.superName &&
      sameItems(old.interfaces, current.interfaces)
    );
  }

  /** The members that either version of a class declares, less those that both declare in the same way. */
  members(old: ClassInfo, current: ClassInfo): MemberInfo[] {
    const file = originalOf(old);
    if (!(file instanceof ClassFile && current instanceof ClassFile)) return membersOf(old).concat(membersOf(current));
    const view = old instanceof ClassView ? old : undefined;
    const samePool = hasSamePool(file.pool, current.pool);
    const members: MemberInfo[] = [];
    for (const kind of KINDS) {
      const unlike = unlikeMembers(file[kind], current[kind], samePool, this.compared, view?.newNames);
      const lost: MemberInfo[] = view ? unlike.old.map((it) => view[kind].at(file[kind].indexOf(it))) : unlike.old;
      for (const member of lost.concat(unlike.new)) {
        // The JVM would refuse the class, so a bad descriptor must not pass even where no rule looks.
        void member.descriptor;
        members.push(member);
      }
    }
    return members;
  }

  /** Whether a rule may ask about the member: outside code can use or must implement it, or one of its name. */
  isRead(member: MemberInfo, holders: readonly (readonly ClassInfo[])[]): boolean {
    if (has(member, SEEN_OUTSIDE) || this.compared.ofPrivateMembers) return true;
    // A lambda's body or an accessor hides nothing.
    if (has(member, Acc.SYNTHETIC) && !has(member, Acc.BRIDGE)) return false;
    const hasNamesake = (holder: ClassInfo): boolean => {
      const table = member.isMethod ? holder.methods : holder.fields;
      for (let at = table.first(member.nameHash), steps = 0; at >= 0; at = table.next(at, member.nameHash)) {
        if (has(table.at(at), SEEN_OUTSIDE) || ++steps > MAX_CHAIN) return true;
      }
      return false;
    };
    return holders.some((types) => types.some(hasNamesake));
  }
}

const SEEN_OUTSIDE = Acc.PUBLIC | Acc.PROTECTED | Acc.ABSTRACT;

export function membersOf({ fields, methods }: ClassInfo): MemberInfo[] {
  return fields.values().concat(methods.values());
}
