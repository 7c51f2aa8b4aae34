import { packageOf } from '../../classfile/descriptors.js';
import { hashOf } from '../../classfile/hash.js';
import { guarded } from '../../finding/gaps.js';
import type { ClassPath } from '../../jvm/class-path.js';
import { ANY_JDK } from '../../jvm/jdk.js';
import type { Resolver } from '../../jvm/resolver.js';
import type { JobRunner, Owner, Plan, Surveyed } from '../plan.js';
import type { Differences } from './differences.js';
import { HashFilter } from './hash-filter.js';
import { Inheritance } from './inheritance.js';
import { samplesOf } from './samples.js';
import { eachRecord, Interest, NOTHING_SOUGHT, type Sought } from './survey.js';

/** Which classes are worth reading again, to link them. */
export interface Selection {
  readonly selected: readonly string[];
  readonly surveyed: readonly Surveyed[];
  /** What made a class worth it. Absent if every class is. */
  readonly criteria?: { readonly sought: Sought; readonly affected: ReadonlySet<number> };
}

export function everyClass({ downstream }: Plan): Selection {
  return { selected: [...downstream.entries.keys()], surveyed: [] };
}

/** The classes that may refer to a member of one of `owners`. */
export function usersOf(surveyed: readonly Surveyed[], owners: Iterable<string>): string[] {
  return matching(surveyed, Interest.NONE, new Set(Array.from(owners, hashOf)));
}

/** The downstream classes that name something affected: a class that differs, or any class that inherits from one. */
export async function affectedClasses(
  plan: Plan,
  pool: JobRunner,
  differences: readonly Differences[],
): Promise<Selection> {
  const differing = new Set(differences.flatMap((difference) => [...difference.classes]));
  const losses = differences.flatMap((difference) => difference.losses);
  const literals = new Set(plan.targets.flatMap((target) => Array.from(target.literals.keys(), hashOf)));
  const sought = { ...interestsIn(differing, losses), literals };
  const surveyed = await pool.run({ kind: 'survey', owner: 'downstream', sought }, plan.downstream.entries.keys());
  const { resolver, library, classpath } = pool.linkers.baseline!.environment;
  const hasClasspath = classpath.entries.size > 0;
  const withSubtypes = subtypeFinder(surveyed, resolver, [library, classpath], hasClasspath);
  const affected = withSubtypes(differing);
  // Of the subtypes on the class path, only those that downstream code names in a Class constant are known.
  const losers = hasClasspath ? undefined : () => withSubtypes(new Set(losses.map(({ name }) => name)));
  return select(pool, 'downstream', surveyed, { sought, affected }, losers);
}

/** @param losers gives every class that has lost a supertype, if all are known */
async function select(
  pool: JobRunner,
  owner: Owner,
  surveyed: readonly Surveyed[],
  criteria: NonNullable<Selection['criteria']>,
  losers: (() => Set<number>) | undefined,
): Promise<Selection> {
  const { sought, affected } = criteria;
  const selected = new Set(matching(surveyed, Interest.CHANGE, affected));
  // A value may be passed as a supertype that it has lost by code that names its class in descriptors alone.
  let doubtful = matching(surveyed, Interest.LOST_SUPERTYPE).filter((name) => !selected.has(name));
  if (doubtful.length > 0 && losers) {
    const unsought = [...losers()].filter((hash) => sought.classes.get(hash) !== Interest.CHANGE);
    const classes = new Map(unsought.map((hash) => [hash, Interest.CHANGE]));
    const job = { kind: 'survey', owner, sought: { ...NOTHING_SOUGHT, classes } } as const;
    doubtful = matching(await pool.run(job, unsought.length > 0 ? doubtful : []), Interest.CHANGE);
  }
  for (const name of doubtful) selected.add(name);
  return { selected: surveyed.flatMap(({ names }) => names.filter((name) => selected.has(name))), surveyed, criteria };
}

/**
 * The classes of a target's class path that name something affected; with no old version, anything of the library.
 * @param downstream its records, as a class may inherit from the library through a downstream class
 */
