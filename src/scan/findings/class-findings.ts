import type { ClassFile } from '../../classfile/class-file.js';
import { Tag } from '../../classfile/constant-pool.js';
import { binaryName, packageOf } from '../../classfile/descriptors.js';
import { memberKey } from '../../classfile/member-key.js';
import type { ClassInfo } from '../../classfile/model.js';
import { type Change, changeBy } from '../../finding/finding.js';
import { unresolvedList } from '../../finding/gaps.js';
import type { Site } from '../../finding/published.js';
import type { DecodedClass, LocatedError } from '../link/class-errors.js';
import type { LinkEnvironment } from '../link/environment.js';
import { isGuarded } from '../link/handlers.js';
import type { LinkError } from '../link/link-error.js';
import { lostOverrides } from '../link/overrides.js';
import type { Target } from '../linkers.js';
import type { CodeLocation } from '../references/code-locations.js';
import {
  isUnimplemented,
  LINKAGE_RULES,
  type LinkFacts,
  OVERRIDE_LOST,
  REFERENCE_GUARDED,
  REFERENCE_UNRESOLVED,
} from './rules.js';
import { type Place, siteOf } from './site.js';

/** Turns one class's link errors into findings. */
export class ClassFindings {
  readonly changes = new Map<string, Change>();
  private readonly reportedOnce = new Set<string>();

  constructor(
    private readonly file: ClassFile,
    private readonly artifact: string,
    private readonly target: Target,
    private readonly old: LinkEnvironment | undefined,
  ) {}

  /** The same error on one line is reported once. */
  private add(change: Change): void {
    const where = `${change.from?.member}${change.from?.descriptor}${change.from?.line}`;
    const key = `${change.rule.id} ${change.class} ${change.member}${change.descriptor} ${change.key} ${where}`;
    const known = this.changes.get(key);
    if (!known) this.changes.set(key, change);
    // The verifier fails the whole class, whether or not the line runs.
    else if ((change.facts as LinkFacts | undefined)?.atLoad)
      known.facts = { ...(known.facts as LinkFacts), atLoad: true };
  }

  private site(location: Place | undefined): Site {
    return siteOf(this.file, this.artifact, location);
  }

  located({ linkError, locations }: LocatedError): void {
    const { environment } = this.target.linker;
    const { rule, error, member } = linkError;
    const owner = this.librarysName(linkError);
    const isAbsentPackage = rule === 'class-missing' && !this.old && this.target.isLeftOut(owner);
    // A dependency that was left out is used everywhere: one site in each class is enough.
    const isReportedOnce = isAbsentPackage || (rule === 'reference-unresolved' && !member);
    for (const location of locations ?? [undefined]) {
      const guarded =
        location !== undefined && this.isCatchable(linkError) && isGuarded(environment.resolver, location, error);
      if (
        isReportedOnce &&
        this.reportedOnce.size === this.reportedOnce.add(guarded ? `;${owner}` : `${rule};${owner}`).size
      )
        continue;
      this.add(this.describe(linkError, owner, location, guarded, isAbsentPackage));
    }
  }

  private describe(
    linkError: LinkError,
    owner: string,
    location: CodeLocation | undefined,
    guarded: boolean,
    isAbsentPackage: boolean,
  ): Change {
    const { rule, error, member, problem, unloadable, atLoad, unresolved, expected } = linkError;
    const override =
      rule === 'final-method-overridden' &&
      !location &&
      this.file.methods.get(memberKey(member!.name, member!.descriptor));
    const linkRule = rule === 'reference-unresolved' ? REFERENCE_UNRESOLVED : LINKAGE_RULES[rule];
    return changeBy(guarded ? REFERENCE_GUARDED : linkRule, {
      breaks: guarded ? ['behavior'] : error ? ['binary'] : [],
      class: binaryName(owner),
      ...(member && { member: member.name, descriptor: member.descriptor }),
      ...(error && !guarded && { error }),
      ...(isAbsentPackage && { key: binaryName(packageOf(owner)) }),
      ...(expected !== undefined && { old: binaryName(expected) }),
      ...(unresolved?.length && { unresolved: unresolvedList(unresolved) }),
      from: this.site(override ? { method: override } : location),
      facts: { rule, error, problem, unloadable, atLoad },
    });
  }

  /** A lambda that lacks a method fails where it is called, not where it is made. */
  private isCatchable({ atLoad, rule, error }: LinkError): boolean {
    return !atLoad && error !== '' && rule !== 'method-unimplemented';
  }

  /** Code names an inherited member by a subclass outside the library; the class that declared it says more. */
  private librarysName({ owner, member }: LinkError): string {
    const environment = this.old ?? this.target.linker.environment;
    const { entries } = environment.library;
    const type =
      member && (environment.isDownstream(owner) || !entries.has(owner)) ? environment.resolver.find(owner) : undefined;
    const declarer = type && environment.resolver.resolve(type, member!.name, member!.descriptor)?.owner.name;
    return declarer !== undefined && (environment.isDownstream(owner) || entries.has(declarer)) ? declarer : owner;
  }

  /** A constant that the class's own code does not use is reported at its field, as other jars inline it. */
  literals({ uses, locations }: DecodedClass): void {
    const { literals } = this.target;
    const used = new Set<Change>();
    for (const use of uses) {
      const change = use.literal === 0 ? undefined : literals.get(this.file.pool.text(use.literal, Tag.String));
      if (!change) continue;
      used.add(change);
      for (const location of locations.of(use)) this.add({ ...change, from: this.site(location) });
    }
    for (const field of this.file.fields.values()) {
      const change = typeof field.constantValue === 'string' ? literals.get(field.constantValue) : undefined;
      if (change && !used.has(change)) this.add({ ...change, from: this.site({ method: field }) });
    }
  }

  lostOverrides(type: ClassInfo): void {
    const lacked = new Set([...this.changes.values()].filter(isUnimplemented).map(({ member }) => member));
    for (const { method, was } of lostOverrides(type, this.old!, this.target.linker.environment)) {
      if (lacked.has(method.name)) continue;
      this.add(
        changeBy(OVERRIDE_LOST, {
          class: binaryName(was.owner.name),
          member: was.name,
          descriptor: was.descriptor,
          from: this.site({ method }),
        }),
      );
    }
  }
}
