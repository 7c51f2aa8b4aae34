import type { Change, Site } from '../abi/finding.js';
import { unresolvedList } from '../abi/gaps.js';
import { simpleName } from '../abi/java-syntax.js';
import type { ClassFile } from '../classfile/class-file.js';
import { Tag } from '../classfile/constant-pool.js';
import { binaryName, packageOf } from '../classfile/descriptors.js';
import { memberKey } from '../classfile/member-key.js';
import { type Failure, subjectText } from './failure.js';
import type { Fault, Subject } from './faults.js';
import { isGuarded } from './guards.js';
import { lostOverrides } from './overrides.js';
import type { Place } from './places.js';
import type { World } from './world.js';
import type { Target } from './worlds.js';

/** Words one class's faults as findings. */
export class Writer {
  readonly changes = new Map<string, Change>();
  private readonly toldOnce = new Set<string>();

  constructor(
    private readonly file: ClassFile,
    private readonly artifact: string,
    private readonly target: Target,
    private readonly old: World | undefined,
  ) {}

  /** The same fault on one line is told once. */
  private add(change: Change): void {
    const where = `${change.from?.member}${change.from?.descriptor}${change.from?.line}`;
    const key = `${change.rule} ${change.class} ${change.member}${change.descriptor} ${change.key} ${where}`;
    if (!this.changes.has(key)) this.changes.set(key, change);
  }

  private site(place: (Pick<Place, 'method'> & Partial<Place>) | undefined): Site {
    const { sourceFile, name } = this.file;
    const line = (place?.code ?? place?.method.code)?.lineAt(place?.pc ?? 0);
    return {
      artifact: this.artifact,
      class: binaryName(name),
      ...(place && { member: place.method.name, descriptor: place.method.descriptor }),
      ...(sourceFile !== undefined && { file: sourceFile }),
      ...(line !== undefined && { line }),
    };
  }

  fault({ failure, places }: Fault): void {
    const { world } = this.target.linker;
    const { rule, error, member } = failure;
    const owner = this.librarysName(failure);
    const isAbsentPackage = rule === 'class-missing' && !this.old && this.target.isLeftOut(owner);
    // A dependency that was left out is used everywhere: one site in each class is enough.
    const isToldOnce = isAbsentPackage || (rule === 'reference-unresolved' && !member);
    for (const place of places ?? [undefined]) {
      const guarded = place !== undefined && this.isCatchable(failure) && isGuarded(world.resolver, place, error);
      if (isToldOnce && this.toldOnce.size === this.toldOnce.add(guarded ? `;${owner}` : `${rule};${owner}`).size)
        continue;
      this.add(this.describe(failure, owner, place, guarded, isAbsentPackage));
    }
  }

  private describe(
    failure: Failure,
    owner: string,
    place: Place | undefined,
    guarded: boolean,
    isAbsentPackage: boolean,
  ): Change {
    const { rule, error, member, problem, unresolved, expected } = failure;
    const override =
      rule === 'final-method-overridden' &&
      !place &&
      this.file.methods.get(memberKey(member!.name, member!.descriptor));
    const debtor = (): string => (place ? `a lambda in ${simpleName(this.file.name)}` : simpleName(this.file.name));
    const text = `${subjectText({ owner, member })} ${problem}${rule === 'method-unimplemented' ? ` by ${debtor()}` : ''}`;
    return {
      rule: guarded ? 'reference-guarded' : rule,
      breaks: guarded ? ['behavior'] : error ? ['binary'] : [],
      class: binaryName(owner),
      ...(member && { member: member.name, descriptor: member.descriptor }),
      ...(error && !guarded && { error }),
      ...(isAbsentPackage && { key: binaryName(packageOf(owner)) }),
      ...(expected !== undefined && { old: binaryName(expected) }),
      ...(unresolved?.length && { unresolved: unresolvedList(unresolved) }),
      from: this.site(override ? { method: override } : place),
      message: guarded ? `${text}; the code catches the ${error}.` : `${text}.`,
    };
  }

  /** A lambda's debt is thrown where it is called, not where it is made. */
  private isCatchable({ atLoad, rule, error }: Failure): boolean {
    return !atLoad && error !== '' && rule !== 'method-unimplemented';
  }

  /** Code names an inherited member by a subclass outside the library; the class that declared it says more. */
  private librarysName({ owner, member }: Failure): string {
    const world = this.old ?? this.target.linker.world;
    const { entries } = world.library;
    const type = member && (world.isDownstream(owner) || !entries.has(owner)) ? world.resolver.find(owner) : undefined;
    const declarer = type && world.resolver.resolve(type, member!.name, member!.descriptor)?.owner.name;
    return declarer !== undefined && (world.isDownstream(owner) || entries.has(declarer)) ? declarer : owner;
  }

  /** A constant that the class's own code does not use is told at its field, as other jars inline it. */
  literals({ uses, places }: Subject): void {
    const { literals } = this.target;
    const told = new Set<Change>();
    for (const use of uses) {
      const change = use.literal === 0 ? undefined : literals.get(this.file.pool.text(use.literal, Tag.String));
      if (!change) continue;
      told.add(change);
      for (const place of places.of(use)) this.add({ ...change, from: this.site(place) });
    }
    for (const field of this.file.fields.values()) {
      const change = typeof field.constantValue === 'string' ? literals.get(field.constantValue) : undefined;
      if (change && !told.has(change)) this.add({ ...change, from: this.site({ method: field }) });
    }
  }

  lostOverrides(): void {
    const owed = new Set(Array.from(this.changes.values(), (c) => (c.rule === 'method-unimplemented' ? c.member : '')));
    for (const { method, was } of lostOverrides(this.file, this.old!, this.target.linker.world)) {
      if (owed.has(method.name)) continue;
      this.add({
        rule: 'override-lost',
        breaks: ['behavior'],
        class: binaryName(was.owner.name),
        member: was.name,
        descriptor: was.descriptor,
        from: this.site({ method }),
        message: `${subjectText({ owner: was.owner.name, member: was })} is no longer overridden by ${simpleName(this.file.name)}.`,
      });
    }
  }
}
