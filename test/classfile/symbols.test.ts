import { expect, test } from 'vitest';
import { hashOf } from '../../src/classfile/hash.js';
import { Symbols } from '../../src/classfile/symbols.js';
import { decodeUtf8, encodeUtf8 } from '../../src/classfile/utf8.js';

function intern(symbols: Symbols, text: string): number {
  const bytes = Uint8Array.from([0, ...encodeUtf8(text), 0]);
  return symbols.intern(new DataView(bytes.buffer), 1, bytes.length - 1);
}

test('gives each distinct text one number, and keeps its text and hash as the table grows', () => {
  const symbols = new Symbols();
  const odd = ['', 'Aa', 'BB', '\0', 'é', '😀', 'x'.repeat(65_535)];
  const texts = [...odd, ...Array.from({ length: 20_000 }, (_, i) => `${'p/'.repeat(i % 7)}C${i}`)];
  const numbers = texts.map((text) => intern(symbols, text));
  expect(new Set([0, ...numbers]).size).toBe(texts.length + 1);
  expect(odd.map((text) => symbols.of(text))).toEqual(numbers.slice(0, odd.length));
  expect(texts.map((text) => intern(symbols, text))).toEqual(numbers);
  expect(numbers.map((symbol) => symbols.text(symbol))).toEqual(texts);
  expect(numbers.map((symbol) => symbols.hash(symbol))).toEqual(texts.map(hashOf));
});

test('a sequence that is cut short reads the same whatever follows it', () => {
  const texts = [0x01, 0x3f].map((after) => decodeUtf8(Buffer.of(0x61, 0xe1, 0x81, after), 0, 3));
  expect(texts).toEqual(['a\u1040', 'a\u1040']);
});
