import { Acc, has } from '../../classfile/access.js';
import { type MemberRef, Tag } from '../../classfile/constant-pool.js';
import { elementClass } from '../../classfile/descriptors.js';
import { isConstructor } from '../../classfile/member-key.js';
import type { ClassInfo, MemberInfo } from '../../classfile/model.js';
import { isFieldWrite, isStaticAccess, Op } from '../../classfile/opcodes.js';
import { canAccessClass, canAccessMember } from '../../jvm/access.js';
import type { Hierarchy } from '../../jvm/resolver.js';
import type { Reference } from '../references/references.js';
import type { LinkEnvironment } from './environment.js';
import { ICCE, type LinkError, type PlainProblem } from './link-error.js';
import { inaccessibleClass, Loader, type LoadError, missingClass } from './loader.js';
import { UnimplementedMethods } from './unimplemented-methods.js';

/** A class that a reference names, with all that does not depend on who refers to it. */
export interface Loaded {
  readonly type: ClassInfo;
  readonly loadError: LoadError | undefined;
  /** Absent for a class that cannot load. */
  readonly hierarchy: Hierarchy | undefined;
}

/** Resolves symbolic references in one environment (JVMS 5.4.3), with the checks of each instruction (JVMS 6.5). */
export class Linker {
  readonly loader: Loader;
  readonly unimplemented: UnimplementedMethods;
  private readonly loaded = new Map<string, Loaded | null>();

  constructor(readonly environment: LinkEnvironment) {
    this.loader = new Loader(environment);
    this.unimplemented = new UnimplementedMethods(environment);
  }

  /** `null` for a class that is not found. */
  load(name: string): Loaded | null {
    let loaded = this.loaded.get(name);
    if (loaded !== undefined) return loaded;
    const { resolver } = this.environment;
    const type = resolver.find(name);
    const loadError = type && this.loader.loadErrorOf(type);
    loaded = type ? { type, loadError, hierarchy: loadError ? undefined : resolver.hierarchy(type) } : null;
    this.loaded.set(name, loaded);
    return loaded;
  }

  link(from: ClassInfo, reference: Reference): LinkError | LinkError[] | undefined {
    const name = elementClass(reference.owner);
    if (name === undefined) return undefined;
    const loaded = this.load(name);
    if (!loaded) return this.environment.mayBeInJdk(name) ? undefined : missingClass(name);
    const { type, loadError, hierarchy } = loaded;
    if (!this.environment.isJudged(type)) return undefined;
    const denial = inaccessibleClass(this.environment, from, type);
    if (denial) return denial;
    if (loadError) {
      // A downstream class that cannot load is reported once, and not at each use.
      if (this.environment.isDownstream(loadError.culprit.name)) return undefined;
      return { ...loadError.linkError, unloadable: name };
    }
    // An array's members are Object's, and its own clone.
    if (name !== reference.owner) return undefined;
    return this.linkUse(from, type, reference) ?? this.absentSupertypes(type, hierarchy!.absent);
  }

  /** Of an instruction's reference that links from one class: whether it surely does from any. */
  isOpenToAll({ opcode, owner, member }: Reference): boolean {
    const name = elementClass(owner);
    const loaded = name === undefined ? null : this.load(name);
    if (!loaded || !this.environment.isJudged(loaded.type)) return true;
    if (!has(loaded.type, Acc.PUBLIC) || this.environment.modules) return false;
    const resolved = member && loaded.hierarchy && this.environment.resolver.resolveLike(loaded.type, member);
    if (!resolved) return true;
    if (opcode === Op.INVOKESPECIAL && !isConstructor(resolved)) return false;
    return has(resolved, Acc.PUBLIC) && !(isFieldWrite(opcode) && has(resolved, Acc.FINAL));
  }

  private linkUse(from: ClassInfo, type: ClassInfo, reference: Reference): LinkError | LinkError[] | undefined {
    const { opcode, member, lambda } = reference;
    if (lambda) return this.linkLambda(type, lambda);
    if (opcode === Op.NEW && has(type, Acc.ABSTRACT | Acc.INTERFACE)) {
      const problem = { kind: has(type, Acc.INTERFACE) ? 'interface-instantiated' : 'abstract-instantiated' } as const;
      return { rule: 'abstract-class-instantiated', error: 'InstantiationError', owner: type.name, problem };
    }
    return member && (this.linkMember(from, type, opcode, member) ?? this.linkMethodReference(from, type, reference));
  }

  private absentSupertypes(type: ClassInfo, unresolved: readonly string[]): LinkError | undefined {
    if (unresolved.length === 0 || !this.environment.library.entries.has(type.name)) return undefined;
    const problem = { kind: 'absent-supertype' } as const;
    return { rule: 'reference-unresolved', error: '', owner: type.name, problem, unresolved, onlyIfNew: true };
  }

