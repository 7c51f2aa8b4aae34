/** A large map with a few values replaced, or taken out by `undefined`. Neither map is copied. */
export class OverlayMap<K, V> implements ReadonlyMap<K, V> {
  readonly size: number;

  constructor(
    private readonly base: ReadonlyMap<K, V>,
    private readonly replaced: ReadonlyMap<K, V | undefined>,
  ) {
    let { size } = base;
    for (const [key, value] of replaced) size += Number(value !== undefined) - Number(base.has(key));
    this.size = size;
  }

  get(key: K): V | undefined {
    return (this.replaced.has(key) ? this.replaced : this.base).get(key);
  }

  has(key: K): boolean {
    return this.get(key) !== undefined;
  }

  *entries(): MapIterator<[K, V]> {
    for (const key of this.keys()) yield [key, this.get(key)!];
  }

  *keys(): MapIterator<K> {
    for (const key of this.base.keys()) if (!this.replaced.has(key) || this.has(key)) yield key;
    for (const key of this.replaced.keys()) if (!this.base.has(key) && this.has(key)) yield key;
  }

  *values(): MapIterator<V> {
    for (const key of this.keys()) yield this.get(key)!;
  }

  forEach(visit: (value: V, key: K, map: ReadonlyMap<K, V>) => void): void {
    for (const [key, value] of this) visit(value, key, this);
  }

  [Symbol.iterator](): MapIterator<[K, V]> {
    return this.entries();
  }
}
