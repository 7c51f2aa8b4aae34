import { type Archive, copiesAmong, type Entry } from '../../archive/archive.js';
import { packageOf } from '../../classfile/descriptors.js';
import { guarded } from '../../finding/gaps.js';
import type { Gap } from '../../finding/published.js';
import type { Application } from '../../input/application.js';
import { ClassPath, hasPackage } from '../../jvm/class-path.js';
import { ANY_JDK } from '../../jvm/jdk.js';
import { isInfoClass } from '../library-copies.js';
import { LinkEnvironment } from '../link/environment.js';
import { Linker } from '../link/linker.js';

/** Classes are let go, and read again if needed, once this many bytes of them are held. */
const HELD_BYTES = 16 << 20;
/** Where much has changed, nearly every class is needed again and again, so all are kept if they take no more than this. */
const KEPT_BYTES = 192 << 20;
const KEPT_PER_CHANGED_BYTE = 8;

/** One state of an application, as one class path. */
export class State {
  readonly own: ReadonlySet<Archive>;
  keepsClasses = false;
  private current: Linker | undefined = undefined;

  constructor(
    readonly application: Application,
    readonly path: ClassPath,
    private readonly countsAsMissing: (name: string) => boolean,
    readonly isModular: boolean,
  ) {
    this.own = application.own;
  }

  get linker(): Linker {
    const none = (): ClassPath => new ClassPath([], this.path.release);
    return (this.current ??= new Linker(
      new LinkEnvironment(
        this.path,
        { library: none(), classpath: none() },
        this.path.release,
        this.countsAsMissing,
        this.isModular,
      ),
    ));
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
    const room = Math.max(HELD_BYTES, Math.min(KEPT_BYTES, KEPT_PER_CHANGED_BYTE * bytesOf(names)));
    this.keepsClasses = bytesOf([...entries.keys()]) <= room;
  }

  shedIfFull(): void {
    if (this.keepsClasses || this.path.heldBytes < HELD_BYTES) return;
    this.path.forget();
    this.current = undefined;
  }

  /** Also those that `forget` spares once. */
  shedAll(): void {
    this.current = undefined;
    if (this.keepsClasses) return;
    this.path.forget();
    this.path.forget();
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
): States {
  // The same test for both, or a class would seem to fail in one state alone.
  const countsAsMissing = (name: string): boolean => !before.lacksPackageOf(name) || !after.lacksPackageOf(name);
  const before: State = new State(applications[0], paths[0], countsAsMissing, isModular);
  const after: State = new State(applications[1], paths[1], countsAsMissing, isModular);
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

export function classPathOf({ archives }: Application, release: number | undefined, unreadable: Gap[]): ClassPath {
  return new ClassPath(archives, release, { unreadable });
}
