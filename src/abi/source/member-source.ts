import { Acc, has } from '../../classfile/access.js';
import type { MemberInfo } from '../../classfile/model.js';
import {
  classSignature,
  classType,
  erasedSignature,
  type JavaType,
  type MemberSignature,
} from '../../classfile/signatures.js';
import { sameItems } from '../../support/collections.js';
import type { TypePair } from '../type-pair.js';
import { memberType, thisType, typeKey, typeParametersOf, variable } from './generics.js';
import { instantiations } from './inference.js';
import { Subtyping } from './subtyping.js';

const UNCHECKED = [classType('java/lang/RuntimeException'), classType('java/lang/Error')];
/** A `catch` of one of these compiles whatever the block throws (JLS 11.2.3). */
const ALWAYS_CATCHABLE = new Set(['Ljava/lang/Exception;', 'Ljava/lang/Throwable;']);

/** Whether source written for one member, without unchecked warnings, compiles against another. */
export class MemberSource {
  readonly before: MemberSignature;
  readonly after: MemberSignature;
  private readonly types: Subtyping;

  constructor(
    private readonly type: TypePair,
    private readonly old: MemberInfo,
    private readonly current: MemberInfo,
  ) {
    const { apis } = type;
    this.before = memberType(apis.old, thisType(apis.old, type.old), old);
    this.after = memberType(apis.new, type.receiver, current);
    this.types = new Subtyping(apis.new, [...typeParametersOf(apis.old, type.old), ...this.before.typeParameters]);
  }

  /** Absent classes that an answer given so far depends on. */
  get unresolved(): readonly string[] {
    return [...this.types.unresolved];
  }

  get sameTypes(): boolean {
    return this.sameSignature() && typeKey(this.before.result) === typeKey(this.after.result);
  }

  /** Reads and writes of a field; calls of a method. Exceptions are judged apart. */
  usesCompile(): boolean {
    const { before, after, types } = this;
    if (!this.old.isMethod) {
      const writable = !has(this.old, Acc.FINAL);
      return types.canStandFor(after.result, before.result) && (!writable || this.passes(before.result, after.result));
    }
    const call = { parameters: before.parameters.map((type) => this.argumentOf(type)), result: before.result };
    if (before.typeParameters.length > 0 && after.typeParameters.length > 0) {
      // A caller may give the type arguments, so they must mean what they did.
      const given = before.typeParameters.map(({ name }) => variable(name));
      return given.length === after.typeParameters.length && this.accepts(after, given, call.parameters);
    }
    return instantiations(after, call, types).some(({ signature, typeArguments }) =>
      this.accepts(signature, typeArguments, call.parameters),
    );
  }

  /** A raw parameter took any parameterization. */
  private argumentOf(parameter: JavaType): JavaType {
    const raw = parameter.kind === 'class' && parameter.arguments.length === 0;
    const declaration = raw ? this.type.apis.old.resolver.find(parameter.name) : undefined;
    if (!declaration) return this.types.capture(parameter);
    const unknown = classSignature(declaration).typeParameters.map(() => ({ kind: 'wildcard' }) as const);
    return this.types.capture(classType(declaration.name, unknown));
  }

  /** A class that has only now become generic is raw in old source, which converts unchecked (JLS 5.1.9). */
  private passes(value: JavaType, target: JavaType): boolean {
    const declaration = target.kind === 'class' && this.type.apis.old.resolver.find(target.name);
    const wasPlain = declaration && classSignature(declaration).typeParameters.length === 0;
    return this.types.canPass(value, wasPlain ? classType(declaration.name) : target);
  }

