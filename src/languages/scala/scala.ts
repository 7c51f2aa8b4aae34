import { Acc, has } from '../../classfile/access.js';
import { OBJECT } from '../../classfile/descriptors.js';
import type { ClassInfo, Declaration, MemberInfo } from '../../classfile/model.js';
import type { Change } from '../../finding/finding.js';
import type { ResolvedLibrary } from '../../jvm/library.js';
import { NONE } from '../../support/collections.js';
import type { Description, Language, Revision } from '../language.js';
import { servedMethod } from '../overloads.js';
import {
  DEFAULT_GETTER,
  EXPANDED,
  EXTENSION,
  INLINE_ACCESSOR,
  LAZY_STATE,
  servesMixins,
  sourceMember,
  TRAIT_ACCESSOR,
} from './names.js';
import { Reach } from './reach.js';
import { revise } from './revisions.js';
import { isScala, Sources } from './sources.js';
import type { Path, ScalaMember } from './symbols.js';

/** Scala 2 and Scala 3. */
export class Scala implements Language {
  readonly name = 'Scala';
  readonly compiled = isScala;
  readonly sources: Sources;
  readonly reach: Reach;

  constructor(readonly side: ResolvedLibrary) {
    this.sources = new Sources(side);
    this.reach = new Reach(side, this.sources);
  }

  describeClass(type: ClassInfo): Description {
    return {
      hidden: this.isHidden(type) || this.isEmptyHolder(type),
      annotated: this.annotatedAround(type),
      enclosing: this.enclosing(type),
    };
  }

  isDeclaredHidden(type: ClassInfo): boolean {
    const isPrivate = (it: ClassInfo): boolean => this.sources.classOrObject(it.name)?.visibility === 'private';
    // An object is reported under its plain name, unless that is a class which stays public.
    return isPrivate(type) && !this.companionClass(type).some(isPrivate);
  }

  isSealed(type: ClassInfo): boolean {
    return this.reach.isSealed(type.name);
  }

  onlyInherits(type: ClassInfo, method: string): boolean {
    const name = method.replace(DEFAULT_GETTER, '');
    const symbols = [type.name, `${type.name}$`].flatMap((holder) => this.sources.classOf(holder) ?? []);
    return symbols.length > 0 && symbols.every((symbol) => !symbol.members().has(name));
  }

  revise(type: ClassInfo, change: Change, newest: Language): Revision | undefined {
    return newest instanceof Scala ? revise(type, change, this, newest) : undefined;
  }

  describeMember(holder: ClassInfo, compiled: MemberInfo): Description {
    const isInternal = compiled.isMethod ? TRAIT_ACCESSOR.test(compiled.name) : LAZY_STATE.test(compiled.name);
    if (isInternal) return { hidden: true, annotated: [] };
    const { type, member } = this.sources.homeOf(holder, compiled);
    const { name, parameters } = sourceMember(member);
    const declarations = this.sources.declarationsOf(member);
    const annotated = [
      ...this.annotatedAround(type),
      ...(name === member.name ? [] : servedMethod(member.owner, name, parameters)),
      ...this.declarationWith(this.sharedAnnotations(member, declarations)),
    ];
    return { hidden: this.isHiddenMember(type, member, declarations), annotated, enclosing: this.enclosing(type) };
  }

  private isHiddenMember(type: ClassInfo, member: MemberInfo, declarations: (ScalaMember | undefined)[]): boolean {
    const { reach } = this;
    const { name } = sourceMember(member);
    // A constructor's defaults and a value class's methods lie in the companion, but are the class's.
    const servesClass = name === '<init>' || EXTENSION.test(member.name);
    const owner = (servesClass && this.companionClass(type)[0]) || type;
    const isAvailable = servesMixins(member)
      ? reach.isMixedIn(type.name)
      : name === '<init>'
        ? reach.isNamed(owner.name)
        : !this.isHidden(owner);
    if (!isAvailable) return true;
    if (INLINE_ACCESSOR.test(name)) return false;
    if (declarations.length === 0) return EXPANDED.test(name) && isScala(member.owner);
    const isOutOfReach = (it: ScalaMember | undefined): boolean =>
      it?.visibility === 'private' || (it?.visibility === 'protected' && !this.offersProtected(owner, name));
    return declarations.every(isOutOfReach);
  }

