// Keys in the style of Hive: the constants of an enum, each made with its key, its default and perhaps another key.

import { Acc } from '../../classfile/access.js';
import type { ClassFile } from '../../classfile/class-file.js';
import { parameterTypes } from '../../classfile/descriptors.js';
import { cached } from '../../support/collections.js';
import { constructedFields } from '../evaluator/construct.js';
import { typed } from '../evaluator/intrinsics.js';
import { constant, stringOf, type Value } from '../evaluator/values.js';
import { hasKeyShape } from './constants.js';
import { type Declarations, unknownIn } from './model.js';
import type { Statics } from './statics.js';

const KEY_FIELD = /^(?:varname|(?:conf(?:ig)?)?key(?:name)?|prop(?:erty)?(?:name|key)?)$/i;
const ALIAS_FIELD = /^(?:alt|alias|hiveName$|old|legacy)|deprecated(?:Name|Key)/i;
/** A constructor's first two arguments are the constant's name and ordinal. */
const FIRST_ARGUMENT = 2;

/** The positions of a constructor's arguments. */
interface Roles {
  readonly key: number;
  readonly default: number;
  readonly aliases: readonly number[];
}

export function readEnum(file: ClassFile, statics: Statics, into: Declarations): void {
  const names = file.fields.flagged(0, Acc.STATIC).map((field) => field.name);
  const isConfVars = file.name.endsWith('ConfVars');
  if (!isConfVars && !(names.some((n) => KEY_FIELD.test(n)) && names.some((n) => /^default/i.test(n)))) return;
  const stores = statics.initializerOf(file)?.stores;
  const roles = new Map<string, Roles>();
  const artifact = statics.artifactOf(file);
  for (const field of file.fields.flagged(Acc.ENUM)) {
    const made = stores?.get(field.name);
    const call = made?.kind === 'call' && made.name === '<init>' ? made : undefined;
    const role = call && cached(roles, call.descriptor, () => rolesOf(file, call.descriptor));
    const key = role && stringOf(statics.resolve(call.args[role.key]));
    if (!role || key === undefined) {
      into.unknowns.push(unknownIn(file, 'the config key is computed at run time', field));
      continue;
    }
    if (!isConfVars && !hasKeyShape(key)) continue;
    const type = parameterTypes(call.descriptor)[role.default];
    const value =
      type === undefined ? undefined : statics.defaultOf(typed(statics.resolve(call.args[role.default]), type));
    into.keys.push({ key, style: 'object', field, default: value, artifact });
    for (const position of role.aliases) {
      const argument = statics.resolve(call.args[position]);
      const alias = stringOf(argument);
      // A stray comma in a description makes its second half the alias.
      if (alias && alias !== key && !/\s/.test(alias))
        into.aliases.push({ key: alias, targets: [key], field, artifact });
      else if (argument?.kind !== 'constant')
        into.unknowns.push(unknownIn(file, `an alias of ${key} is computed at run time`));
    }
  }
}

/** Overloads order their arguments differently, so each is followed to the field that it ends in. */
function rolesOf(file: ClassFile, descriptor: string): Roles {
  const types = parameterTypes(descriptor);
  const markers: readonly Value[] = types.map(() => constant(''));
  const fieldNames: string[] = [];
  for (const [name, value] of constructedFields(file, { descriptor, args: markers })) {
    if (markers.includes(value)) fieldNames[markers.indexOf(value)] = name;
  }
  const positions = [...types.keys()].slice(FIRST_ARGUMENT);
  const stored = (pattern: RegExp): number[] => positions.filter((i) => pattern.test(fieldNames[i] ?? ''));
  const key = stored(KEY_FIELD)[0] ?? FIRST_ARGUMENT;
  const aliases = stored(ALIAS_FIELD).filter((i) => types[i] === 'Ljava/lang/String;');
  const next = positions.find((i) => i > key && !aliases.includes(i) && !/^(?:desc|doc)/i.test(fieldNames[i] ?? ''));
  return { key, aliases, default: stored(/^default/i)[0] ?? next ?? -1 };
}
