import { Acc, has, visibilityOf } from '../classfile/access.js';
import { classesIn, OBJECT, packageOf } from '../classfile/descriptors.js';
import { hashOf } from '../classfile/hash.js';
import { type ClassInfo, type MemberInfo, sourceAccess } from '../classfile/model.js';
import { throughBridge } from '../jvm/bridges.js';
import { outerOf } from '../jvm/nesting.js';
import type { Outline } from '../jvm/library.js';
import type { Resolver } from '../jvm/resolver.js';
import type { Subtypes } from '../jvm/subtypes.js';
import { append, cached, groupBy, NONE } from '../support/collections.js';
import { CyclicTest } from '../support/cyclic-test.js';

const VISIBLE = Acc.PUBLIC | Acc.PROTECTED;

/** Accessors and lambda bodies, which compilers rename at will and only the class's own code calls. */
const COMPILER_INTERNAL = /^(access|lambda)\$|^\$(anonfun|deserializeLambda|jacoco)|\$lambda[$-]/;

/** What code outside one version of a library can name, call and extend. */
export class Api {
  private readonly exposed = new CyclicTest<ClassInfo>((type) => this.isReached(type));
  private readonly open = new Map<ClassInfo, readonly ClassInfo[]>();
  private readonly users = new Map<string, Map<string, ClassInfo[]>>();
  /** The library's own classes. */
  readonly outlines: ReadonlyMap<string, Outline>;
  private packages: Map<string, string[]> | undefined = undefined;

  constructor(
    readonly resolver: Resolver,
    readonly subtypes: Subtypes,
  ) {
    this.outlines = subtypes.outlines;
  }

  /** One of the library's own classes. */
  find(name: string): ClassInfo | undefined {
    return this.outlines.has(name) ? this.resolver.find(name) : undefined;
  }

  outerOf(type: ClassInfo): ClassInfo | undefined {
    return outerOf(this.resolver, type);
  }

  exposes(type: ClassInfo): boolean {
    return has(type, Acc.PUBLIC) && this.exposed.holds(type);
  }

  /** The search may come back to this class. */
  private isReached(type: ClassInfo): boolean {
    const outer = this.outerOf(type);
    if (!outer) return true;
    const access = sourceAccess(type);
    if (!(access & Acc.PUBLIC)) return (access & Acc.PROTECTED) !== 0 && this.hasOpenType(outer);
    return this.exposes(outer) || this.leaks(type, outer);
  }

  /** As `openTypes`, whose answers are kept and so cannot be asked for while those of `exposes` may still change. */
  private hasOpenType(type: ClassInfo): boolean {
    const types = new Set([type]);
    for (const next of types) {
      if (this.isOpen(next)) return true;
      for (const subtype of this.subtypesOf(next)) types.add(subtype);
    }
    return false;
  }

  private subtypesOf(type: ClassInfo): readonly ClassInfo[] {
    return has(type, Acc.FINAL) ? NONE : this.subtypes.direct(type.name).map((name) => this.resolver.find(name)!);
  }

  /** A public class in a hidden one is still reached as an inherited member, or through a signature. */
  private leaks(type: ClassInfo, outer: ClassInfo): boolean {
    const users = cached(this.users, packageOf(type.name), (name) => this.usersIn(name));
    return [...(users.get(outer.name) ?? []), ...(users.get(`L${type.name};`) ?? [])].some(
      (user) => user !== outer && !user.name.startsWith(`${outer.name}$`) && this.exposes(user),
    );
  }

  /** A package's public classes, by each supertype's name and by the descriptor of each class in their signatures. */
  private usersIn(packageName: string): Map<string, ClassInfo[]> {
    this.packages ??= groupBy(this.outlines.keys(), packageOf);
    const users = new Map<string, ClassInfo[]>();
    for (const name of this.packages.get(packageName) ?? []) {
      const user = this.resolver.find(name)!;
      if (!has(user, Acc.PUBLIC)) continue;
      const reached = new Set(this.resolver.hierarchy(user).names);
      for (const member of [...user.methods.values(), ...user.fields.values()]) {
        if (!has(member, VISIBLE) || has(member, Acc.SYNTHETIC) || !member.descriptor.includes('$')) continue;
        for (const mentioned of classesIn(member.descriptor)) reached.add(`L${mentioned};`);
      }
      for (const key of reached) append(users, key, user);
    }
    return users;
  }

  /** Whether outside code can extend or implement `type` directly. */
  isOpen(type: ClassInfo): boolean {
    if (has(type, Acc.FINAL | Acc.ENUM | Acc.ANNOTATION) || type.permittedSubclasses) return false;
    return (has(type, Acc.INTERFACE) || this.constructors(type).length > 0) && this.exposes(type);
  }

