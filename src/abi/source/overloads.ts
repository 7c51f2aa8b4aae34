// Which overload javac chooses for a call (JLS 15.12.2), before and after a class gains one.
import { Acc, has, visibilityOf } from '../../classfile/access.js';
import { classesIn, isReference, OBJECT, parameterTypes } from '../../classfile/descriptors.js';
import type { ClassInfo, MemberInfo } from '../../classfile/model.js';
import type { ClassType, JavaType, MemberSignature } from '../../classfile/signatures.js';
import type { BrokenCode } from '../../finding/consequences.js';
import { sameItems } from '../../support/collections.js';
import type { Api } from '../api.js';
import type { Apis } from '../type-pair.js';
import { plainest } from './broken-code.js';
import { functionType } from './functional.js';
import { memberType, substituteSignature, thisType, typeKey, typeParametersOf, variable } from './generics.js';
import { instantiations, spread } from './inference.js';
import { Subtyping } from './subtyping.js';
import { uncoveredExceptions } from './throws-clause.js';

/** The work grows with the cube of their number. AssertJ's `assertThat` has about a hundred. */
export const MAX_OVERLOADS = 200;

const OBJECT_DESCRIPTOR = `L${OBJECT};`;

/** A value of some type, `null`, or a lambda whose parameters have no written types. */
type Argument = JavaType | { readonly kind: 'null' } | { readonly kind: 'lambda'; readonly type: MemberSignature };

/** Most are never tried, as no call suits both the new method and an old one. */
class Overload {
  private knownSignature: MemberSignature | undefined = undefined;

  constructor(
    private readonly api: Api,
    private readonly receiver: ClassType,
    readonly method: MemberInfo,
    readonly isOld: boolean,
  ) {}

  get signature(): MemberSignature {
    return (this.knownSignature ??= memberType(this.api, this.receiver, this.method));
  }
}

/** An overload that takes a call's arguments. */
interface Applicable {
  readonly overload: Overload;
  /** 1 without boxing, 2 with it, and 3 with varargs. The lowest that any overload has wins. */
  readonly phase: number;
  /** With a parameter for each argument. */
  readonly form: MemberSignature;
  readonly instances: readonly MemberSignature[];
}

/** The plainest calls on `type`, of the overloads that `counts`, that stop compiling now that it has `added`. */
export function brokenCalls(
  apis: Apis,
  type: { old: ClassInfo; new: ClassInfo },
  added: MemberInfo,
  counts: (old: MemberInfo) => boolean,
): BrokenCode | undefined {
  const methods = apis.new.membersNamed(type.new, added).filter((method) => has(method, Acc.PUBLIC | Acc.PROTECTED));
  if (methods.length > MAX_OVERLOADS || !methods.includes(added)) return undefined;
  const wasUsable = (method: MemberInfo): boolean => {
    const old = apis.old.resolve(type.old, method);
    return old !== undefined && !has(old, Acc.SYNTHETIC) && apis.old.exposesMember(type.old, old);
  };
  // Only subclasses call the constructors of an abstract class, and they see them all.
  const reach = ({ name, access }: MemberInfo): number =>
    name === '<init>' && has(type.new, Acc.ABSTRACT) ? 0 : visibilityOf(access);
  const called = methods.filter(
    (method) => method !== added && reach(method) <= reach(added) && counts(method) && wasUsable(method),
  );
  if (called.length === 0) return undefined;

  const receiver = thisType(apis.new, type.new);
  const overloads = methods.map(
    (method) => new Overload(apis.new, receiver, method, method !== added && wasUsable(method)),
  );
  const rival = overloads.find(({ method }) => method === added)!;
  const wereNameable = classesIn(added.descriptor.slice(0, added.descriptor.indexOf(')'))).every((name) => {
    const declaration = apis.old.resolver.find(name);
    return declaration !== undefined && apis.old.exposes(declaration);
  });

  const ownOfRival = withOwnVariables(rival.signature, 'new');
  const scope = typeParametersOf(apis.new, type.new);
  let broken: BrokenCode | undefined;
  for (const old of overloads.filter(({ method }) => called.includes(method))) {
    const visible = overloads.filter(({ method }) => reach(method) >= reach(old.method));
    const own = withOwnVariables(old.signature, 'old');
    const types = new Subtyping(apis.new, scope.concat(own.typeParameters, ownOfRival.typeParameters));
    const resolution = new Resolution(apis.new, types);
    for (const [code, call] of callsOf(apis.new, old.method, own, wereNameable ? ownOfRival : undefined))
      if (plainest([broken, code]) !== broken && resolution.breaks(call, old, rival, visible)) broken = code;
  }
  return broken;
}

