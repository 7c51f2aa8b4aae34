import { artifactName, type Entry } from '../archive/archive.js';
import type { Gap } from '../finding/published.js';
import type { ClassPath } from '../jvm/class-path.js';
import { groupBy } from '../support/collections.js';
import { plural } from '../support/text.js';
import { isInfoClass } from './library-copies.js';

// Classes that are on the class path more than once.

export interface Copy {
  readonly name: string;
  readonly first: Entry;
  readonly hidden: Entry;
}

/** The classes of `path` that lose to a copy in it, or in one of the `earlier` paths. */
export function hiddenCopies(path: ClassPath, earlier: readonly ClassPath[]): Copy[] {
  const copies: Copy[] = [];
  const note = (hidden: Entry, name: string): void => {
    const first = (earlier.find(({ entries }) => entries.has(name)) ?? path).entries.get(name)!;
    if (first !== hidden && !isInfoClass(name)) copies.push({ name, first, hidden });
  };
  if (earlier.length > 0) path.entries.forEach(note);
  for (const { name, entry } of path.hidden) note(entry, name);
  return copies;
}

/** The classes that are new in the library, and that downstream code has under the same names as its own. */
export function shadowed(downstream: ClassPath, library: ClassPath): Gap[] {
  const copies = hiddenCopies(library, [downstream]).filter(({ name, hidden }) => hidden === library.entries.get(name));
  const pairs = groupBy(copies, ({ first, hidden }) => `${hidden.archive.label}\n${first.archive.label}`);
  return Array.from(pairs.values(), (group) => ({
    source: group[0]!.hidden.archive.label,
    reason: `${artifactName(group[0]!.first.archive)} comes first, and hides ${plural(group.length, 'class', 'classes')} of it`,
  }));
}
