// Links one class in the new state, and subtracts what failed in the old.
import type { ClassFile } from '../../classfile/class-file.js';
import { packageOf, topLevelOf } from '../../classfile/descriptors.js';
import { hashOf } from '../../classfile/hash.js';
import type { ClassInfo } from '../../classfile/model.js';
import type { Change } from '../../finding/finding.js';
import { cached, groupBy } from '../../support/collections.js';
import { ClassFindings } from '../findings/class-findings.js';
import {
  type Attempt,
  decode,
  type DecodedClass,
  errorsOf,
  isSure,
  type LocatedError,
  subtract,
} from '../link/class-errors.js';
import type { LinkError } from '../link/link-error.js';
import { KnownLinks, Screen } from '../link/screen.js';
import { classConstantsOf } from '../references/references.js';
import { samplesOf } from '../select/samples.js';
import { Interest, type Sought, soughtOf, survey } from '../select/survey.js';
import { lostConstants } from './constants.js';
import { annotationsOn, classesInSignature, declarationsIn, removedInDeclarations } from './declarations.js';
import { protobufMismatch } from './protobuf.js';
import type { States } from './states.js';

const NO_LITERALS: ReadonlyMap<string, Change> = new Map();

function subjectOf({ owner, member }: LinkError): string {
  return member ? `${owner}.${member.name}${member.descriptor}` : owner;
}

function simpleNameOf(name: string): string {
  return name.slice(packageOf(name).length);
}

export class ClassBreaks {
  /** How many references failed in the old state too. */
  alreadyBroken = 0;
  /** The classes that each of the application's own names. */
  readonly usedByOwnCode = new Map<string, readonly string[]>();
  private readonly known = new KnownLinks();
  private readonly removed: Sought;
  /** The removed classes, by package and by simple name. */
  private readonly removedNear: ReadonlyMap<string, readonly string[]>;
  private readonly failedBefore = new Map<string, ReadonlySet<string>>();
  /** The old classes that are gone or differ, by top-level class: code moves between those as it is edited. */
  private readonly predecessors: ReadonlyMap<string, readonly string[]>;

  /** @param literals the names of the removed classes, with the finding for a string that holds one */
  constructor(
    private readonly states: States,
    private readonly literals: ReadonlyMap<string, Change>,
  ) {
    this.removedNear = new Map([
      ...groupBy(states.removed, packageOf),
      ...groupBy(states.removed, (name) => simpleNameOf(topLevelOf(name))),
    ]);
    this.removed = { ...soughtOf(Array.from(states.removed, hashOf)), samples: samplesOf([...states.removed]) };
    this.predecessors = groupBy(
      [...states.before.path.entries.keys()].filter((name) => !states.same.has(name)),
      topLevelOf,
    );
  }

  of(file: ClassFile, artifact: string, attempt: Attempt): Change[] {
    const { before, after, same } = this.states;
    const isOwn = after.isOwn(file.name);
    const type = after.stubs.of(after.path, file);
    const target = { linker: after.linker, literals: isOwn ? this.literals : NO_LITERALS, isLeftOut: () => false };
    const against = { targets: [target], baseline: before.linker };
    // The application's own code is also checked as source, so all of it is needed.
    const decoded = decode(file, type, isOwn ? undefined : new Screen(against, this.known, file, type));
    const errors = errorsOf(decoded, after.linker, attempt, before.linker);
    const isSame = same.has(file.name);
    const fresh =
      errors.length === 0
        ? []
        : isSame
          ? this.newInSameClass(decoded, errors, attempt)
          : this.newInChangedClass(decoded, errors, attempt);
    const findings = new ClassFindings(file, artifact, target, before.linker.environment);
    for (const located of fresh) attempt(() => findings.located(located));
    // A library's own classes change together, so only another jar's can lose an override.
    if (isSame && before.archiveOf(file.name) && this.inheritsFromChangedJar(type, attempt))
      attempt(() => findings.lostOverrides(type));
    if (target.literals.size > 0) findings.literals(decoded);
    const changes = [...findings.changes.values()];
    const besides = attempt(() => this.besidesLinking(decoded, artifact, changes)) ?? [];
    return [...changes, ...besides];
  }

