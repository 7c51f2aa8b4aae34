// The link takes multi-release jars as the newest Java sees them. An older one loads other copies of some classes.
import { type Entry, isCopy } from '../../archive/archive.js';
import { hashOf } from '../../classfile/hash.js';
import { type Change, mergeOutcomes, type Outcome } from '../../finding/finding.js';
import { guarded } from '../../finding/gaps.js';
import { ClassPath } from '../../jvm/class-path.js';
import { olderClasses, versionedArchives, viewsOf } from '../../jvm/multi-release.js';
import { isInfoClass } from '../library-copies.js';
import { matching } from '../select/affected.js';
import { Inheritance } from '../select/inheritance.js';
import { Interest, soughtOf, survey } from '../select/survey.js';
import { ClassBreaks } from './class-breaks.js';
import type { Linked, LinkOptions } from './link.js';
import { readClasses } from './read.js';
import { type States, statesOf } from './states.js';

/** Not if both states have the same copies of these classes in both views, and none names anything that has changed. */
async function mayDiffer(
  names: readonly string[],
  [olds, news]: readonly ReadonlyMap<string, Entry | undefined>[],
  { same }: States,
  { affected }: Linked,
): Promise<boolean> {
  const isSame = (name: string): boolean | undefined => {
    const [old, current] = [olds!.get(name), news!.get(name)];
    return (
      same.has(name) &&
      olds!.has(name) &&
      news!.has(name) &&
      (old === current || (old && current && guarded({ unreadable: [] }, () => isCopy(old, current))))
    );
  };
  if (!names.every(isSame)) return true;
  const path = new ClassPath([], undefined).replacing(news!);
  const sought = soughtOf([...affected]);
  const surveyed = await readClasses(
    { path, keepsClasses: false },
    names.filter((name) => path.entries.has(name)),
    {},
    (_, records) => (file) => void survey(file, sought, records),
  );
  return surveyed.some(({ unreadable }) => unreadable.length > 0) || matching(surveyed, Interest.CHANGE).length > 0;
}

/** What breaks only on Java releases before the newest, from `oldest` on. */
export async function breaksInOlderViews(
  states: States,
  linked: Linked,
  oldest: number,
  { signal }: LinkOptions,
): Promise<Outcome> {
  const { before, after } = states;
  const outcome = mergeOutcomes([]);
  if (after.path.release !== undefined) return outcome;
  const identity = ({ rule, class: owner, member, descriptor, from }: Change): string =>
    JSON.stringify([rule.id, owner, member, descriptor, from]);
  const known = new Set(linked.changes.map(identity));
  const found = new Map<string, Change>();
  let inheritance: Inheritance | undefined;
  for (const releases of viewsOf([...versionedArchives(before.path), ...versionedArchives(after.path)], oldest).slice(
    1,
  )) {
    const replaced = [olderClasses(before.path, releases[0]!), olderClasses(after.path, releases[0]!)] as const;
    const names = [...new Set(replaced.flatMap((entries) => [...entries.keys()]))].filter((name) => !isInfoClass(name));
    if (!(await mayDiffer(names, replaced, states, linked))) continue;
    const paths = [before.path.replacing(replaced[0]), after.path.replacing(replaced[1])] as const;
    const same = new Set(states.same);
    for (const name of names) {
      const [old, current] = paths.map(({ entries }) => entries.get(name));
      if (old && current && guarded(outcome, () => isCopy(old, current))) same.add(name);
      else same.delete(name);
    }
    const view = statesOf([before.application, after.application], paths, after.isModular, same, after.stubs);
    const differing = (inheritance ??= new Inheritance(linked.surveyed)).withSubtypes(
      names.filter((name) => !same.has(name)).map(hashOf),
    );
    const selected = new Set([...names, ...matching(linked.surveyed, Interest.NONE, differing)]);
    const breaks = new ClassBreaks(view, new Map());
    const present = [...selected].filter((name) => paths[1].entries.has(name));
    const read = await readClasses(view.after, present, { signal }, ({ artifact, attempt }) => (file) => {
      for (const change of attempt(() => breaks.of(file, artifact, attempt)) ?? []) {
        const id = identity(change);
        if (!known.has(id))
          found.set(id, { ...change, javaReleases: [...releases, ...(found.get(id)?.javaReleases ?? [])] });
      }
    });
    outcome.unreadable.push(...read.flatMap(({ unreadable }) => unreadable));
  }
  return { ...outcome, changes: [...found.values()] };
}
