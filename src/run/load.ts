import { type Comparison, comparisonOf } from '../abi/comparison.js';
import type { Archive } from '../archive/archive.js';
import type { Release } from '../finding/published-report.js';
import type { Gap } from '../finding/published.js';
import type { Input } from '../input/given.js';
import type { OpenedInput } from '../input/input.js';
import { alignVersions } from '../input/library.js';
import { openInput } from '../input/open.js';
import { Library } from '../jvm/library.js';
import { InputError } from '../support/errors.js';
import type { Options } from './options.js';
import { describeReleases } from './releases.js';
import { diffWorkersFor } from './threads/counts.js';

/** One version of the library, read and ready for any command. */
export interface Version {
  readonly library: Library;
  readonly classpath: readonly Archive[];
  readonly release: Release;
  /** For the report's `unchecked`: what was left aside when it was opened. */
  readonly unchecked: readonly Gap[];
}

export interface LoadOptions extends Options {
  readonly mayBeEmpty?: boolean;
  readonly keepsAll?: boolean;
}

/** @param oldCount how many of the versions, from the first, take `oldClasspath`; the others take `newClasspath` */
export async function loadVersions(
  given: readonly OpenedInput[],
  oldCount: number,
  options: LoadOptions,
): Promise<Version[]> {
  const { release, signal, onProgress } = options;
  const opened = alignVersions(given);
  const stray = opened.flatMap(({ documents }) => documents)[0];
  if (stray) throw new InputError(stray.label, 'not a jar or zip file');
  const archivesOf = async (input: Input = []): Promise<readonly Archive[]> =>
    (await openInput(input, { role: 'classpath', signal, resolver: given[0]?.resolver })).archives;
  const common = await archivesOf(options.classpath);
  const [oldOnly, newOnly] = [await archivesOf(options.oldClasspath), await archivesOf(options.newClasspath)];
  const libraries = await Library.load(opened, {
    mayBeEmpty: options.mayBeEmpty,
    keepsAll: options.keepsAll,
    release,
    signal,
    isForThreads: (changedBytes) => diffWorkersFor(changedBytes, options.jobs) > 0,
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
