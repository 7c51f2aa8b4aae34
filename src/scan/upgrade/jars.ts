// What breaks in a jar as a whole: the Java that it needs, and the service providers that it lists.
import { type Archive, artifactName } from '../../archive/archive.js';
import { ClassFile } from '../../classfile/class-file.js';
import { internalName, javaRelease } from '../../classfile/descriptors.js';
import { checkProviders } from '../../contracts/services/providers.js';
import type { Change, Outcome } from '../../finding/finding.js';
import { gapOf } from '../../finding/gaps.js';
import { OLDEST_RELEASE } from '../../jvm/jdk.js';
import { versionChange } from '../findings/class-versions.js';
import { isInfoClass } from '../library-copies.js';
import type { Reachability } from '../reach/reachability.js';
import type { Dependencies } from './dependencies.js';
import type { Linked, LinkOptions } from './link.js';
import { readClasses } from './read.js';
import type { State, States } from './states.js';

/** The Java release that the application's own classes are compiled for, if it has any. */
export function targetOf(own: ReadonlySet<Archive>, majorVersions: Linked['majorVersions']): number | undefined {
  const versions = [...own].flatMap((archive) => majorVersions.get(archive) ?? []);
  return versions.length > 0 ? javaRelease(Math.max(...versions)) : undefined;
}

/** The dependencies that newly need a later Java than `--release`, or than the application's own classes. */
export async function tooNew(
  { before, after }: States,
  dependencies: Dependencies,
  { majorVersions }: Linked,
  own: ReadonlySet<Archive>,
  reachability: () => Reachability,
  options: LinkOptions,
): Promise<Change[]> {
  // Of an application that has no classes of its own, only the most that its old jars needed is known.
  const known = after.path.release ?? targetOf(own, majorVersions);
  let target = Math.max(known ?? 0, OLDEST_RELEASE);
  const neededBy = (jar: Archive | undefined): number => javaRelease(majorVersions.get(jar!) ?? 0);
  const suspects = dependencies.pairs.filter(
    (pair) => pair.change && !own.has(pair.new!) && neededBy(pair.new) > target,
  );
  if (known === undefined && suspects.length > 0)
    target = Math.max(target, await releaseNeeded(before, () => true, options));
  const changes: Change[] = [];
  for (const { name, old, new: jar } of suspects) {
    const oldNeed = old ? await releaseNeeded(before, (archive) => archive === old, options) : 0;
    const release = Math.max(target, oldNeed);
    for (const change of neededBy(jar) > release ? versionChange(artifactName(jar!), neededBy(jar), target) : []) {
      const path = reachability().pathToAny(
        (type) =>
          type instanceof ClassFile &&
          after.archiveOf(type.name) === jar &&
          javaRelease(type.majorVersion) > release &&
          !after.path.entries.get(type.name)!.name.startsWith('META-INF/'),
      );
      changes.push({
        ...change,
        dependency: name,
        ...(path ? { reached: true, path } : { reached: false, rarity: 'unusual' }),
      });
    }
  }
  return changes;
}

async function releaseNeeded(
  state: State,
  isAsked: (archive: Archive) => boolean,
  { signal }: LinkOptions,
): Promise<number> {
  const names = [...state.path.entries].flatMap(([name, entry]) =>
    isAsked(entry.archive) && !isInfoClass(name) && !entry.name.startsWith('META-INF/') ? name : [],
  );
  let newest = 0;
  await readClasses(state, names, { signal }, () => (file) => void (newest = Math.max(newest, file.majorVersion)));
  return javaRelease(newest);
}

/** The providers that ServiceLoader newly fails on. One that lacks a supertype is reported by the link. */
export function brokenProviders({ before, after }: States): Outcome {
  const check = ({ path, resolver }: State): Outcome => checkProviders(path.archives, resolver);
  const identity = ({ rule, key, class: provider }: Change): string => `${rule.id} ${key} ${provider}`;
  try {
    const outcome = check(after);
    const asked = outcome.changes.filter(
      ({ key, unresolved }) => !unresolved && after.resolver.find(internalName(key!)),
    );
    const known = new Set(asked.length > 0 ? check(before).changes.map(identity) : []);
    return { ...outcome, changes: asked.filter((change) => !known.has(identity(change))) };
  } catch (error) {
    return { changes: [], unchecked: [], unreadable: [gapOf(error)] };
  }
}
