import type { JavaType, MemberSignature, TypeArgument } from '../../classfile/signatures.js';
import { asSupertype, mentions, OBJECT_TYPE, substituteSignature, typeKey } from './generics.js';
import { boxed, type Subtyping } from './subtyping.js';

const MAX_INSTANTIATIONS = 64;

/** The types of a call's arguments. `undefined` is one that says nothing of type arguments, such as `null`. */
export type Values = readonly (JavaType | undefined)[];

/** The method's types when it is called with `count` arguments, the last ones listed for varargs. */
export function spread(method: MemberSignature, count: number): MemberSignature | undefined {
  const last = method.parameters.at(-1);
  if (last?.kind !== 'array' || count < method.parameters.length - 1) return undefined;
  const fixed = method.parameters.slice(0, -1);
  return { ...method, parameters: Array.from({ length: count }, (_, i) => fixed[i] ?? last.component) };
}

/** The method with these type arguments, if they are within its bounds and it then takes the values. */
export function instantiate(
  method: MemberSignature,
  typeArguments: readonly JavaType[],
  values: Values,
  types: Subtyping,
): MemberSignature | undefined {
  if (method.parameters.length !== values.length || method.typeParameters.length !== typeArguments.length)
    return undefined;
  const bindings = new Map(method.typeParameters.map(({ name }, i) => [name, typeArguments[i]!]));
  const signature = bindings.size > 0 ? substituteSignature(method, bindings) : method;
  const fits = signature.typeParameters.every(({ bounds }, i) =>
    bounds.every((bound) => types.canPass(typeArguments[i]!, bound)),
  );
  return fits && takes(signature, values, types) ? signature : undefined;
}

function takes({ parameters }: MemberSignature, values: Values, types: Subtyping): boolean {
  return parameters.every((formal, i) => (values[i] ? types.canPass(values[i], formal) : formal.kind !== 'primitive'));
}

/**
 * The ways in which javac might instantiate a method for a call: a small stand-in for JLS 18.
 * A type parameter is tried as each type that the call puts in its place, and as its own bound.
 *
 * @param target the type that the result is assigned to, if it is
 */
export function instantiations(
  method: MemberSignature,
  values: Values,
  types: Subtyping,
  target?: JavaType,
): MemberSignature[] {
  if (method.parameters.length !== values.length) return [];
  if (method.typeParameters.length === 0) return takes(method, values, types) ? [method] : [];
  const candidates = new Map(method.typeParameters.map(({ name }) => [name, new Map<string, JavaType>()]));
  const match = (formal: TypeArgument | undefined, actual: TypeArgument | undefined): void => {
    if (!formal || !actual) return;
    if (formal.kind === 'wildcard') match(formal.upper ?? formal.lower, actual);
    else if (actual.kind === 'wildcard') match(formal, actual.upper ?? actual.lower);
    else if (formal.kind === 'variable') candidates.get(formal.name)?.set(typeKey(boxed(actual)), boxed(actual));
    else if (formal.kind === 'array') match(formal.component, actual.kind === 'array' ? actual.component : actual);
    else if (formal.kind === 'class' && actual.kind === 'class') {
      const inherited = asSupertype(types.api, actual, formal.name).arguments;
      const actuals = inherited.length > 0 ? inherited : actual.arguments;
      formal.arguments.forEach((argument, i) => match(argument, actuals[i]));
    }
  };
  method.parameters.forEach((parameter, i) => match(parameter, values[i]));
  match(method.result, target);
  for (const { name, bounds } of method.typeParameters.toReversed()) {
    for (const candidate of Array.from(candidates.get(name)!.values()))
      for (const bound of bounds) match(bound, candidate);
  }

  let choices: JavaType[][] = [[]];
  for (const { name, bounds } of method.typeParameters) {
    const options = [...candidates.get(name)!.values()];
    const bound = bounds[0] ?? OBJECT_TYPE;
    // The raw form of a bound such as `Comparable<T>` would take what no T does.
    const isGeneric = bound.kind === 'class' && method.typeParameters.some((other) => mentions(bound, other.name));
    if (!isGeneric || options.length === 0) options.push(types.erasure(bound));
    choices = choices.flatMap((chosen) => options.map((option) => [...chosen, option])).slice(0, MAX_INSTANTIATIONS);
  }
  return choices.flatMap((typeArguments) => instantiate(method, typeArguments, values, types) ?? []);
}
