import type { ClassFile } from '../../classfile/class-file.js';
import { append, groupBy } from '../../support/collections.js';
import type { Likeness } from './likeness.js';
import { relocationOf } from './names.js';

/** A class with more new namesakes than this is not traced, which also keeps the search linear. */
const MAX_NAMESAKES = 8;
const ALIKE = 0.5;

interface Pairing {
  readonly old: ClassFile;
  readonly new: ClassFile;
}

/** The removed top-level classes that are found again under another package, old name to new. */
export function detectPackageMoves(
  removed: readonly ClassFile[],
  added: readonly ClassFile[],
  likeness: Likeness,
): Map<string, string> {
  const byEnding = new Map<string, ClassFile[]>();
  for (const type of added) for (const ending of endingsOf(type.name)) append(byEnding, ending, type);
  const pairings = removed.flatMap((old): Pairing[] => {
    const namesakes = endingsOf(old.name)
      .map((ending) => byEnding.get(ending))
      .find(Boolean);
    return namesakes && namesakes.length <= MAX_NAMESAKES ? namesakes.map((type) => ({ old, new: type })) : [];
  });

  // Classes that went the same way vouch for each other, so one that changed much on the way is still traced.
  const support = new Map<Pairing, number>();
  for (const group of groupBy(pairings, (p) => relocationOf(p.old.name, p.new.name).join(';')).values()) {
    const alike = group.filter((pairing) => likeness.of(pairing.old, pairing.new) >= ALIKE);
    const telling = alike.length > 1 ? alike : alike.filter((p) => likeness.shapeOf(p.old).size > 0);
    if (telling.length * 2 > group.length) for (const pairing of group) support.set(pairing, alike.length);
  }
  const best = (candidates: Iterable<Pairing>, side: keyof Pairing): Pairing[] =>
    [...groupBy(candidates, (pairing) => pairing[side]).values()].flatMap((rivals) => {
      const [first, second] = rivals.sort((a, b) => support.get(b)! - support.get(a)!);
      return second && support.get(second) === support.get(first!) ? [] : [first!];
    });
  return new Map(best(best(support.keys(), 'old'), 'new').map((pairing) => [pairing.old.name, pairing.new.name]));
}

/** `a/b/C`, `b/C`, `C`. */
function endingsOf(name: string): string[] {
  return name.split('/').map((_, i, segments) => segments.slice(i).join('/'));
}
