import pLimit from 'p-limit';
import { type Archive, batches, copiesAmong, type Entry, originOf, readTogether } from '../archive/archive.js';
import { classEntries } from '../archive/class-entries.js';
import { checkResources } from '../archive/resources.js';
import type { ClassFile } from '../classfile/class-file.js';
import { binaryName } from '../classfile/descriptors.js';
import { directSupertypes } from '../classfile/model.js';
import type { ModuleDescriptor } from '../classfile/module.js';
import type { Gap } from '../finding/published.js';
import { compareText } from '../support/collections.js';
import { InputError } from '../support/errors.js';
import { plural } from '../support/text.js';
import { ClassPath, loadClass, readClass } from './class-path.js';
import { checkHierarchies } from './hierarchy-limits.js';
import type { Resolver } from './resolver.js';
import { Subtypes } from './subtypes.js';

/** What is kept of every class, also of one whose bytes are let go. */
export interface Outline {
  readonly name: string;
  /** The superclass, then the interfaces. */
  readonly supertypes: readonly string[];
  readonly majorVersion: number;
  readonly access: number;
}

/** A class that only one of two versions has, or whose bytes differ. */
export interface ChangedClass {
  readonly name: string;
  readonly old: ClassFile | undefined;
  readonly new: ClassFile | undefined;
}

interface LibraryInput {
  readonly label: string;
  readonly archives: readonly Archive[];
}

export interface Contents {
  /** The classes that are those of the version before. */
  readonly shared: Set<string>;
  readonly files: (ClassFile | undefined)[];
  /** Of the other classes. */
  readonly outlines: readonly Outline[];
}

interface LoadOptions {
  readonly release?: number | undefined;
  /** An older view of a multi-release jar may hold no class. */
  readonly mayBeEmpty?: boolean;
  /** For a run that needs every class, changed or not. */
  readonly keepsAll?: boolean | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Whether that many bytes of changed classes go into memory that other threads can read. */
  readonly isForThreads?: (changedBytes: number) => boolean;
  readonly onProgress?: ((done: number, total: number) => void) | undefined;
}

const MODULE_INFO = 'module-info';
/** Batches being inflated while the main thread parses another. */
const IN_FLIGHT = 4;
/** Unchanged classes are kept up to this many bytes, as the subclasses of changed ones are needed again. */
const KEPT_UNCHANGED = 32 << 20;

/** A library, with its class path and the JDK behind it. */
export interface ResolvedLibrary {
  readonly library: Library;
  readonly resolver: Resolver;
}

/** One version of a product, of one jar or many. Its classes' structure and its resources' CRCs have been checked. */
export class Library extends ClassPath {
  /** By internal name. */
  readonly outlines = new Map<string, Outline>();
  readonly subtypes = new Subtypes(this.outlines);
  private readonly resourceContents = new Map<Entry, Buffer>();
  private resourceBytes = 0;
  private decodedModules: ReadonlyMap<Archive, ModuleDescriptor> | undefined = undefined;

  /** The classes that have the same bytes in the version before. */
  private shared: ReadonlySet<string> = new Set();

  private constructor(
    readonly label: string,
    archives: readonly Archive[],
    release: number | undefined,
    private readonly previous: Library | undefined,
  ) {
    super(archives, release);
  }

