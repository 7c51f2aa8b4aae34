import { sameBytes } from './hash.js';

const TABLE_MASK = 0xfff;

export function slotBefore(bytes: Buffer, end: number): number {
  return ((bytes[end - 1]! << 7) ^ (bytes[end - 2]! << 4) ^ bytes[end - 3]!) & TABLE_MASK;
}

/** Some ASCII texts, of three characters or more, that names may end in. */
export class Endings {
  /** By `slotBefore`: rules out nearly everything at a glance. */
  readonly table = new Uint8Array(TABLE_MASK + 1);
  private readonly texts: readonly Buffer[];

  constructor(texts: readonly string[]) {
    this.texts = texts.map((text) => Buffer.from(text));
    for (const text of this.texts) this.table[slotBefore(text, text.length)] = 1;
  }

  isEndOf(bytes: Buffer, start: number, end: number): boolean {
    for (let i = 0; i < this.texts.length; i++) {
      const text = this.texts[i]!;
      if (text.length <= end - start && sameBytes(text, 0, bytes, end - text.length, text.length)) return true;
    }
    return false;
  }
}
