import { CircularityError } from '../abi/resolver.js';
import { Acc, has } from '../classfile/access.js';
import { type ClassInfo, directSupertypes, type MemberInfo } from '../classfile/model.js';
import { cached } from '../support/collections.js';
import { canAccessClass } from './access.js';
import { type Failure, ICCE } from './failure.js';
import type { World } from './world.js';

export function missingClass(name: string): Failure {
  return { rule: 'class-missing', error: 'NoClassDefFoundError', owner: name, problem: 'is not found' };
}

export function hiddenClass(name: string): Failure {
  return { rule: 'class-inaccessible', error: 'IllegalAccessError', owner: name, problem: 'is not accessible' };
}

/** Why a class cannot load. The culprit is the class itself, or a supertype. */
export interface Obstacle {
  readonly culprit: ClassInfo;
  readonly failure: Failure;
}

function finalsOf({ methods }: ClassInfo): MemberInfo[] {
  return methods.flagged(Acc.FINAL, Acc.PRIVATE | Acc.STATIC);
}

/** What the JVM checks when it derives a class from its supertypes (JVMS 5.3.5). */
export class Loader {
  private readonly obstacles = new Map<ClassInfo, Obstacle | undefined>();
  private readonly finals = new Map<ClassInfo, readonly MemberInfo[]>();

  constructor(private readonly world: World) {}

  /** The class's own faults. */
  faultsOf(type: ClassInfo): Failure[] {
    try {
      this.world.resolver.hierarchy(type);
    } catch (error) {
      if (!(error instanceof CircularityError)) throw error;
      const problem = 'is its own supertype';
      return [{ rule: 'hierarchy-cyclic', error: 'ClassCircularityError', owner: error.type.name, problem }];
    }
    const faults = directSupertypes(type).map((name, i) =>
      this.supertypeFault(type, name, i > 0 || name !== type.superName),
    );
    return [...faults.filter((fault) => fault !== undefined), ...this.finalOverrides(type)];
  }

  /** The first fault of the class or of a supertype that surely keeps it from loading. */
  obstacleTo(type: ClassInfo): Obstacle | undefined {
    return cached(this.obstacles, type, () => {
      const { resolver, isHole } = this.world;
      const failure = this.faultsOf(type).find(({ rule, owner }) => rule !== 'class-missing' || isHole(owner));
      if (failure) return { culprit: type, failure };
      for (const name of directSupertypes(type)) {
        const supertype = resolver.find(name);
        const obstacle = supertype && this.obstacleTo(supertype);
        if (obstacle) return obstacle;
      }
      return undefined;
    });
  }

  private supertypeFault(type: ClassInfo, name: string, asInterface: boolean): Failure | undefined {
    const supertype = this.world.resolver.find(name);
    if (!supertype) return this.world.mayBeInJdk(name) ? undefined : missingClass(name);
    if (!this.world.isJudged(supertype)) return undefined;
    if (has(supertype, Acc.INTERFACE) !== asInterface) {
      const problem = asInterface
        ? 'is a class, and cannot be implemented'
        : 'is an interface, and cannot be a superclass';
      return { rule: 'class-kind-mismatch', error: ICCE, owner: name, problem };
    }
    const sealed = supertype.permittedSubclasses?.includes(type.name) === false;
    if (sealed || has(supertype, Acc.FINAL)) {
      const problem = `is ${sealed ? 'sealed' : 'final'}, and cannot be extended`;
      return { rule: 'supertype-closed', error: ICCE, owner: name, problem };
    }
    return canAccessClass(type, supertype) ? undefined : hiddenClass(name);
  }

  private finalOverrides(type: ClassInfo): Failure[] {
    const { resolver } = this.world;
    const failures: Failure[] = [];
    for (const ancestor of resolver.hierarchy(type).classes) {
      if (ancestor === type || ancestor.superName === undefined || !this.world.isJudged(ancestor)) continue;
      const finals = cached(this.finals, ancestor, finalsOf);
      for (const member of finals) {
        const override = type.methods.get(member);
        if (!override || !resolver.canOverride(override, member)) continue;
        const problem = 'is final, and cannot be overridden';
        failures.push({ rule: 'final-method-overridden', error: ICCE, owner: ancestor.name, member, problem });
      }
    }
    return failures;
  }
}
