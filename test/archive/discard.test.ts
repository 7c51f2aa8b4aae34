import { expect, test } from 'vitest';
import { discard } from '../../src/archive/inflate.js';
import { MemoryArchive } from '../../src/archive/memory.js';
import { ZipArchive } from '../../src/archive/zip.js';
import type { Archive } from '../../src/archive/archive.js';
import { jarOf } from '../support/files.js';

const LARGE = Buffer.alloc(100_000, 'x');

async function lengthAfterDiscard(archive: Archive) {
  const contents = await archive.readAll([archive.entries.get('file')!]);
  discard(contents);
  return contents[0]!.length;
}

test('frees what was inflated, and no memory that something else holds', async () => {
  expect(await lengthAfterDiscard(ZipArchive.open('large', jarOf({ file: LARGE })))).toBe(0);
  expect(await lengthAfterDiscard(ZipArchive.open('small', jarOf({ file: 'tiny' })))).toBe(4);
  expect(await lengthAfterDiscard(new MemoryArchive('held', new Map([['file', LARGE]])))).toBe(LARGE.length);
});
