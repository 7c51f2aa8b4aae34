import type { Comparison } from '../../abi/comparison.js';
import { binaryName } from '../../classfile/descriptors.js';
import { KEY_LITERAL_DROPPED } from '../../contracts/config/rules.js';
import { droppedKeys } from '../../contracts/config/user-config.js';
import { type Change, changeBy } from '../../finding/finding.js';
import { isInfoClass } from '../library-copies.js';
import { CLASS_NAME_LITERAL_MISSING } from './rules.js';

/** The strings that meant something to the old version and not to the new, with the finding for code that holds one. */
export async function lostLiterals(comparison: Comparison, removed: readonly string[]): Promise<Map<string, Change>> {
  const literals = new Map<string, Change>();
  for (const [key, cause] of await droppedKeys(comparison))
    literals.set(key, changeBy(KEY_LITERAL_DROPPED, { key, cause }));
  for (const name of removed) {
    if (isInfoClass(name) || comparison.new.resolver.find(name)) continue;
    literals.set(binaryName(name), changeBy(CLASS_NAME_LITERAL_MISSING, { class: binaryName(name) }));
  }
  return literals;
}
