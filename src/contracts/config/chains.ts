// Keys in the style of Hudi, which Flink shares: `ConfigProperty.key(..).defaultValue(..).withAlternatives(..)`.

import { Acc } from '../../classfile/access.js';
import type { ClassFile } from '../../classfile/class-file.js';
import { Endings } from '../../classfile/endings.js';
import { stringOf, stringsOf } from '../evaluator/values.js';
import { type Declarations, unknownIn } from './model.js';
import { chainOf, type Statics } from './statics.js';

const PROPERTY_TYPE = new Endings(['ConfigProperty;', 'ConfigOption;']);
const ALIAS_CALL = /^with(?:Alternatives|DeprecatedKeys|FallbackKeys)$/;

export function readChains(file: ClassFile, statics: Statics, into: Declarations): void {
  const properties = file.fields.where(
    (access, _, type) => (access & (Acc.STATIC | Acc.ENUM)) === Acc.STATIC && file.pool.endsIn(type, PROPERTY_TYPE),
  );
  for (const field of properties) {
    const value = statics.valueOf(field);
    // Another library declares it.
    if (value?.kind === 'field') continue;
    const chain = chainOf(value);
    const key = chain[0]?.name === 'key' ? stringOf(chain[0].args[0]) : undefined;
    if (key === undefined) {
      into.unknowns.push(unknownIn(file, 'the config key is computed at run time', field));
      continue;
    }
    const artifact = statics.artifactOf(file);
    const setter = chain.find(({ name }) => name === 'defaultValue' || name === 'defaultValues');
    into.keys.push({
      key,
      style: 'object',
      field,
      default: setter ? statics.defaultOf(setter.args[0]) : { kind: 'none' },
      artifact,
    });
    for (const call of chain.filter(({ name }) => ALIAS_CALL.test(name))) {
      const aliases = stringsOf(call.args[0]);
      if (!aliases) into.unknowns.push(unknownIn(file, `an alias of ${key} is computed at run time`));
      for (const alias of aliases ?? [])
        if (alias !== key) into.aliases.push({ key: alias, targets: [key], field, artifact });
    }
  }
}
