// One hash for a string and for its modified UTF-8, so that a name can be sought without decoding it.

export function mix(hash: number, byte: number): number {
  return (Math.imul(hash, 31) + byte) & 0x3fffffff;
}

export function hashOf(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    hash = unit > 0 && unit < 0x80 ? mix(hash, unit) : modifiedUtf8(unit).reduce(mix, hash);
  }
  return hash;
}

/** The bytes of one UTF-16 unit (JVMS 4.4.7). */
export function modifiedUtf8(unit: number): number[] {
  if (unit > 0 && unit < 0x80) return [unit];
  const last = 0x80 | (unit & 0x3f);
  return unit < 0x800 ? [0xc0 | (unit >> 6), last] : [0xe0 | (unit >> 12), 0x80 | ((unit >> 6) & 0x3f), last];
}

export function hashOfBytes(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0;
  for (let at = start; at < end; at++) hash = mix(hash, bytes[at]!);
  return hash;
}

export function sameBytes(a: Uint8Array, at: number, b: Uint8Array, from: number, length: number): boolean {
  // Names differ more often at their ends.
  for (let i = length - 1; i >= 0; i--) if (a[at + i] !== b[from + i]) return false;
  return true;
}

/** Spreads each bit of a word over the others, for a hash table. */
export function stir(word: number): number {
  const product = Math.imul(word, 0x2c1b3c6d);
  return product ^ (product >>> 15);
}
