// A typed array of its own for each class costs more than indexing the class, so they share slabs.

/** The slab of the last reservation. */
export let slab: Int32Array = new Int32Array(0);
let used = 0;

/** Where `count` zeros start in `slab`. */
export function reserve(count: number): number {
  if (used + count > slab.length) {
    slab = new Int32Array(Math.max(count, 16_384));
    used = 0;
  }
  return (used += count) - count;
}
