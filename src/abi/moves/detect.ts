import { Acc, has } from '../../classfile/access.js';
import type { ClassFile } from '../../classfile/class-file.js';
import { binaryName, internalName, topLevelOf } from '../../classfile/descriptors.js';
import type { ClassInfo } from '../../classfile/model.js';
import type { Gap } from '../../finding/published.js';
import { jdkOf, NEWEST_RELEASE } from '../../jvm/jdk.js';
import { groupBy } from '../../support/collections.js';
import { AbiDiffError } from '../../support/errors.js';
import type { Comparison } from '../comparison.js';
import { Likeness } from './likeness.js';
import { enclosing, relocated, relocationOf } from './names.js';
import { detectPackageMoves } from './packages.js';
import { detectRenames } from './renames.js';

/** All in internal names, old to new. */
export interface Moves {
  /** Each class that is gone and has a counterpart, nested ones included. */
  readonly classes: ReadonlyMap<string, string>;
  /** What the user stated. */
  readonly stated: ReadonlyMap<string, string>;
  /** The package prefixes that classes were found to have left, with where most of them went. */
  readonly prefixes: ReadonlyMap<string, string>;
  /** Stated relocations that cover removed classes, and lead to none. */
  readonly unmatched: readonly Gap[];
}

const QUALIFIED_NAME = /^[^\s./;[*=]+(\/[^\s./;[*=]+)*$/;

function parseName(text: string): string {
  const name = internalName(text.trim()).replace(/\/\**$/, '');
  if (!QUALIFIED_NAME.test(name)) throw new AbiDiffError(`Cannot relocate: "${text}" is not a package or class name.`);
  return name;
}

/** The class that stands for one that left the library under the same name: a copy in a new dependency. */
export function inDependency({ old, new: current, siblings }: Comparison, name: string): ClassInfo | undefined {
  const isInSibling = siblings?.some((jar) => jar === current.classpath.entries.get(name)?.archive);
  // A copy that was on the class path all along may be the old library itself, which must not hide a removal.
  return old.classpath.entries.has(name) && !isInSibling ? undefined : current.classpath.find(name);
}

/** Whether the library dropped its copy of a JDK class, such as SAX's. The JVM always took the JDK's own. */
export function leftToJdk({ new: { library } }: Comparison, name: string): boolean {
  // Only a JDK itself can hold a class under java/.
  return (
    !name.startsWith('java/') &&
    jdkOf(library.release ?? NEWEST_RELEASE).find(name) !== undefined &&
    !library.outlines.has(name)
  );
}

/** Where the removed classes went. A name that the new version still has did not move, whatever stands behind it. */
export function detectMoves(comparison: Comparison, relocate: Readonly<Record<string, string>> = {}): Moves {
  const old = comparison.old.library;
  const current = comparison.new.library;
  const stated = new Map(Object.entries(relocate).map(([from, to]) => [parseName(from), parseName(to)]));
  const gone = comparison.classes
    .filter((change) => !change.new && !inDependency(comparison, change.name) && !leftToJdk(comparison, change.name))
    .map(({ name }) => name);
  const classes = new Map<string, string>();
  const follow = (relocations: ReadonlyMap<string, string>, names: readonly string[] = gone): void => {
    for (const name of names) {
      const target = classes.has(name) ? undefined : relocated(name, relocations);
      if (target === undefined || target === name) continue;
      if (current.outlines.has(target) || comparison.new.classpath.entries.has(target)) classes.set(name, target);
    }
  };
  const removed = (): ClassFile[] =>
    gone
      .filter((name) => isTraceable(name) && !classes.has(name) && relocated(name, stated) !== name)
      .map((name) => old.find(name)!);
  const added = (): ClassFile[] => {
    const taken = new Set(classes.values());
    return comparison.classes
      .filter((change) => !change.old && isTraceable(change.name) && !taken.has(change.name))
      .map((change) => change.new!);
  };

  follow(stated);
  const unmatched = stated.size > 0 ? unmatchedOf(stated, gone, classes) : [];
  if (!removed().some(isPublic)) return { classes, stated, unmatched, prefixes: new Map() };
  const likeness = new Likeness();
  const traced = detectPackageMoves(removed(), added(), likeness);
  follow(traced);
  const prefixes = commonestPrefixes(traced);
  // A name with a dollar sign may have no outer class to follow.
  const orphans = gone.filter((name) => !old.outlines.has(topLevelOf(name)) && relocated(name, stated) !== name);
  follow(prefixes, orphans);
  const moved = (name: string): string => relocated(name, stated) ?? relocated(name, prefixes) ?? name;
  follow(detectRenames(removed().filter(isPublic), added().filter(isPublic), { library: current, moved, likeness }));
  return { classes, stated, unmatched, prefixes };
}

function unmatchedOf(stated: Moves['stated'], gone: readonly string[], classes: Moves['classes']): Gap[] {
  const covered = groupBy(gone, (name) => enclosing(name).find((prefix) => stated.has(prefix)));
  return [...stated]
    .filter(([from, to]) => from !== to && covered.get(from)?.every((name) => !classes.has(name)))
    .map(([from, to]) => ({
      source: binaryName(from),
      reason: `it is relocated to ${binaryName(to)}, where the new version has no such class`,
    }));
}

function isTraceable(name: string): boolean {
  return topLevelOf(name) === name && !name.endsWith('package-info');
}

function isPublic(type: ClassInfo): boolean {
  return has(type, Acc.PUBLIC);
}

function commonestPrefixes(traced: ReadonlyMap<string, string>): Map<string, string> {
  const relocations = Array.from(traced, ([from, to]) => relocationOf(from, to));
  const groups = [...groupBy(relocations, (relocation) => relocation.join(';')).values()];
  return new Map(groups.sort((a, b) => a.length - b.length).map(([relocation]) => relocation!));
}
