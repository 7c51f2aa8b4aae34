// A typed array of its own for each class costs more than indexing the class, so they share slabs.

/** One reservation keeps its whole slab alive, so what lives long has slabs of its own. */
export class Slabs {
  /** The slab of the last reservation. */
  current: Int32Array = new Int32Array(0);
  private used = 0;

  /** Where `count` zeros start in `current`. */
  reserve(count: number): number {
    if (this.used + count > this.current.length) {
      this.current = new Int32Array(Math.max(count, 16_384));
      this.used = 0;
    }
    return (this.used += count) - count;
  }
}

const shared = new Slabs();

/** The slab of the last reservation. */
export let slab: Int32Array = shared.current;

/** Where `count` zeros start in `slab`. */
export function reserve(count: number): number {
  const start = shared.reserve(count);
  slab = shared.current;
  return start;
}