/**
 * Whether some call may suit both methods, by their descriptors alone. It is only for speed. Each call that is tried has
 * the parameter types of one of them, but for one argument at most, which is `null` or a lambda.
 */
export function mayCompete({ resolver }: Api, a: MemberInfo, b: MemberInfo): boolean {
  if (has(a, Acc.VARARGS) || has(b, Acc.VARARGS)) return true;
  const [first, second] = [parameterTypes(a.descriptor), parameterTypes(b.descriptor)];
  if (first.length !== second.length) return false;
  const mayPass = (value: string, formal: string): boolean =>
    value === formal ||
    formal === OBJECT_DESCRIPTOR ||
    (value[0] === '['
      ? formal[0] === '[' || formal.startsWith('Ljava/')
      : formal[0] === 'L' && resolver.isSubtype(value.slice(1, -1), formal.slice(1, -1)) !== false);
  let untyped = 0;
  return first.every((one, i) => {
    const other = second[i]!;
    // A primitive converts to other primitives, and to the JDK's boxes and their supertypes.
    if (!isReference(one) || !isReference(other))
      return [one, other].every((type) => !isReference(type) || type.startsWith('Ljava/'));
    return mayPass(one, other) || mayPass(other, one) || ++untyped <= 1;
  });
}

/** A caller's type variables, which must not be taken for those of the method that it calls. */
function withOwnVariables(signature: MemberSignature, prefix: string): MemberSignature {
  if (signature.typeParameters.length === 0) return signature;
  const renamed = substituteSignature(
    signature,
    new Map(signature.typeParameters.map(({ name }) => [name, variable(prefix + name)])),
  );
  return {
    ...renamed,
    typeParameters: renamed.typeParameters.map(({ name, bounds }) => ({ name: prefix + name, bounds })),
  };
}

/** Calls that old source may hold: with the method's own types, with one argument of no type, and with the rival's. */
function callsOf(
  api: Api,
  method: MemberInfo,
  signature: MemberSignature,
  rival: MemberSignature | undefined,
): [BrokenCode, readonly Argument[]][] {
  const { parameters } = signature;
  const counts = has(method, Acc.VARARGS) ? [-1, 0, 1, 2].map((more) => parameters.length + more) : [];
  const typed = [signature, rival, ...counts.map((count) => spread(signature, count))];
  const calls = typed.flatMap((call): [BrokenCode, readonly Argument[]][] =>
    call ? [['overloaded-calls', call.parameters]] : [],
  );
  parameters.forEach((parameter, i) => {
    const type = functionType(api, parameter);
    if (type) calls.push(['lambda-arguments', (parameters as Argument[]).with(i, { kind: 'lambda', type })]);
    if (parameter.kind !== 'primitive')
      calls.push(['null-arguments', (parameters as Argument[]).with(i, { kind: 'null' })]);
  });
  return calls;
}

class Resolution {
  constructor(
    private readonly api: Api,
    private readonly types: Subtyping,
  ) {}

  /** Whether a call that chose `old` is now ambiguous, or chooses a method that does not serve in its place. */
  breaks(call: readonly Argument[], old: Overload, rival: Overload, all: readonly Overload[]): boolean {
    const ofRival = this.applicable(rival, call);
    const ofOld = ofRival && this.applicable(old, call);
    if (!ofOld) return false;
    const candidates = all.flatMap((it) =>
      it === rival ? ofRival : it === old ? ofOld : (this.applicable(it, call) ?? []),
    );
    const before = this.choose(
      candidates.filter(({ overload }) => overload.isOld),
      call,
    );
    if (before?.overload !== old) return false;
    const withRival = this.choose(
      candidates.filter(({ overload }) => overload.isOld || overload === rival),
      call,
    );
    if (withRival === before) return false;
    // Another new overload may settle the choice.
    const after = this.choose(candidates, call);
    return !after || (after.overload === rival && !this.serves(after, before));
  }

  private serves(current: Applicable, old: Applicable): boolean {
    if (has(old.overload.method, Acc.STATIC) && !has(current.overload.method, Acc.STATIC)) return false;
    const fits = (method: MemberSignature, was: MemberSignature): boolean =>
      this.types.canStandFor(method.result, was.result) &&
      uncoveredExceptions(this.types, method.exceptions, was.exceptions).length === 0;
    const isGeneric = ({ typeParameters, result }: MemberSignature): boolean =>
      typeParameters.length > 0 && result.kind !== 'primitive';
    // What the result is assigned to takes part in inference, so only the classes of generic results are compared.
    const erased = (method: MemberSignature): MemberSignature =>
      isGeneric(current.form) || isGeneric(old.form)
        ? { ...method, result: this.types.erasure(method.result) }
        : method;
    return (
      current.instances.some((method) => old.instances.some((was) => fits(erased(method), erased(was)))) ||
      this.types.unresolved.size > 0
    );
  }

