import type { Side } from '../../abi/comparison.js';
import { asSupertype, memberType, substituteSignature, typeKey, variable } from '../../abi/source/generics.js';
import type { Audiences } from '../../audience/audiences.js';
import type { Marking } from '../../audience/markings.js';
import { Acc, has } from '../../classfile/access.js';
import { enumConstants } from '../../classfile/annotations.js';
import { type ClassInfo, type Declaration, directSupertypes, type MemberInfo } from '../../classfile/model.js';
import {
  classSignature,
  classType,
  type ClassType,
  memberSignature,
  type MemberSignature,
} from '../../classfile/signatures.js';
import { elementValueText, simpleName } from '../../finding/java-syntax.js';
import { cached, compareText } from '../../support/collections.js';
import { classText, MemberTexts } from './declarations.js';
import { type Block, sorted, words } from './format.js';

/** These say how an annotation type may be used. */
const META_ANNOTATION = /^java\/lang\/annotation\/(Inherited|Repeatable|Retention|Target)$/;

/** The classes that are meant for users. What one inherits from a class that is not, it shows as its own. */
export class ClassListing {
  private readonly hidden = new Map<string, boolean>();
  private readonly texts = new MemberTexts();

  constructor(
    private readonly side: Side,
    private readonly audiences: Audiences,
  ) {}

  *blocks(includes: (name: string) => boolean): Iterable<Block> {
    const names = sorted(this.side.library.outlines.keys()).filter((name) => includes(name) && !this.isHidden(name));
    for (const name of names) yield this.blockOf(this.side.api.find(name)!);
  }

  /** Only the library's own classes can be, so that the class path and the JDK add nothing to the listing. */
  isHidden(name: string): boolean {
    return cached(this.hidden, name, () => {
      const type = this.side.api.find(name);
      return type !== undefined && (!this.side.api.exposes(type) || this.audiences.of(type).audience === 'private');
    });
  }

  private blockOf(type: ClassInfo): Block {
    const marking = this.audiences.of(type);
    const holders = new Set([type]);
    const visible = new Set<string>();
    for (const holder of holders) {
      for (const name of directSupertypes(holder)) {
        if (this.isHidden(name)) holders.add(this.side.api.find(name)!);
        else visible.add(name);
      }
    }
    const superclasses = new Set([...holders].map(({ superName }) => superName));
    const base = [...holders].filter((holder) => !has(holder, Acc.INTERFACE)).map(({ superName }) => superName);
    const superclass = base.find((name) => name !== undefined && visible.has(name));
    const declaration = classText(type, {
      superclass: superclass === undefined ? undefined : this.supertype(type, superclass),
      interfaces: [...visible].filter((name) => !superclasses.has(name)).map((name) => this.supertype(type, name)),
      isSealed: type.permittedSubclasses !== undefined || this.audiences.languages.isSealed(type),
      permitted: type.permittedSubclasses?.filter((name) => !this.isHidden(name)) ?? [],
    });
    const members = [...new Set([...holders].flatMap((holder) => this.membersFrom(holder, type)))].flatMap((member) => {
      const own = this.audiences.of(type, member);
      if (own.audience === 'private') return [];
      const isAsDeclared = member.owner === type || has(member, Acc.STATIC);
      const text = this.texts.of(type, member, isAsDeclared ? undefined : this.inheritedSignature(type, member));
      return { member, text, marks: marksOf(member, own, marking) };
    });
    members.sort(
      (a, b) =>
        rankOf(a.member) - rankOf(b.member) || compareText(a.member.name, b.member.name) || compareText(a.text, b.text),
    );
    return {
      heading: words(marksOf(type, marking, {}), marking.nonExtendable && '@non-extendable', declaration),
      lines: members.map(({ marks, text }) => words(marks, text)),
    };
  }

  private membersFrom(holder: ClassInfo, type: ClassInfo): MemberInfo[] {
    const { api } = this.side;
    const isReached = (member: MemberInfo): boolean =>
      holder === type || (member.name !== '<init>' && api.membersNamed(type, member).includes(member));
    return [...holder.fields.values(), ...holder.methods.values()].filter(
      (member) => api.exposesMember(type, member) && !this.isCompilers(member) && isReached(member),
    );
  }

  /** Other languages publish synthetic members, such as Kotlin's for default arguments. */
  private isCompilers(member: MemberInfo): boolean {
    const { owner, name, descriptor } = member;
    if (has(member, Acc.SYNTHETIC))
      return (member.isMethod && has(member, Acc.BRIDGE)) || !this.audiences.languages.isKnown(owner);
    return (
      has(owner, Acc.ENUM) &&
      [`values()[L${owner.name};`, `valueOf(Ljava/lang/String;)L${owner.name};`].includes(name + descriptor)
    );
  }

  private supertype(type: ClassInfo, name: string): ClassType {
    const direct = classSignature(type).supertypes.find((supertype) => supertype.name === name);
    return direct ?? withinLimit(asSupertype(this.side.api, asDeclared(type), name));
  }

  private inheritedSignature(type: ClassInfo, member: MemberInfo): MemberSignature {
    const declared = memberSignature(member);
    // `memberType` numbers the method's own type variables.
    const names = declared.typeParameters.map(({ name }) => name);
    const inherited = substituteSignature(
      memberType(this.side.api, asDeclared(type), member),
      new Map(names.map((name, i) => [`#${i}`, variable(name)])),
    );
    for (const part of [...inherited.parameters, inherited.result]) withinLimit(part);
    return { ...inherited, typeParameters: inherited.typeParameters.map((it, i) => ({ ...it, name: names[i]! })) };
  }
}

/** Refuses a type that inherited type arguments make too long to write. */
function withinLimit<T extends MemberSignature['result']>(type: T): T {
  typeKey(type);
  return type;
}

function asDeclared(type: ClassInfo): ClassType {
  return classType(
    type.name,
    classSignature(type).typeParameters.map(({ name }) => variable(name)),
  );
}

function rankOf({ isMethod, name }: MemberInfo): number {
  return !isMethod ? 0 : name === '<init>' ? 1 : 2;
}

/** @param around what the class's heading says already */
export function markingText({ audience, stability }: Marking, around: Marking = {}): string {
  return words(
    audience === 'limited-private' && audience !== around.audience && `@${audience}`,
    stability && stability !== around.stability && `@${stability}`,
  );
}

function marksOf(declaration: Declaration, marking: Marking, around: Marking): string {
  const { annotations, deprecated } = declaration;
  if (annotations.length === 0 && !deprecated) return markingText(marking, around);
  const meta = annotations
    .filter(({ type }) => META_ANNOTATION.test(type))
    .map(({ type, elements }) => {
      const value = elements.get('value');
      if (value === undefined) return `@${simpleName(type)}`;
      const text = type.endsWith('Repeatable') ? elementValueText(value) : sorted(enumConstants(value)).join(', ');
      return `@${simpleName(type)}(${text})`;
    });
  return words(deprecated && '@Deprecated', ...sorted(meta), markingText(marking, around));
}
