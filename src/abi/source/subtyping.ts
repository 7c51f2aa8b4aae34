import { Acc, has } from '../../classfile/access.js';
import { OBJECT } from '../../classfile/descriptors.js';
import {
  type ClassType,
  classType,
  type JavaType,
  type TypeArgument,
  type TypeParameter,
} from '../../classfile/signatures.js';
import type { Api } from '../api.js';
import { asSupertype, declaredBounds, OBJECT_TYPE, typeKey, variable } from './generics.js';

const ARRAY_SUPERTYPES = new Set([OBJECT, 'java/lang/Cloneable', 'java/io/Serializable']);
/** JLS 5.1.2. */
const WIDENS_TO: Readonly<Record<string, string>> = { B: 'SIJFD', S: 'IJFD', C: 'IJFD', I: 'JFD', J: 'FD', F: 'D' };
// prettier-ignore
const BOXES: Readonly<Record<string, string>> = {
  Z: 'Boolean', B: 'Byte', S: 'Short', C: 'Character', I: 'Integer', J: 'Long', F: 'Float', D: 'Double', V: 'Void',
};
/** Subtyping with wildcards is undecidable; real signatures settle within a few steps. */
const MAX_STEPS = 2000;

const PRIMITIVES = Object.keys(BOXES).map((descriptor): JavaType => ({ kind: 'primitive', descriptor }));

export function boxed(type: JavaType): JavaType {
  return type.kind === 'primitive' ? classType(`java/lang/${BOXES[type.descriptor]}`) : type;
}

const UNBOXED = new Map(PRIMITIVES.map((primitive) => [(boxed(primitive) as ClassType).name, primitive]));

function unboxed(type: JavaType): JavaType {
  return (type.kind === 'class' && type.arguments.length === 0 && UNBOXED.get(type.name)) || type;
}

function mayBeSame(a: JavaType, b: JavaType): boolean {
  return a.kind === b.kind && (a.kind !== 'class' || a.name === (b as ClassType).name);
}

function widens(from: JavaType, to: JavaType): boolean {
  if (from.kind !== 'primitive' || to.kind !== 'primitive') return false;
  return from.descriptor === to.descriptor || (WIDENS_TO[from.descriptor]?.includes(to.descriptor) ?? false);
}

/** The primitives and boxes that convert to a primitive or a box (JLS 5.3); none for any other type. */
export function convertingTo(target: JavaType): JavaType[] {
  if (target.kind !== 'primitive') return PRIMITIVES.filter((primitive) => primitive === unboxed(target));
  return PRIMITIVES.filter((primitive) => widens(primitive, target)).flatMap((primitive) => [
    primitive,
    boxed(primitive),
  ]);
}

/** Subtyping and conversion (JLS 4.10, 5) among the classes of one version, with some type variables in scope. */
export class Subtyping {
  /** Absent classes that left a question open. Such a question is answered "no". */
  readonly unresolved = new Set<string>();
  private readonly upper = new Map<string, readonly JavaType[]>();
  private readonly lower = new Map<string, JavaType>();
  /** Taken on the question at hand. */
  private steps = 0;
  private depth = 0;

  constructor(
    readonly api: Api,
    readonly scope: readonly TypeParameter[],
  ) {
    for (const { name, bounds } of scope) this.upper.set(name, bounds);
  }

  /** JLS 5.1.10. */
  capture(type: JavaType): JavaType {
    if (type.kind !== 'class' || !type.arguments.some(({ kind }) => kind === 'wildcard')) return type;
    const names = type.arguments.map((_, i) => `capture#${this.upper.size + i}`);
    const captured = {
      ...type,
      arguments: type.arguments.map((argument, i) => (argument.kind === 'wildcard' ? variable(names[i]!) : argument)),
    };
    const declared = declaredBounds(this.api, captured);
    type.arguments.forEach((argument, i) => {
      const own = argument.kind === 'wildcard' && argument.upper ? [argument.upper] : [];
      this.upper.set(names[i]!, [...own, ...(declared[i] ?? [])]);
      if (argument.kind === 'wildcard' && argument.lower) this.lower.set(names[i]!, argument.lower);
    });
    return captured;
  }

  erasure(type: JavaType): JavaType {
    if (type.kind === 'class') return classType(type.name);
    if (type.kind === 'array') return { kind: 'array', component: this.erasure(type.component) };
    if (type.kind === 'primitive') return type;
    return this.erasure(this.classBounds(type).find(({ kind }) => kind === 'class') ?? OBJECT_TYPE);
  }