export async function affectedDependencies(
  plan: Plan,
  pool: JobRunner,
  target: number,
  differences: Differences | undefined,
  downstream: readonly Surveyed[],
): Promise<Selection> {
  const { library, classpath } = plan.targets[target]!;
  const isLoaded = (name: string): boolean =>
    !plan.downstream.entries.has(name) && !library.entries.has(name) && !ANY_JDK.find(name);
  if (plan.isModular) return { selected: [...classpath.entries.keys()].filter(isLoaded), surveyed: [] };
  if (classpath.entries.size === 0 || differences?.classes.size === 0) return { selected: [], surveyed: [] };
  const differing = differences?.classes ?? new Set(library.entries.keys());
  const sought: Sought = {
    ...NOTHING_SOUGHT,
    ...interestsIn(differing, differences?.losses ?? []),
    // What the library lacks is known only by its package.
    ...(!differences && { packages: new Set(Array.from(differing, packageOf)) }),
  };
  const names = [...classpath.entries.keys()].filter(isLoaded);
  const surveyed = await pool.run({ kind: 'survey', owner: { classpathOf: target }, sought }, names);
  const { resolver } = pool.linkers.targets[target]!.linker.environment;
  const withSubtypes = subtypeFinder([...surveyed, ...downstream], resolver, [library], false);
  const losers = (): Set<number> => withSubtypes(new Set(differences?.losses.map(({ name }) => name)));
  return select(pool, { classpathOf: target }, surveyed, { sought, affected: withSubtypes(differing) }, losers);
}

/** Of other copies of classes than those that were selected from: the ones that would have been selected. */
export async function selectAmong(
  pool: JobRunner,
  owner: Owner,
  names: readonly string[],
  { criteria }: Selection,
): Promise<Selection> {
  if (!criteria) return { selected: names, surveyed: [] };
  const surveyed = await pool.run({ kind: 'survey', owner, sought: criteria.sought }, names);
  const affected = new Inheritance(surveyed).withSubtypes(criteria.affected);
  return { selected: matching(surveyed, Interest.CHANGE | Interest.LOST_SUPERTYPE, affected), surveyed };
}

function interestsIn(
  differing: ReadonlySet<string>,
  losses: Differences['losses'],
): Pick<Sought, 'classes' | 'samples'> {
  const supertypes = losses.map(({ supertype }) => supertype);
  return {
    classes: new Map([
      ...supertypes.map((name) => [hashOf(name), Interest.LOST_SUPERTYPE] as const),
      ...Array.from(differing, (name) => [hashOf(name), Interest.CHANGE] as const),
    ]),
    samples: samplesOf([...supertypes, ...differing]),
  };
}

/** The classes that have one of the interests, or name one of the `affected`. */
export function matching(surveyed: readonly Surveyed[], wanted: Interest, affected?: ReadonlySet<number>): string[] {
  const found: string[] = [];
  const filter = affected && new HashFilter(affected);
  for (const { names, records } of surveyed) {
    eachRecord(records, ({ interest, start, end }, index) => {
      let matches = (interest & wanted) !== 0;
      for (let at = start; filter && !matches && at < end; at++)
        matches = filter.mayHave(records[at]!) && affected.has(records[at]!);
      if (matches) found.push(names[index]!);
    });
  }
  return found;
}

/**
 * Gives a function from classes to their hashes and those of their subtypes. Of the paths that were not surveyed, it
 * reads only the classes that surveyed code extends or, with `readsNamed`, names.
 */
function subtypeFinder(
  surveyed: readonly Surveyed[],
  resolver: Resolver,
  unsurveyed: readonly ClassPath[],
  readsNamed: boolean,
): (classes: ReadonlySet<string>) => Set<number> {
  const inheritance = new Inheritance(surveyed);
  const named = new Set<number>();
  for (const { records } of readsNamed ? surveyed : []) {
    eachRecord(records, ({ start, end }) => records.subarray(start, end).forEach((hash) => named.add(hash)));
  }
  return (classes) => {
    const hashes = new Set(Array.from(classes, hashOf));
    for (const name of unsurveyed.flatMap(({ entries }) => [...entries.keys()])) {
      const hash = hashOf(name);
      if (hashes.has(hash) || !(named.has(hash) || inheritance.isExtended(hash))) continue;
      const isSubtype = guarded({ unreadable: [] }, () => {
        const type = resolver.find(name);
        return type !== undefined && [...resolver.hierarchy(type).names].some((ancestor) => classes.has(ancestor));
      });
      // One that cannot be read is reported when its users are linked.
      if (isSubtype !== false) hashes.add(hash);
    }
    return inheritance.withSubtypes(hashes);
  };
}
