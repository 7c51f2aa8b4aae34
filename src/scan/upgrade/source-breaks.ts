// The lines of the application's own code that the diff's source-only breaks hit.
import { Acc, has } from '../../classfile/access.js';
import type { ClassFile } from '../../classfile/class-file.js';
import { internalName, parametersOf } from '../../classfile/descriptors.js';
import type { Member } from '../../classfile/member.js';
import type { MemberInfo } from '../../classfile/model.js';
import { Op } from '../../classfile/opcodes.js';
import { type Change, changeBy, type Finding } from '../../finding/finding.js';
import type { Resolver } from '../../jvm/resolver.js';
import { groupBy } from '../../support/collections.js';
import { type Place, siteOf } from '../findings/site.js';
import { type CodeLocation, CodeLocations } from '../references/code-locations.js';
import { usesIn } from '../references/references.js';
import { annotationsOn, declarationsIn } from './declarations.js';
import { SOURCE_INCOMPATIBLE } from './rules.js';
import type { States } from './states.js';

/** Whether javac will object, may object, or will not. */
type Verdict = 'fails' | 'may-fail' | undefined;

export class SourceBreaks {
  /** By internal name. */
  readonly byClass: ReadonlyMap<string, readonly Finding[]>;
  private readonly old: Resolver;
  private readonly current: Resolver;

  constructor(findings: readonly Finding[], { before, after }: States) {
    [this.old, this.current] = [before.resolver, after.resolver];
    const breaks = findings.filter(
      (f) => f.class !== undefined && f.breaks.includes('source') && f.rarity !== 'contrived',
    );
    this.byClass = groupBy(breaks, (finding) => internalName(finding.class!));
  }

  in(file: ClassFile, artifact: string): Change[] {
    const changes = new Map<string, Change>();
    const add = (cause: Finding, place: Place | undefined, verdict: Verdict): void => {
      if (!verdict) return;
      const from = siteOf(file, artifact, place);
      const { class: owner, member, descriptor } = cause;
      const rarity = verdict === 'fails' ? undefined : 'unusual';
      changes.set(
        JSON.stringify([owner, member, descriptor, from]),
        changeBy(SOURCE_INCOMPATIBLE, {
          class: owner!,
          ...(member && { member, descriptor: descriptor! }),
          from,
          cause,
          rarity,
        }),
      );
    };
    const locations = new CodeLocations(file);
    const firstUses = new Map<string, CodeLocation>();
    for (const use of usesIn(file, locations)) {
      for (const { owner, member } of use.references) {
        if (this.byClass.has(owner) && !firstUses.has(owner)) firstUses.set(owner, locations.of(use)[0]!);
        for (const finding of member ? this.about(owner, member) : []) {
          for (const at of locations.of(use)) add(finding, at, this.ofUse(finding, at, member!.isMethod));
        }
      }
    }
    for (const method of file.methods.flagged(0, Acc.STATIC | Acc.PRIVATE).filter(({ name }) => name !== '<init>')) {
      for (const finding of this.about(file.name, method)) add(finding, { method }, this.ofOverride(finding, method));
    }
    for (const declaration of declarationsIn(file)) {
      const place = 'isMethod' in declaration ? { method: declaration } : undefined;
      for (const { type, elements } of annotationsOn(declaration)) {
        for (const finding of this.byClass.get(type) ?? []) add(finding, place, this.ofAnnotation(finding, elements));
      }
    }
    for (const [name, findings] of this.byClass) {
      for (const finding of findings.filter(isAboutTypeParameters)) {
        const declaration = [...file.fields.values(), ...file.methods.values()].find(({ signature }) =>
          signature?.includes(`L${name}<`),
        );
        const place = file.signature?.includes(`L${name}<`)
          ? undefined
          : declaration
            ? { method: declaration }
            : firstUses.get(name);
        add(
          finding,
          place,
          file.bytes.includes(`L${name}<`) ? (finding.rarity ? 'may-fail' : 'fails') : place && 'may-fail',
        );
      }
    }
    return [...changes.values()];
  }

  /** The changes to a member that still links. The diff reports one on the topmost class that shows it. */
  private about(owner: string, { name, descriptor }: Pick<MemberInfo, 'name' | 'descriptor'>): Finding[] {
    const type = this.old.find(owner);
    const holders = name === '<init>' || !type ? [owner] : [...this.old.hierarchy(type).names];
    return holders
      .flatMap((holder) => this.byClass.get(holder) ?? [])
      .filter((f) => f.member === name && f.descriptor === descriptor && !f.breaks.includes('binary'));
  }

  private ofUse(finding: Finding, at: CodeLocation, isMethod: boolean): Verdict {
    const [old, current] = membersOf(finding);
    if (!old || !current) return 'may-fail';
    if (finding.rule.kind === 'throws') return this.ofThrows(old, current, at);
    if (old.signature === current.signature || finding.rarity) return 'may-fail';
    const hasOtherParameters = isMethod && parametersOf(old.signature ?? '') !== parametersOf(current.signature ?? '');
    return hasOtherParameters ? 'fails' : this.ofResult(at);
  }

