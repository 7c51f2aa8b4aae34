// A change holds its rule, whose functions cannot be sent to another thread. It travels with the rule's id instead.
import type { Change } from '../../finding/finding.js';
import { ruleOf } from '../../gate/catalogue.js';
import type { Plan, Result } from '../../scan/plan.js';
import type { LinkedClasses } from '../../scan/upgrade/batch-linker.js';

export type PortableChange = Omit<Change, 'rule' | 'cause' | 'subject' | 'follows'> & {
  rule: string;
  cause: PortableChange | undefined;
};

function portable({ rule, cause, subject: _subject, follows: _follows, ...fields }: Change): PortableChange {
  return { ...fields, rule: rule.id, cause: cause && portable(cause) };
}

function revived({ rule, cause, ...fields }: PortableChange): Change {
  return { ...fields, rule: ruleOf(rule), cause: cause && revived(cause) };
}

/** A copy of a plan or a result, with each change in it converted. */
function withChanges<T extends Plan<unknown> | Result>(value: T, convert: (change: never) => object): T {
  const each = convert as (change: Change) => Change;
  if ('links' in value)
    return { ...value, links: value.links.map((link) => ({ ...link, changes: link.changes.map(each) })) };
  if (!('targets' in value)) return value;
  const targets = value.targets.map((target) => ({
    ...target,
    literals: new Map(Array.from(target.literals, ([text, change]) => [text, each(change)])),
  }));
  return { ...value, targets };
}

export function toSend<T extends Plan<unknown> | Result>(value: T): T {
  return withChanges(value, portable);
}

export function received<T extends Plan<unknown> | Result>(value: T): T {
  return withChanges(value, revived);
}

function converted<A, B>(linked: LinkedClasses<A>, convert: (change: A) => B): LinkedClasses<B> {
  return { ...linked, changes: new Map(Array.from(linked.changes, ([name, changes]) => [name, changes.map(convert)])) };
}

export function linkedToSend(linked: LinkedClasses): LinkedClasses<PortableChange> {
  return converted(linked, portable);
}

export function linkedReceived(linked: LinkedClasses<PortableChange>): LinkedClasses {
  return converted(linked, revived);
}
