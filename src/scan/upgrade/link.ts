// Reads every class of the new state, and links those that the change can affect.
import type { Archive } from '../../archive/archive.js';
import { jdkOf, NEWEST_RELEASE } from '../../jvm/jdk.js';
import { gapsIn } from '../batch.js';
import { isInfoClass } from '../library-copies.js';
import type { LinkOutcome } from '../links.js';
import type { Surveyed } from '../plan.js';
import { NOTHING_SOUGHT, survey } from '../select/survey.js';
import { BatchLinker, type LinkedClasses } from './batch-linker.js';
import type { ClassBreaks } from './class-breaks.js';
import { differencesIn } from './differences.js';
import { readClasses, type ReadOptions } from './read.js';
import { criteriaOf, namesNewPackage, Selection } from './selection.js';
import type { States } from './states.js';

export interface LinkOptions {
  /** Links every class, which is slower and finds the same. */
  readonly noChangeFilter?: boolean | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((progress: { phase: 'scan' | 'link'; done: number; total: number }) => void) | undefined;
}

export interface Linked extends LinkOutcome {
  /** The records of all the classes of the new state. */
  readonly surveyed: readonly Surveyed[];
  /** The hashes of the classes that differ, and of their subtypes. */
  readonly affected: ReadonlySet<number>;
  /** The highest class-file version in each archive, outside its versioned folders. */
  readonly majorVersions: ReadonlyMap<Archive, number>;
  readonly usedByOwnCode: ClassBreaks['usedByOwnCode'];
}

/** Other threads, which link some of the classes while the main thread finds out what else needs it. */
export interface LinkWorkers {
  /** Links here what they have not taken yet, and gives that and what they found. */
  finish(linker: BatchLinker): Promise<LinkedClasses[]>;
  close(): Promise<void>;
}

/** @param startWorkers gives none if the classes are too few to repay them */
export async function linkStates(
  states: States,
  options: LinkOptions,
  startWorkers: (names: readonly string[]) => Promise<LinkWorkers | undefined>,
): Promise<Linked> {
  const { after, same } = states;
  const names = [...after.path.entries.keys()].filter(
    (name) => !isInfoClass(name) && !jdkOf(after.path.release ?? NEWEST_RELEASE).find(name),
  );
  const changed = names.filter((name) => !same.has(name));
  after.expectToLink(changed);
  const sure = options.noChangeFilter || after.isModular ? names : changed;
  const inDependencies = sure.filter((name) => !after.isOwn(name));
  const workers = await startWorkers(inDependencies);
  try {
    const { selection, ...found } = await surveyState(states, { names, changed, sure }, options);
    const shared = new Set(workers && inDependencies);
    const candidates = found.surveyed.flatMap((read) =>
      read.names.filter((name) => !shared.has(name) && selection.mayInclude(name)),
    );
    const linker = new BatchLinker(states);
    const linked = [
      await linker.link(candidates, reading('link', candidates, options), (file) => selection.includes(file)),
      ...((await workers?.finish(linker)) ?? []),
    ];
    const changes = new Map(linked.flatMap((part) => [...part.changes]));
    return {
      ...found,
      changes: names.flatMap((name) => changes.get(name) ?? []),
      alreadyBroken: linked.reduce((sum, { alreadyBroken }) => sum + alreadyBroken, 0),
      affected: selection.affected,
      usedByOwnCode: linker.breaks.usedByOwnCode,
      ...gapsIn([...found.surveyed, ...linked.flatMap(({ reads }) => reads)], after.path),
    };
  } finally {
    await workers?.close();
  }
}

/** @param classes all of the new state's, those that the old one has not got the same, and those that are linked in any case */
async function surveyState(
  states: States,
  classes: Readonly<Record<'names' | 'changed' | 'sure', readonly string[]>>,
  options: LinkOptions,
): Promise<Pick<Linked, 'surveyed' | 'majorVersions'> & { selection: Selection }> {
  const { after } = states;
  const { names, changed } = classes;
  const differences = await differencesIn(changed, states, options.signal);
  const criteria = criteriaOf(states, changed, differences);
  const sure = new Set(classes.sure);
  const majorVersions = new Map<Archive, number>();
  const surveyed = await readClasses(after, names, reading('scan', names, options), (_, records) => (file) => {
    const { archive, name } = after.path.entries.get(file.name)!;
    if (!name.startsWith('META-INF/'))
      majorVersions.set(archive, Math.max(majorVersions.get(archive) ?? 0, file.majorVersion));
    if (!sure.has(file.name) && namesNewPackage(file, criteria)) sure.add(file.name);
    const sought = after.own.has(archive) ? criteria.inOwnCode : criteria.inDependencies;
    survey(file, sure.has(file.name) ? NOTHING_SOUGHT : sought, records);
  });
  return { surveyed, majorVersions, selection: new Selection(states, differences, criteria, surveyed, sure) };
}

function reading(phase: 'scan' | 'link', names: readonly string[], { signal, onProgress }: LinkOptions): ReadOptions {
  return { signal, onRead: (done) => onProgress?.({ phase, done, total: names.length }) };
}
