// One hash for a string and for its modified UTF-8, so that a name can be sought without decoding it.

export function mix(hash: number, unit: number): number {
  // NUL and all beyond ASCII are other bytes than they are units.
  return unit < 0x80 && unit > 0 ? (Math.imul(hash, 31) + unit) & 0x3fffffff : hash;
}

export function hashOf(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return hash;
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
