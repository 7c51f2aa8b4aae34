import { Acc, has } from '../../classfile/access.js';
import type { ClassFile } from '../../classfile/class-file.js';
import { memberKey } from '../../classfile/member-key.js';
import { evaluateInitializer } from '../evaluator/evaluate.js';
import { stringOf, type Value } from '../evaluator/values.js';

const PERSISTENT_FIELDS = memberKey('serialPersistentFields', '[Ljava/io/ObjectStreamField;');
const PRIVATE_CONSTANT = Acc.PRIVATE | Acc.STATIC | Acc.FINAL;

/** The descriptors of the fields in a class's stream, by name; nothing where they are computed at run time. */
export function serialFields(file: ClassFile): Map<string, string> | undefined {
  const persistent = file.fields.get(PERSISTENT_FIELDS);
  if (!persistent || (persistent.access & PRIVATE_CONSTANT) !== PRIVATE_CONSTANT) {
    const fields = file.fields.values().filter((field) => !has(field, Acc.STATIC | Acc.TRANSIENT));
    return new Map(fields.map(({ name, descriptor }) => [name, descriptor]));
  }
  const array = evaluateInitializer(file)?.stores.get(persistent.name);
  if (array?.kind !== 'array') return undefined;
  const fields = new Map<string, string>();
  for (const item of array.items) {
    const [name, type] =
      item?.kind === 'call' && item.name === '<init>' ? [stringOf(item.args[0]), typeOf(item.args[1])] : [];
    if (name === undefined || type === undefined) return undefined;
    fields.set(name, type);
  }
  return fields;
}

/** The descriptor that a class literal stands for. `int.class` compiles to `Integer.TYPE`. */
function typeOf(literal: Value): string | undefined {
  if (literal?.kind === 'class') return literal.name.startsWith('[') ? literal.name : `L${literal.name};`;
  if (literal?.kind !== 'field' || literal.name !== 'TYPE' || !literal.owner.startsWith('java/lang/')) return undefined;
  const box = literal.owner.slice('java/lang/'.length);
  return box === 'Long' ? 'J' : box === 'Boolean' ? 'Z' : box[0];
}
