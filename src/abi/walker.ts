import { restrictionOf } from '../audience/markings.js';
import { Acc, has } from '../classfile/access.js';
import { binaryName } from '../classfile/descriptors.js';
import type { ClassInfo, MemberInfo } from '../classfile/model.js';
import type { Change } from '../finding/finding.js';
import { unresolvedList } from '../finding/gaps.js';
import { isDeprecated } from '../jvm/nesting.js';
import { cached } from '../support/collections.js';
import { Candidates } from './candidates.js';
import type { AbiRule, Answer, Checks, LibraryContext, Verdict } from './checks.js';
import type { Comparison } from './comparison.js';
import { pairMembers } from './member-pairing.js';
import { originalOf } from './moves/view.js';
import { type Apis, TypePair, type WalkContext } from './type-pair.js';

export interface WalkOptions extends LibraryContext {
  readonly rules: readonly AbiRule[];

  /** The class that now stands for one that left the library, such as a copy in a new dependency. */
  readonly relocated?: (name: string) => ClassInfo | undefined;
}

/** The fields of a change that say what it is about. */
type About = Pick<Change, 'class' | 'member' | 'descriptor' | 'subject' | 'declaredIn' | 'deprecated' | 'follows'>;

/** The changes to the library as a whole. */
export function libraryChanges(comparison: Comparison, options: WalkOptions): Change[] {
  return options.rules.flatMap((rule) =>
    verdictsOf(rule.library?.(comparison, options)).map((verdict) => toChange(rule, {}, verdict)),
  );
}

/** Neighbours by name share their supertypes, so a part takes a run of them. */
const CLASSES_PER_PART = 256;

/**
 * Pairs the old API with the new, and asks the rules about each pair that can differ.
 * @returns the parts of that walk, which may be run in any order
 */
export function walk(apis: Apis, changed: ReadonlySet<string>, options: WalkOptions): (() => Change[])[] {
  const candidates = new Candidates(apis, changed, options.filter);
  const walker = new Walker(apis, changed, candidates, options);
  const names = candidates.classes().filter(options.includes).sort();
  return Array.from(
    { length: Math.ceil(names.length / CLASSES_PER_PART) },
    (_, part) => () => walker.visit(names.slice(part * CLASSES_PER_PART, (part + 1) * CLASSES_PER_PART)),
  );
}

type AnyCheck = (first: unknown, second: unknown, third: unknown) => Answer;

class Walker {
  private changes: Change[] = [];
  private readonly context: WalkContext;
  private readonly pairs = new Map<string, TypePair | undefined>();
  private readonly restrictions = new Map<ClassInfo, number>();
  private readonly rulesByCheck = new Map<
    keyof Checks,
    readonly { readonly rule: AbiRule; readonly check: AnyCheck }[]
  >();

  constructor(
    private readonly apis: Apis,
    changed: ReadonlySet<string>,
    private readonly candidates: Candidates,
    private readonly options: WalkOptions,
  ) {
    this.context = { apis, audiences: options.audiences, changed };
  }

  visit(names: readonly string[]): Change[] {
    this.changes = [];
    for (const name of names) this.visitClass(name);
    return this.changes;
  }

  private successorOf(name: string): ClassInfo | undefined {
    return this.apis.new.find(name) ?? this.options.relocated?.(name);
  }

  private visitClass(name: string): void {
    const { apis } = this;
    const old = apis.old.find(name);
    const current = this.successorOf(name);
    const pair = this.pairOf(name);
    if (pair) return this.visitPair(pair);
    if (old && apis.old.exposes(old)) {
      const outer = apis.old.outerOf(old);
      if (outer && apis.old.exposes(outer) && this.isLost(outer)) return;
      this.ask('classLost', [old, current, apis], () => ({
        ...classSubject(old, current),
        deprecated: isDeprecated(apis.old.resolver, old),
      }));
    } else if (current && apis.new.outlines.has(name) && apis.new.exposes(current)) {
      const outer = apis.new.outerOf(current);
      if (outer && apis.new.exposes(outer) && !this.pairOf(outer.name)) return;
      this.ask('classAdded', [current], () => classSubject(current));
    }
  }

  /** Whether the class is gone or has lost the JVM's access itself, rather than by what happened around it. */
  private isLost(old: ClassInfo): boolean {
    const current = this.successorOf(old.name);
    return !current || !has(current, Acc.PUBLIC);
  }

