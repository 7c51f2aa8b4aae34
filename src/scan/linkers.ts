import { type ClassPath, type ClassSource, hasPackage } from '../jvm/class-path.js';
import type { Change } from '../finding/finding.js';
import { ANY_JDK } from '../jvm/jdk.js';
import { packageOf } from '../classfile/descriptors.js';
import { cached } from '../support/collections.js';
import { Linker } from './link/linker.js';
import type { Owner, Plan, VersionPaths } from './plan.js';
import { LinkEnvironment } from './link/environment.js';

/** One version to link against. */
export interface Target {
  readonly linker: Linker;
  /** Strings that mean something that the version has lost, with the finding for each. */
  readonly literals: ReadonlyMap<string, Change>;
  /** Whether an absent class belongs to a dependency that was not given. */
  readonly isLeftOut: (name: string) => boolean;
}

/** A linker for each version in a plan. */
export class Linkers {
  /** It has every JDK's API, so that what the given release lacks is not subtracted. */
  readonly baseline: Linker | undefined;
  readonly targets: readonly Target[];
  private readonly libraries = new Map<Owner, Target>();

  constructor(
    private readonly plan: Plan,
    private readonly sourceOf: (path: ClassPath) => ClassSource,
  ) {
    const { downstream, old, targets } = plan;
    this.baseline =
      old && new Linker(new LinkEnvironment(downstream, old, undefined, () => false, plan.isModular, sourceOf));
    this.targets = targets.map((version) => ({
      linker: this.linkerOf(version),
      literals: version.literals,
      isLeftOut: this.leftOutOf([version.library, version.classpath, downstream]),
    }));
  }

  /** What the owner's classes are linked against. */
  of(owner: Owner): Pick<Linkers, 'targets' | 'baseline'> {
    if (owner === 'downstream') return this;
    if (typeof owner !== 'object') return { targets: [this.ofLibrary(owner)], baseline: undefined };
    return { targets: [{ ...this.targets[owner.classpathOf]!, literals: new Map() }], baseline: this.baseline };
  }

  /** A library's own classes exist in one environment only. Its packages may go on in a module that was not given. */
  private ofLibrary(owner: 'old' | number): Target {
    return cached(this.libraries, owner, () => {
      const { downstream, old, targets } = this.plan;
      const linker = owner === 'old' ? this.linkerOf(old!) : this.targets[owner]!.linker;
      const { classpath } = owner === 'old' ? old! : targets[owner]!;
      return { linker, literals: new Map(), isLeftOut: this.leftOutOf([classpath, downstream]) };
    });
  }

  private linkerOf(version: VersionPaths<ClassPath>): Linker {
    const { downstream } = this.plan;
    const countsAsMissing = (name: string): boolean =>
      this.existsElsewhere(name) || (!this.baseline && hasPackage(version.library, packageOf(name)));
    return new Linker(
      new LinkEnvironment(downstream, version, downstream.release, countsAsMissing, this.plan.isModular, this.sourceOf),
    );
  }

  private leftOutOf(paths: readonly ClassPath[]): Target['isLeftOut'] {
    return (name) => !paths.some((path) => hasPackage(path, packageOf(name))) && !this.existsElsewhere(name);
  }

  /** With the old version, or in some JDK. */
  private existsElsewhere(name: string): boolean {
    return (this.baseline?.environment.resolver ?? ANY_JDK).find(name) !== undefined;
  }
}
