import { Acc } from '../../classfile/access.js';
import type { ClassFile } from '../../classfile/class-file.js';
import type { Code } from '../../classfile/code.js';
import { type ConstantPool, type MemberRef, Tag } from '../../classfile/constant-pool.js';
import type { Instructions } from '../../classfile/instructions.js';
import { isConstructor } from '../../classfile/member-key.js';
import { endsFlow, isBranch, isFieldWrite, isStaticAccess, mayJump, Op } from '../../classfile/opcodes.js';
import { PoolTypes } from '../../classfile/pool-types.js';
import { StackMap } from '../../classfile/stack-map.js';
import type { Symbols } from '../../classfile/symbols.js';
import { type Slots, TypeFrame } from '../../classfile/type-frame.js';
import {
  dimensionsOf,
  OBJECT_TYPE,
  OTHER,
  type Shape,
  THROWABLE_TYPE,
  type Type,
  type Types,
  typesOf,
} from '../../classfile/types.js';
import { cached, maskFor, NONE, slots } from '../../support/collections.js';
import type { Located, CodeLocations } from './code-locations.js';
import type { Filter } from './filter.js';
import { Joins } from './joins.js';
import { isMetafactory, type Uses, USES_CONSTANT } from './references.js';

/** A value of one class that the code uses as another; of two arrays, their elements' classes. */
export interface Flow extends Located {
  readonly actual: string;
  readonly expected: string;
  /** Who checks it: the verifier, a `checkcast`, or LambdaMetafactory. */
  readonly by: 'verifier' | 'cast' | 'lambda';
  /** The member that the value is the receiver of, where that may be a protected one. */
  readonly receiverOf: MemberRef | undefined;
}

/** What serves every class whose pool shares one table of symbols. */
interface Workspace {
  readonly constants: PoolTypes;
  readonly frame: TypeFrame;
  readonly stackMap: StackMap;
}

const workspaces = new WeakMap<Symbols, Workspace>();

function workspaceFor(symbols: Symbols): Workspace {
  const constants = new PoolTypes(typesOf(symbols));
  return { constants, frame: new TypeFrame(), stackMap: new StackMap(constants) };
}

/**
 * Follows the types of values through the code as the verifier does (JVMS 4.10.1), and notes its `uses` on the way.
 * It needs no other class. The pool must share a table of symbols.
 */
export function flowsIn(file: ClassFile, locations: CodeLocations, uses: Uses, filter: Filter): Flow[] {
  const tracer = new Tracer(file, locations, uses, filter, cached(workspaces, file.pool.symbols!, workspaceFor));
  locations.bodies.forEach(({ position, code }, body) => tracer.trace(position, code, body));
  return tracer.flows;
}

interface Traced extends Flow {
  /** Another flow in its bucket. */
  readonly other: Traced | undefined;
  readonly from: Type;
  readonly to: Type;
}

class Tracer {
  readonly flows: Traced[] = [];
  private readonly buckets: (Traced | undefined)[];
  private readonly pool: ConstantPool;
  private readonly types: Types;
  private readonly constants: PoolTypes;
  private readonly frame: TypeFrame;
  private readonly stackMap: StackMap;
  private readonly self: Type;
  private result: Type = OTHER;
  private body = 0;
  private pc = 0;

  constructor(
    private readonly file: ClassFile,
    private readonly locations: CodeLocations,
    private readonly uses: Uses,
    private readonly filter: Filter,
    { constants, frame, stackMap }: Workspace,
  ) {
    this.pool = file.pool;
    this.buckets = slots(maskFor(file.pool.count >> 4) + 1);
    this.types = constants.types;
    this.constants = constants;
    constants.open(file);
    this.frame = frame;
    this.stackMap = stackMap;
    this.self = constants.ofClass(file.thisClass);
  }

  trace(position: number, code: Code, body: number): void {
    const { frame, stackMap, pool } = this;
    const { methods } = this.file;
    const at = methods.offsetAt(position);
    const shape = this.types.ofDescriptor(pool.symbol(pool.u2(at + 4)), true);
    if (!shape) throw methods.at(position).badDescriptor();
    this.body = body;
    this.result = this.types.result(shape);
    frame.resume(stackMap.read(code, shape, this.self, (pool.u2(at) & Acc.STATIC) !== 0));
    const frames = stackMap.frames ?? NONE;
    const paths = !stackMap.frames && this.file.majorVersion <= 50 ? new Joins(code) : undefined;
    let reachable = true;
    let join = 0;
    for (const cursor = code.instructions(); cursor.next();) {
      const { pc, opcode } = cursor;
      for (; join < frames.length && frames[join]!.pc <= pc; join++) {
        if (frames[join]!.pc < pc) continue;
        if (reachable) this.merge(frames[join]);
        frame.resume(frames[join]!);
      }
      const arriving = paths?.enter(pc, reachable, frame);
      if (arriving) frame.resume(arriving);
      this.pc = pc;
      this.execute(cursor);
      if (isBranch(opcode)) this.jump(cursor.operand, paths);
      else if (mayJump(opcode)) for (const target of cursor.targets) this.jump(target, paths);
      // What a subroutine leaves in the locals is not followed.
      reachable = !endsFlow(opcode) && opcode !== Op.JSR;
    }
    for (const { catchIndex, handlerPc } of code.handlers) {
      this.pc = handlerPc;
      if (catchIndex !== 0) this.use(this.constants.ofClass(catchIndex), THROWABLE_TYPE);
    }
  }

  private jump(target: number, paths: Joins | undefined): void {
    if (paths) paths.jump(target, this.frame);
    else this.merge(this.stackMap.at(target));
  }