  private pairOf(name: string): TypePair | undefined {
    return cached(this.pairs, name, () => {
      const old = this.apis.old.find(name);
      if (!old || !this.apis.old.exposes(old) || this.isLost(old)) return undefined;
      const current = this.successorOf(name)!;
      const outer = this.apis.old.outerOf(old);
      if (outer && this.apis.old.exposes(outer) && !this.pairOf(outer.name)) return undefined;
      return new TypePair(this.context, old, current, () => this.parentsOf(old, current));
    });
  }

  private parentsOf(old: ClassInfo, current: ClassInfo): TypePair[] {
    const { includes } = this.options;
    const stillInherited = this.apis.new.resolver.hierarchy(current).names;
    const parents: TypePair[] = [];
    const names = new Set(this.apis.old.outlines.get(old.name)!.supertypes);
    for (const name of names) {
      const pair = stillInherited.has(name) && includes(name) ? this.pairOf(name) : undefined;
      if (pair && (this.restrictionOf(pair.old) === 0 || this.restrictionOf(pair.old) <= this.restrictionOf(old)))
        parents.push(pair);
      else for (const supertype of this.apis.old.outlines.get(name)?.supertypes ?? []) names.add(supertype);
    }
    return parents;
  }

  /** Higher for a narrower audience. A change is never left to a supertype that fewer may use. */
  private restrictionOf(type: ClassInfo): number {
    return cached(this.restrictions, type, () => {
      const marking = this.options.audiences.old.declared(originalOf(type));
      // A private package's class may be handed out, and then its supertypes there are too.
      return restrictionOf(marking) - (marking.isConcealed ? 0.5 : 0);
    });
  }

  private visitPair(type: TypePair): void {
    const first = this.changes.length;
    this.ask('classKept', [type], () => classSubject(type.old, type.new));
    const candidates = this.candidates.members(type);
    if (candidates.length === 0) return;
    const reported = this.changes.slice(first).map(({ rule }) => rule as AbiRule);
    const subject = (old: MemberInfo, current?: MemberInfo): About => memberSubject(type, reported, old, current);
    const removal = (old: MemberInfo, current?: MemberInfo): About => ({
      ...subject(old, current),
      deprecated: isDeprecated(this.apis.old.resolver, type.old, old),
    });
    const { gained, removed, replaced, narrowed, kept } = pairMembers(type, candidates);
    for (const member of gained) this.ask('memberGained', [type, member], () => subject(member));
    for (const loss of removed) this.ask('memberRemoved', [loss], () => removal(loss.old));
    for (const pair of replaced) {
      this.ask('memberReplaced', [pair], () => removal(pair.old, pair.new));
    }
    for (const pair of narrowed) this.ask('memberNarrowed', [pair], () => removal(pair.old, pair.new));
    for (const pair of kept) this.ask('memberKept', [pair], () => subject(pair.old, pair.new));
  }

  private ask<K extends keyof Checks>(check: K, args: Parameters<Required<Checks>[K]>, subject: () => About): void {
    const asked = cached(this.rulesByCheck, check, this.rulesWith);
    for (let i = 0; i < asked.length; i++) {
      const answer = asked[i]!.check(args[0], args[1], args[2]);
      if (answer)
        for (const verdict of verdictsOf(answer)) this.changes.push(toChange(asked[i]!.rule, subject(), verdict));
    }
  }

  private readonly rulesWith = (check: keyof Checks): { rule: AbiRule; check: AnyCheck }[] =>
    this.options.rules.flatMap((rule) => (rule[check] ? { rule, check: rule[check] as AnyCheck } : []));
}

function verdictsOf(answer: Answer): readonly Verdict[] {
  return !answer ? [] : 'breaks' in answer ? [answer] : answer;
}

function toChange(rule: AbiRule, about: About, verdict: Verdict): Change {
  const { breaks, unresolved } = verdict;
  return Object.assign({ rule }, about, verdict, {
    breaks: breaks.slice(),
    unresolved: unresolved?.length ? unresolvedList(unresolved) : undefined,
  });
}

function classSubject(type: ClassInfo, successor?: ClassInfo): About {
  return { class: binaryName(type.name), subject: { type, successor } };
}

/** @param reported the rules that have reported on the class itself */
function memberSubject(
  type: TypePair,
  reported: readonly AbiRule[],
  member: MemberInfo,
  successor?: MemberInfo,
): About {
  return {
    class: type.binaryName,
    member: member.name,
    descriptor: member.descriptor,
    subject: { type: type.old, member, successor },
    declaredIn: member.owner.name === type.old.name ? undefined : binaryName(member.owner.name),
    follows: reported.find((rule) => rule.explains?.(type, member)),
  };
}
