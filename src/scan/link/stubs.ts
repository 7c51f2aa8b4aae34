import { batches, type Entry } from '../../archive/archive.js';
import { discard } from '../../archive/inflate.js';
import type { ClassFile } from '../../classfile/class-file.js';
import { Tag } from '../../classfile/constant-pool.js';
import { directSupertypes } from '../../classfile/model.js';
import { ClassStub } from '../../classfile/stub.js';
import { sharedSymbols } from '../../classfile/symbols.js';
import { guarded } from '../../finding/gaps.js';
import { type ClassPath, type ClassSource, loadClass } from '../../jvm/class-path.js';
import { cached, groupBy } from '../../support/collections.js';

/** The stub of each class that a thread has met. They are small enough to keep, so no class is read twice to link to it. */
export class Stubs {
  readonly symbols = sharedSymbols();
  /** `undefined` for a class that lies at another's path. */
  private readonly byEntry = new Map<Entry, ClassStub | undefined>();
  /** For each path, the symbols of the classes that `readAhead` has met. */
  private readonly named = new Map<ClassPath, Set<number>>();
  private reading: Promise<unknown> | undefined = undefined;

  /** The classes of the path, as stubs. */
  on(path: ClassPath): ClassSource {
    return {
      find: (name) => {
        const entry = path.entries.get(name);
        const read = (): ClassFile | undefined => (path.holds(name) ? path.find(name) : loadClass(name, entry!));
        return entry && cached(this.byEntry, entry, () => this.make(entry, read()));
      },
    };
  }

  /** Of a class that has been read from the path. */
  of(path: ClassPath, file: ClassFile): ClassStub {
    return cached(this.byEntry, path.entries.get(file.name)!, (entry) => this.make(entry, file))!;
  }

  private make(entry: Entry, file: ClassFile | undefined): ClassStub | undefined {
    return file && new ClassStub(file, this.symbols, readerOf(file.name, entry));
  }

  /**
   * Makes the stubs of the files, of the path's classes that they name, and of the supertypes of those. Inflating them
   * together is far quicker than one by one. A class that cannot be read is left to fail where it is needed.
   */
  async readAhead(path: ClassPath, files: readonly ClassFile[]): Promise<void> {
    const seen = cached(this.named, path, () => new Set());
    const names: string[] = [];
    for (const file of files) {
      guarded({ unreadable: [] }, () => {
        const { pool } = file;
        pool.share(this.symbols);
        seen.add(this.of(path, file).nameSymbol);
        for (let index = 1; index < pool.count; index++) {
          const name = pool.tag(index) === Tag.Class ? pool.symbol(pool.target(index, Tag.Class)) : 0;
          if (name !== 0 && seen.size < seen.add(name).size) names.push(this.symbols.text(name));
        }
      });
    }
    // What an earlier batch named may still be on its way.
    await (this.reading = Promise.all([this.reading, this.readWithSupertypes(path, names)]));
  }

  private async readWithSupertypes(path: ClassPath, names: readonly string[]): Promise<void> {
    const wanted = new Map<Entry, string>();
    // Most jars are in this order, and neighbours are fetched together.
    for (const name of names.toSorted()) {
      const entry = path.entries.get(name);
      if (entry && !this.byEntry.has(entry) && !path.holds(name)) wanted.set(entry, name);
    }
    if (wanted.size === 0) return;
    const supertypes: string[] = [];
    const read = async (batch: readonly Entry[]): Promise<void> => {
      const contents = await batch[0]!.archive.readAll(batch).catch(() => []);
      contents.forEach((bytes, i) => {
        const make = (entry: Entry): ClassStub | undefined =>
          this.make(entry, loadClass(wanted.get(entry)!, entry, bytes));
        const stub = guarded({ unreadable: [] }, () => cached(this.byEntry, batch[i]!, make));
        if (stub) supertypes.push(...directSupertypes(stub));
      });
      discard(contents);
    };
    const byArchive = groupBy(wanted.keys(), ({ archive }) => archive);
    await Promise.all([...byArchive.values()].flatMap((entries) => batches(entries)).map(read));
    await this.readWithSupertypes(path, supertypes);
  }
}

/** Made apart, so that it does not keep the class's bytes in its scope. */
function readerOf(name: string, entry: Entry): () => ClassFile {
  return () => loadClass(name, entry)!;
}
