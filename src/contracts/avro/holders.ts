// Finds where a library keeps Avro schemas, without decoding any.
import type { Comparison } from '../../abi/comparison.js';
import type { Library } from '../../abi/library.js';
import type { Entry } from '../../archive/archive.js';

export const SCHEMA_FIELD = 'SCHEMA$';

/** Those of `names` that may hold a schema. */
export function schemaHolders(library: Library, names: Iterable<string>): string[] {
  const holders: string[] = [];
  for (const name of names) {
    const file = library.outlines.has(name) ? library.find(name)! : undefined;
    if (file?.fields.named(SCHEMA_FIELD).length) holders.push(name);
  }
  return holders;
}

export function schemaResources(library: Library): Entry[] {
  // macOS leaves a binary "._x.avsc" beside a file.
  return library.resources((name) => name.endsWith('.avsc') && !/(?:^|\/)\._[^/]*$/.test(name));
}

export function touchesSchemas({ old, new: current, changed }: Comparison): boolean {
  const [before, after] = [schemaResources(old.library), schemaResources(current.library)];
  const same = (entry: Entry, i: number): boolean =>
    entry.name === after[i]!.name && entry.archive.sameBytes(entry, after[i]!);
  if (before.length !== after.length || !before.every(same)) return true;
  return [old, current].some(({ library }) => schemaHolders(library, changed).length > 0);
}
