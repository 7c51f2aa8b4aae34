import type { Comparison } from '../abi/comparison.js';
import { javaRelease } from '../classfile/descriptors.js';
import type { Finding } from '../finding/finding.js';
import { compareFindings } from '../gate/gate.js';
import { readClass } from '../jvm/class-path.js';
import { nearestRelease } from '../jvm/jdk.js';
import { Library } from '../jvm/library.js';
import { seenBy, versionedArchives, viewsOf } from '../jvm/multi-release.js';
import type { Archive } from '../archive/archive.js';
import { cached, compareText } from '../support/collections.js';
import { looksAlike } from '../jvm/alike-views.js';
import { diff } from './diff.js';
import { comparisonBetween, type Version } from './load.js';
import type { Options } from './options.js';

// Multi-release jars are judged once for each view, and the findings are then joined.

/** What was found on some Java releases. */
export interface FoundOn {
  readonly releases: readonly number[];
  readonly findings: readonly Finding[];
}

/** As `diff`, for every view of the two versions. `comparison` is the one between them. */
export async function diffViews(
  versions: readonly [Version, Version],
  comparison: Comparison,
  options: Options,
): ReturnType<typeof diff> {
  const newest = await diff(comparison, options);
  // A class of the class path that the diff never read cannot change its result.
  const dependencies = [comparison.old, comparison.new].flatMap(({ classpath }) =>
    classpath.heldNames.length > 0 ? [...versionedArchives(classpath, (name) => classpath.holds(name))] : [],
  );
  const isShared = dependencies.length === 0 ? () => false : undefined;
  const views = libraryViews(versions, versions.slice(1), isShared, dependencies);
  if (views.length === 1) return newest;
  const results = [newest];
  for (const releases of views.slice(1)) {
    const [old, current] = await versionsOn(releases.at(-1)!, versions, options);
    results.push(await diff(comparisonBetween(old!, current!), options));
  }
  return {
    ...newest,
    findings: joinViews(results.map(({ findings }, i) => ({ releases: views[i]!, findings }))),
    unchecked: results.flatMap(({ unchecked }) => unchecked),
    unreadable: results.flatMap(({ unreadable }) => unreadable),
  };
}

/**
 * The views of the versions, newest first, on the Java releases that can load anything of one of the `targets`.
 * @param isShared if given, views that differ only in the library's code and hidden classes count as one. It says
 * whether outside code lies in a package, and so can see its hidden classes.
 */
export function libraryViews(
  versions: readonly Version[],
  targets: readonly Version[],
  isShared?: (name: string) => boolean,
  others: readonly Archive[] = [],
): number[][] {
  let oldest = Infinity;
  for (const { library } of targets)
    for (const { majorVersion } of library.outlines.values()) oldest = Math.min(oldest, majorVersion);
  const archives = versions.flatMap(({ library }) => [...versionedArchives(library)]);
  // The class that a versioned one replaces may be older than all the others.
  const replaced = targets.flatMap(({ library }) => replacedVersionIn(library, archives) ?? []);
  const [newest, ...older] = viewsOf(
    [...archives, ...others],
    nearestRelease(javaRelease(Math.min(oldest, ...replaced))),
  );
  const views = [newest!];
  for (const view of older) {
    const newer = views.at(-1)!;
    const isAlike = isShared && versions.every(({ library }) => looksAlike(library, view[0]!, newer[0]!, isShared));
    if (isAlike) newer.unshift(...view);
    else views.push(view);
  }
  return views;
}

/** The class-file version of some class that a versioned one replaces. */
function replacedVersionIn(library: Library, versioned: readonly Archive[]): number | undefined {
  if (versioned.length === 0) return undefined;
  for (const [name, entry] of library.entries) {
    const base = entry.archive.entries.get(`${name}.class`);
    if (base && base !== entry) return readClass(base).majorVersion;
  }
  return undefined;
}

/** The versions as a JVM of that release sees them. */
export async function versionsOn(release: number, versions: readonly Version[], options: Options): Promise<Version[]> {
  const inputs = versions.map(({ library }) => ({ label: library.label, archives: seenBy(release, library.archives) }));
  const libraries = await Library.load(inputs, { signal: options.signal, mayBeEmpty: true });
  const classpaths = new Map<readonly Archive[], readonly Archive[]>();
  return versions.map((version, i) => ({
    ...version,
    library: libraries[i]!,
    classpath: cached(classpaths, version.classpath, (archives) => seenBy(release, archives)),
  }));
}

/** Gives each finding once. One that does not hit all of the parts' releases names those that it hits. */
export function joinViews(parts: readonly FoundOn[]): Finding[] {
  const all = new Set(parts.flatMap(({ releases }) => releases));
  if (parts.every(({ releases }) => releases.length === all.size)) return parts.flatMap(({ findings }) => findings);
  const order = (a: Finding, b: Finding): number => compareText(a.version, b.version) || compareFindings(a, b);
  const sorted = parts
    .flatMap((part) => part.findings.map((finding) => ({ finding, parts: [part] })))
    .sort((a, b) => order(a.finding, b.finding));
  const joined: typeof sorted = [];
  let firstAlike = 0;
  for (const next of sorted) {
    if (joined[firstAlike] && order(joined[firstAlike]!.finding, next.finding) !== 0) firstAlike = joined.length;
    // Findings of one part are never the same finding, however alike they are.
    const same = joined.slice(firstAlike).find((known) => !known.parts.includes(next.parts[0]!));
    if (same) same.parts.push(...next.parts);
    else joined.push(next);
  }
  return joined.map(({ finding, parts: hit }) => {
    const releases = new Set(hit.flatMap((part) => part.releases));
    return releases.size === all.size ? finding : { ...finding, javaReleases: [...releases].sort((a, b) => a - b) };
  });
}
