// Picks the unchanged classes that may link differently. As in a scan's survey, names are compared by hash.
import type { ClassFile } from '../../classfile/class-file.js';
import { type ConstantPool, Tag } from '../../classfile/constant-pool.js';
import { binaryName, classesIn, packageOf, returnType } from '../../classfile/descriptors.js';
import { hashOf } from '../../classfile/hash.js';
import { guarded } from '../../finding/gaps.js';
import { hasPackage } from '../../jvm/class-path.js';
import { cached } from '../../support/collections.js';
import type { Surveyed } from '../plan.js';
import { matching } from '../select/affected.js';
import { Inheritance } from '../select/inheritance.js';
import { samplesOf } from '../select/samples.js';
import { Interest, NOTHING_SOUGHT, type Sought, soughtOf, survey } from '../select/survey.js';
import { type Differences, keyHash } from './differences.js';
import { PROTOBUF_RUNTIME } from './protobuf.js';
import type { States } from './states.js';

const ALT_METAFACTORY = hashOf('altMetafactory');

/** What a first look at each class seeks. */
export interface Criteria {
  /** The classes for which any mention may link differently. */
  readonly whole: readonly string[];
  /** The other classes that differ may turn out to inherit from one that has lost a supertype. */
  readonly inDependencies: Sought;
  /** The application's own code is also checked as source, which any difference can break. */
  readonly inOwnCode: Sought;
  /** The hashes of the packages that only the new state has. */
  readonly newPackages: ReadonlySet<number>;
}

/** @param changed the classes of the new state that the old one lacks, or has with other bytes */
export function criteriaOf(
  { before, after, removed }: States,
  changed: readonly string[],
  differences: Differences,
): Criteria {
  const isMarker = (name: string): boolean | undefined =>
    guarded({ unreadable: [] }, () => {
      const { resolver } = after.linker.environment;
      const type = after.path.entries.has(name) ? resolver.find(name) : undefined;
      return type && resolver.isMarker(type);
    });
  const whole = [
    ...differences.whole,
    ...removed,
    ...[...differences.calledThrough].filter(isMarker),
    // Its constants give its version.
    ...changed.filter((name) => name === PROTOBUF_RUNTIME),
  ];
  const literals = new Set(Array.from(removed, (name) => hashOf(binaryName(name))));
  const interests = new Map(changed.map((name) => [hashOf(name), Interest.LOST_SUPERTYPE]));
  for (const name of whole) interests.set(hashOf(name), Interest.CHANGE);
  const added = changed.filter((name) => !before.path.entries.has(name)).map(packageOf);
  return {
    whole,
    newPackages: new Set(added.filter((name) => !hasPackage(before.path, name)).map(hashOf)),
    inDependencies: { ...NOTHING_SOUGHT, classes: interests, samples: samplesOf([...changed, ...whole]) },
    inOwnCode: { ...soughtOf([...changed, ...whole].map(hashOf)), literals },
  };
}

/** A class is also affected through subtypes, which are known only once every class has been surveyed. */
export class Selection {
  /** The hashes of the classes that differ, and of their subtypes. */
  readonly affected: ReadonlySet<number>;
  private readonly sure: Set<string>;
  /** They name something affected, but perhaps no member that has changed. */
  private readonly users: ReadonlySet<string>;
  /** Code may pass a value as a supertype that it has lost, and name its class in descriptors alone. */
  private readonly losers: Sought;
  private readonly mayAnyNameLoser: boolean;
  /** The classes that have or inherit other methods than they did. */
  private readonly heirs: ReadonlySet<number>;
  private readonly inheritance: Inheritance;
  private readonly ownersByKey = new Map<number, ReadonlySet<number>>();

