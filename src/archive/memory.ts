import { checkEntrySize, type Container, type Entry, type PortableArchive } from './archive.js';

/** Files that are held as they are: those of a tarball, or a single class. */
export class MemoryArchive implements Container {
  readonly entries = new Map<string, Entry>();

  constructor(
    readonly label: string,
    private readonly files: ReadonlyMap<string, Uint8Array>,
  ) {
    for (const [name, bytes] of files) this.entries.set(name, { archive: this, name, size: bytes.length });
  }

  subtree(prefix: string, entries: readonly Entry[]): MemoryArchive {
    return new MemoryArchive(
      this.label,
      new Map(entries.map(({ name }) => [name.slice(prefix.length), this.files.get(name)!])),
    );
  }

  read(entry: Entry, limit?: number): Buffer {
    checkEntrySize(entry, limit);
    const bytes = this.files.get(entry.name)!;
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  async readAll(entries: readonly Entry[]): Promise<Buffer[]> {
    return entries.map((entry) => this.read(entry));
  }

  sameBytes(entries: readonly Entry[]): boolean[] {
    return entries.map(() => false);
  }

  portable(): PortableArchive {
    return { kind: 'memory', label: this.label, files: this.files };
  }
}
