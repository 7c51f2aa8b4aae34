import type { ClassFile } from '../../classfile/class-file.js';
import { memberKey } from '../../classfile/member-key.js';
import { evaluate } from './evaluate.js';
import type { Call, Value } from './values.js';

const MAX_DELEGATIONS = 8;

/** What a constructor, and those that it hands over to, store in the new object's fields, by field name. */
export function constructedFields(file: ClassFile, made: Pick<Call, 'descriptor' | 'args'>): Map<string, Value> {
  const fields = new Map<string, Value>();
  let step: typeof made | undefined = made;
  for (let count = 0; step && count < MAX_DELEGATIONS; count++) {
    const constructor = file.methods.get(memberKey('<init>', step.descriptor));
    if (!constructor) break;
    const { calls, instanceStores } = evaluate(constructor, step.args);
    for (const [name, value] of instanceStores) if (!fields.has(name)) fields.set(name, value);
    step = calls.find((call) => call.name === '<init>' && call.owner === file.name);
  }
  return fields;
}
