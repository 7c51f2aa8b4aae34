const TABLE_MASK = 0xfff;

function slotOf(last: number, second: number, third: number): number {
  return ((last << 7) ^ (second << 4) ^ third) & TABLE_MASK;
}

/** Some ASCII texts, of three characters or more, that names may end in. */
export class Endings {
  private readonly table = new Uint8Array(TABLE_MASK + 1);

  constructor(private readonly texts: readonly string[]) {
    for (const text of texts) {
      const end = text.length;
      this.table[slotOf(text.charCodeAt(end - 1), text.charCodeAt(end - 2), text.charCodeAt(end - 3))] = 1;
    }
  }

  /** Rules out nearly everything at a glance. */
  mayBeBefore(bytes: Buffer, end: number): boolean {
    return this.table[slotOf(bytes[end - 1]!, bytes[end - 2]!, bytes[end - 3]!)] === 1;
  }

  isEndOf(name: string): boolean {
    return this.texts.some((text) => name.endsWith(text));
  }
}