  constructors(type: ClassInfo): MemberInfo[] {
    return type.methods.named('<init>').filter((m) => has(m, VISIBLE) && !has(m, Acc.SYNTHETIC));
  }

  /** The types through which outside code can become a subtype of `type`: itself, or else its topmost open subtypes. */
  openTypes(type: ClassInfo): readonly ClassInfo[] {
    return cached(this.open, type, () => {
      this.open.set(type, NONE);
      if (this.isOpen(type)) return [type];
      return [...new Set(this.subtypesOf(type).flatMap((subtype) => this.openTypes(subtype)))];
    });
  }

  /** Whether outside code can use `member` through `type`. */
  exposesMember(type: ClassInfo, member: MemberInfo): boolean {
    if (!has(member, VISIBLE) || member.name === '<clinit>') return false;
    if (COMPILER_INTERNAL.test(member.name)) return false;
    if (!member.isMethod && member.owner !== type && !this.isNamed(type, member)) return false;
    // Only a subclass can call a constructor of an abstract class.
    if (has(member, Acc.PUBLIC) && !(member.name === '<init>' && has(type, Acc.ABSTRACT))) return true;
    return member.name === '<init>' ? this.isOpen(type) : this.openTypes(type).length > 0;
  }

  /** Whether the field's name in `type` means this field, to those who have access to it. */
  private isNamed(type: ClassInfo, field: MemberInfo): boolean {
    const fields = this.fieldsNamed(type, field.name);
    const isRival = (other: MemberInfo): boolean => visibilityOf(other.access) >= visibilityOf(field.access);
    return fields.includes(field) && !fields.some((other) => other !== field && isRival(other));
  }

  /** In how many kinds of use a field's name could mean several (JLS 8.3.3): by anyone, static, in a subclass. */
  ambiguity(type: ClassInfo, name: string): number {
    // A subclass of the field's own class can reach a protected one through `type` only if it is static.
    const isUsable = (field: MemberInfo): boolean =>
      has(field, Acc.PUBLIC) ||
      (has(field, Acc.PROTECTED) && this.openTypes(has(field, Acc.STATIC) ? field.owner : type).length > 0);
    const fields = this.fieldsNamed(type, name).filter(isUsable);
    const clash = (flags: number): boolean => fields.filter((field) => has(field, flags)).length > 1;
    return [Acc.PUBLIC, Acc.PUBLIC | Acc.STATIC, VISIBLE].filter(clash).length;
  }

  /** The nearest field on each path upward, which hides the others whatever their types; the most accessible first. */
  fieldsNamed(type: ClassInfo, name: string): MemberInfo[] {
    const fields: MemberInfo[] = [];
    const hash = hashOf(name);
    if (this.resolver.hierarchy(type).types.every((holder) => holder.fields.first(hash) < 0)) return fields;
    const holders = new Set([type]);
    for (const holder of holders) {
      const declared = holder.fields.named(name, hash).find((field) => !has(field, Acc.SYNTHETIC));
      if (declared) fields.push(declared);
      else {
        for (const supertype of [holder.superName ?? OBJECT, ...holder.interfaces]) {
          holders.add(this.resolver.find(supertype) ?? holder);
        }
      }
    }
    return fields.sort((a, b) => visibilityOf(b.access) - visibilityOf(a.access));
  }

  /** The member that a reference resolves to, as source sees it. */
  resolve(type: ClassInfo, like: MemberInfo): MemberInfo | undefined {
    const member = this.resolver.resolveLike(type, like);
    return member && throughBridge(this.resolver, member);
  }

  /** The methods or fields of that name that source code sees in `type`, whatever their access. */
  membersNamed(type: ClassInfo, like: MemberInfo): MemberInfo[] {
    if (!like.isMethod) return this.fieldsNamed(type, like.name).slice(0, 1);
    const { types } = this.resolver.hierarchy(type);
    const found = new Set<MemberInfo>();
    for (const holder of like.name === '<init>' ? [type] : types) {
      for (const declared of holder.methods.named(like.name, like.nameHash)) {
        const member = this.resolve(type, declared);
        if (member && !has(member, Acc.SYNTHETIC)) found.add(member);
      }
    }
    return [...found];
  }
}

/** Callers hold a copy of a constant's value (JLS 13.1), and never refer to the field. */
export function isConstant(member: MemberInfo): boolean {
  return has(member, Acc.FINAL) && member.constantValue !== undefined;
}
