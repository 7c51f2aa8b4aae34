import { CircularityError } from '../abi/resolver.js';
import { Acc, has } from '../classfile/access.js';
import { NONE } from '../classfile/declaration.js';
import { binaryName } from '../classfile/descriptors.js';
import { isConstructor, KeySet, type MemberKey, sameKey } from '../classfile/member-key.js';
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

/** What the JVM checks when it derives a class from its supertypes (JVMS 5.3.5), and what the class then lacks. */
export class Loader {
  private readonly obstacles = new Map<ClassInfo, Obstacle | undefined>();
  private readonly lacking = new Map<ClassInfo, readonly MemberInfo[]>();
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

  /**
   * The calls that would find no method to run on an instance of `type`.
   * @param supplied the keys of the methods that the instance adds, as a lambda does
   */
  debtsOf(type: ClassInfo, supplied: readonly MemberKey[] = NONE): Failure[] {
    const { resolver } = this.world;
    const methods = this.lackedBy(type).filter((method) => !supplied.some((key) => sameKey(key, method)));
    return methods.map((member): Failure => {
      const selection = resolver.select(type, member)!;
      // Which methods the JDK asks for depends on its release.
      const subject = { owner: member.owner.name, member, onlyIfNew: !this.world.isJudged(member.owner) };
      // An absent supertype may supply an interface's method, but never one that a class below it declares.
      const unresolved = has(selection.method.owner, Acc.INTERFACE) ? resolver.hierarchy(type).absent : NONE;
      if (selection.kind === 'conflict') {
        const other = selection.method === member ? selection.other : selection.method;
        const problem = `conflicts with the default in ${binaryName(other.owner.name)}`;
        return { rule: 'method-ambiguous', error: ICCE, ...subject, problem, unresolved };
      }
      const error = selection.kind === 'selected' ? 'IllegalAccessError' : 'AbstractMethodError';
      return { rule: 'method-unimplemented', error, ...subject, problem: 'is not implemented', unresolved };
    });
  }

  /** Only what its superclass lacks, or what the class brings in, can be lacking. */
  private lackedBy(type: ClassInfo): readonly MemberInfo[] {
    return cached(this.lacking, type, () => {
      const { resolver } = this.world;
      const { classes, interfaces } = resolver.hierarchy(type);
      const superclass = classes[1];
      const inherited = superclass && resolver.hierarchy(superclass).names;
      const candidates = new KeySet<MemberInfo>();
      for (const method of superclass ? this.lackedBy(superclass) : NONE) candidates.put(method);
      for (const holder of [...interfaces.toReversed(), type]) {
        if (inherited?.has(holder.name) || !has(holder, Acc.ABSTRACT | Acc.INTERFACE)) continue;
        const asked = holder.methods.flagged(has(holder, Acc.INTERFACE) ? 0 : Acc.ABSTRACT, Acc.STATIC | Acc.PRIVATE);
        for (const method of asked) candidates.put(method);
      }
      // A call through an interface refuses a method that is not public.
      for (const method of interfaces.length > 0
        ? type.methods.flagged(0, Acc.PUBLIC | Acc.PRIVATE | Acc.STATIC)
        : NONE) {
        if (isConstructor(method)) continue;
        const asked = interfaces.find((holder) => holder.methods.has(method))?.methods.get(method);
        if (asked && !has(asked, Acc.STATIC | Acc.PRIVATE)) candidates.put(asked);
      }
      return candidates.values.flatMap((method) => {
        const selection = resolver.select(type, method);
        if (!selection || !resolver.isLacking(type, selection)) return [];
        return selection.kind === 'abstract' ? selection.method : method;
      });
    });
  }
}
