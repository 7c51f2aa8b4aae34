import type { Comparison } from '../abi/comparison.js';
import type { Outcome } from '../finding/finding.js';
import { checkAvro } from './avro/index.js';
import type { AvroMode } from './avro/mode.js';
import { compareConfig, type ConfigChange } from './config/compare.js';
import { checkPackaging } from './packaging/index.js';
import { checkProtobuf } from './protobuf/index.js';
import { compareSerialization } from './serialization/compare.js';
import { compareServices } from './services/compare.js';

export interface ContractOutcome extends Outcome {
  /** Kept apart from `changes`, as each may restate a change to a constant. */
  readonly configChanges?: readonly ConfigChange[];
}

/** The checks of what a jar promises beyond its ABI. None depends on another. */
export function contractChecks(
  comparison: Comparison,
  options: { readonly avroMode?: AvroMode | undefined } = {},
): (() => Promise<ContractOutcome>)[] {
  return [
    async () => {
      const config = await compareConfig(comparison);
      return { ...config, changes: [], configChanges: config.changes };
    },
    () => checkProtobuf(comparison),
    () => checkAvro(comparison, options.avroMode),
    async () => compareServices(comparison),
    () => checkPackaging(comparison),
    () => compareSerialization(comparison),
  ];
}
