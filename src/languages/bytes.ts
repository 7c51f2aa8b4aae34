/** Metadata that does not follow its format. */
export class MalformedMetadata extends Error {}

/** A cursor that refuses to run past its end. */
export class Cursor {
  constructor(
    readonly bytes: Uint8Array,
    public at: number = 0,
    public end: number = bytes.length,
  ) {}

  get done(): boolean {
    return this.at >= this.end;
  }

  byte(): number {
    if (this.done) throw new MalformedMetadata('it is cut short');
    return this.bytes[this.at++]!;
  }

  /** Moves on by `length` bytes, and returns where they start. */
  skip(length: number): number {
    if (length < 0 || length > this.end - this.at) throw new MalformedMetadata('it is cut short');
    return (this.at += length) - length;
  }

  /** The next `length` bytes, as a cursor of their own. */
  take(length: number): Cursor {
    return new Cursor(this.bytes, this.skip(length), this.at);
  }
}

/**
 * Both compilers can store bytes as seven bits a character, low bits first, each raised by one to avoid zeros.
 * @param text in modified UTF-8, where only a zero takes two bytes
 */
export function unpackSevenBits(text: Uint8Array): Buffer {
  const bytes = Buffer.allocUnsafe(text.length);
  let pending = 0;
  let bits = 0;
  let length = 0;
  for (let i = 0; i < text.length; i++) {
    const byte = text[i]!;
    if (byte >= 0xc0) continue;
    pending |= ((byte - 1) & 0x7f) << bits;
    bits += 7;
    if (bits < 8) continue;
    bytes[length++] = pending;
    pending >>>= 8;
    bits -= 8;
  }
  return bytes.subarray(0, length);
}
