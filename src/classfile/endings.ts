import { sameBytes } from './hash.js';

const TABLE_MASK = 0xfff;

/** By the last two bytes, and the one that lies `reach` before the end. */
export function slotBefore(bytes: Buffer, end: number, reach: number): number {
  return ((bytes[end - 1]! << 7) ^ (bytes[end - 2]! << 4) ^ bytes[end - reach]!) & TABLE_MASK;
}

/** Some ASCII texts, of three characters or more, that names may end in. */
export class Endings {
  /** By `slotBefore`: rules out nearly everything at a glance. */
  readonly table = new Uint8Array(TABLE_MASK + 1);
  /** The length of the shortest. */
  readonly reach: number;
  private readonly texts: readonly Buffer[];

  constructor(texts: readonly string[]) {
    this.texts = texts.map((text) => Buffer.from(text));
    this.reach = Math.min(...texts.map(({ length }) => length));
    for (const text of this.texts) this.table[slotBefore(text, text.length, this.reach)] = 1;
  }

  isEndOf(bytes: Buffer, start: number, end: number): boolean {
    for (let i = 0; i < this.texts.length; i++) {
      const text = this.texts[i]!;
      if (text.length <= end - start && sameBytes(text, 0, bytes, end - text.length, text.length)) return true;
    }
    return false;
  }
}
