import type { BootstrapMethod, ClassFile } from '../../classfile/class-file.js';
import { type MemberRef, type MethodHandle, Tag } from '../../classfile/constant-pool.js';
import { classesIn, returnType } from '../../classfile/descriptors.js';
import type { Instructions } from '../../classfile/instructions.js';
import { type MemberKey, memberKey, type NameAndType } from '../../classfile/member-key.js';
import { Op, opcodesWhere } from '../../classfile/opcodes.js';
import { isSignaturePolymorphicOwner } from '../../jvm/resolver.js';
import { NONE } from '../../support/collections.js';
import type { Located, CodeLocations } from './code-locations.js';
import { type Filter, KEEP_ALL } from './filter.js';

/** A symbolic reference, with what the code does with it. */
export class Reference {
  /** The methods of a lambda that is made to implement `owner`. */
  lambda: readonly MemberKey[] | undefined = undefined;

  constructor(
    readonly opcode: Op,
    /** An internal name, or an array descriptor. */
    readonly owner: string,
    readonly member?: MemberRef,
    /** The member is what a lambda or a method reference runs. */
    readonly isLambdaBody: boolean = false,
  ) {}
}

/** One constant, used in one way. */
export interface Use extends Located {
  readonly references: readonly Reference[];
  /** The index of the constant, if it is a string. */
  readonly literal: number;
  /** A catch type is loaded when its class is verified. */
  readonly atLoad: boolean;
  readonly opcode: Op;
  /** Another use of the same constant. */
  readonly other: Use | undefined;
}

/** The instruction that each kind of method handle stands for (JVMS 5.4.3.5). */
// prettier-ignore
const HANDLE_OPCODES: readonly Op[] = [
  Op.GETFIELD, Op.GETSTATIC, Op.PUTFIELD, Op.PUTSTATIC, Op.INVOKEVIRTUAL,
  Op.INVOKESTATIC, Op.INVOKESPECIAL, Op.INVOKESPECIAL, Op.INVOKEINTERFACE,
];
const NEW_INVOKE_SPECIAL = 8;

export const USES_CONSTANT = opcodesWhere(
  (opcode) =>
    (opcode >= Op.LDC && opcode <= Op.LDC2_W) ||
    (opcode >= Op.GETSTATIC && opcode <= Op.NEW) ||
    [Op.ANEWARRAY, Op.CHECKCAST, Op.INSTANCEOF, Op.MULTIANEWARRAY].includes(opcode),
);

/** What the class's code uses. The pool itself also holds entries that are never resolved. */
export function usesIn(file: ClassFile, locations: CodeLocations): Use[] {
  const uses = new Uses(file, locations);
  locations.bodies.forEach(({ code }, body) => {
    for (const cursor = code.instructions(); cursor.nextOf(USES_CONSTANT);) uses.note(cursor, body);
  });
  return uses.finish();
}

/** By opcode, a bit of its own for each that uses a constant. */
const OPCODE_BITS = Int32Array.from(
  USES_CONSTANT,
  (_, opcode) => 1 << (opcode <= Op.LDC2_W ? opcode - Op.LDC : opcode - Op.GETSTATIC + 3),
);

/** By index in the pool of the class at hand: the opcodes with which the filter skips it. */
const skipped = new Int32Array(1 << 16);

/** Gathers the uses in one class at a time, as something walks its code. */
export class Uses {
  private readonly all: Use[] = [];
  private readonly byIndex = new Map<number, Use>();

  constructor(
    private readonly file: ClassFile,
    private readonly locations: CodeLocations,
    private readonly filter: Filter = KEEP_ALL,
  ) {
    skipped.fill(0, 0, file.pool.count);
  }

  /** For each instruction in `USES_CONSTANT`. */
  note({ opcode, operand, pc }: Instructions, body: number): void {
    const isSkipped = operand < this.file.pool.count && (skipped[operand]! & OPCODE_BITS[opcode]!) !== 0;
    if (!isSkipped) this.keep(opcode, operand, body, pc);
  }

  private keep(opcode: Op, index: number, body: number, pc: number): void {
    const other = this.byIndex.get(index);
    let use = other;
    while (use && use.opcode !== opcode) use = use.other;
    if (!use) {
      if (this.filter.skipsUse(opcode, index)) return void (skipped[index]! |= OPCODE_BITS[opcode]!);
      this.byIndex.set(index, (use = useOf(this.file, opcode, index, other)));
      this.all.push(use);
    }
    this.locations.note(use, body, pc);
  }

