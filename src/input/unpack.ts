import { readFileSync, statSync } from 'node:fs';
import {
  type Archive,
  checkEntryCount,
  checkTotalSize,
  type Container,
  type Entry,
  type Storage,
} from '../archive/archive.js';
import { byteSource, isGzip } from '../archive/byte-source.js';
import { FolderArchive } from '../archive/folder.js';
import { MemoryArchive } from '../archive/memory.js';
import { ZipArchive } from '../archive/zip.js';
import { ClassFile } from '../classfile/class-file.js';
import { InputError, onFile } from '../support/errors.js';
import { checkSize, LIMITS } from '../support/limits.js';
import type { Note, OpenOptions } from './input.js';
import { ARCHIVE, isInLibFolder, isOrdinaryJar, layoutOf } from './layout.js';

const TARBALL = /\.(tar|tgz|tar\.gz)$/i;
const BUNDLE = /\.(war|ear|zip)$/i;
/** Besides archives, the files of a tarball that a check may read. */
const CLASS_OR_CONTRACT = /\.(class|avsc|properties)$|-default\.xml$|(^|\/)META-INF\//;

export interface Root {
  readonly archive: Archive;
  /** Whether it came from a `lib` folder of the input. */
  readonly bundled: boolean;
}

/** Where an archive lies in the input. */
interface Place {
  /** How many archives are around it. */
  readonly depth: number;
  readonly bundled: boolean;
}

const TOP: Place = { depth: 0, bundled: false };

/** Runs `open`. If the options take unreadable files, such a failure ends only this step. */
export async function attempt({ onUnreadable, signal }: OpenOptions, open: () => Promise<void>): Promise<void> {
  signal?.throwIfAborted();
  try {
    await open();
  } catch (error) {
    if (!(error instanceof InputError) || !onUnreadable) throw error;
    onUnreadable(error);
  }
}

/** Finds the class-path roots in one file or folder. Nothing is written to disk. */
export class Unpacker {
  readonly roots: Root[] = [];
  readonly notes: Note[] = [];
  /** Of the outermost archive that is being read, with all that is nested in it. */
  private total = { label: '', bytes: 0, entries: 0 };

  constructor(private readonly options: OpenOptions) {}

  async openPath(path: string, place: Place = TOP): Promise<void> {
    const stats = onFile(path, () => statSync(path));
    if (stats.isDirectory()) return this.openContainer(FolderArchive.open(path), place);
    if (!stats.isFile() && !stats.isFIFO()) throw new InputError(path, 'not a file or a folder');
    return this.openFile(path, stats.isFIFO() ? onFile(path, () => readFileSync(path)) : path, place);
  }

  async openFile(label: string, storage: Storage, place: Place = TOP): Promise<void> {
    if (place.depth > LIMITS.archiveNesting) {
      throw new InputError(label, `archives are nested deeper than the limit of ${LIMITS.archiveNesting}`);
    }
    if (place.depth === 0) this.total = { label, bytes: 0, entries: 0 };
    const inside = { ...place, depth: place.depth + 1 };
    if (label.endsWith('.class')) return this.add(singleClass(label, storage), place);
    if (TARBALL.test(label) || (!ARCHIVE.test(label) && isGzip(byteSource(storage)))) {
      return this.openContainer(await this.readTarball(label, storage), inside);
    }
    const zip = ZipArchive.open(label, storage);
    if (place.depth > 0) this.count(zip.entries.values(), (name) => name.endsWith('.class'));
    const isRoot = !BUNDLE.test(label) && isOrdinaryJar(zip, this.options.role === 'classpath' || place.bundled);
    return isRoot ? this.add(zip, place) : this.openContainer(zip, inside);
  }

  private add(archive: Archive, { bundled }: Place): void {
    this.roots.push({ archive, bundled });
  }

  private async openContainer(container: Container, place: Place): Promise<void> {
    const { roots, inner } = layoutOf(container);
    for (const root of roots) this.add(root, place);
    const isFolder = container instanceof FolderArchive;
    if (!isFolder) this.count(inner, () => true);
    for (const entry of inner) {
      const within = { ...place, bundled: place.bundled || isInLibFolder(entry) };
      await attempt(this.options, async () => {
        if (isFolder) return this.openPath(container.pathOf(entry), within);
        // Once past a total, the rest is not read.
        if (this.total.bytes > LIMITS.totalBytes || this.total.entries > LIMITS.entries) return undefined;
        return this.openFile(
          `${container.label}!/${entry.name}`,
          container.read(entry, LIMITS.nestedArchiveBytes),
          within,
        );
      });
    }
  }

  private count(entries: Iterable<Entry>, isRead: (name: string) => boolean): void {
    const { total } = this;
    for (const { name, size } of entries) {
      total.entries++;
      if (isRead(name)) total.bytes += size;
    }
    checkTotalSize(total.label, total.bytes);
    checkEntryCount(total.label, total.entries);
  }

  private async readTarball(label: string, storage: Storage): Promise<Container> {
    const { readTarball } = await import('../archive/tar.js');
    const limitOf = (name: string): number | undefined =>
      ARCHIVE.test(name) ? LIMITS.nestedArchiveBytes : CLASS_OR_CONTRACT.test(name) ? LIMITS.entryBytes : undefined;
    const { archive, dangling } = await readTarball(label, storage, limitOf, this.options.signal);
    this.count(archive.entries.values(), (name) => !ARCHIVE.test(name));
    for (const name of dangling) {
      this.notes.push({ source: `${label}!/${name}`, reason: 'it is a link to a file that the tarball does not hold' });
    }
    return archive;
  }
}

function singleClass(label: string, storage: Storage): Archive {
  const source = byteSource(storage);
  checkSize(label, source.size);
  const bytes = source.read(0, source.size);
  return new MemoryArchive(label, new Map([[`${new ClassFile(bytes, label).name}.class`, bytes]]));
}
