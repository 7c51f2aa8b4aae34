import { readClass } from '../../jvm/class-path.js';
import type { Library } from '../../jvm/library.js';
import { batches } from '../../archive/archive.js';
import { Acc, has } from '../../classfile/access.js';
import type { ClassFile } from '../../classfile/class-file.js';
import { Endings } from '../../classfile/endings.js';
import { groupBy } from '../../support/collections.js';
import { readDeprecations } from './calls.js';
import { readChains } from './chains.js';
import { readConstants } from './constants.js';
import { readEnum } from './enums.js';
import type { Alias, Declarations, KeyDeclaration, Unknown } from './model.js';
import { Statics } from './statics.js';

const DEPRECATION = new Endings(['addDeprecation', 'DeprecationDelta']);
const SIGNS = ['Conf', 'ConstantValue', 'Properties', 'Deprecation', 'DEFAULT', 'default'].map((sign) =>
  Buffer.from(sign),
);

/** What some of a library's classes, and its default files, declare. */
export class Catalog {
  keys: ReadonlyMap<string, readonly KeyDeclaration[]> = new Map();
  aliases: ReadonlyMap<string, readonly Alias[]> = new Map();
  files: readonly ClassFile[] = [];
  private readonly statics: Statics;
  private readonly found: Declarations;

  constructor(library: Library, files: readonly ClassFile[], defaults: readonly KeyDeclaration[]) {
    this.statics = new Statics(library);
    this.found = { keys: [...defaults], aliases: [], unknowns: [] };
    this.add(files);
  }

  add(files: readonly ClassFile[]): void {
    const { statics, found } = this;
    for (const file of files) {
      if (file.hasStaticFields) {
        if (has(file, Acc.ENUM)) readEnum(file, statics, found);
        readChains(file, statics, found);
        readConstants(file, statics, found);
      }
      if (file.pool.mentions(DEPRECATION)) readDeprecations(file, statics, found);
    }
    this.files = this.files.concat(files);
    this.keys = groupBy(found.keys, ({ key }) => key);
    this.aliases = groupBy(found.aliases, ({ key }) => key);
  }

  get unknowns(): readonly Unknown[] {
    return this.found.unknowns;
  }

  /** Whether more than its shape shows the string to be a key. */
  declares(key: string): boolean {
    return this.keys.get(key)?.some(({ style }) => style !== 'candidate') ?? false;
  }

  /** The keys that setting `key` also sets, nearest first. */
  targetsOf(key: string): string[] {
    const reached = new Set([key]);
    for (const from of reached) {
      for (const { targets } of this.aliases.get(from) ?? []) for (const target of targets) reached.add(target);
    }
    return [...reached].slice(1);
  }
}

/** The classes whose names pass `test`, read in bulk, less those that can neither declare a key nor read one. */
export async function classesWhere(library: Library, test: (name: string) => boolean): Promise<ClassFile[]> {
  const names = [...library.outlines.keys()].filter(test).sort();
  const inOrder = [...groupBy(names, (name) => library.entries.get(name)!.archive).values()].flat();
  const hasSign = (bytes: Buffer): boolean => SIGNS.some((sign) => bytes.includes(sign));
  const held = inOrder.map((name) => library.held(name));
  if (held.every((file) => file !== undefined)) return held.filter(({ bytes }) => hasSign(bytes));
  const files: ClassFile[] = [];
  for (const batch of batches(inOrder.map((name) => library.entries.get(name)!))) {
    for (const [i, bytes] of (await batch[0]!.archive.readAll(batch)).entries()) {
      // A copy, so that the batch can be let go.
      if (hasSign(bytes)) files.push(readClass(batch[i]!, Buffer.from(bytes)));
    }
  }
  return files;
}
