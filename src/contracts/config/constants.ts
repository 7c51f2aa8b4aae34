// Keys in the styles of Tez and Hadoop: a string constant, with its default in a constant beside it.

import { Acc } from '../../classfile/access.js';
import type { ClassFile } from '../../classfile/class-file.js';
import type { Member } from '../../classfile/member.js';
import { stringOf } from '../evaluator/values.js';
import { type Declarations, unknownIn } from './model.js';
import type { Statics } from './statics.js';

const CONSTANT = Acc.STATIC | Acc.FINAL;
const KEY_SHAPE = /^[A-Za-z][\w-]*(?:\.[\w-]+)+$/;
const FILE_OR_HOST =
  /\.(?:xml|properties|txt|json|ya?ml|gz|com|org)$|^[^.]+\.(?:jar|log|out|pb|conf|cfg|sh|zip|class)$/;
const CLASS_NAME = /^(?:[a-z]\w*\.){2,}[A-Z]\w*$/;
const KEY_SUFFIX = /_(?:(?:OPT_)?KEY|PROP(?:ERTY)?(?:_KEY|_NAME)?|CONF(?:IG)?)$/;
/** The names of constants that hold a part of a key, or a value. */
const NOT_A_KEY = /_(?:PREFIX|SUFFIX|DEFAULT)$|^(?:PREFIX|SUFFIX)$/;
export const KEY_HOLDER = /(?:Conf|Keys|Constants|Options|Settings|Properties)[^/]*$/;

export function hasKeyShape(text: string): boolean {
  return KEY_SHAPE.test(text);
}

export function readConstants(file: ClassFile, statics: Statics, into: Declarations): void {
  const strings = file.fields.where(
    (access, _, type) => (access & (CONSTANT | Acc.ENUM)) === CONSTANT && file.pool.holds(type, 'Ljava/lang/String;'),
  );
  if (strings.length === 0) return;
  const fields = new Map<string, Member>();
  for (const field of file.bytes.includes('DEFAULT') ? file.fields.flagged(Acc.STATIC) : [])
    fields.set(field.name, field);
  const partners = new Map(fields.size > 0 ? strings.map((field) => [field, defaultFieldOf(field.name, fields)]) : []);
  const defaults = new Set(partners.values());
  const marked = new Set(strings.filter(isMarked));
  const isHolder = KEY_HOLDER.test(file.name);
  const artifact = statics.artifactOf(file);
  const families = new Set<string>();
  const undecided: { key: string; field: Member; plausible: boolean }[] = [];

  for (const field of strings) {
    const defaultField = partners.get(field);
    const isKey = marked.has(field);
    if (!isKey && defaults.has(field)) continue;
    const named = !NOT_A_KEY.test(field.name);
    const suffixed = KEY_SUFFIX.test(field.name);
    const expected = isKey || (named && isHolder && (defaultField !== undefined || suffixed));
    if (field.constantValue === undefined && !isHolder && !isKey && !defaultField) continue;
    const key = stringOf(statics.valueOf(field));
    if (key === undefined) {
      if (expected) into.unknowns.push(unknownIn(file, 'the config key is computed at run time', field));
      continue;
    }
    if (isKey ? key.endsWith('.') : !hasKeyShape(key)) continue;
    const plausible = named && !FILE_OR_HOST.test(key) && !CLASS_NAME.test(key);
    const value = defaultField && statics.defaultOf(statics.valueOf(defaultField));
    if (isKey || (plausible && defaultField)) {
      families.add(familyOf(key));
      into.keys.push({ key, style: 'constant', field, default: value, defaultField, artifact });
    } else if (defaultField) into.keys.push({ key, style: 'candidate', field, default: value, defaultField, artifact });
    else undecided.push({ key, field, plausible: plausible && !field.name.startsWith('DEFAULT_') });
  }

  for (const { key, field, plausible } of undecided) {
    const signs = [isHolder, KEY_SUFFIX.test(field.name), families.has(familyOf(key))].filter(Boolean).length;
    // Where a class marks its keys, the lack of a mark counts.
    const style = plausible && marked.size === 0 && signs >= 2 ? 'constant' : 'candidate';
    into.keys.push({ key, style, field, artifact });
  }
}

function defaultFieldOf(name: string, fields: ReadonlyMap<string, Member>): Member | undefined {
  for (const stem of [name, name.replace(KEY_SUFFIX, '')]) {
    const field =
      fields.get(`${stem}_DEFAULT`) ??
      fields.get(`DEFAULT_${stem}`) ??
      fields.get(`${stem}_DEFAULT_VALUE`) ??
      fields.get(`DEFAULT_${stem}_OPT_VAL`);
    if (field) return field;
  }
  return undefined;
}

function isMarked(field: Member): boolean {
  return field.annotations.some(({ type }) => /(?:^|[/$])Configuration(?:Property|Scope)$/.test(type));
}

function familyOf(key: string): string {
  return key.slice(0, key.indexOf('.'));
}