  private merge(declared: Slots | undefined): void {
    if (!declared) return;
    const { frame } = this;
    this.useAll(frame.locals, declared.types, declared.locals, Math.min(frame.localCount, declared.localCount));
    this.useAll(frame.stack, declared.types, declared.stack, Math.min(frame.height, declared.height));
  }

  private useAll(start: number, expected: Int32Array, from: number, count: number): void {
    const actual = this.frame.types;
    for (let slot = 0; slot < count; slot++)
      if (actual[start + slot] !== expected[from + slot]) this.use(actual[start + slot]!, expected[from + slot]!);
  }

  private use(actual: Type, expected: Type, by: Flow['by'] = 'verifier'): void {
    if (actual <= OTHER || expected <= OTHER || actual === expected) return;
    // An array stands for what it is no array of only as an Object, a Cloneable or a Serializable.
    const dimensions = dimensionsOf(actual);
    if (dimensions !== dimensionsOf(expected) || expected - dimensions === OBJECT_TYPE) return;
    if (!this.filter.skipsFlow(actual, expected, by)) this.record(actual, expected, by, undefined);
  }

  /** A receiver of the right class may still be the wrong one for a protected member. */
  private useAsReceiver(actual: Type, owner: Type, index: number): void {
    const mayBeProtected = actual > OTHER && actual !== this.self && owner > OTHER && owner !== this.self;
    if (!mayBeProtected || dimensionsOf(actual | owner) > 0) return this.use(actual, owner);
    const { filter } = this;
    if (filter.mayInheritFrom(owner) || (actual !== owner && !filter.skipsFlow(actual, owner, 'verifier')))
      this.record(actual, owner, 'verifier', this.pool.memberRef(index));
  }

  private record(from: Type, to: Type, by: Flow['by'], receiverOf: MemberRef | undefined): void {
    const bucket = (Math.imul(from >> 8, 0x9e37) + (receiverOf?.nameHash ?? to >> 8)) & (this.buckets.length - 1);
    const other = this.buckets[bucket];
    let flow = other;
    while (flow && (flow.from !== from || flow.to !== to || flow.by !== by || flow.receiverOf !== receiverOf))
      flow = flow.other;
    if (!flow) {
      const { types } = this;
      flow = { actual: types.nameOf(from), expected: types.nameOf(to), by, receiverOf, last: -1, other, from, to };
      this.buckets[bucket] = flow;
      this.flows.push(flow);
    }
    this.locations.note(flow, this.body, this.pc);
  }

  private execute(cursor: Instructions): void {
    const { frame } = this;
    const { opcode, operand } = cursor;
    if (USES_CONSTANT[opcode] === 1) this.uses.note(cursor, this.body);
    if (opcode >= Op.GETSTATIC && opcode <= Op.INVOKEDYNAMIC) return this.access(opcode, operand);
    switch (opcode) {
      case Op.NEW:
        return frame.push(this.constants.ofClass(operand));
      case Op.CHECKCAST: {
        const actual = frame.pop();
        const expected = this.constants.ofClass(operand);
        if (actual !== OBJECT_TYPE) this.use(actual, expected, 'cast');
        return frame.push(expected);
      }
      case Op.ANEWARRAY: {
        const component = this.constants.ofClass(operand);
        frame.pop();
        return frame.push(component > OTHER && dimensionsOf(component + 1) > 0 ? component + 1 : OTHER);
      }
      case Op.AALOAD: {
        frame.pop();
        const array = frame.pop();
        return frame.push(array > OTHER && dimensionsOf(array) > 0 ? array - 1 : OTHER);
      }
      case Op.ARETURN:
        return this.use(frame.pop(), this.result);
      case Op.ATHROW:
        return this.use(frame.pop(), THROWABLE_TYPE);
      default:
        return frame.step(cursor);
    }
  }

  private access(opcode: Op, index: number): void {
    const { frame, types, constants } = this;
    const shape = opcode === Op.INVOKEDYNAMIC ? this.callSite(index) : constants.ofMember(index);
    const result = types.result(shape);
    const stores = isFieldWrite(opcode);
    if (stores) this.use(frame.popValue(result), result);
    for (let i = types.parameterCount(shape) - 1; i >= 0; i--) {
      const parameter = types.parameter(shape, i);
      this.use(frame.popValue(parameter), parameter);
    }
    if (opcode !== Op.INVOKEDYNAMIC && !isStaticAccess(opcode))
      this.useAsReceiver(frame.pop(), constants.ofOwner(index), index);
    if (!stores) frame.pushValue(result);
  }

  /** At a lambda, the interface's arguments go to the method that it runs, and its result comes back. */
  private callSite(index: number): Shape {
    const { types, constants, pool } = this;
    const site = pool.dynamic(index, Tag.InvokeDynamic);
    const captured = constants.ofKey(site);
    const bootstrap = this.file.bootstrapMethod(site.bootstrap);
    if (!isMetafactory(bootstrap) || bootstrap.arguments.length < 3) return captured;
    const body = pool.methodHandle(bootstrap.arguments[1]!).reference;
    const instantiated = types.ofDescriptor(pool.symbol(pool.target(bootstrap.arguments[2]!, Tag.MethodType)), true);
    if (!instantiated) throw pool.malformed(`the lambda ${site.name} has a bad method type`);
    const owner = this.constants.ofClass(body.classIndex);
    const given = types.parameters(captured).concat(types.parameters(instantiated));
    const taken = types.parameters(constants.ofKey(body));
    if (taken.length < given.length) taken.unshift(owner);
    given.forEach((argument, i) => this.use(argument, taken[i] ?? OTHER, 'lambda'));
    const result = isConstructor(body) ? owner : types.result(constants.ofKey(body));
    if (result !== OBJECT_TYPE) this.use(result, types.result(instantiated), 'lambda');
    return captured;
  }
}