  private besidesLinking(decoded: DecodedClass, artifact: string, linkErrors: readonly Change[]): Change[] {
    const { states } = this;
    const { file } = decoded;
    const namesRemoved = states.removed.size > 0 && survey(file, this.removed, []) !== Interest.NONE;
    const changes = namesRemoved
      ? removedInDeclarations(file, artifact, states, new Set(linkErrors.map((change) => change.class)))
      : [];
    const mismatch = protobufMismatch(file, artifact, states);
    if (mismatch) changes.push(mismatch);
    // An own class that differs has been compiled again, against the new jars.
    if (!states.after.isOwn(file.name) || !states.same.has(file.name)) return changes;
    const annotations = declarationsIn(file).flatMap((declaration) =>
      annotationsOn(declaration).map(({ type }) => type),
    );
    const signed = declarationsIn(file).flatMap(({ signature }) => classesInSignature(signature));
    this.usedByOwnCode.set(
      file.name,
      [...classConstantsOf(file), ...annotations, ...signed].filter((name) => states.before.path.entries.has(name)),
    );
    return [...changes, ...lostConstants(decoded, artifact, states)];
  }

  private inheritsFromChangedJar(type: ClassInfo, attempt: Attempt): boolean | undefined {
    const { before, after, same } = this.states;
    return attempt(() => {
      if (after.linker.loader.loadErrorOf(type)) return false;
      const home = after.archiveOf(type.name);
      const isChangedElsewhere = (name: string): boolean =>
        !same.has(name) && ![home, undefined].includes(after.archiveOf(name));
      return (
        [...after.linker.environment.resolver.hierarchy(type).names].some(isChangedElsewhere) &&
        !before.linker.loader.loadErrorOf(type)
      );
    });
  }

  private newInSameClass(decoded: DecodedClass, errors: readonly LocatedError[], attempt: Attempt): LocatedError[] {
    const { before, after } = this.states;
    // Code that lay idle for want of an optional dependency may run, now that some version of it is there.
    const wasIdle = ({ linkError: { rule, owner } }: LocatedError): boolean =>
      rule === 'class-missing' && before.lacksPackageOf(owner) && !after.lacksPackageOf(owner);
    const old = errorsOf(decoded, before.linker, attempt);
    const idle = new Set(old.filter(wasIdle).map(({ identity }) => identity));
    const counted = errors.filter(({ identity, linkError }) => !idle.has(identity) || isSure(linkError));
    const { fresh, repeated } = subtract(
      counted,
      old.filter(({ identity }) => !idle.has(identity)),
    );
    this.alreadyBroken += repeated;
    return fresh;
  }

  private newInChangedClass(decoded: DecodedClass, errors: readonly LocatedError[], attempt: Attempt): LocatedError[] {
    const { name } = decoded.file;
    const { before, after } = this.states;
    const sure = errors.filter(({ linkError }) => isSure(linkError));
    const fresh = sure.filter(({ linkError, locations }) => {
      const { rule, owner } = linkError;
      // Whether the use of an optional dependency is new depends on what is reached, then and now.
      if (rule === 'class-missing' && before.lacksPackageOf(owner) && after.lacksPackageOf(owner)) return true;
      const isOld = attempt(() => this.hadFailed(name, linkError, attempt));
      if (isOld) this.alreadyBroken += locations?.length ?? 1;
      return !isOld;
    });
    // Sound code can look like these. They count where the same code linked against a class of the old jars.
    const doubtful = errors.filter(
      ({ linkError }) =>
        linkError.onlyIfNew && !linkError.unresolved?.length && before.path.entries.has(linkError.owner),
    );
    return doubtful.length === 0
      ? fresh
      : [...fresh, ...subtract(doubtful, errorsOf(decoded, before.linker, attempt)).fresh];
  }

  /** Those of a new class are the removed ones that it may have been moved or renamed from. */
  private predecessorsOf(name: string): ClassFile[] {
    const { before } = this.states;
    const topLevel = topLevelOf(name);
    const names =
      this.predecessors.get(topLevel) ??
      this.removedNear.get(simpleNameOf(topLevel)) ??
      this.removedNear.get(packageOf(topLevel)) ??
      [];
    return names.flatMap((old) => before.path.find(old) ?? []);
  }

  private hadFailed(name: string, linkError: LinkError, attempt: Attempt): boolean {
    const { before } = this.states;
    const subjects = cached(this.failedBefore, topLevelOf(name), () => {
      const files = this.predecessorsOf(name);
      return new Set(
        files.flatMap((file) =>
          errorsOf(decode(file, before.stubs.of(before.path, file)), before.linker, attempt).map((located) =>
            subjectOf(located.linkError),
          ),
        ),
      );
    });
    return subjects.has(subjectOf(linkError));
  }
}
