import { Acc, has, visibilityOf } from '../classfile/access.js';
import { parametersOf, parameterTypes } from '../classfile/descriptors.js';
import type { MemberInfo } from '../classfile/model.js';
import { groupBy } from '../support/collections.js';
import { InputError } from '../support/errors.js';
import { LIMITS } from '../support/limits.js';
import type { LostMember, MemberPair } from './checks.js';
import { MemberSource } from './source/member-source.js';
import type { TypePair } from './type-pair.js';

/** What became of a class's members, sorted by the check that each is for. */
interface MemberChanges {
  readonly gained: MemberInfo[];
  readonly removed: LostMember[];
  readonly replaced: (LostMember & MemberPair)[];
  readonly narrowed: MemberPair[];
  readonly kept: MemberPair[];
}

export function pairMembers(type: TypePair, candidates: Iterable<MemberInfo>): MemberChanges {
  const { apis } = type;
  const changes: MemberChanges = { gained: [], removed: [], replaced: [], narrowed: [], kept: [] };
  const gained = new Set<MemberInfo>();
  const lost: LostMember[] = [];
  for (const candidate of candidates) {
    const old = apis.old.resolve(type.old, candidate);
    const current = apis.new.resolve(type.new, candidate);
    if ((!old && !current) || type.parents.some((parent) => showsTheSame(parent, type, candidate, old, current)))
      continue;
    if (!old || !apis.old.exposesMember(type.old, old)) {
      if (current && (!has(current, Acc.SYNTHETIC) || isForSubtypes(current))) gained.add(current);
    } else if (!reachesSubclasses(type, old, current)) continue;
    else if (!current) lost.push({ type, old, links: false });
    else if (visibilityOf(current.access) < visibilityOf(old.access))
      changes.narrowed.push({ type, old, new: current });
    else if (has(current, Acc.SYNTHETIC) && !has(old, Acc.SYNTHETIC)) lost.push({ type, old, links: true });
    else changes.kept.push({ type, old, new: current });
  }

  const successors = lost.length > 0 ? matchSuccessors(type, lost) : undefined;
  for (const loss of lost) {
    const successor = successors!.get(loss);
    if (!successor) {
      changes.removed.push(loss);
      continue;
    }
    gained.delete(successor);
    const pair = { ...loss, new: successor };
    if (loss.links) changes.kept.push(pair);
    // A new override of a generic method has another descriptor, and changes nothing for anyone.
    if (!loss.links || !new MemberSource(type, loss.old, successor).sameTypes) changes.replaced.push(pair);
  }
  changes.gained.push(...gained);
  return changes;
}

/** Subtypes must supply an abstract method even if no source names it, such as a Scala trait's `super` accessor. */
function isForSubtypes(member: MemberInfo): boolean {
  return has(member, Acc.ABSTRACT) && !has(member, Acc.BRIDGE);
}

/** A closed class's protected instance member is used only through its open subclasses, which may have their own. */
function reachesSubclasses(type: TypePair, old: MemberInfo, current: MemberInfo | undefined): boolean {
  const { apis } = type;
  if (has(old, Acc.PUBLIC | Acc.STATIC) || old.name === '<init>') return true;
  return type.openTypes.some((open) => {
    if (open === type.old) return true;
    const successor = apis.new.find(open.name);
    const wasInherited = apis.old.resolve(open, old) === old && apis.old.exposesMember(open, old);
    return wasInherited && successor !== undefined && apis.new.resolve(successor, old) === current;
  });
}

