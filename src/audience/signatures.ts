// What the signatures of the API say of the types that they name.
import { Acc, has } from '../classfile/access.js';
import { classesIn } from '../classfile/descriptors.js';
import { mayDeclareWith } from '../classfile/declared-packages.js';
import { hashOf } from '../classfile/hash.js';
import { type ClassInfo, directSupertypes, type MemberInfo, sourceAccess } from '../classfile/model.js';
import type { Library } from '../jvm/library.js';
import { type ResolvedLibrary } from '../jvm/library.js';
import { outerOf } from '../jvm/nesting.js';

const VISIBLE = Acc.PUBLIC | Acc.PROTECTED;
/** The classes that a generic signature gives as type arguments or bounds (JVMS 4.7.9.1). */
const TYPE_ARGUMENT = /(?<=[<>;:[*+-])L([^;<.:]+)[;<]/g;

export interface Reach {
  /** Those in which a class may be concealed. */
  readonly packages: readonly string[];
  /** Whether the class lies in a package that is not for users. */
  isConcealed(name: string): boolean;
  /** Whether the class, or the member through it, is marked private. */
  isPrivate(type: ClassInfo, member?: MemberInfo): boolean;
}

/** The classes of concealed packages that the API's signatures name, and those that these return in turn. */
export function handedOut({ library, resolver }: ResolvedLibrary, reach: Reach): Set<string> {
  const found = new Set<string>();
  const suspects = suspectsIn(library, reach);
  const isNew = (name: string): boolean => !found.has(name) && library.outlines.has(name) && reach.isConcealed(name);
  const isVisited = (type: ClassInfo): boolean =>
    !reach.isConcealed(type.name) && isVisible({ library, resolver }, type) && !reach.isPrivate(type);
  const visit = (type: ClassInfo, withParameters: boolean): void => {
    if (!isVisible({ library, resolver }, type)) return;
    const { names, types } = resolver.hierarchy(type);
    const holders = types.filter(
      (holder) => holder === type || (library.outlines.has(holder.name) && !isVisited(holder)),
    );
    const given = argumentsIn(type.signature ?? '').filter((name) => isNew(name) && !names.has(name));
    if (given.length > 0 && !reach.isPrivate(type)) for (const name of given) found.add(name);
    for (const { fields, methods } of holders.filter(({ name }) => suspects.has(name) || !withParameters)) {
      for (const member of [...fields.values(), ...methods.values()]) {
        if (!has(member, has(type, Acc.FINAL) ? Acc.PUBLIC : VISIBLE) || has(member, Acc.SYNTHETIC)) continue;
        const named = typesIn(member, withParameters).filter(isNew);
        if (named.length > 0 && !reach.isPrivate(type, member)) for (const name of named) found.add(name);
      }
    }
  };
  for (const name of library.subtypes.withAll(suspects)) if (!reach.isConcealed(name)) visit(library.find(name)!, true);
  for (const name of found) {
    const type = library.find(name)!;
    visit(type, false);
    // Its inherited members come with it, and a change to one is reported where it is declared.
    for (const supertype of directSupertypes(type)) if (isNew(supertype)) found.add(supertype);
  }
  return found;
}

/** The classes that may name one of the packages in a signature, by their bytes: the API's, and their supertypes. */
function suspectsIn(library: Library, reach: Reach): Set<string> {
  const packages = new Set(reach.packages.map(hashOf));
  const names = new Set<string>();
  library.outlines.forEach(({ name, access }) => access & Acc.PUBLIC && !reach.isConcealed(name) && names.add(name));
  for (const name of names)
    for (const supertype of library.outlines.get(name)!.supertypes)
      if (library.outlines.has(supertype)) names.add(supertype);
  const suspects = new Set<string>();
  library.eachClassFile(names, (file) => mayDeclareWith(file, packages) && suspects.add(file.name));
  return suspects;
}

/** Whether the descriptor names a class for which outside code has no name, not even that of a subclass. */
export function namesInaccessible({ library }: ResolvedLibrary, member: MemberInfo): boolean {
  const isAccessible = (name: string): boolean => (sourceAccess(library.find(name)!) & VISIBLE) !== 0;
  return classesIn(member.descriptor).some(
    (name) =>
      library.outlines.has(name) && !isAccessible(name) && ![...library.subtypes.withAll([name])].some(isAccessible),
  );
}

function isVisible(side: ResolvedLibrary, type: ClassInfo): boolean {
  if ((sourceAccess(type) & VISIBLE) === 0) return false;
  const outer = outerOf(side.resolver, type);
  return !outer || isVisible(side, outer);
}

function typesIn({ descriptor, signature = '', exceptions }: MemberInfo, withParameters: boolean): string[] {
  const part = (text: string): string => (withParameters ? text : text.slice(text.indexOf(')') + 1));
  return [...classesIn(part(descriptor)), ...argumentsIn(part(signature)), ...exceptions];
}

function argumentsIn(signature: string): string[] {
  const start = signature.indexOf('<');
  return start < 0 ? [] : Array.from(signature.slice(start).matchAll(TYPE_ARGUMENT), ([, name]) => name!);
}
