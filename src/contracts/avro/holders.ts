// Finds where a library keeps Avro schemas, without decoding any.
import type { Comparison } from '../../abi/comparison.js';
import type { Library } from '../../jvm/library.js';
import { type Entry, isCopy } from '../../archive/archive.js';
import { Acc } from '../../classfile/access.js';
import type { ClassFile } from '../../classfile/class-file.js';

export const SCHEMA_FIELD = 'SCHEMA$';

function holdsSchema(file: ClassFile | undefined): boolean {
  return (
    file?.hasStaticFields === true &&
    file.fields.where(
      (access, name) => (access & (Acc.STATIC | Acc.ENUM)) === Acc.STATIC && file.pool.holds(name, SCHEMA_FIELD),
    ).length > 0
  );
}

/** The changed classes that may hold a schema in either version. */
export function changedHolders({ classes }: Comparison): string[] {
  return classes.filter((change) => holdsSchema(change.old) || holdsSchema(change.new)).map(({ name }) => name);
}

export function schemaResources(library: Library): Entry[] {
  // macOS leaves a binary "._x.avsc" beside a file.
  return library.resources((name) => name.endsWith('.avsc') && !/(?:^|\/)\._[^/]*$/.test(name));
}

export function touchesSchemas(comparison: Comparison): boolean {
  const [before, after] = [schemaResources(comparison.old.library), schemaResources(comparison.new.library)];
  const same = (entry: Entry, i: number): boolean => entry.name === after[i]!.name && isCopy(entry, after[i]!);
  if (before.length !== after.length || !before.every(same)) return true;
  return changedHolders(comparison).length > 0;
}
