import { Acc, has } from '../../classfile/access.js';
import { OBJECT } from '../../classfile/descriptors.js';
import { classType, type JavaType, type TypeArgument, type TypeParameter } from '../../classfile/signatures.js';
import type { Api } from '../api.js';
import { asSupertype, OBJECT_TYPE, typeKey, variable } from './generics.js';

const ARRAY_SUPERTYPES = new Set([OBJECT, 'java/lang/Cloneable', 'java/io/Serializable']);
/** JLS 5.1.2. */
const WIDENS_TO: Readonly<Record<string, string>> = { B: 'SIJFD', S: 'IJFD', C: 'IJFD', I: 'JFD', J: 'FD', F: 'D' };
// prettier-ignore
const BOXES: Readonly<Record<string, string>> = {
  Z: 'Boolean', B: 'Byte', S: 'Short', C: 'Character', I: 'Integer', J: 'Long', F: 'Float', D: 'Double', V: 'Void',
};
/** Subtyping with wildcards is undecidable; real signatures settle within a few steps. */
const MAX_STEPS = 2000;

export function boxed(type: JavaType): JavaType {
  return type.kind === 'primitive' ? classType(`java/lang/${BOXES[type.descriptor]}`) : type;
}

/** Subtyping and conversion (JLS 4.10, 5) among the classes of one version, with some type variables in scope. */
export class Subtyping {
  /** Absent classes that left a question open. Such a question is answered "no". */
  readonly unresolved = new Set<string>();
  private readonly upper = new Map<string, readonly JavaType[]>();
  private readonly lower = new Map<string, JavaType>();
  private steps = 0;

  constructor(
    readonly api: Api,
    scope: readonly TypeParameter[],
  ) {
    for (const { name, bounds } of scope) this.upper.set(name, bounds);
  }

  /** JLS 5.1.10. */
  capture(type: JavaType): JavaType {
    if (type.kind !== 'class') return type;
    const captured = type.arguments.map((argument) => {
      if (argument.kind !== 'wildcard') return argument;
      const name = `capture#${this.upper.size}`;
      this.upper.set(name, [argument.upper ?? OBJECT_TYPE]);
      if (argument.lower) this.lower.set(name, argument.lower);
      return variable(name);
    });
    return { ...type, arguments: captured };
  }

  erasure(type: JavaType): JavaType {
    if (type.kind === 'class') return classType(type.name);
    if (type.kind === 'array') return { kind: 'array', component: this.erasure(type.component) };
    if (type.kind === 'primitive') return type;
    const bound = this.upper.get(type.name)?.[0];
    return bound && ++this.steps < MAX_STEPS ? this.erasure(bound) : OBJECT_TYPE;
  }

  /** As an argument or the right side of an assignment. A box does not pass for its primitive, as it may be null. */
  canPass(value: JavaType, target: JavaType): boolean {
    if (value.kind !== 'primitive') return this.isSubtype(value, target);
    if (target.kind !== 'primitive') return this.isSubtype(boxed(value), target);
    return (
      value.descriptor === target.descriptor || (WIDENS_TO[value.descriptor]?.includes(target.descriptor) ?? false)
    );
  }

  /** Whether code that used a result of type `old` compiles with one of type `current`. A primitive has no methods. */
  canStandFor(current: JavaType, old: JavaType): boolean {
    if (old.kind !== 'primitive') return this.isSubtype(current, old);
    if (old.descriptor === 'V') return true;
    const unboxed = Object.keys(BOXES)
      .map((descriptor): JavaType => ({ kind: 'primitive', descriptor }))
      .find((primitive) => typeKey(boxed(primitive)) === typeKey(current));
    return (unboxed ?? current).kind === 'primitive' && this.canPass(unboxed ?? current, old);
  }

  isSubtype(type: JavaType, of: JavaType): boolean {
    if (typeKey(type) === typeKey(of)) return true;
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
    const inherited = asSupertype(this.api, type, of.name).arguments;
    return of.arguments.every((argument, i) => this.contains(argument, inherited[i] ?? { kind: 'wildcard' }));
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