  /** Reads successive versions. A class that has the same bytes as in the version before is read once. */
  static async load(inputs: readonly LibraryInput[], options: LoadOptions = {}): Promise<Library[]> {
    const versions: Library[] = [];
    for (const { label, archives } of inputs) {
      const previous = versions.at(-1);
      const version = new Library(label, archives, options.release, previous);
      if (previous) version.shared = copiesAmong(version.entries, previous.entries);
      versions.push(version);
    }
    const parts = versions.map((version, i) => version.toRead(versions[i + 1], options.keepsAll));
    const isForThreads = options.isForThreads?.(parts.reduce((sum, [changed]) => sum + bytesOf(changed!.entries), 0));
    const limit = pLimit(IN_FLIGHT);
    const progress = { done: 0, total: 0 };
    const reads = versions.flatMap((version, i) =>
      parts[i]!.flatMap(({ names, entries, keep }) => {
        progress.total += names.length;
        let taken = 0;
        return batches(entries).map((batch) => {
          const first = (taken += batch.length) - batch.length;
          return async (): Promise<void> => {
            options.signal?.throwIfAborted();
            const inflated = await batch[0]!.archive.readAll(batch);
            const contents = keep && isForThreads ? inSharedMemory(inflated) : inflated;
            batch.forEach((entry, at) => version.add(loadClass(names[first + at]!, entry, contents[at]), keep));
            options.onProgress?.((progress.done += batch.length), progress.total);
          };
        });
      }),
    );
    const resources = versions.flatMap((version) =>
      version.archives.map((archive) => () => checkResources(archive, options.signal, version.keepTasty)),
    );
    await Promise.all([...resources, ...reads].map((read) => limit(read))).finally(() => limit.clearQueue());
    for (const version of versions) version.finish(options);
    return versions;
  }

  /** A version that another thread has loaded and checked. `contentsOf` says what became of its entries there. */
  static restore(
    { label, archives }: LibraryInput,
    release: number | undefined,
    previous: Library | undefined,
    contentsOf: (entries: ReadonlyMap<string, Entry>) => Contents,
  ): Library {
    const library = new Library(label, archives, release, previous);
    const { shared, files, outlines } = contentsOf(library.entries);
    library.shared = shared;
    for (const file of files) library.add(file, true);
    for (const outline of outlines) library.outlines.set(outline.name, outline);
    library.inheritOutlines();
    return library;
  }

  /** Those that are kept are read apart, as a kept class holds its whole batch in memory. */
  private toRead(
    next: Library | undefined,
    keepsAll: boolean = false,
  ): { names: string[]; entries: Entry[]; keep: boolean }[] {
    const changed = { names: [] as string[], entries: [] as Entry[], keep: true };
    const unchanged = { names: [] as string[], entries: [] as Entry[], keep: false };
    this.entries.forEach((entry, name) => {
      if (this.shared.has(name)) return;
      const part = (next ? next.shared.has(name) : !this.previous) ? unchanged : changed;
      part.names.push(name);
      part.entries.push(entry);
    });
    unchanged.keep = keepsAll || bytesOf(unchanged.entries) <= KEPT_UNCHANGED;
    return [changed, unchanged];
  }

  protected override read(name: string, entry: Entry): ClassFile | undefined {
    return this.shared.has(name) ? this.previous!.find(name) : super.read(name, entry);
  }

  /** Nearly all of them are needed if one is, and to inflate them again one by one is slow. */
  private readonly keepTasty = (entry: Entry, bytes: Buffer): void => {
    if (entry.name.endsWith('.tasty') && (this.resourceBytes += entry.size) <= KEPT_UNCHANGED)
      this.resourceContents.set(entry, bytes);
  };

  resource(entry: Entry): Buffer {
    return this.resourceContents.get(entry) ?? entry.archive.read(entry);
  }

  private add(file: ClassFile | undefined, keep: boolean): void {
    if (!file || file.name === MODULE_INFO) return;
    const { name, majorVersion, access } = file;
    this.outlines.set(name, { name, supertypes: directSupertypes(file), majorVersion, access });
    if (keep) this.files.set(name, file);
  }

  private inheritOutlines(): void {
    for (const name of this.shared) {
      const outline = this.previous!.outlines.get(name);
      if (outline) this.outlines.set(name, outline);
    }
  }