  /** A type variable's bounds, with those of any variable among them in its place. They may form a cycle. */
  private classBounds(type: JavaType): JavaType[] {
    const bounds = new Set([type]);
    for (const bound of bounds)
      if (bound.kind === 'variable') this.upper.get(bound.name)?.forEach((next) => bounds.add(next));
    return [...bounds].filter(({ kind }) => kind !== 'variable');
  }

  /** As an argument or the right side of an assignment (JLS 5.3). */
  canPass(value: JavaType, target: JavaType): boolean {
    if (target.kind === 'primitive') return widens(unboxed(value), target);
    return this.isSubtype(boxed(value), target) || this.convertsUnchecked(value, target);
  }

  /** JLS 5.1.9. */
  private convertsUnchecked(value: JavaType, target: JavaType): boolean {
    if (value.kind === 'array' && target.kind === 'array')
      return this.convertsUnchecked(value.component, target.component);
    if (value.kind === 'variable')
      return this.classBounds(value).some((bound) => bound.kind === 'class' && this.convertsUnchecked(bound, target));
    if (value.kind !== 'class' || target.kind !== 'class' || !this.isSubclass(value.name, target.name)) return false;
    return asSupertype(this.api, value, target.name).arguments.length === 0;
  }

  /**
   * Whether plain uses of a result of type `old` compile with one of type `current`.
   * A primitive has no methods, and the methods of a raw type give only Object.
   */
  canStandFor(current: JavaType, old: JavaType): boolean {
    if (old.kind === 'primitive') return old.descriptor === 'V' || this.canPass(current, old);
    const saysNothing = old.kind === 'class' && old.arguments.every((argument) => typeKey(argument) === '*');
    return this.isSubtype(current, saysNothing ? this.erasure(old) : old);
  }

  isSubtype(type: JavaType, of: JavaType): boolean {
    if (this.depth++ === 0) this.steps = 0;
    const answer = this.followsSubtyping(type, of);
    this.depth--;
    return answer;
  }

  private followsSubtyping(type: JavaType, of: JavaType): boolean {
    if (type === of || (mayBeSame(type, of) && typeKey(type) === typeKey(of))) return true;
    if (type.kind === 'primitive' || of.kind === 'primitive' || ++this.steps > MAX_STEPS) return false;
    if (of.kind === 'class' && of.name === OBJECT) return true;
    const floor = of.kind === 'variable' ? this.lower.get(of.name) : undefined;
    if (floor && this.isSubtype(type, floor)) return true;
    if (type.kind === 'variable') return this.upper.get(type.name)?.some((bound) => this.isSubtype(bound, of)) ?? false;
    if (type.kind === 'array') {
      if (of.kind === 'array') return this.isSubtype(type.component, of.component);
      return of.kind === 'class' && ARRAY_SUPERTYPES.has(of.name);
    }
    if (of.kind !== 'class' || !this.isSubclass(type.name, of.name)) return false;
    if (of.arguments.length === 0) return true;
    const inherited = asSupertype(this.api, this.capture(type) as ClassType, of.name).arguments;
    return (
      inherited.length > 0 &&
      of.arguments.every((argument, i) => this.contains(argument, inherited[i] ?? { kind: 'wildcard' }))
    );
  }

  isSubclass(name: string, of: string): boolean {
    const { resolver } = this.api;
    const answer = resolver.isSubtype(name, of);
    if (answer !== undefined) return answer;
    const type = resolver.find(name);
    const target = resolver.find(of);
    // Nothing absent can extend a final class.
    if (target && has(target, Acc.FINAL)) return false;
    for (const absent of type ? resolver.hierarchy(type).absent : [name]) this.unresolved.add(absent);
    return false;
  }

  /** JLS 4.5.1. */
  private contains(argument: TypeArgument, other: TypeArgument): boolean {
    if (argument.kind !== 'wildcard') return typeKey(argument) === typeKey(other);
    const bounds = other.kind === 'wildcard' ? other : { upper: other, lower: other };
    if (argument.lower) return bounds.lower !== undefined && this.isSubtype(argument.lower, bounds.lower);
    return this.isSubtype(bounds.upper ?? OBJECT_TYPE, argument.upper ?? OBJECT_TYPE);
  }
}
