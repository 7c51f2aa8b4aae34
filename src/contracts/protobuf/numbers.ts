// The wire knows a field or an enum value by its number alone.
import { type Change, changeBy } from '../../finding/finding.js';
import type { Rule } from '../../finding/rule.js';
import { type Declaration, type Enum, isField, isReserved, memberText, type Message, type Numbered } from './model.js';
import {
  MEMBER_RENAMED,
  NUMBER_CHANGED,
  NUMBER_NOT_RESERVED,
  NUMBER_REUSED,
  type Renumbering,
  REQUIRED_FIELD_ADDED,
  REQUIRED_FIELD_REMOVED,
} from './rules.js';

export function changeOn(subject: Declaration, difference: Change): Change {
  return { ...difference, class: subject.file.holder, key: subject.name };
}

export interface Numbering<T> {
  readonly differences: Change[];
  /** Old and new members with the same number, which are left to compare. */
  readonly kept: [T, T][];
}

/** @param interchangeable whether a member with a new name still carries what the old one did */
export function compareNumbers<T extends Numbered>(
  old: (Message | Enum) & { members: readonly T[] },
  current: (Message | Enum) & { members: readonly T[] },
  interchangeable: (old: T, current: T) => boolean,
): Numbering<T> {
  const [before, after] = [index<T>(old.members), index<T>(current.members)];

  const result: Numbering<T> = { differences: [], kept: [] };
  const report = (rule: Rule<Renumbering>, was: T | undefined, now?: T, heir?: T): void => {
    const { name } = (was ?? now)!;
    const values = { ...(was && { old: memberText(was) }), ...(now && { new: memberText(now) }) };
    const facts = { of: old.kind, was: bare(was), now: bare(now), heir: bare(heir) };
    result.differences.push(changeBy(rule, { member: name, ...values, facts }));
  };

  for (const was of old.members as readonly T[]) {
    const { number } = was;
    const namesake = after.byName.get(was.name);
    const heir = after.byNumber.get(number);
    if (namesake?.number === number) result.kept.push([was, namesake]);
    else if (namesake) {
      report(NUMBER_CHANGED, was, namesake, heir);
    } else if (heir && (before.byName.get(heir.name)?.number ?? number) === number && interchangeable(was, heir)) {
      report(MEMBER_RENAMED, was, heir);
      result.kept.push([was, heir]);
    } else if (heir) {
      report(NUMBER_REUSED, was, heir);
    } else if (isRequired(was)) {
      report(REQUIRED_FIELD_REMOVED, was);
    } else if (!isReserved(current, number)) {
      report(NUMBER_NOT_RESERVED, was);
    }
  }

  const renamed = new Set(result.kept.map(([, now]) => now));
  for (const now of current.members as readonly T[]) {
    if (before.byName.has(now.name) || renamed.has(now)) continue;
    if (isReserved(old, now.number)) {
      report(NUMBER_REUSED, undefined, now);
    }
    if (isRequired(now)) {
      report(REQUIRED_FIELD_ADDED, undefined, now);
    }
  }
  return result;
}

function isRequired(member: Numbered): boolean {
  return isField(member) && member.label === 'required';
}

function index<T extends Numbered>(members: readonly T[]): { byName: Map<string, T>; byNumber: Map<number, T> } {
  const [byName, byNumber] = [new Map<string, T>(), new Map<number, T>()];
  for (const member of members) {
    byName.set(member.name, member);
    if (!byNumber.has(member.number)) byNumber.set(member.number, member);
  }
  return { byName, byNumber };
}

/** A field leads on to every type of its schema, which a finding must not hold. */
function bare(member: Numbered | undefined): Numbered | undefined {
  return member && { name: member.name, number: member.number };
}
