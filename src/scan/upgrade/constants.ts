// The constants that javac inlined into a class, and that the new state lacks. It leaves only their class in the pool.
import { Acc, has } from '../../classfile/access.js';
import type { ClassFile } from '../../classfile/class-file.js';
import { type Constant, Tag } from '../../classfile/constant-pool.js';
import { binaryName } from '../../classfile/descriptors.js';
import type { Instructions } from '../../classfile/instructions.js';
import type { MemberInfo } from '../../classfile/model.js';
import { Op } from '../../classfile/opcodes.js';
import { type Change, changeBy } from '../../finding/finding.js';
import { canAccessMember } from '../../jvm/access.js';
import { type Place, siteOf } from '../findings/site.js';
import type { DecodedClass } from '../link/class-errors.js';
import { classConstantsOf } from '../references/references.js';
import { annotationsOn, declarationsIn } from './declarations.js';
import { SOURCE_INCOMPATIBLE } from './rules.js';
import type { States } from './states.js';

/** What the instructions from `iconst_m1` to `dconst_1` push. */
const SHORT_CONSTANTS: readonly Constant[] = [-1, 0, 1, 2, 3, 4, 5, 0n, 1n, 0, 1, 2, 0, 1];
const ICONST_M1 = 2;
const LOADABLE = [Tag.Integer, Tag.Float, Tag.Long, Tag.Double, Tag.String];

export function constantPushedBy({ opcode, operand, pool }: Instructions): Constant | undefined {
  if (opcode === Op.BIPUSH || opcode === Op.SIPUSH) return operand;
  if (opcode !== Op.LDC && opcode !== Op.LDC2_W) return SHORT_CONSTANTS[opcode - ICONST_M1];
  return LOADABLE.includes(pool.tag(operand)) ? pool.constant(operand) : undefined;
}

export function lostConstants(
  { file, uses }: DecodedClass,
  artifact: string,
  { before, after, same }: States,
): Change[] {
  const [old, current] = [before.resolver, after.resolver];
  return classConstantsOf(file).flatMap((name) => {
    const type = before.isOwn(name) || !before.path.entries.has(name) ? undefined : old.find(name);
    if (!type || [...old.hierarchy(type).names].every((each) => same.has(each) || !before.path.entries.has(each)))
      return [];
    const constants = old
      .hierarchy(type)
      .types.flatMap(({ fields }) => fields.flagged(Acc.STATIC | Acc.FINAL))
      .filter((field) => field.constantValue !== undefined && canAccessMember(old, file, type, field));
    const successor = current.find(name);
    const isKept = ({ name: field }: MemberInfo): boolean =>
      !!successor &&
      current
        .hierarchy(successor)
        .types.some(({ fields }) =>
          fields
            .named(field)
            .some((each) => has(each, Acc.STATIC) && canAccessMember(current, file, successor, each) !== false),
        );
    const lost = constants.filter((field) => !isKept(field));
    if (lost.length === 0) return [];
    // A class that is in the pool for no other reason is there for one of its constants.
    const isExplained =
      current.hierarchy(file).names.has(name) ||
      uses.some(({ references }) => references.some(({ owner }) => owner === name)) ||
      [`L${name};`, `L${name}<`, `${name}$`].some((text) => file.bytes.includes(text));
    const placesOf = placeFinder(file);
    const fitsAKeptOne = constants.some((field) => isKept(field) && placesOf(field.constantValue!).length > 0);
    return lost.flatMap((field) => {
      const value = field.constantValue!;
      const isAmbiguous = constants.some((other) => other.constantValue === value && isKept(other));
      const isSure = !isAmbiguous && (isTelling(value) || (!isExplained && !fitsAKeptOne));
      // An expression may have folded the value away.
      const places =
        placesOf(value).length > 0 ? placesOf(value) : !isExplained && constants.length === 1 ? [undefined] : [];
      return places.map((place) =>
        changeBy(SOURCE_INCOMPATIBLE, {
          class: binaryName(field.owner.name),
          member: field.name,
          descriptor: field.descriptor,
          from: siteOf(file, artifact, place),
          rarity: isSure ? undefined : 'unusual',
        }),
      );
    });
  });
}

/** Whether code is unlikely to hold the value by chance. */
function isTelling(value: Constant): boolean {
  if (typeof value === 'string') return value.length > 5;
  const size = Math.abs(Number(value));
  return size > 100 && !Number.isInteger(Math.log2(size)) && !Number.isInteger(Math.log10(size));
}

/** Where the class has a value: in its code, alone or within a longer string, in an annotation, or as a field's own. */
function placeFinder(file: ClassFile): (value: Constant) => (Place | undefined)[] {
  const found: { value: unknown; place: Place | undefined }[] = [];
  for (const declaration of declarationsIn(file)) {
    const method = 'isMethod' in declaration ? declaration : undefined;
    const values = annotationsOn(declaration).flatMap(({ elements }) => [...elements.values()].flat());
    for (const value of [...values, method?.constantValue]) found.push({ value, place: method && { method } });
    for (const cursor = method?.code?.instructions(); cursor?.next();) {
      const place = { method: method!, pc: cursor.pc };
      const recipes =
        cursor.opcode === Op.INVOKEDYNAMIC
          ? file.bootstrapMethod(file.pool.dynamic(cursor.operand, Tag.InvokeDynamic).bootstrap).arguments
          : [];
      for (const index of recipes)
        if (file.pool.tag(index) === Tag.String) found.push({ value: file.pool.constant(index), place });
      const value = constantPushedBy(cursor);
      if (value !== undefined) found.push({ value, place });
    }
  }
  return (sought) => {
    const exact = found.filter(({ value }) => value === sought);
    const within =
      exact.length === 0 && isTelling(sought)
        ? found.filter(({ value }) => typeof value === 'string' && value.includes(String(sought)))
        : [];
    return [...exact, ...within].map(({ place }) => place);
  };
}
