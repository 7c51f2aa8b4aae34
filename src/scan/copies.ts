import { type ClassPath, readClass } from '../abi/class-path.js';
import type { Change, Gap, Outcome } from '../abi/finding.js';
import { guarded } from '../abi/gaps.js';
import { artifactName, type Entry, isCopy } from '../archive/archive.js';
import { Acc, has } from '../classfile/access.js';
import { binaryName } from '../classfile/descriptors.js';
import { keyText } from '../classfile/member-key.js';
import { groupBy } from '../support/collections.js';
import { plural } from '../support/text.js';

// Classes that are on the class path more than once.

interface Copy {
  readonly name: string;
  readonly first: Entry;
  readonly hidden: Entry;
}

/** The classes of `path` that lose to a copy in it, or in one of the `earlier` paths. */
function hiddenCopies(path: ClassPath, earlier: readonly ClassPath[]): Copy[] {
  const copies: Copy[] = [];
  const note = (hidden: Entry, name: string): void => {
    const first = (earlier.find(({ entries }) => entries.has(name)) ?? path).entries.get(name)!;
    if (first !== hidden && !name.endsWith('-info')) copies.push({ name, first, hidden });
  };
  if (earlier.length > 0) path.entries.forEach(note);
  for (const { name, entry } of path.hidden) note(entry, name);
  return copies;
}

/** What the scan says nothing of, because a downstream jar that comes earlier has a copy. */
export function shadowed(downstream: ClassPath, libraries: readonly ClassPath[]): Gap[] {
  const copies = [
    ...hiddenCopies(downstream, []),
    ...libraries.flatMap((library) =>
      hiddenCopies(library, [downstream]).filter(({ name, hidden }) => hidden === library.entries.get(name)),
    ),
  ];
  const pairs = groupBy(copies, ({ first, hidden }) => `${hidden.archive.label}\n${first.archive.label}`);
  return Array.from(pairs.values(), (group) => ({
    source: group[0]!.hidden.archive.label,
    reason: `${artifactName(group[0]!.first.archive)} comes first, and hides ${plural(group.length, 'class', 'classes')} of it`,
  }));
}

function apiOf(entry: Entry): string {
  const file = readClass(entry);
  const flags = Acc.PUBLIC | Acc.PROTECTED | Acc.STATIC | Acc.FINAL | Acc.ABSTRACT | Acc.INTERFACE;
  const members = [...file.fields.values(), ...file.methods.values()]
    .filter((member) => has(member, Acc.PUBLIC | Acc.PROTECTED) && !has(member, Acc.SYNTHETIC))
    .map((member) => `${keyText(member)}${member.access & flags}`);
  const header = [file.access & flags, file.superName, ...file.interfaces.toSorted()];
  return has(file, Acc.PUBLIC) ? [...header, ...members.sort()].join('\n') : '';
}

/** @param paths in class-path order */
export function duplicates(paths: readonly ClassPath[]): Outcome {
  const unreadable: Gap[] = [];
  const changes = paths
    .flatMap((path, i) => hiddenCopies(path, paths.slice(0, i)))
    .filter(({ first, hidden }) =>
      guarded({ unreadable }, () => !isCopy(first, hidden) && apiOf(first) !== apiOf(hidden)),
    )
    .map(({ name, first, hidden }): Change => {
      const winner = artifactName(first.archive);
      const loser = artifactName(hidden.archive);
      return {
        rule: 'class-duplicated',
        breaks: ['behavior'],
        class: binaryName(name),
        from: { artifact: loser },
        message: `${binaryName(name)} is in ${winner}, which wins, and with another API in ${loser}.`,
      };
    });
  return { changes, unchecked: [], unreadable };
}
