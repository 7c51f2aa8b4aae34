import type { Gap } from './abi/finding.js';
import { type Comparison, comparisonOf } from './abi/comparison.js';
import { NEWEST_RELEASE, nearestRelease, OLDEST_RELEASE } from './abi/jdk.js';
import { Library } from './abi/library.js';
import type { Archive } from './archive/archive.js';
import type { Input } from './input/given.js';
import type { OpenedInput } from './input/input.js';
import { NoEarlierRelease } from './input/maven/coordinates.js';
import { openInput } from './input/open.js';
import type { Options } from './options.js';
import { describeReleases } from './release/releases.js';
import type { Release } from './release/report.js';
import { versionOf } from './release/versions.js';
import { AbiDiffError, InputError } from './support/errors.js';

/** One version of the library, read and ready for any command. */
export interface Version {
  readonly library: Library;
  readonly classpath: readonly Archive[];
  readonly release: Release;
  /** For the report's `unchecked`: what was left aside when it was opened. */
  readonly unchecked: readonly Gap[];
}

/** New versions, and the one that they follow. */
export interface Succession {
  /** Absent if none was given, or for a first release. */
  readonly old: OpenedInput | undefined;
  readonly news: readonly OpenedInput[];
  /** For the report's `unchecked`: says that this is a first release, if it is. */
  readonly unchecked: readonly Gap[];
}

/** Opens versions, given oldest first. `group:artifact:previous` is the release before the one that follows it. */
export async function openVersions(inputs: readonly Input[], options: Options): Promise<OpenedInput[]> {
  const { release } = options;
  if (release !== undefined && (!Number.isInteger(release) || release !== nearestRelease(release))) {
    throw new AbiDiffError(`The Java release must be from ${OLDEST_RELEASE} to ${NEWEST_RELEASE}, not ${release}.`);
  }
  const opened: OpenedInput[] = [];
  for (const input of inputs.toReversed()) opened.unshift(await openVersion(input, opened[0], options));
  return opened;
}

/** As `openVersions`, but with the option `firstRelease` there need be no release that `old` stands for. */
export async function openSuccession(
  old: Input | undefined,
  inputs: readonly Input[],
  options: Options,
): Promise<Succession> {
  const news = await openVersions(inputs, options);
  try {
    return { old: old === undefined ? undefined : await openVersion(old, news[0], options), news, unchecked: [] };
  } catch (error) {
    if (!(error instanceof NoEarlierRelease)) throw error;
    const { source, reason } = error;
    if (!options.firstRelease) throw new InputError(source, `${reason}. If this is the first, pass --first-release`);
    return {
      old: undefined,
      news,
      unchecked: [{ source, reason: `first release: ${reason}, so nothing was compared` }],
    };
  }
}

async function openVersion(input: Input, next: OpenedInput | undefined, options: Options): Promise<OpenedInput> {
  const { withDependencies, signal } = options;
  const nextVersion = (): string | undefined => next && versionOf(next);
  const opened = await openInput(input, { role: 'library', nextVersion, withDependencies, signal });
  if (opened.label === '') throw new AbiDiffError('A version of the library is given as an empty path.');
  return opened;
}

/** @param oldCount how many of the versions, from the first, take `oldClasspath`; the others take `newClasspath` */
export async function loadVersions(
  opened: readonly OpenedInput[],
  oldCount: number,
  options: Options,
): Promise<Version[]> {
  const { release, signal, onProgress } = options;
  const stray = opened.flatMap(({ documents }) => documents)[0];
  if (stray) throw new InputError(stray.label, 'not a jar or zip file');
  const archivesOf = async (input: Input = []): Promise<readonly Archive[]> =>
    (await openInput(input, { role: 'classpath', signal })).archives;
  const common = await archivesOf(options.classpath);
  const [oldOnly, newOnly] = [await archivesOf(options.oldClasspath), await archivesOf(options.newClasspath)];
  const libraries = await Library.load(opened, {
    release,
    signal,
    onProgress: (done, total) => onProgress?.({ phase: 'read', done, total }),
  });
  return describeReleases(opened, libraries).map((described, i) => {
    const own = [...(i < oldCount ? oldOnly : newOnly), ...opened[i]!.dependencies];
    const classpath = own.length > 0 ? [...own, ...common] : common;
    return {
      library: libraries[i]!,
      classpath,
      release: described,
      unchecked: [...opened[i]!.notes, ...libraries[i]!.leftOut],
    };
  });
}

export function comparisonBetween(old: Version, current: Version): Comparison {
  return comparisonOf(old.library, current.library, { old: old.classpath, new: current.classpath });
}