  constructor(
    states: States,
    private readonly differences: Differences,
    { whole, inDependencies, inOwnCode }: Criteria,
    surveyed: readonly Surveyed[],
    sure: Iterable<string>,
  ) {
    const inheritance = (this.inheritance = new Inheritance(surveyed));
    this.affected = inheritance.withSubtypes(inOwnCode.classes.keys());
    this.users = new Set(matching(surveyed, Interest.LOST_SUPERTYPE, this.affected));
    this.sure = new Set([...sure, ...matching(surveyed, Interest.CHANGE, this.withSubtypes(whole))]);
    for (const name of this.users) if (states.after.isOwn(name)) this.sure.add(name);
    this.heirs = this.withSubtypes(differences.overridable);
    const losers = whole.filter((name) => inheritance.isExtended(hashOf(name)) && hasLostSupertype(name, states));
    const interests = inDependencies.classes;
    const unsought = [...this.withSubtypes(losers)].filter((hash) => interests.get(hash) !== Interest.CHANGE);
    this.losers = soughtOf(unsought);
    this.mayAnyNameLoser = unsought.some((hash) => !interests.has(hash));
  }

  private withSubtypes(names: Iterable<string>): Set<number> {
    return this.inheritance.withSubtypes(Array.from(names, hashOf));
  }

  /** Whether the class is worth reading again, for `includes`. */
  mayInclude(name: string): boolean {
    return this.mayAnyNameLoser || this.sure.has(name) || this.users.has(name);
  }

  includes(file: ClassFile): boolean {
    const { name, pool } = file;
    return (
      this.sure.has(name) ||
      (this.users.has(name) && (this.heirs.has(hashOf(name)) || this.usesWhatChanged(pool))) ||
      (this.losers.classes.size > 0 && survey(file, this.losers, []) !== Interest.NONE)
    );
  }

  private usesWhatChanged(pool: ConstantPool): boolean {
    const { heirs, differences } = this;
    let [hasMarkers, namesHeir] = [false, false];
    for (let index = 1; index < pool.count; index++) {
      const tag = pool.tag(index);
      if (tag >= Tag.Fieldref && tag <= Tag.InterfaceMethodref) {
        const at = pool.offsetOf(index, tag);
        const nameAndType = pool.offsetOf(pool.u2(at + 2), Tag.NameAndType);
        const nameHash = pool.hash(pool.u2(nameAndType));
        hasMarkers ||= nameHash === ALT_METAFACTORY;
        if (!differences.memberNames.has(nameHash)) continue;
        const owners = this.ownersOf(keyHash(nameHash, pool.hash(pool.u2(nameAndType + 2))));
        if (owners?.has(pool.hash(pool.target(pool.u2(at), Tag.Class)))) return true;
      } else if (tag === Tag.InvokeDynamic) {
        // A lambda implements the interface that its call site returns.
        if (classesIn(returnType(pool.dynamic(index, tag).descriptor)).some((name) => heirs.has(hashOf(name))))
          return true;
      } else if (tag === Tag.Class) namesHeir ||= heirs.has(pool.hash(pool.target(index, tag)));
    }
    // A lambda may implement further interfaces, which are Class constants.
    return hasMarkers && namesHeir;
  }

  /** The classes through which a reference may come to a changed member. */
  private ownersOf(key: number): ReadonlySet<number> | undefined {
    const declarers = this.differences.members.get(key);
    return declarers && cached(this.ownersByKey, key, () => this.withSubtypes(declarers));
  }
}

/** Code that lay idle for want of a package may now run, and miss a class of it. */
export function namesNewPackage({ pool }: ClassFile, { newPackages }: Criteria): boolean {
  for (let index = 1; newPackages.size > 0 && index < pool.count; index++)
    if (pool.tag(index) === Tag.Class && newPackages.has(pool.packageHash(index))) return true;
  return false;
}

function hasLostSupertype(name: string, { before, after }: States): boolean {
  const [had, kept] = [before, after].map(({ linker }) =>
    guarded({ unreadable: [] }, () => linker.load(name)?.hierarchy?.names),
  );
  return had !== undefined && [...had].some((supertype) => !kept?.has(supertype));
}