  /** A result that is dropped, or asked only for something that has no type argument in it, may be of any type. */
  private ofResult({ code, pc }: CodeLocation): Verdict {
    const cursor = code.instructions();
    while (cursor.next() && cursor.pc <= pc);
    const { opcode, operand, pool } = cursor;
    if (opcode === Op.POP) return undefined;
    if (opcode < Op.INVOKEVIRTUAL || opcode > Op.INVOKEDYNAMIC) return 'fails';
    if (opcode === Op.INVOKEDYNAMIC) return 'may-fail';
    const reference = pool.memberRef(operand);
    const next = this.methodAt(this.current, reference.owner, reference);
    return next && next.signature === undefined ? undefined : 'may-fail';
  }

  private methodAt(
    resolver: Resolver,
    owner: string,
    { name, descriptor }: Pick<MemberInfo, 'name' | 'descriptor'>,
  ): MemberInfo | undefined {
    const type = resolver.find(owner);
    return type && resolver.resolve(type, name, descriptor);
  }

  private isChecked(name: string): boolean {
    return !['java/lang/RuntimeException', 'java/lang/Error'].some(
      (unchecked) => this.current.isSubtype(name, unchecked) !== false,
    );
  }

  private isAmong(name: string, supertypes: readonly string[]): boolean {
    return supertypes.some((supertype) => this.current.isSubtype(name, supertype));
  }

  /** JLS 11.2.3: each checked exception must be caught or declared, and a catch needs something that can throw it. */
  private ofThrows(old: MemberInfo, current: MemberInfo, { method, code, pc }: CodeLocation): Verdict {
    const handlers = code.handlers.filter(({ startPc, endPc }) => pc >= startPc && pc < endPc);
    const caught = handlers.flatMap(({ catchType }) => catchType ?? []);
    const isUnhandled = (name: string): boolean =>
      this.isChecked(name) && !this.isAmong(name, [...old.exceptions, ...caught, ...method.exceptions]);
    if (current.exceptions.some(isUnhandled)) return 'fails';
    const isRelated = (a: string, others: readonly string[]): boolean =>
      others.some((b) => this.current.isSubtype(a, b) || this.current.isSubtype(b, a));
    const isIdle = ({ catchType, handlerPc }: (typeof handlers)[number]): boolean => {
      if (
        !catchType ||
        !this.isChecked(catchType) ||
        this.current.isSubtype('java/lang/Exception', catchType) ||
        !isRelated(catchType, old.exceptions)
      )
        return false;
      const ranges = code.handlers.filter((other) => other.handlerPc === handlerPc);
      for (const cursor = code.instructions(); cursor.next();) {
        if (!ranges.some(({ startPc, endPc }) => cursor.pc >= startPc && cursor.pc < endPc)) continue;
        if (cursor.opcode === Op.ATHROW) return false;
        if (cursor.opcode < Op.INVOKEVIRTUAL || cursor.opcode > Op.INVOKEINTERFACE) continue;
        const reference = cursor.pool.memberRef(cursor.operand);
        if (isRelated(catchType, this.methodAt(this.current, reference.owner, reference)?.exceptions ?? []))
          return false;
      }
      return true;
    };
    return handlers.some(isIdle) ? 'fails' : undefined;
  }

  private ofOverride(finding: Finding, method: Member): Verdict {
    const [old, current] = membersOf(finding);
    if (!old || !current) return undefined;
    if (finding.rule.kind === 'throws')
      return method.exceptions.some((name) => this.isChecked(name) && !this.isAmong(name, current.exceptions))
        ? 'fails'
        : undefined;
    if (old.signature === current.signature || method.signature === current.signature) return undefined;
    // The erasure of a signature overrides it (JLS 8.4.2).
    if (method.signature === undefined) return has(method, Acc.BRIDGE) ? 'may-fail' : undefined;
    return method.signature === old.signature ? 'fails' : 'may-fail';
  }

  private ofAnnotation({ class: owner, member, rule }: Finding, elements: ReadonlyMap<string, unknown>): Verdict {
    const type = this.current.find(internalName(owner!));
    if (!type) return undefined;
    if (member === undefined) return 'may-fail';
    const [element] = type.methods.named(member);
    if (!elements.has(member)) return element && element.annotationDefault === undefined ? 'fails' : undefined;
    return !element ? 'fails' : rule.kind === 'descriptor' ? 'may-fail' : undefined;
  }
}

function membersOf({ subject }: Finding): [MemberInfo | undefined, MemberInfo | undefined] {
  const successor = subject?.successor;
  return [subject?.member, successor && 'descriptor' in successor ? successor : undefined];
}

function isAboutTypeParameters({ member, breaks, subject }: Finding): boolean {
  const parametersIn = (signature: string = ''): string =>
    signature.startsWith('<') ? signature.slice(0, signature.indexOf('>L')) : '';
  return (
    member === undefined &&
    !breaks.includes('binary') &&
    !!subject?.successor &&
    parametersIn(subject.type.signature) !== '' &&
    parametersIn(subject.type.signature) !== parametersIn(subject.successor.signature)
  );
}
