import { modifiedUtf8 } from './hash.js';

export function encodeUtf8(text: string): Uint8Array {
  return Uint8Array.from(text.split('').flatMap((unit) => modifiedUtf8(unit.charCodeAt(0))));
}

/** The text of some modified UTF-8 (JVMS 4.4.7). */
export function decodeUtf8(bytes: Buffer, start: number, end: number): string {
  const text = bytes.toString(undefined, start, end);
  // Where modified UTF-8 differs from UTF-8 (NUL, surrogates), the latter finds an invalid sequence.
  return text.includes('\ufffd') ? decodeModifiedUtf8(bytes, start, end) : text;
}

function decodeModifiedUtf8(bytes: Buffer, start: number, end: number): string {
  const units = Buffer.allocUnsafe((end - start) * 2);
  let length = 0;
  let at = start;
  // A sequence that is cut short takes nothing from what lies after the text.
  const next = (): number => (at < end ? bytes[at++]! & 0x3f : 0);
  while (at < end) {
    let unit = bytes[at++]!;
    if (unit >= 0xe0) unit = ((unit & 0x0f) << 12) | (next() << 6) | next();
    else if (unit >= 0x80) unit = ((unit & 0x1f) << 6) | next();
    units[length++] = unit;
    units[length++] = unit >> 8;
  }
  return units.toString('utf16le', 0, length);
}
