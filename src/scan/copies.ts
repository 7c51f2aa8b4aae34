import { type ClassPath, readClass } from '../abi/class-path.js';
import type { Change, Gap, Outcome } from '../abi/finding.js';
import { guarded } from '../abi/gaps.js';
import { type Archive, artifactName, type Entry } from '../archive/archive.js';
import { classEntries } from '../archive/class-entries.js';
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

function hiddenCopies(archives: readonly Archive[], paths: readonly ClassPath[]): Copy[] {
  const copies: Copy[] = [];
  for (const archive of archives) {
    for (const [name, hidden] of classEntries(archive, paths[0]!.release)) {
      const first = paths.find((path) => path.entries.has(name))!.entries.get(name)!;
      if (first !== hidden && !name.endsWith('-info')) copies.push({ name, first, hidden });
    }
  }
  return copies;
}

/** What the scan says nothing of, because a downstream jar that comes earlier has a copy. */
export function shadowed(downstream: ClassPath, libraries: readonly ClassPath[]): Gap[] {
  const copies = [
    ...hiddenCopies(downstream.archives, [downstream]),
    ...libraries.flatMap(({ entries }) =>
      [...entries].flatMap(([name, hidden]) => {
        const first = name.endsWith('-info') ? undefined : downstream.entries.get(name);
        return first ? { name, first, hidden } : [];
      }),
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
  const archives = paths.flatMap((path) => path.archives);
  const unreadable: Gap[] = [];
  const changes = hiddenCopies(archives, paths)
    .filter(({ first, hidden }) =>
      guarded({ unreadable }, () => !first.archive.sameBytes(first, hidden) && apiOf(first) !== apiOf(hidden)),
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
