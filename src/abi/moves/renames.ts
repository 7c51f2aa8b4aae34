import type { Library } from '../../jvm/library.js';
import { packageOf, topLevelOf } from '../../classfile/descriptors.js';
import type { ClassFile } from '../../classfile/class-file.js';
import { append, cached, groupBy } from '../../support/collections.js';
import type { Likeness } from './likeness.js';
import { type Rename } from './names.js';

const NEARLY_SAME = 0.85;
/** A member that more classes of a package have says nothing of which one it is. */
const MAX_HOLDERS = 4;
const MIN_TELLING_MEMBERS = 3;

/** Finds, among some classes, the only one that is nearly the same as a given class. */
class Lookalikes {
  private readonly holders = new Map<number, ClassFile[]>();

  constructor(
    types: readonly ClassFile[],
    private readonly likeness: Likeness,
  ) {
    for (const type of types) for (const key of likeness.shapeOf(type)) append(this.holders, key, type);
  }

  only(type: ClassFile): ClassFile | undefined {
    const hits = [...this.likeness.shapeOf(type)].flatMap((key) => {
      const holders = this.holders.get(key) ?? [];
      return holders.length > MAX_HOLDERS ? [] : holders;
    });
    const matches = [...groupBy(hits, (hit) => hit)].filter(
      ([other, { length }]) => length >= MIN_TELLING_MEMBERS && this.likeness.of(type, other) >= NEARLY_SAME,
    );
    return matches.length === 1 ? matches[0]![0] : undefined;
  }
}

/**
 * The removed top-level classes whose members an added class of their package has, old name to new.
 * @param moved gives the name that a class would have, had it moved with its package
 */
export function detectRenames(
  removed: readonly ClassFile[],
  added: readonly ClassFile[],
  { library, moved, likeness }: { library: Library; moved: Rename; likeness: Likeness },
): Map<string, string> {
  const arrivals = groupBy(added, ({ name }) => packageOf(name));
  const newcomers = new Map<string, Lookalikes>();
  const residents = new Map<string, Lookalikes>();
  let packages: Map<string, string[]> | undefined = undefined;
  const residentsOf = (home: string): Lookalikes => {
    packages ??= groupBy(library.outlines.keys(), packageOf);
    const types = packages.get(home)!.flatMap((name) => (topLevelOf(name) === name ? library.find(name)! : []));
    return new Lookalikes(types, likeness);
  };
  const pairs = removed.flatMap((old) => {
    for (const home of new Set([packageOf(moved(old.name)), packageOf(old.name)])) {
      if (!arrivals.has(home)) continue;
      const match = cached(newcomers, home, () => new Lookalikes(arrivals.get(home)!, likeness)).only(old);
      // Implementations of one interface look alike, so no other class of the package may fit as well.
      if (match && cached(residents, home, residentsOf).only(old) === match) return [[old.name, match.name] as const];
    }
    return [];
  });
  return new Map([...groupBy(pairs, ([, name]) => name).values()].filter((rivals) => rivals.length === 1).flat());
}