  /** Only a direct subclass calls a constructor. */
  private offersProtected({ name }: ClassInfo, member: string): boolean {
    return member === '<init>' ? !this.reach.isSealed(name) : this.reach.isExtended(name);
  }

  /** Calls to a value class go to its companion, whatever that object's own visibility. */
  private isHidden(type: ClassInfo): boolean {
    if (this.reach.isUsed(type.name)) return false;
    const [plain] = this.companionClass(type);
    const servesValueClass = plain && type.methods.values().some(({ name }) => EXTENSION.test(name));
    return !(servesValueClass && this.reach.isUsed(plain.name));
  }

  /** A package object, or the object for a file's top-level definitions, with nothing in it for compiled code to use. */
  private isEmptyHolder(type: ClassInfo): boolean {
    const name = /[/$]package\$?$/.test(type.name) && type.name.replace(/\$$/, '');
    const holder = name && this.side.resolver.find(`${name}$`);
    const file = name && this.sources.fileOf(name);
    if (!holder || !file || holder.superName !== OBJECT) return false;
    const isOffered = (method: MemberInfo): boolean =>
      has(method, Acc.PUBLIC) && method.name !== '<clinit>' && !this.describeMember(holder, method).hidden;
    const hasClasses = [...file.values()].some(({ outer, visibility }) => outer && visibility === 'public');
    return !hasClasses && !holder.methods.values().some(isOffered);
  }

  /** Scala writes few annotations into class files: none of its own, and in 2.13 only Java's run-time ones. */
  private annotatedAround(type: ClassInfo): Declaration[] {
    const symbol = this.sources.classOrObject(type.name);
    return [...this.companionClass(type), ...this.declarationWith(symbol?.annotations ?? NONE)];
  }

  private enclosing(type: ClassInfo): Declaration[] {
    const around: Declaration[] = [];
    for (let outer = this.sources.classOrObject(type.name)?.outer; outer; outer = outer.outer) {
      around.push(...this.declarationWith(outer.annotations));
    }
    return around;
  }

  /** Those that every declaration has, so that an overload in doubt stays API. */
  private sharedAnnotations(member: MemberInfo, declarations: (ScalaMember | undefined)[]): Path[] {
    // Scala 2 puts a val's annotations on its field.
    const name = sourceMember(member).name.replace(/_\$eq$/, '');
    const namesakes = this.sources.classOf(member.owner.name)?.members().get(name) ?? [];
    const field = namesakes.filter(({ kind }) => kind !== 'alias').length <= 2 && namesakes.find(isField);
    const [first = [], ...others] = declarations.map((declaration) => declaration?.annotations ?? []);
    return [
      ...first.filter((path) => others.every((other) => other.includes(path))),
      ...(field ? field.annotations : []),
    ];
  }

  /** None where there is no annotation. */
  private declarationWith(paths: readonly Path[]): readonly Declaration[] {
    if (paths.length === 0) return NONE;
    const annotations = paths.map((path) => ({
      type: this.sources.internalName(path),
      isVisible: false,
      elements: new Map(),
    }));
    return [{ name: '', access: 0, signature: undefined, deprecated: false, annotations }];
  }

  private companionClass(type: ClassInfo): ClassInfo[] {
    const plain = type.name.endsWith('$') ? this.side.resolver.find(type.name.slice(0, -1)) : undefined;
    return plain ? [plain] : [];
  }
}

function isField({ kind }: ScalaMember): boolean {
  return kind === 'field';
}
