// Reads every class of the new state, and links those that the change can affect.
import type { Archive } from '../../archive/archive.js';
import { binaryName } from '../../classfile/descriptors.js';
import { type Change, changeBy } from '../../finding/finding.js';
import { jdkOf, NEWEST_RELEASE } from '../../jvm/jdk.js';
import { gapsIn } from '../batch.js';
import { CLASS_NAME_LITERAL_MISSING } from '../findings/rules.js';
import { isInfoClass } from '../library-copies.js';
import type { LinkOutcome } from '../links.js';
import type { Surveyed } from '../plan.js';
import { CLASSES_PER_LINKER } from '../scanner.js';
import { NOTHING_SOUGHT, survey } from '../select/survey.js';
import { ClassBreaks } from './class-breaks.js';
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

export async function linkStates(states: States, options: LinkOptions): Promise<Linked> {
  const { before, after, same, removed } = states;
  const { signal, onProgress } = options;
  const reading = (phase: 'scan' | 'link', total: number): ReadOptions => ({
    signal,
    onRead: (done) => onProgress?.({ phase, done, total }),
  });
  const names = [...after.path.entries.keys()].filter(
    (name) => !isInfoClass(name) && !jdkOf(after.path.release ?? NEWEST_RELEASE).find(name),
  );
  const changed = names.filter((name) => !same.has(name));
  after.expectToLink(changed);
  const differences = await differencesIn(changed, states, signal);
  const criteria = criteriaOf(states, changed, differences);
  const sure = new Set(options.noChangeFilter || after.isModular ? names : changed);
  const majorVersions = new Map<Archive, number>();
  const surveyed = await readClasses(after, names, reading('scan', names.length), (_, records) => (file) => {
    const { archive, name } = after.path.entries.get(file.name)!;
    if (!name.startsWith('META-INF/'))
      majorVersions.set(archive, Math.max(majorVersions.get(archive) ?? 0, file.majorVersion));
    if (!sure.has(file.name) && namesNewPackage(file, criteria)) sure.add(file.name);
    const sought = after.own.has(archive) ? criteria.inOwnCode : criteria.inDependencies;
    survey(file, sure.has(file.name) ? NOTHING_SOUGHT : sought, records);
  });
  const selection = new Selection(states, differences, criteria, surveyed);

  const literals = new Map(
    Array.from(removed, binaryName).map((name) => [name, changeBy(CLASS_NAME_LITERAL_MISSING, { class: name })]),
  );
  const breaks = new ClassBreaks(states, literals);
  const changes: Change[] = [];
  const candidates = surveyed.flatMap((read) =>
    read.names.filter((name) => sure.has(name) || selection.mayInclude(name)),
  );
  let count = 0;
  const linked = await readClasses(after, candidates, reading('link', candidates.length), async (batch) => {
    const { artifact, attempt } = batch;
    batch.files = batch.files.filter((file) => sure.has(file.name) || attempt(() => selection.includes(file)));
    if (!after.keepsClasses) await after.stubs.readAhead(after.path, batch.files);
    if ((count += batch.files.length) > CLASSES_PER_LINKER) {
      count = batch.files.length;
      for (const state of [before, after]) state.shed();
    }
    return (file) => {
      for (const change of breaks.of(file, artifact, attempt)) changes.push(change);
      file.pool.release();
    };
  });
  return {
    changes,
    alreadyBroken: breaks.alreadyBroken,
    surveyed,
    affected: selection.affected,
    majorVersions,
    usedByOwnCode: breaks.usedByOwnCode,
    ...gapsIn([...surveyed, ...linked], after.path),
  };
}
