// What a class's calls say of keys: Hadoop's deprecations, and reads from a configuration object.

import type { ClassFile } from '../../classfile/class-file.js';
import { Tag } from '../../classfile/constant-pool.js';
import type { Member } from '../../classfile/member.js';
import { Endings } from '../../classfile/endings.js';
import { Op } from '../../classfile/opcodes.js';
import { evaluate } from '../evaluator/evaluate.js';
import { type Call, stringOf, stringsOf } from '../evaluator/values.js';
import { type Declarations, unknownIn } from './model.js';
import type { Statics } from './statics.js';

// How the names of classes end.
const CONFIGURATIONS = ['Conf', 'Config', 'Configuration', 'Properties'];
/** A library's own class for one key, such as Spark's and Iceberg's ConfigEntry. */
const SETTINGS = ['ConfigBuilder', 'ConfigEntry', 'ConfigKey', 'ConfigSetting'];
const CONFIGURATION_NAMES = new Endings([...CONFIGURATIONS, ...SETTINGS]);

function isDeprecation({ owner, name }: Pick<Call, 'owner' | 'name'>): boolean {
  return name === 'addDeprecation' || (name === '<init>' && owner.endsWith('DeprecationDelta'));
}

export function readDeprecations(file: ClassFile, statics: Statics, into: Declarations): void {
  const artifact = statics.artifactOf(file);
  let computed = false;
  for (const method of file.methods.values()) {
    const isInitializer = method.name === '<clinit>';
    if (!isInitializer && !mayDeprecate(method)) continue;
    for (const call of (isInitializer ? statics.initializerOf(file)! : evaluate(method)).calls) {
      if (!isDeprecation(call) || call.args.length < 2) continue;
      // A third argument is a message.
      const [from, to] = [statics.resolve(call.args[0]), statics.resolve(call.args[1])];
      const [key, target] = [stringOf(from), stringOf(to)];
      const targets = target === undefined ? stringsOf(to) : [target];
      if (key !== undefined) into.aliases.push({ key, targets: targets ?? [], artifact });
      // A method that passes on its own parameters is judged where it is called.
      if ((key === undefined || !targets) && method.descriptor.startsWith('()')) computed = true;
    }
  }
  if (computed) into.unknowns.push(unknownIn(file, 'it deprecates config keys that are computed at run time'));
}

function mayDeprecate(method: Member): boolean {
  const cursor = method.code?.instructions();
  while (cursor?.next()) {
    if (cursor.opcode < Op.INVOKEVIRTUAL || cursor.opcode > Op.INVOKESTATIC) continue;
    const callee = cursor.pool.memberRef(cursor.operand);
    if (isDeprecation(callee) || (cursor.opcode === Op.INVOKESTATIC && callee.owner === method.owner.name)) return true;
  }
  return false;
}

/** Those of `wanted` that the classes read from a configuration object, or make an object for. */
export function keysRead(files: readonly ClassFile[], wanted: ReadonlySet<string>): Set<string> {
  const read = new Set<string>();
  for (const file of wanted.size > 0 ? files : []) {
    const literals = literalsIn(file, wanted);
    for (const method of literals.size > 0 ? file.methods.values() : []) {
      if (!loadsAny(method, literals)) continue;
      for (const { owner, name, args } of evaluate(method).calls) {
        const endings = name === '<init>' ? SETTINGS : name.startsWith('get') ? CONFIGURATIONS : [];
        const reads = endings.some((ending) => owner.endsWith(ending));
        const key = reads ? stringOf(args[0]) : undefined;
        if (key !== undefined && wanted.has(key)) read.add(key);
      }
    }
  }
  return read;
}

/** The indexes of the constants that hold one of the strings. A class that calls no configuration object has none. */
function literalsIn(file: ClassFile, wanted: ReadonlySet<string>): Set<number> {
  const { pool } = file;
  const indexes = new Set<number>();
  if (!pool.mentions(CONFIGURATION_NAMES)) return indexes;
  for (let index = 1; index < pool.count; index++) {
    if (pool.tag(index) === Tag.String && wanted.has(pool.text(index, Tag.String))) indexes.add(index);
  }
  return indexes;
}

function loadsAny(method: Member, constants: ReadonlySet<number>): boolean {
  const cursor = method.code?.instructions();
  while (cursor?.next()) if (cursor.opcode === Op.LDC && constants.has(cursor.operand)) return true;
  return false;
}
