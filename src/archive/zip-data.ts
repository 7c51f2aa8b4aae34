import { InputError } from '../support/errors.js';
import { type Entry, originOf } from './archive.js';
import type { ByteSource, Window } from './byte-source.js';
import { DEFLATED, STORED } from './inflate.js';
import { ENCRYPTED, type ZipRecord } from './zip-directory.js';

const LOCAL_HEADER = { signature: 0x04034b50, length: 30 };
/** Room for a local header's name and extra field, whose lengths the central directory does not give. */
const HEADER_ALLOWANCE = 512;
/** To read this much that is not needed costs less than another read. */
const LARGEST_GAP = 16 << 10;
const LARGEST_WINDOW = 256 << 10;

/** The compressed bytes of some entries. Neighbours in the file are fetched together. */
export class ZipData {
  private constructor(
    private readonly entries: readonly (Entry & ZipRecord)[],
    private readonly window: Window,
  ) {}

  static use<T>(source: ByteSource, entries: readonly (Entry & ZipRecord)[], use: (data: ZipData) => T): T {
    const window = source.window();
    try {
      return use(new ZipData(entries, window));
    } finally {
      window.close();
    }
  }

  /** They last until the next call. */
  at(position: number): Uint8Array {
    const entry = this.entries[position]!;
    const { method, offset, compressedSize } = entry;
    if (method !== STORED && method !== DEFLATED) {
      const reason =
        method === ENCRYPTED ? 'it is encrypted' : `it uses compression method ${method}, which Java lacks`;
      throw new InputError(originOf(entry), reason);
    }
    const header = this.show(position, offset, LOCAL_HEADER.length);
    const { bytes } = this.window;
    if (header < 0 || bytes.readUInt32LE(header) !== LOCAL_HEADER.signature) {
      throw new InputError(originOf(entry), 'corrupt entry: its header is not where the zip directory says');
    }
    const start = offset + LOCAL_HEADER.length + bytes.readUInt16LE(header + 26) + bytes.readUInt16LE(header + 28);
    const at = this.show(position, start, compressedSize);
    if (at < 0) throw new InputError(originOf(entry), 'corrupt entry: it runs past the end of the file');
    return new Uint8Array(this.window.bytes.buffer, this.window.bytes.byteOffset + at, compressedSize);
  }

  /** Where the stretch starts in the window; -1 if the source ends first. */
  private show(position: number, start: number, length: number): number {
    const { window, entries } = this;
    if (start < window.start || start + length > window.start + window.bytes.length) {
      let end = Math.max(start + length, endOf(entries[position]!));
      for (let i = position + 1; i < entries.length; i++) {
        const next = entries[i]!;
        if (next.offset < start || next.offset > end + LARGEST_GAP || endOf(next) > start + LARGEST_WINDOW) break;
        end = Math.max(end, endOf(next));
      }
      window.move(start, end);
    }
    return start + length <= window.start + window.bytes.length ? start - window.start : -1;
  }
}

function endOf({ offset, compressedSize }: ZipRecord): number {
  return offset + HEADER_ALLOWANCE + compressedSize;
}
