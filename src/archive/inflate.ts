import { promisify } from 'node:util';
import { gunzip, gunzipSync, type ZlibOptions } from 'node:zlib';
import { borrow, giveBack } from './spare-buffers.js';

// Entries are wrapped as the members of one gzip stream (RFC 1952), so that one call to zlib inflates them all
// and checks each one's CRC and size.

export const STORED = 0;
export const DEFLATED = 8;

export interface Compressed {
  readonly method: number;
  readonly compressedSize: number;
  readonly crc: number;
  readonly size: number;
}

interface Data {
  at(position: number): Uint8Array;
}

const HEADER = Uint8Array.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0);
const TRAILER_LENGTH = 8;
const STORED_BLOCK = { header: 5, data: 0xffff };

export function inflateNow(members: readonly Compressed[], data: Data): Buffer[] {
  const stream = wrap(members, data);
  return split(gunzipSync(stream, optionsFor(members)), stream, members);
}

/** Runs off the main thread. `data` is read before this returns. */
export async function inflateAll(members: readonly Compressed[], data: Data): Promise<Buffer[]> {
  const stream = wrap(members, data);
  const inflated = await gunzipAsync(stream, optionsFor(members));
  // A small buffer shares its memory with others.
  if (inflated.length >= Buffer.poolSize) discardable.add(inflated.buffer);
  return split(inflated, stream, members);
}

const discardable = new WeakSet<ArrayBufferLike>();

/**
 * Frees what one call of `inflateAll` gave, which nothing may use afterwards; other buffers are left alone.
 * Having waited for zlib, the memory counts as old, and V8 would mark the whole heap for each 64 MiB of it. Its new
 * owner is young, and goes with the next scavenge.
 */
export function discard([first]: readonly Buffer[]): void {
  const memory = first?.buffer as ArrayBuffer;
  if (discardable.delete(memory)) structuredClone(memory, { transfer: [memory] });
}

const gunzipAsync = promisify(gunzip);

function optionsFor(members: readonly Compressed[]): ZlibOptions {
  // One chunk takes everything, and a false size cannot make zlib write more than was declared.
  const size = members.reduce((sum, member) => sum + member.size, 0);
  return { chunkSize: Math.max(64, size + 1), maxOutputLength: Math.max(1, size) };
}

function storedBlocks(length: number): number {
  return Math.floor(length / STORED_BLOCK.data) + 1;
}

function wrap(members: readonly Compressed[], data: Data): Buffer {
  let length = 0;
  for (const { compressedSize, method } of members) {
    length +=
      HEADER.length +
      compressedSize +
      TRAILER_LENGTH +
      (method === STORED ? storedBlocks(compressedSize) * STORED_BLOCK.header : 0);
  }
  const stream = borrow(length);
  const view = new DataView(stream.buffer, stream.byteOffset);
  let at = 0;
  members.forEach(({ compressedSize, method, crc, size }, position) => {
    stream.set(HEADER, at);
    at += HEADER.length;
    if (method === STORED) at = writeStoredBlocks(stream, at, data.at(position));
    else {
      stream.set(data.at(position), at);
      at += compressedSize;
    }
    view.setUint32(at, crc, true);
    view.setUint32(at + 4, size, true);
    at += TRAILER_LENGTH;
  });
  return stream;
}

/** RFC 1951, 3.2.4. */
function writeStoredBlocks(stream: Buffer, start: number, data: Uint8Array): number {
  let at = start;
  for (let block = 0, blocks = storedBlocks(data.length); block < blocks; block++) {
    const part = data.subarray(block * STORED_BLOCK.data, (block + 1) * STORED_BLOCK.data);
    stream[at] = block === blocks - 1 ? 1 : 0;
    at = stream.writeUInt16LE(part.length ^ 0xffff, stream.writeUInt16LE(part.length, at + 1));
    stream.set(part, at);
    at += part.length;
  }
  return at;
}

function split(inflated: Buffer, stream: Buffer, members: readonly Compressed[]): Buffer[] {
  giveBack(stream);
  let at = 0;
  const parts = members.map(({ size }) => inflated.subarray(at, (at += size)));
  if (at !== inflated.length) throw new Error('incorrect length check');
  return parts;
}