  private linkLambda(type: ClassInfo, methods: NonNullable<Reference['lambda']>): LinkError | LinkError[] | undefined {
    const owner = type.name;
    if (!has(type, Acc.INTERFACE)) {
      const problem = { kind: 'class-as-lambda' } as const;
      return { rule: 'class-kind-mismatch', error: 'BootstrapMethodError', owner, problem };
    }
    if (type.permittedSubclasses) {
      return { rule: 'supertype-closed', error: 'InternalError', owner, problem: { kind: 'sealed-as-lambda' } };
    }
    const unimplemented = this.unimplemented.of(type, methods);
    return unimplemented.length > 0 ? unimplemented : undefined;
  }

  private linkMember(from: ClassInfo, type: ClassInfo, opcode: Op, reference: MemberRef): LinkError | undefined {
    const { resolver } = this.environment;
    const isField = reference.tag === Tag.Fieldref;
    if (!isField && has(type, Acc.INTERFACE) !== (reference.tag === Tag.InterfaceMethodref)) {
      // "new" and the subclass's header have failed already.
      if (reference.name === '<init>') return undefined;
      return memberError(
        type,
        reference,
        'class-kind-mismatch',
        ICCE,
        has(type, Acc.INTERFACE) ? 'now-in-interface' : 'now-in-class',
      );
    }
    const member = resolver.resolveLike(type, reference);
    if (!member) {
      const unresolved = reference.name === '<init>' ? undefined : resolver.hierarchy(type).absent;
      return isField
        ? memberError(type, reference, 'field-missing', 'NoSuchFieldError', 'not-found', unresolved)
        : memberError(type, reference, 'method-missing', 'NoSuchMethodError', 'not-found', unresolved);
    }
    if (!this.environment.isJudged(member.owner) && has(member, Acc.PUBLIC) && opcode !== Op.INVOKESPECIAL)
      return undefined;
    const accessible = canAccessMember(resolver, from, type, member);
    if (!accessible) {
      // An absent superclass may declare what was found only in Object.
      const mayOverride = member.owner.superName === undefined ? resolver.hierarchy(type).absent : [];
      const unresolved =
        accessible === undefined ? [...resolver.hierarchy(from).absent, ...resolver.hierarchy(type).absent] : [];
      const linkError = memberError(type, reference, 'member-inaccessible', 'IllegalAccessError', 'not-accessible', [
        ...unresolved,
        ...mayOverride,
      ]);
      return { ...linkError, problem: { kind: 'hidden', access: member.access } };
    }
    const wantsStatic = isStaticAccess(opcode);
    if (has(member, Acc.STATIC) !== wantsStatic) {
      return memberError(type, reference, 'member-static-mismatch', ICCE, wantsStatic ? 'not-static' : 'static');
    }
    if (isFieldWrite(opcode) && has(member, Acc.FINAL) && member.owner.name !== from.name) {
      return memberError(type, reference, 'final-field-assigned', 'IllegalAccessError', 'final-assigned');
    }
    return opcode === Op.INVOKESPECIAL ? this.linkSuperCall(from, type, member) : undefined;
  }

  private linkMethodReference(
    from: ClassInfo,
    type: ClassInfo,
    { member, isLambdaBody }: Reference,
  ): LinkError | undefined {
    const { resolver } = this.environment;
    const method = isLambdaBody && resolver.resolveLike(type, member!);
    if (
      !method ||
      !this.environment.isJudged(method.owner) ||
      canAccessClass(from, resolver.holderForHandle(type, method))
    )
      return undefined;
    const problem = { kind: 'hidden-from-handle' } as const;
    return { rule: 'member-inaccessible', error: 'BootstrapMethodError', owner: type.name, member, problem };
  }

  private linkSuperCall(from: ClassInfo, type: ClassInfo, member: MemberInfo): LinkError | undefined {
    if (isConstructor(member) || has(member, Acc.PRIVATE)) return undefined;
    const { resolver } = this.environment;
    // The search starts at the direct superclass, whichever superclass the reference names.
    const start = has(type, Acc.INTERFACE) || type.name === from.name ? type : resolver.find(from.superName ?? '');
    const selection = start && resolver.select(start, member);
    if (!selection || selection.kind === 'selected') return undefined;
    const unresolved = has(selection.method.owner, Acc.INTERFACE) ? resolver.hierarchy(start).absent : [];
    const subject = { owner: type.name, member, unresolved };
    return selection.kind === 'abstract'
      ? { rule: 'abstract-method-called', error: 'AbstractMethodError', ...subject, problem: { kind: 'abstract' } }
      : { rule: 'method-ambiguous', error: ICCE, ...subject, problem: { kind: 'conflicting-defaults' } };
  }
}

function memberError(
  { name: owner }: ClassInfo,
  member: MemberRef,
  rule: LinkError['rule'],
  error: string,
  kind: PlainProblem,
  unresolved?: readonly string[],
): LinkError {
  return { rule, error, owner, member, problem: { kind }, unresolved };
}