  /** Those that were noted, and then the catch types. */
  finish(): Use[] {
    const { all, locations } = this;
    locations.bodies.forEach(({ code }, body) => {
      for (const { catchType, catchIndex, handlerPc } of code.handlers) {
        if (catchType === undefined || this.filter.skipsUse(Op.INSTANCEOF, catchIndex)) continue;
        const references = [new Reference(Op.INSTANCEOF, catchType)];
        const use = { references, literal: 0, atLoad: true, opcode: Op.INSTANCEOF, other: undefined, last: -1 };
        locations.note(use, body, handlerPc);
        all.push(use);
      }
    });
    return all;
  }
}

export function useOf(file: ClassFile, opcode: Op, index: number, other: Use | undefined): Use {
  const { pool } = file;
  let references: readonly Reference[] = NONE;
  let literal = 0;
  if (opcode >= Op.GETSTATIC && opcode <= Op.INVOKEINTERFACE) {
    const member = pool.memberRef(index);
    references = [new Reference(opcode, member.owner, member)];
    if (opcode === Op.INVOKEVIRTUAL && isSignaturePolymorphicOwner(member.owner)) {
      // JVMS 5.4.3.3: resolving such a call resolves each class in its descriptor.
      references = references.concat(typesIn(member.descriptor).filter(({ owner }) => !owner.startsWith('java/')));
    }
  } else if (pool.tag(index) === Tag.Class) references = [new Reference(opcode, pool.className(index))];
  else if (pool.tag(index) === Tag.String) literal = index;
  else references = referencesOfConstant(file, index);
  return { references, literal, atLoad: false, opcode, other, last: -1 };
}

function typesIn(descriptor: string): Reference[] {
  return classesIn(descriptor).map((owner) => new Reference(Op.LDC, owner));
}

/** All that resolving a loadable constant or a call site resolves, through its bootstrap arguments too. */
function referencesOfConstant(file: ClassFile, first: number): Reference[] {
  const { pool } = file;
  const references: Reference[] = [];
  const isLambda =
    pool.tag(first) === Tag.InvokeDynamic &&
    isMetafactory(file.bootstrapMethod(pool.dynamic(first, Tag.InvokeDynamic).bootstrap));
  const addHandle = ({ kind, reference: member }: MethodHandle, isLambdaBody: boolean): void => {
    if (kind === NEW_INVOKE_SPECIAL) references.push(new Reference(Op.NEW, member.owner));
    references.push(
      new Reference(HANDLE_OPCODES[kind - 1]!, member.owner, member, isLambdaBody),
      ...typesIn(member.descriptor),
    );
  };
  const pending = new Set([first]);
  for (const index of pending) {
    const tag = pool.tag(index);
    if (tag === Tag.Class) references.push(new Reference(Op.LDC, pool.className(index)));
    else if (tag === Tag.MethodType) references.push(...typesIn(pool.text(index, tag)));
    else if (tag === Tag.MethodHandle) addHandle(pool.methodHandle(index), isLambda);
    else if (tag === Tag.Dynamic || tag === Tag.InvokeDynamic) {
      const site = pool.dynamic(index, tag);
      const bootstrap = file.bootstrapMethod(site.bootstrap);
      // Every release has the metafactory.
      if (!isMetafactory(bootstrap)) addHandle(bootstrap.method, false);
      references.push(
        ...typesIn(site.descriptor),
        ...(isLambda && index === first ? lambdaOf(file, site, bootstrap) : []),
      );
      for (const argument of bootstrap.arguments) pending.add(argument);
    } else if (tag === 0) throw pool.malformed(`an instruction uses constant #${index}, which does not exist`);
  }
  return references;
}

export function isMetafactory({ method }: BootstrapMethod): boolean {
  return method.reference.owner === 'java/lang/invoke/LambdaMetafactory';
}

/** See LambdaMetafactory: the first argument is the method's type, and any after the flags and markers are bridges. */
function lambdaOf({ pool }: ClassFile, site: NameAndType, bootstrap: BootstrapMethod): Reference[] {
  const types = bootstrap.arguments.filter((index, i) => (i === 0 || i > 3) && pool.tag(index) === Tag.MethodType);
  const lambda = types.map((index) => memberKey(site.name, pool.text(index, Tag.MethodType)));
  const markers = bootstrap.arguments
    .filter((index) => pool.tag(index) === Tag.Class)
    .map((index) => pool.className(index));
  return [...classesIn(returnType(site.descriptor)), ...markers].map((owner) =>
    Object.assign(new Reference(Op.INVOKEDYNAMIC, owner), { lambda }),
  );
}

/** Every class in the pool, whether or not the code uses it. */
export function classConstantsOf({ pool }: ClassFile): string[] {
  const names: string[] = [];
  for (let index = 1; index < pool.count; index++) if (pool.tag(index) === Tag.Class) names.push(pool.className(index));
  return names;
}
