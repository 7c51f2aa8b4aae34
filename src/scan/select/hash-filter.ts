import { maskFor } from '../../support/collections.js';

/** Rules out nearly every hash that is not among some, far sooner than a Set can. */
export class HashFilter {
  private readonly words: Int32Array;

  constructor(hashes: ReadonlySet<number> | ReadonlyMap<number, unknown>) {
    this.words = new Int32Array(2 * (maskFor(hashes.size) + 1));
    for (const hash of hashes.keys()) this.words[(hash >> 5) & (this.words.length - 1)]! |= 1 << hash;
  }

  mayHave(hash: number): boolean {
    return (this.words[(hash >> 5) & (this.words.length - 1)]! & (1 << hash)) !== 0;
  }
}