  private accepts(method: MemberSignature, typeArguments: readonly JavaType[], values: readonly JavaType[]): boolean {
    const { types } = this;
    const { parameters } = method;
    const takes = (formals: readonly JavaType[]): boolean =>
      formals.length === values.length && formals.every((formal, i) => this.passes(values[i]!, formal));
    const last = parameters.at(-1);
    const spread = has(this.current, Acc.VARARGS) && last?.kind === 'array' && values.length >= parameters.length - 1;
    return (
      method.typeParameters.every(({ bounds }, i) => bounds.every((b) => types.isSubtype(typeArguments[i]!, b))) &&
      (takes(parameters) ||
        (spread && takes(values.map((_, i) => (i < parameters.length - 1 ? parameters[i]! : last.component))))) &&
      types.canStandFor(method.result, this.before.result)
    );
  }

  /** Whether a method declared as the old one was still overrides the new one (JLS 8.4.2, 8.4.8.3). */
  overridesCompile(): boolean {
    const { before, after, types } = this;
    const same = this.sameSignature();
    if (!same && !this.isErasureOfNew()) return false;
    if (types.isSubtype(before.result, same ? after.result : this.erasedNew(after.result))) return true;
    // An unchecked override, of a result that was raw.
    const raw = before.result.kind === 'class' && before.result.arguments.length === 0;
    return raw && after.result.kind === 'class' && types.isSubtype(before.result, types.erasure(after.result));
  }

  private sameSignature(): boolean {
    const key = ({ typeParameters, parameters }: MemberSignature): string[] => [
      ...typeParameters.map(({ bounds }) => `<${bounds.map(typeKey).sort().join('')}>`),
      ...parameters.map(typeKey),
    ];
    return sameItems(key(this.before), key(this.after));
  }

  private isErasureOfNew(): boolean {
    const erased = this.after.parameters.map((parameter) => typeKey(this.erasedNew(parameter)));
    return this.before.typeParameters.length === 0 && sameItems(this.before.parameters.map(typeKey), erased);
  }

  private erasedNew(type: JavaType): JavaType {
    const scope = [...typeParametersOf(this.type.apis.new, this.type.new), ...this.after.typeParameters];
    return new Subtyping(this.type.apis.new, scope).erasure(type);
  }

  /** Whether an override of the old method has the new one's descriptor, because type arguments made it so. */
  overridesMatchDescriptor(): boolean {
    const { parameters, result } = erasedSignature(this.current.descriptor);
    const written = [...this.before.parameters, this.before.result].map((type) => typeKey(this.types.erasure(type)));
    return sameItems(written, [...parameters, result].map(typeKey));
  }

  /** Checked exceptions that callers must now handle. */
  addedExceptions(): JavaType[] {
    return this.uncovered(this.after.exceptions, this.before.exceptions).filter((thrown) => !this.isInferred(thrown));
  }

  /** Checked exceptions that an override may no longer declare. */
  removedExceptions(): JavaType[] {
    return this.uncovered(this.before.exceptions, this.after.exceptions);
  }

  /** Of the removed ones, those that a caller may no longer catch. */
  uncatchableExceptions(): JavaType[] {
    return this.removedExceptions().filter(
      (caught) =>
        !ALWAYS_CATCHABLE.has(typeKey(this.types.erasure(caught))) &&
        !this.after.exceptions.some((thrown) => this.types.isSubtype(thrown, caught)),
    );
  }

  private uncovered(thrown: readonly JavaType[], declared: readonly JavaType[]): JavaType[] {
    const keys = new Set(declared.map(typeKey));
    const covers = [...UNCHECKED, ...declared];
    return thrown.filter((type) => !keys.has(typeKey(type)) && !covers.some((c) => this.types.isSubtype(type, c)));
  }

  /** A new type parameter that is only thrown is inferred as RuntimeException (JLS 18.4). */
  private isInferred(thrown: JavaType): boolean {
    if (thrown.kind !== 'variable' || this.before.typeParameters.length > 0) return false;
    const bound = this.after.typeParameters.find(({ name }) => name === thrown.name)?.bounds[0];
    return bound !== undefined && ALWAYS_CATCHABLE.has(typeKey(bound));
  }
}
