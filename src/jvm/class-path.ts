import { type Archive, batches, type Container, type Entry, originOf } from '../archive/archive.js';
import { classEntries } from '../archive/class-entries.js';
import { ClassFile } from '../classfile/class-file.js';
import { packageOf } from '../classfile/descriptors.js';
import type { ClassInfo } from '../classfile/model.js';
import { guarded } from '../finding/gaps.js';
import type { Gap } from '../finding/published.js';
import { cached } from '../support/collections.js';
import { OverlayMap } from '../support/overlay-map.js';

export interface ClassSource {
  find(name: string): ClassInfo | undefined;
}

/** Archives searched in order, as by `java -cp`. A class is read when it is first asked for. */
export class ClassPath implements ClassSource {
  readonly archives: readonly Archive[];
  /** The first copy of each class, by internal name. */
  readonly entries: ReadonlyMap<string, Entry>;
  /** The later copies. */
  readonly hidden: { readonly name: string; readonly entry: Entry }[] = [];
  protected readonly files = new Map<string, ClassFile | undefined>();

  /** @param outcome if given, an archive whose classes cannot be listed is noted there and left out */
  constructor(
    archives: readonly Archive[],
    readonly release: number | undefined,
    outcome?: { readonly unreadable: Gap[] },
  ) {
    const listed = archives.map((archive) => {
      const list = (): Map<string, Entry> => classEntries(archive, release);
      return outcome ? guarded(outcome, list) : list();
    });
    this.archives = archives.every((_, i) => listed[i]) ? archives : archives.filter((_, i) => listed[i]);
    const [entries = new Map<string, Entry>(), ...others] = listed.filter((classes) => classes !== undefined);
    const merge = (entry: Entry, name: string): unknown =>
      entries.has(name) ? this.hidden.push({ name, entry }) : entries.set(name, entry);
    for (const other of others) other.forEach(merge);
    this.entries = entries;
  }

  find(name: string): ClassFile | undefined {
    const held = this.files.get(name);
    const entry = held ? undefined : this.entries.get(name);
    if (!entry || this.files.has(name)) return held;
    const file = this.read(name, entry);
    this.files.set(name, file);
    return file;
  }

  protected read(name: string, entry: Entry): ClassFile | undefined {
    return loadClass(name, entry);
  }

  /** A path with other copies of some classes, and without those that have none. Its archives no longer describe it. */
  replacing(replaced: ReadonlyMap<string, Entry | undefined>): ClassPath {
    const entries = new OverlayMap(this.entries, replaced);
    return Object.assign(new ClassPath([], this.release), { archives: this.archives, entries });
  }

  /** Whether the class has been read since `forget`. */
  holds(name: string): boolean {
    return this.files.has(name);
  }

  /** The names of all such. */
  get heldNames(): string[] {
    return [...this.files.keys()];
  }

  /** Takes in a class that was read in a batch, unless it is held already, and returns the one that is held. */
  hold(file: ClassFile): ClassFile {
    return cached(this.files, file.name, () => file)!;
  }

  /** Lets go of the classes that were read; whatever has resolved them must be let go too. */
  forget(): void {
    this.files.clear();
  }

  /** Every copy of each file whose name passes `test`, in class-path order. */
  resources(test: (name: string) => boolean): Entry[] {
    const found: Entry[] = [];
    for (const archive of this.archives) {
      for (const entry of archive.entries.values()) if (test(entry.name)) found.push(entry);
    }
    return found;
  }
}

const packages = new WeakMap<ClassPath, ReadonlySet<string>>();

/** The names, in order, in runs that are each worth one read. */
export function batchesOf({ entries }: ClassPath, names: readonly string[], bytes?: number): string[][] {
  let taken = 0;
  return batches(
    names.map((name) => entries.get(name)!),
    bytes,
  ).map(({ length }) => names.slice(taken, (taken += length)));
}

export function hasPackage(path: ClassPath, name: string): boolean {
  return cached(packages, path, () => new Set(Array.from(path.entries.keys(), packageOf))).has(name);
}

/** The archive less some of its entries; the archive itself if it has none of them. */
export function withoutEntries(archive: Archive, isLeftOut: (entry: Entry) => boolean): Archive {
  const kept = [...archive.entries.values()].filter((entry) => !isLeftOut(entry));
  return kept.length === archive.entries.size ? archive : (archive as Container).subtree('', kept);
}

export function readClass(entry: Entry, bytes: Buffer = entry.archive.read(entry)): ClassFile {
  return new ClassFile(bytes, originOf(entry));
}

/** The JVM refuses a class that lies at another's path (JVMS 5.3.5). */
export function loadClass(
  name: string,
  entry: Entry,
  bytes: Buffer = entry.archive.read(entry),
): ClassFile | undefined {
  const file = new ClassFile(bytes, originOf(entry), name);
  return file.name === name ? file : undefined;
}