/** Whether a supertype has the same member before and after, so that the change is reported there. */
function showsTheSame(
  parent: TypePair,
  type: TypePair,
  candidate: MemberInfo,
  old: MemberInfo | undefined,
  current: MemberInfo | undefined,
): boolean {
  const { apis } = type;
  if (old?.owner === type.old || current?.owner === type.new || candidate.name === '<init>') return false;
  if (old && !parent.before.names.has(old.owner.name)) return false;
  if (current && !parent.after.names.has(current.owner.name)) return false;
  if (apis.old.resolve(parent.old, candidate) !== old || apis.new.resolve(parent.new, candidate) !== current)
    return false;
  if (!candidate.isMethod) {
    // The field's name may mean it in only one of the two classes.
    if (old && apis.old.exposesMember(type.old, old)) {
      if (!apis.old.exposesMember(parent.old, old)) return false;
      // A class that is now closed hides its protected fields for another reason, which is a finding of its own.
      const isReached = current && (has(current, Acc.PUBLIC) || apis.new.openTypes(type.new).length > 0);
      if (isReached && apis.new.exposesMember(parent.new, current) && !apis.new.exposesMember(type.new, current))
        return false;
    }
    // Two fields of one name clash only where they meet.
    return apis.new.ambiguity(parent.new, candidate.name) >= apis.new.ambiguity(type.new, candidate.name);
  }
  const { resolver } = apis.new;
  // A private method hides a default, and two defaults conflict, only where they meet.
  if (current && has(current, Acc.PRIVATE) && (!old || has(old, Acc.PRIVATE)))
    return resolver.coveredDefault(parent.new, current) === resolver.coveredDefault(type.new, current);
  if (!current || !has(current.owner, Acc.INTERFACE)) return true;
  return resolver.select(parent.new, current)?.kind === resolver.select(type.new, current)?.kind;
}

/** From the surest match to the loosest. A match counts only if neither member has another as good. */
const MATCHES: readonly ((loss: LostMember, successor: MemberInfo) => boolean)[] = [
  ({ old }, { descriptor }) => parametersOf(old.descriptor) === parametersOf(descriptor),
  ({ type, old, links }, successor) => links && new MemberSource(type, old, successor).sameTypes,
  ({ old }, { descriptor }) => differingParameters(old.descriptor, descriptor) === 1,
  ({ old }, { descriptor }) => descriptor.startsWith(parametersOf(old.descriptor).slice(0, -1)),
  ({ old }, { descriptor }) => differingParameters(old.descriptor, descriptor) !== Infinity,
  () => true,
];
/** Past this many changed overloads of one name, only the surest match is looked for. */
const MAX_LOOSE_MATCHING = 32;

function differingParameters(a: string, b: string): number {
  const first = parameterTypes(a);
  const second = parameterTypes(b);
  return first.length === second.length ? first.filter((type, i) => type !== second[i]).length : Infinity;
}

/** Pairs each lost member with the new one of its name that replaces it, so that the two are reported as one change. */
function matchSuccessors(type: TypePair, lost: readonly LostMember[]): Map<LostMember, MemberInfo> {
  const { apis } = type;
  const successors = new Map<LostMember, MemberInfo>();
  const inSource = lost.filter(({ old }) => !has(old, Acc.SYNTHETIC));
  for (const namesakes of groupBy(inSource, ({ old }) => `${old.isMethod} ${old.name}`).values()) {
    const losses = new Set(namesakes);
    const { old } = namesakes[0]!;
    const overloads = apis.new.membersNamed(type.new, old);
    if (losses.size * overloads.length > LIMITS.overloadPairs) {
      const counts = `${losses.size} overloads of ${old.name} are gone and ${overloads.length} remain`;
      throw new InputError(type.new.origin, `${counts}: more pairs than the limit of ${LIMITS.overloadPairs}`);
    }
    const arrivals = new Set(
      overloads.filter((member) => {
        const before = apis.old.resolve(type.old, member);
        const isNew = !before || has(before, Acc.SYNTHETIC) || !has(before, Acc.PUBLIC | Acc.PROTECTED);
        return isNew && has(member, Acc.PUBLIC | Acc.PROTECTED);
      }),
    );
    for (const matches of losses.size > MAX_LOOSE_MATCHING ? MATCHES.slice(0, 1) : MATCHES) {
      for (const loss of losses) {
        const [arrival, rival] = [...arrivals].filter((member) => matches(loss, member));
        if (!arrival || rival || [...losses].some((other) => other !== loss && matches(other, arrival))) continue;
        successors.set(loss, arrival);
        losses.delete(loss);
        arrivals.delete(arrival);
      }
    }
  }
  return successors;
}