  private applicable(overload: Overload, call: readonly Argument[]): Applicable | undefined {
    const { method, signature } = overload;
    const forms = [signature, has(method, Acc.VARARGS) ? spread(signature, call.length) : undefined];
    for (const form of forms) {
      if (form?.parameters.length !== call.length) continue;
      if (
        !call.every((argument, i) => argument.kind !== 'lambda' || this.takesLambda(form.parameters[i]!, argument.type))
      )
        continue;
      const values = call.map((argument) =>
        argument.kind === 'null' || argument.kind === 'lambda' ? undefined : this.types.capture(argument),
      );
      const instances = instantiations(form, values, this.types);
      if (instances.length === 0) continue;
      const boxes = call.some(
        (argument, i) => (argument.kind === 'primitive') !== (form.parameters[i]!.kind === 'primitive'),
      );
      return { overload, phase: form !== signature ? 3 : boxes ? 2 : 1, form, instances };
    }
    return undefined;
  }

  /** A body such as `x -> run(x)` suits a method with or without a result. Only with no parameters is its type known. */
  private takesLambda(formal: JavaType, lambda: MemberSignature): boolean {
    if (formal.kind === 'variable') return formal.name.startsWith('#');
    const type = functionType(this.api, formal);
    if (type?.parameters.length !== lambda.parameters.length) return false;
    if (lambda.parameters.length > 0 || isVoid(type)) return true;
    const [given, wanted] = [lambda.result, type.result].map((result) => this.types.erasure(result));
    return !isVoid(lambda) && (this.types.canPass(given!, wanted!) || this.types.canPass(wanted!, given!));
  }

  /** The most specific one, unless the call is ambiguous. */
  private choose(candidates: readonly Applicable[], call: readonly Argument[]): Applicable | undefined {
    const phase = Math.min(...candidates.map((candidate) => candidate.phase));
    const [first, ...others] = candidates.filter((candidate) => candidate.phase === phase);
    if (!first) return undefined;
    const best = others.reduce((a, b) => (this.isAsSpecific(a, b, call) ? a : b), first);
    const beats = (other: Applicable): boolean =>
      hasSameParameters(best.overload.signature, other.overload.signature) ||
      (this.isAsSpecific(best, other, call) && !this.isAsSpecific(other, best, call));
    return [first, ...others].every(beats) ? best : undefined;
  }

  /** JLS 15.12.2.5. */
  private isAsSpecific(a: Applicable, b: Applicable, call: readonly Argument[]): boolean {
    // With nothing listed, the varargs' own element types decide.
    const widen = ({ overload: { signature }, form, phase }: Applicable): MemberSignature =>
      phase === 3
        ? spread(
            signature,
            Math.max(call.length, a.overload.signature.parameters.length, b.overload.signature.parameters.length),
          )!
        : form;
    const [own, other] = [withOwnVariables(widen(a), 'specific'), widen(b)];
    const types = new Subtyping(this.api, [...this.types.scope, ...own.typeParameters]);
    const values = own.parameters.map((parameter, i) => {
      const formal = other.parameters[i]!;
      return call[i]?.kind === 'lambda' && this.hasBetterResult(parameter, formal)
        ? undefined
        : types.capture(parameter);
    });
    const isSameSort = own.parameters.every(
      ({ kind }, i) => (kind === 'primitive') === (other.parameters[i]!.kind === 'primitive'),
    );
    return isSameSort && instantiations(other, values, types).length > 0;
  }

  /** For a lambda with no parameters, unrelated interfaces are told apart by their results. */
  private hasBetterResult(a: JavaType, b: JavaType): boolean {
    const [own, other] = [a, b].map((type) => functionType(this.api, type));
    if (!own || !other || own.parameters.length > 0 || isVoid(own)) return false;
    const [first, second] = [a, b].map((type) => this.types.erasure(type));
    if (this.types.isSubtype(first!, second!) || this.types.isSubtype(second!, first!)) return false;
    if (isVoid(other) || (own.result.kind === 'primitive' && other.result.kind !== 'primitive')) return true;
    return this.types.isSubtype(this.types.erasure(own.result), this.types.erasure(other.result));
  }
}

function isVoid({ result }: MemberSignature): boolean {
  return typeKey(result) === 'V';
}

/** One overrides the other, or both are inherited and stand for one method. */
function hasSameParameters(a: MemberSignature, b: MemberSignature): boolean {
  return sameItems(a.parameters.map(typeKey), b.parameters.map(typeKey));
}
