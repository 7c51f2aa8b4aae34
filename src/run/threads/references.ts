// What a diff finds holds rules, classes and members, none of which can be sent to another thread. Each travels as a
// reference, and the other thread puts its own in its place.
import type { Comparison } from '../../abi/comparison.js';
import type { ClassInfo, MemberInfo } from '../../classfile/model.js';
import type { Rule } from '../../finding/rule.js';
import { ruleOf } from '../../gate/catalogue.js';
import { cached } from '../../support/collections.js';

type Reference =
  | { readonly refersTo: 'rule'; readonly id: string }
  | { readonly refersTo: 'class'; readonly side: 'old' | 'new'; readonly name: string }
  | { readonly refersTo: 'fields' | 'methods'; readonly owner: Reference; readonly position: number };

/** Copies arrays and objects, with what `replace` gives in the place of any object for which it gives something. */
function copied(value: unknown, replace: (item: object) => object | undefined): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => copied(item, replace));
  const replacement = replace(value);
  if (replacement) return replacement;
  if (value.constructor !== Object) throw new Error(`a ${value.constructor.name} cannot go to another thread`);
  const copy: Record<string, unknown> = { ...value };
  for (const key in copy) if (typeof copy[key] === 'object') copy[key] = copied(copy[key], replace);
  return copy;
}

export function withReferences<T>(value: T, comparison: Comparison): T {
  const references = new Map<object, Reference>();
  const referenceTo = (item: object): Reference | undefined =>
    'describe' in item || 'access' in item ? cached(references, item as Rule, make) : undefined;
  const make = (item: Rule | ClassInfo | MemberInfo): Reference => {
    if ('describe' in item) return { refersTo: 'rule', id: item.id };
    if ('owner' in item) {
      const refersTo = item.isMethod ? 'methods' : 'fields';
      return { refersTo, owner: referenceTo(item.owner)!, position: item.owner[refersTo].indexOf(item) };
    }
    const side = (['old', 'new'] as const).find((it) => comparison[it].resolver.find(item.name) === item);
    if (!side) throw new Error(`${item.name} is of neither version`);
    return { refersTo: 'class', side, name: item.name };
  };
  return copied(value, referenceTo) as T;
}

export function withReferents<T>(value: T, comparison: Comparison): T {
  const classes = new Map<Reference, ClassInfo>();
  const referentOf = (item: object): object | undefined => {
    if (!('refersTo' in item)) return undefined;
    const reference = item as Reference;
    if (reference.refersTo === 'rule') return ruleOf(reference.id);
    if (reference.refersTo === 'class')
      return cached(classes, reference, () => comparison[reference.side].resolver.find(reference.name)!);
    return (referentOf(reference.owner) as ClassInfo)[reference.refersTo].at(reference.position);
  };
  return copied(value, referentOf) as T;
}
