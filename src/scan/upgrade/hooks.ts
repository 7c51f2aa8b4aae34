// Classes that a library looks for by name in other jars, under its own packages, as SLF4J 1.7 does for its binding.
import { type Archive, artifactName } from '../../archive/archive.js';
import { Tag } from '../../classfile/constant-pool.js';
import { binaryName, internalName, packageOf } from '../../classfile/descriptors.js';
import { hashOf } from '../../classfile/hash.js';
import { readListings } from '../../contracts/services/listings.js';
import { type Change, changeBy } from '../../finding/finding.js';
import { guarded } from '../../finding/gaps.js';
import { identityOf } from '../../input/identity.js';
import { append, groupBy } from '../../support/collections.js';
import { siteOf } from '../findings/site.js';
import { classConstantsOf } from '../references/references.js';
import type { Dependencies, Pair } from './dependencies.js';
import type { LinkOptions } from './link.js';
import { readClasses } from './read.js';
import { HOOK_IGNORED } from './rules.js';
import type { State, States } from './states.js';

export interface BrokenHook {
  readonly change: Change;
  /** The jar that looks, or looked, for the class. */
  readonly library: Archive;
}

/** The classes that a library and their supplier no longer agree on, although both are still there. */
export async function brokenHooks(
  states: States,
  dependencies: Dependencies,
  options: LinkOptions,
): Promise<BrokenHook[]> {
  const { before, after } = states;
  const hooks: BrokenHook[] = [];
  for (const [library, candidates] of candidatesIn(states, dependencies)) {
    const sought = await soughtBy(library.old!, candidates, before, options);
    const stillSought = await soughtBy(library.new!, [...sought], after, options);
    for (const name of sought) {
      const isSupplied = after.path.entries.has(name);
      if (stillSought.has(name) === isSupplied) continue;
      const supplier = dependencies.holding(name, 'old')?.new ?? after.archiveOf(name);
      const isItsService = ({ service }: { service: string }): boolean =>
        after.archiveOf(internalName(service)) === library.new;
      const providers = readListings(after.path.archives.filter((archive) => archive !== library.new)).listings.filter(
        isItsService,
      );
      // It has moved on to the library's new way of finding it, or the library has taken the class in.
      if (
        !supplier ||
        after.archiveOf(name) === library.new ||
        providers.some(({ artifact }) => artifact === artifactName(supplier))
      )
        continue;
      const file = guarded({ unreadable: [] }, () => after.path.find(name));
      const change = changeBy(HOOK_IGNORED, {
        class: binaryName(name),
        from: file ? siteOf(file, artifactName(supplier), undefined) : { artifact: artifactName(supplier) },
        dependency: isSupplied ? library.name : dependencies.holding(name, 'old')?.name,
        rarity: providers.length > 0 ? 'unusual' : undefined,
        facts: { library: artifactName(library.new!), isSupplied },
      });
      hooks.push({ change, library: library.new! });
    }
  }
  return hooks;
}

/** For each library: the classes of other jars that lie in one of its packages or just below, and that use it. */
function candidatesIn({ before }: States, dependencies: Dependencies): Map<Pair, string[]> {
  const byPackage = groupBy(before.path.entries.keys(), packageOf);
  const holdersOf = (name: string): Set<Archive> =>
    new Set(byPackage.get(name)?.map((each) => before.archiveOf(each)!));
  const versionsOf = (pair: Pair): string => [pair.old, pair.new].map((jar) => jar && identityOf(jar).version).join();
  const candidates = new Map<Pair, string[]>();
  for (const [home, names] of byPackage) {
    const holders = new Set([...holdersOf(home), ...holdersOf(packageOf(home))]);
    if (holders.size < 2) continue;
    for (const jar of holders) {
      const library = dependencies.pairs.find(({ old }) => old === jar);
      for (const name of library?.new && !before.own.has(jar) ? names : []) {
        const supplier = dependencies.holding(name, 'old');
        if (supplier === library || (!library!.change && !supplier?.change)) continue;
        // Modules that move together stay in agreement.
        if (supplier?.change && library!.change && versionsOf(supplier) === versionsOf(library!)) continue;
        const file = guarded({ unreadable: [] }, () => before.path.find(name));
        if (file && classConstantsOf(file).some((used) => before.archiveOf(used) === jar))
          append(candidates, library!, name);
      }
    }
  }
  return candidates;
}

/** Those of the classes that the jar's code names, as a class or in a string. */
async function soughtBy(
  jar: Archive,
  names: readonly string[],
  state: State,
  options: LinkOptions,
): Promise<Set<string>> {
  const spellings = new Map(
    names.flatMap((name) => [name, binaryName(name)].map((text) => [hashOf(text), name] as const)),
  );
  const classes =
    names.length === 0 ? [] : [...state.path.entries].flatMap(([name, { archive }]) => (archive === jar ? name : []));
  const sought = new Set<string>();
  await readClasses(state, classes, { signal: options.signal }, () => ({ pool }) => {
    for (let index = 1; index < pool.count; index++) {
      const tag = pool.tag(index);
      const name = (tag === Tag.Class || tag === Tag.String) && spellings.get(pool.hash(pool.target(index, tag)));
      if (name && internalName(pool.text(index, tag)) === name) sought.add(name);
    }
  });
  return sought;
}
