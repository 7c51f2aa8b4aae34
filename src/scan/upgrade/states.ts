import { type Archive, copiesAmong, type Entry } from '../../archive/archive.js';
import { packageOf } from '../../classfile/descriptors.js';
import { guarded } from '../../finding/gaps.js';
import type { Gap } from '../../finding/published.js';
import type { Application } from '../../input/application.js';
import { ClassPath, type ClassSource, hasPackage } from '../../jvm/class-path.js';
import { ANY_JDK } from '../../jvm/jdk.js';
import type { Resolver } from '../../jvm/resolver.js';
import { isInfoClass } from '../library-copies.js';
import { LinkEnvironment } from '../link/environment.js';
import { Linker } from '../link/linker.js';
import { Stubs } from '../link/stubs.js';

/** Where much has changed, nearly every class is needed several times, so all are kept if they take no more than this. */
const KEPT_BYTES = { least: 16 << 20, most: 192 << 20, perChangedByte: 8 };

/** One state of an application, as one class path. */
export class State {
  readonly own: ReadonlySet<Archive>;
  keepsClasses = false;
  private current: Linker | undefined = undefined;
  private whole: Resolver | undefined = undefined;

  constructor(
    readonly application: Application,
    readonly path: ClassPath,
    private readonly countsAsMissing: (name: string) => boolean,
    readonly isModular: boolean,
    readonly stubs: Stubs,
  ) {
    this.own = application.own;
  }

  /** It finds stubs. */
  get linker(): Linker {
    return (this.current ??= new Linker(this.environment(this.stubs.on(this.path))));
  }

  /** It finds whole classes. */
  get resolver(): Resolver {
    return (this.whole ??= this.environment(this.path).resolver);
  }

  private environment(classes: ClassSource): LinkEnvironment {
    const { path, countsAsMissing, isModular } = this;
    const none = new ClassPath([], path.release);
    const sourceOf = (each: ClassPath): ClassSource => (each === path ? classes : each);
    return new LinkEnvironment(
      path,
      { library: none, classpath: none },
      path.release,
      countsAsMissing,
      isModular,
      sourceOf,
    );
  }

  archiveOf(name: string): Archive | undefined {
    return this.path.entries.get(name)?.archive;
  }

  isOwn(name: string): boolean {
    return this.own.has(this.archiveOf(name)!);
  }

  /** Whether no jar has anything of the class's package, as with an optional dependency. */
  lacksPackageOf(name: string): boolean {
    return !hasPackage(this.path, packageOf(name)) && !ANY_JDK.find(name);
  }

  /** Decides whether its classes are kept. */
  expectToLink(names: readonly string[]): void {
    const { entries } = this.path;
    const bytesOf = (some: readonly string[]): number => some.reduce((sum, name) => sum + entries.get(name)!.size, 0);
    const { least, most, perChangedByte } = KEPT_BYTES;
    const room = Math.max(least, Math.min(most, perChangedByte * bytesOf(names)));
    this.keepsClasses = bytesOf([...entries.keys()]) <= room;
  }

  /** Lets go of the hierarchies that have been built. */
  shed(): void {
    this.current = this.whole = undefined;
    if (!this.keepsClasses) this.path.forget();
  }
}

/** The two states, and how their classes differ. */
export interface States {
  readonly before: State;
  readonly after: State;
  /** The classes that both have, with the same bytes. */
  readonly same: ReadonlySet<string>;
  /** Those that only `before` has. */
  readonly removed: ReadonlySet<string>;
}

/** @param paths the class path of each application */
export function statesOf(
  applications: readonly [Application, Application],
  paths: readonly [ClassPath, ClassPath],
  isModular: boolean,
  same: ReadonlySet<string> = sameClasses(paths, applications[1].own),
  stubs: Stubs = new Stubs(),
): States {
  // The same test for both, or a class would seem to fail in one state alone.
  const countsAsMissing = (name: string): boolean => !before.lacksPackageOf(name) || !after.lacksPackageOf(name);
  const before: State = new State(applications[0], paths[0], countsAsMissing, isModular, stubs);
  const after: State = new State(applications[1], paths[1], countsAsMissing, isModular, stubs);
  const removed = [...paths[0].entries.keys()].filter((name) => !paths[1].entries.has(name) && !isInfoClass(name));
  return { before, after, same, removed: new Set(removed) };
}

/** The application's own classes are compared in full: they may be packed differently, and only the same ones are checked as source. */
function sameClasses([before, after]: readonly [ClassPath, ClassPath], own: ReadonlySet<Archive>): Set<string> {
  const same = new Set<string>();
  const others = new Map<string, Entry>();
  after.entries.forEach((entry, name) =>
    before.entries.get(name) === entry ? same.add(name) : others.set(name, entry),
  );
  for (const name of copiesAmong(others, before.entries)) same.add(name);
  others.forEach((entry, name) => {
    const old = own.has(entry.archive) && !same.has(name) ? before.entries.get(name) : undefined;
    // One that cannot be read is reported when it is linked.
    if (
      old?.size === entry.size &&
      guarded({ unreadable: [] }, () => old.archive.read(old).equals(entry.archive.read(entry)))
    )
      same.add(name);
  });
  return same;
}

/** The old state's path, holding each class that the new state has read and that is the same in both. */
export function withSharedClasses({ before, after, same }: States): ClassPath {
  for (const name of same) {
    const file = after.path.holds(name) ? after.path.find(name) : undefined;
    if (file) before.path.hold(file);
  }
  return before.path;
}

export function classPathOf({ archives }: Application, release: number | undefined, unreadable: Gap[]): ClassPath {
  return new ClassPath(archives, release, { unreadable });
}
