import type { Gap } from '../finding/published.js';
import { isDowngrade, parseVersion } from '../gate/version-numbers.js';
import type { Input } from '../input/given.js';
import type { OpenedInput, OpenOptions } from '../input/input.js';
import { coordinatesIn, NoEarlierRelease, NoSuchArtifact } from '../input/maven/coordinates.js';
import { openInput } from '../input/open.js';
import { versionOf } from '../input/version.js';
import { AbiDiffError, InputError } from '../support/errors.js';
import { checkRelease, type Options } from './options.js';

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
  return openAll(inputs, await openingOf(inputs, options));
}

/**
 * As `openVersions`, but with the option `firstRelease` there need be no release that `old` stands for.
 * @param downstream what the run opens later
 */
export async function openSuccession(
  old: Input | undefined,
  inputs: readonly Input[],
  options: Options,
  downstream?: Input,
): Promise<Succession> {
  const opening = await openingOf(old === undefined ? inputs : [old, ...inputs], options, downstream);
  const [coordinates] = typeof old === 'string' ? coordinatesIn(old) : [];
  const module = coordinates && (await import('../input/maven/module.js'));
  const baseline = module && new module.Baseline(coordinates, opening.resolver!, options.signal);
  const unbuilt = await baseline?.unbuilt(inputs);
  const news = unbuilt ? [] : await openAll(inputs, opening);
  const nextVersion = (): string | undefined =>
    (inputs.length === 1 ? options.newVersion : undefined) ?? (news[0] && versionOf(news[0]));
  try {
    const opened = old === undefined ? undefined : await openVersion(old, { ...opening, nextVersion });
    baseline?.checkForCode([opened!, ...news]);
    return { old: opened, news: unbuilt ? await openAll(inputs, opening) : news, unchecked: [] };
  } catch (error) {
    if (error instanceof NoSuchArtifact) baseline?.checkAttached(error);
    if (!(error instanceof NoEarlierRelease)) throw error;
    baseline?.checkForCode(news);
    const { source, reason } = error;
    if (!options.firstRelease) {
      await baseline?.checkIfNew(nextVersion());
      throw new InputError(source, `${reason}. If this is the first, pass --first-release`);
    }
    const unchecked = [{ source, reason: `first release: ${reason}, so nothing was compared` }];
    return { old: undefined, news, unchecked };
  }
}

/** The two versions of a diff. Swapped, they would show each removal as an addition, and pass. */
export async function openPair(old: Input, current: Input, options: Options): Promise<Succession> {
  const succession = await openSuccession(old, [current], options);
  const [before, after] = [succession.old, succession.news[0]!];
  if (before) await checkOrder(before, after, options);
  return succession;
}

/** Refuses a step down from one final release of an artifact to another, unless that is meant. */
export async function checkOrder(before: OpenedInput, after: OpenedInput, options: Options): Promise<void> {
  if (options.downgrade) return;
  const [from, to] = [options.oldVersion ?? versionOf(before), options.newVersion ?? versionOf(after)];
  const [high, low] = [parseVersion(from), parseVersion(to)];
  if (
    high &&
    low &&
    isDowngrade(high, low) &&
    (await import('../input/same-artifact.js')).isSameArtifact(before, after)
  ) {
    throw new AbiDiffError(
      `The new version, ${to}, is lower than the old one, ${from}. Give the old version first, or pass --downgrade to compare them this way on purpose.`,
    );
  }
}

/** What the versions of one run are opened with. */
async function openingOf(inputs: readonly Input[], options: Options, downstream?: Input): Promise<OpenOptions> {
  const { release, withDependencies, signal } = options;
  checkRelease(release);
  const opening = { role: 'library', withDependencies, signal } as const;
  const versions = coordinatesIn(...inputs).map((coordinates) => ({ ...coordinates, withDependencies }));
  const others = coordinatesIn(downstream, options.classpath, options.oldClasspath, options.newClasspath);
  if (versions.length + others.length === 0) return opening;
  const { resolverFor } = await import('../input/maven/resolve.js');
  return { ...opening, resolver: await resolverFor({ versions, others }, signal) };
}

async function openAll(inputs: readonly Input[], opening: OpenOptions): Promise<OpenedInput[]> {
  const opened: OpenedInput[] = [];
  for (const input of inputs.toReversed()) {
    const [next] = opened;
    opened.unshift(await openVersion(input, { ...opening, nextVersion: () => next && versionOf(next) }));
  }
  return opened;
}

async function openVersion(input: Input, opening: OpenOptions): Promise<OpenedInput> {
  const opened = await openInput(input, opening);
  if (opened.label === '') throw new AbiDiffError('A version of the library is given as an empty path.');
  return { ...opened, resolver: opening.resolver };
}
