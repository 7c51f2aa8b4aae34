import type { ClassFile } from '../../classfile/class-file.js';
import { binaryName } from '../../classfile/descriptors.js';
import type { MemberInfo } from '../../classfile/model.js';
import type { Site } from '../../finding/published.js';
import type { CodeLocation } from '../references/code-locations.js';

/** An instruction, or a whole method. */
export type Place = { readonly method: MemberInfo } & Partial<Omit<CodeLocation, 'method'>>;

export function siteOf({ sourceFile, name }: ClassFile, artifact: string, location: Place | undefined): Site {
  const line = (location?.code ?? location?.method.code)?.lineAt(location?.pc ?? 0);
  return {
    artifact,
    class: binaryName(name),
    ...(location && { member: location.method.name, descriptor: location.method.descriptor }),
    ...(sourceFile !== undefined && { file: sourceFile }),
    ...(line !== undefined && { line }),
  };
}
