// Recognises protoc's classes. Runtimes get shaded, so their names are matched by suffix.
import type { Comparison, Side } from '../../abi/comparison.js';
import type { Gap } from '../../abi/finding.js';
import { binaryName, OBJECT } from '../../classfile/descriptors.js';

export const BUILD_METHOD = 'internalBuildGeneratedFileFrom';
const LITE_MESSAGE = /\/GeneratedMessageLite(?:\$ExtendableMessage)?$/;

/** Those of `names` that may hold a file's descriptor. */
export function descriptorHolders({ library }: Side, names: Iterable<string>): string[] {
  const holders: string[] = [];
  for (const name of names) {
    const supertypes = name.includes('$') ? undefined : library.outlines.get(name)?.supertypes;
    if (supertypes?.length !== 1 || (supertypes[0] !== OBJECT && !supertypes[0]!.endsWith('/GeneratedFile'))) continue;
    if (library.find(name)!.pool.mentions([BUILD_METHOD])) holders.push(name);
  }
  return holders;
}

/** The changed messages and enums of the lite runtime, which hold no descriptor. */
export function liteGaps({ old, new: current, changed }: Comparison): Gap[] {
  const gaps: Gap[] = [];
  for (const name of changed) {
    if (!old.library.outlines.has(name) || !current.library.outlines.has(name)) continue;
    if (!isLite(old, name) && !isLite(current, name)) continue;
    const reason = 'its protobuf wire format was not checked: classes for the lite runtime hold no descriptor';
    gaps.push({ source: binaryName(name), reason });
  }
  return gaps;
}

function isLite({ library }: Side, name: string): boolean {
  const { supertypes } = library.outlines.get(name)!;
  const superName = supertypes[0] ?? OBJECT;
  if (superName !== 'java/lang/Enum') return LITE_MESSAGE.test(superName) && !LITE_MESSAGE.test(name);
  // The enum of a oneof's cases is an EnumLite in the full runtime too, but has no value map.
  const isEnumLite = supertypes.some((type) => type.endsWith('/Internal$EnumLite'));
  return isEnumLite && library.find(name)!.methods.named('internalGetValueMap').length > 0;
}