  private finish({ mayBeEmpty }: LoadOptions): void {
    const fresh = [...this.outlines.values()];
    this.inheritOutlines();
    if (this.outlines.size === 0 && !mayBeEmpty) {
      const [stray] = this.strays();
      throw new InputError(this.label, `it holds no class${stray ? ` (${placeOf(stray)})` : ''}`);
    }
    // Only a stray that is the same in both versions is known to hide no change.
    const before = new Map(this.previous?.strays().map((stray) => [stray.name, stray]));
    for (const stray of before.size > 0 ? this.strays() : []) {
      const twin = before.get(stray.name);
      if (twin && !twin.archive.read(twin).equals(stray.archive.read(stray))) {
        throw new InputError(this.label, `a class that has changed cannot be compared: ${placeOf(stray)}`);
      }
    }
    checkHierarchies(this.outlines, fresh, (name) => originOf(this.entries.get(name)!));
  }

  /** The class files that the JVM would not load, as they lie at another class's path. */
  private strays(): Entry[] {
    if (this.entries.size === this.outlines.size) return [];
    const strays = [...this.entries].filter(([name]) => !this.outlines.has(name) && !name.endsWith(MODULE_INFO));
    return strays.map(([, entry]) => entry);
  }

  /** For the report's `unchecked`. */
  get leftOut(): Gap[] {
    const strays = this.strays();
    if (!strays[0]) return [];
    const reason = `${plural(strays.length, 'class file')} that the JVM would not load: ${placeOf(strays[0])}`;
    return [{ source: this.label, reason }];
  }

  /** The class, if it need not be read. */
  held(name: string): ClassFile | undefined {
    return this.files.get(name) ?? (this.shared.has(name) ? this.previous!.held(name) : undefined);
  }

  /** Shows each class, and holds none that it did not hold already. */
  eachClassFile(names: Iterable<string>, visit: (file: ClassFile) => unknown): void {
    const unread = new Map<Entry, string>();
    for (const name of names) {
      const held = this.held(name);
      if (held) visit(held);
      else unread.set(this.entries.get(name)!, name);
    }
    const inOrder = unread.size > 0 ? [...this.entries.values()].filter((entry) => unread.has(entry)) : [];
    for (const batch of batches(inOrder))
      readTogether(batch).forEach((bytes, i) => visit(loadClass(unread.get(batch[i]!)!, batch[i]!, bytes)!));
  }

  /** In order of name. */
  changesTo(current: Library): ChangedClass[] {
    const changes: ChangedClass[] = [];
    this.outlines.forEach((outline, name) => {
      const twin = current.outlines.get(name);
      if (twin === outline) return;
      const change = { name, old: this.find(name)!, new: twin && current.find(name) };
      if (change.new?.bytes.length !== change.old.bytes.length || !change.old.bytes.equals(change.new.bytes))
        changes.push(change);
    });
    current.outlines.forEach((_, name) => {
      if (!this.outlines.has(name)) changes.push({ name, old: undefined, new: current.find(name) });
    });
    return changes.sort((a, b) => compareText(a.name, b.name));
  }

  /** The descriptor of each archive that is a named module. */
  get modules(): ReadonlyMap<Archive, ModuleDescriptor> {
    if (this.decodedModules) return this.decodedModules;
    const modules = new Map<Archive, ModuleDescriptor>();
    for (const archive of this.entries.has(MODULE_INFO) ? this.archives : []) {
      const entry = classEntries(archive, this.release).get(MODULE_INFO);
      const descriptor = entry && readClass(entry).module;
      if (descriptor) modules.set(archive, descriptor);
    }
    return (this.decodedModules = modules);
  }
}

function bytesOf(entries: readonly Entry[]): number {
  return entries.reduce((sum, { size }) => sum + size, 0);
}

function inSharedMemory(contents: readonly Buffer[]): Buffer[] {
  const memory = Buffer.from(new SharedArrayBuffer(contents.reduce((sum, { length }) => sum + length, 0)));
  let at = 0;
  return contents.map((bytes) => memory.subarray(at, (at += bytes.copy(memory, at))));
}

function placeOf(stray: Entry): string {
  return `${binaryName(readClass(stray).name)} lies at ${stray.name}, not at its package's path`;
}
