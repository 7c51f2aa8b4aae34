export const NONE: readonly never[] = [];

/** A Map or a WeakMap. */
interface Cache<K, V> {
  get(key: K): V | undefined;
  has(key: K): boolean;
  set(key: K, value: V): unknown;
}

/** The value under `key`, computed and stored on first use. A stored `undefined` counts as a value. */
export function cached<K, V>(cache: Cache<K, V>, key: K, compute: (key: K) => V): V {
  const known = cache.get(key);
  if (known !== undefined || cache.has(key)) return known as V;
  const value = compute(key);
  cache.set(key, value);
  return value;
}

export function append<K, T>(groups: Map<K, T[]>, key: K, item: T): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

export function sameItems<T>(a: readonly T[], b: readonly T[]): boolean {
  return a.length === b.length && a.every((item, i) => item === b[i]);
}

/** By UTF-16 code unit, so that the order is the same in every locale. */
export function compareText(a: string = '', b: string = ''): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** An array that is filled in no order. */
export function slots<T>(length: number): (T | undefined)[] {
  // oxlint-disable-next-line unicorn/no-new-array
  return new Array(length);
}

/** The mask of a hash table with room for `count` items. */
export function maskFor(count: number): number {
  return (1 << (32 - Math.clz32(count))) - 1;
}
