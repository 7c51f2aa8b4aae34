import { InputError, messageOf } from '../support/errors.js';
import { type Container, checkEntrySize, type Entry, originOf, type PortableArchive, type Storage } from './archive.js';
import { type ByteSource, byteSource } from './byte-source.js';
import { type Compressed, inflateAll, inflateOne } from './inflate.js';
import { ENCRYPTED, readZipDirectory, type ZipRecord } from './zip-directory.js';

interface ZipEntry extends Entry, ZipRecord {
  readonly archive: ZipArchive;
}

const STORED = 0;
const DEFLATED = 8;
const LOCAL_HEADER = { signature: 0x04034b50, length: 30 };
/** Room for a local header's name and extra field, whose lengths the central directory does not give. */
const HEADER_ALLOWANCE = 1024;
const COLUMNS = 5;
/** Spring Boot's launcher lists a provider of its own, which is no part of the application. */
const BOOT_LOADER_SERVICE = '/services/java.nio.file.spi.FileSystemProvider';

/** Part of a source, read in one go. */
interface Window {
  readonly bytes: Buffer;
  readonly start: number;
}

export class ZipArchive implements Container {
  readonly entries = new Map<string, ZipEntry>();

  private constructor(
    readonly label: string,
    private readonly source: ByteSource,
  ) {}

  /** Of a path, only the directory is read now. */
  static open(label: string, storage: Storage): ZipArchive {
    const archive = new ZipArchive(label, byteSource(storage));
    readZipDirectory(archive.source, label, (record) => archive.add(record));
    return archive;
  }

  static revive({ label, storage, names, table }: PortableArchive & { kind: 'zip' }): ZipArchive {
    const archive = new ZipArchive(label, byteSource(storage));
    names.forEach((name, row) => {
      const at = row * COLUMNS;
      const size = table[at]!;
      const compressedSize = table[at + 1]!;
      const crc = table[at + 2]!;
      archive.add({ name, size, compressedSize, crc, method: table[at + 3]!, offset: table[at + 4]! });
    });
    return archive;
  }

  /** Of two entries with one name the later wins, as in java.util.zip. */
  private add({ name, size, compressedSize, crc, method, offset }: ZipRecord): void {
    this.entries.set(name, { archive: this, name, size, compressedSize, crc, method, offset });
  }

  /** Keeps the outer META-INF, where a war or a Spring Boot jar has its version and its services. */
  subtree(prefix: string): ZipArchive {
    const archive = new ZipArchive(this.label, this.source);
    for (const entry of this.entries.values()) {
      const { name } = entry;
      if (name.startsWith(prefix)) archive.add({ ...entry, name: name.slice(prefix.length) });
      else if (name.startsWith('META-INF/') && !archive.entries.has(name) && !name.includes(BOOT_LOADER_SERVICE))
        archive.add(entry);
    }
    return archive;
  }

  portable(): PortableArchive {
    const table = new Float64Array(this.entries.size * COLUMNS);
    let at = 0;
    for (const { size, compressedSize, crc, method, offset } of this.entries.values()) {
      table.set([size, compressedSize, crc, method, offset], at);
      at += COLUMNS;
    }
    return { kind: 'zip', label: this.label, storage: this.source.storage(), names: [...this.entries.keys()], table };
  }

  read(entry: ZipEntry, limit?: number): Buffer {
    checkEntrySize(entry, limit);
    const member = this.compressed(entry, this.windowOver([entry]));
    try {
      return inflateOne(member);
    } catch (error) {
      throw new InputError(originOf(entry), describeDamage(messageOf(error)));
    }
  }

  async readAll(entries: readonly ZipEntry[]): Promise<Buffer[]> {
    for (const entry of entries) checkEntrySize(entry);
    const window = this.windowOver(entries);
    const members = entries.map((entry) => this.compressed(entry, window));
    // zlib does not say which member failed; reading them singly does.
    return inflateAll(members).catch(() => entries.map((entry) => this.read(entry)));
  }

  sameBytes(entry: ZipEntry, other: Entry): boolean {
    if (!(other.archive instanceof ZipArchive)) return false;
    const twin = other as ZipEntry;
    if (entry.crc !== twin.crc || entry.size !== twin.size || entry.method !== twin.method) return false;
    return entry.compressedSize === twin.compressedSize && this.dataOf(entry).equals(twin.archive.dataOf(twin));
  }

  private dataOf(entry: ZipEntry): Buffer {
    return this.compressed(entry, this.windowOver([entry])).data;
  }

  private windowOver(entries: readonly ZipEntry[]): Window {
    if (this.source.memory) return { bytes: this.source.memory, start: 0 };
    let start = Infinity;
    let end = 0;
    let needed = 0;
    for (const { offset, compressedSize } of entries) {
      start = Math.min(start, offset);
      end = Math.max(end, offset + compressedSize + HEADER_ALLOWANCE);
      needed += compressedSize + HEADER_ALLOWANCE;
    }
    // Scattered entries are cheaper to read one at a time.
    return { bytes: this.source.read(start, end - start > 8 * needed ? 0 : end - start), start };
  }

  private slice({ bytes, start }: Window, offset: number, length: number): Buffer {
    const from = offset - start;
    return from + length <= bytes.length ? bytes.subarray(from, from + length) : this.source.read(offset, length);
  }

  private compressed(entry: ZipEntry, window: Window): Compressed {
    const { method, offset, compressedSize, crc, size } = entry;
    if (method !== STORED && method !== DEFLATED) {
      const reason =
        method === ENCRYPTED ? 'it is encrypted' : `it uses compression method ${method}, which Java lacks`;
      throw new InputError(originOf(entry), reason);
    }
    const header = this.slice(window, offset, LOCAL_HEADER.length);
    if (header.length < LOCAL_HEADER.length || header.readUInt32LE(0) !== LOCAL_HEADER.signature) {
      throw new InputError(originOf(entry), 'corrupt entry: its header is not where the zip directory says');
    }
    const start = offset + LOCAL_HEADER.length + header.readUInt16LE(26) + header.readUInt16LE(28);
    return { data: this.slice(window, start, compressedSize), deflated: method === DEFLATED, crc, size };
  }
}

function describeDamage(zlibMessage: string): string {
  if (zlibMessage === 'incorrect data check') return 'corrupt entry: the CRC check failed';
  if (/length check|larger than/.test(zlibMessage)) return 'corrupt entry: its size is not what the zip directory says';
  return `corrupt entry: it does not inflate (${zlibMessage})`;
}
