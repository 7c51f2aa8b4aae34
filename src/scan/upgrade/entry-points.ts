import { type Archive, readTogether } from '../../archive/archive.js';
import { manifestOf } from '../../archive/manifest.js';
import { hashOf } from '../../classfile/hash.js';
import { identityOf } from '../../input/identity.js';
import { type ClassPath, loadClass } from '../../jvm/class-path.js';
import type { Surveyed } from '../plan.js';
import type { EntryPoints } from '../reach/reachability.js';
import { Inheritance } from '../select/inheritance.js';
import { eachRecord } from '../select/survey.js';
import type { State } from './states.js';

/** Where the input does not say which jars are the application, any jar that no other uses may be. */
export function entryPointsOf(state: State, surveyed: readonly Surveyed[]): EntryPoints {
  const names = new Map(surveyed.flatMap((result) => result.names.map((name) => [hashOf(name), name] as const)));
  const inheritance = new Inheritance(surveyed);
  const subtypesOf = (name: string): string[] =>
    [...inheritance.withSubtypes([hashOf(name)])].flatMap((hash) => names.get(hash) ?? []);
  const archives = new Set(
    surveyed.flatMap(({ names: [first] }) => (first === undefined ? [] : state.archiveOf(first)!)),
  );
  if ([...state.own].some((archive) => archives.has(archive))) return { own: state.own, subtypesOf };

  const unused = new Set(archives);
  for (const {
    names: [first = ''],
    records,
  } of surveyed) {
    const user = state.archiveOf(first);
    eachRecord(records, ({ start, end }) => {
      for (const hash of records.subarray(start, end)) {
        const used = state.archiveOf(names.get(hash) ?? '');
        if (used && used !== user) unused.delete(used);
      }
    });
  }
  const presumed = unused.size > 0 ? unused : archives;
  // A published library has a version in its name, and no main class.
  const isApplication = (jar: Archive): boolean =>
    presumed.size === 1 || identityOf(jar).version === undefined || manifestOf(jar).has('main-class');
  return { own: new Set([...state.own, ...[...presumed].filter(isApplication)]), presumed, subtypesOf };
}

/** The state's path, holding the application's classes. All are entry points, and to inflate them together is far quicker. */
export function withOwnClasses({ path }: State, { own }: EntryPoints, surveyed: readonly Surveyed[]): ClassPath {
  for (const read of surveyed) {
    const names = read.names.filter((name) => own.has(path.entries.get(name)!.archive) && !path.holds(name));
    const entries = names.map((name) => path.entries.get(name)!);
    if (entries.length > 0)
      readTogether(entries).forEach((bytes, i) => path.hold(loadClass(names[i]!, entries[i]!, bytes)!));
  }
  return path;
}
