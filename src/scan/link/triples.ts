import { stir } from '../../classfile/hash.js';

/** Three keys and their flags. */
const ROW = 4;

/** Flags for triples of 32-bit numbers, in an open hash table: a Map would need a string for each key. */
export class Triples {
  private rows = new Int32Array(ROW << 10);
  private count = 0;

  /** 0 if none was set. */
  flagsOf(a: number, b: number, c: number): number {
    return this.rows[this.rowOf(a, b, c) + 3]!;
  }

  /** @param flags not 0 */
  add(a: number, b: number, c: number, flags: number): void {
    const { rows } = this;
    const at = this.rowOf(a, b, c);
    if (rows[at + 3] === 0) this.count++;
    rows[at] = a;
    rows[at + 1] = b;
    rows[at + 2] = c;
    rows[at + 3]! |= flags;
    if (3 * ROW * this.count > 2 * rows.length) this.grow();
  }

  private rowOf(a: number, b: number, c: number): number {
    const { rows } = this;
    const mask = rows.length - 1;
    let at = Math.imul(stir(stir(stir(a) ^ b) ^ c), ROW) & mask;
    while (rows[at + 3] !== 0 && (rows[at] !== a || rows[at + 1] !== b || rows[at + 2] !== c)) at = (at + ROW) & mask;
    return at;
  }

  private grow(): void {
    const old = this.rows;
    this.rows = new Int32Array(2 * old.length);
    this.count = 0;
    for (let at = 0; at < old.length; at += ROW)
      if (old[at + 3] !== 0) this.add(old[at]!, old[at + 1]!, old[at + 2]!, old[at + 3]!);
  }
}
