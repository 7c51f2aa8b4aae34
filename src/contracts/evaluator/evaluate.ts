import { Acc, has } from '../../classfile/access.js';
import type { ClassFile } from '../../classfile/class-file.js';
import type { Code } from '../../classfile/code.js';
import { type ConstantPool, type MemberRef, Tag } from '../../classfile/constant-pool.js';
import { parameterTypes, returnType, slotsOf } from '../../classfile/descriptors.js';
import { Frame } from '../../classfile/frame.js';
import type { Instructions } from '../../classfile/instructions.js';
import { memberKey } from '../../classfile/member-key.js';
import type { Member } from '../../classfile/member.js';
import { endsFlow, mayJump, Op, POPS, PUSHES } from '../../classfile/opcodes.js';
import { cached } from '../../support/collections.js';
import { Flow, type Layout, layoutOf } from './flow.js';
import { boxedField, concatenate, fold, typed } from './intrinsics.js';
import { calculate, literal, loadable } from './operands.js';
import { type Call, constant, join, type StaticField, stringOf, type Value } from './values.js';

/** What a method does, with the static methods of its own class that it calls. */
export interface Evaluation {
  /** In order, constructors included. */
  readonly calls: Call[];
  /** What it stores in the static fields of its own class, by field name. */
  readonly stores: Map<string, Value>;
  /** What it stores in instance fields of its own class, by field name. */
  readonly instanceStores: Map<string, Value>;
  result: Value;
}

const MAX_HELPER_DEPTH = 8;
/** Past this many instructions, a helper's result stays a call. */
const HELPER_BUDGET = 500_000;
/** A method has too few bytes to fill a longer array. */
const MAX_ARRAY = 16_384;
const BUILDER = /^java\/lang\/StringBu(?:ilder|ffer)$/;

/** Follows the constants through a method, without running it. `args` leaves out the receiver. */
export function evaluate(method: Member, args: readonly Value[] = []): Evaluation {
  const evaluation: Evaluation = { calls: [], stores: new Map(), instanceStores: new Map(), result: undefined };
  const { code } = method;
  const run = { evaluation, steps: 0, active: [], layouts: new Map() };
  if (code) evaluation.result = new Activation(method, code, run).execute(args);
  return evaluation;
}

/** Evaluates `<clinit>`; nothing for a class that has none. */
export function evaluateInitializer(file: ClassFile): Evaluation | undefined {
  const initializer = file.methods.get(memberKey('<clinit>', '()V'));
  return initializer && evaluate(initializer);
}

interface Run {
  readonly evaluation: Evaluation;
  readonly active: Member[];
  readonly layouts: Map<Member, Layout>;
  steps: number;
}

class Activation {
  private readonly flow: Flow;
  private readonly pool: ConstantPool;
  /** Where each array and string builder was made. */
  private readonly births = new Map<Value, number>();
  /** What each string builder holds. */
  private readonly builders = new Map<Value, Value>();

  constructor(
    private readonly method: Member,
    private readonly code: Code,
    private readonly run: Run,
  ) {
    this.flow = new Flow(cached(run.layouts, method, () => layoutOf(code)));
    this.pool = code.pool;
  }

  execute(args: readonly Value[]): Value {
    let frame: Frame<Value> | undefined = new Frame();
    let local = has(this.method, Acc.STATIC) ? 0 : 1;
    for (const [i, type] of parameterTypes(this.method.descriptor).entries()) {
      frame.locals[local] = args[i];
      local += slotsOf(type);
    }
    const results: Value[] = [];
    this.run.active.push(this.method);
    for (const cursor = this.code.instructions(); cursor.next(); this.run.steps++) {
      const { opcode, pc } = cursor;
      if (!(frame = this.flow.arrive(pc, frame))) continue;
      if (opcode >= Op.IRETURN && opcode <= Op.ARETURN) results.push(frame.pop(POPS[opcode]));
      else this.step(cursor, frame);
      if (mayJump(opcode)) for (const target of cursor.targets) this.flow.jump(pc, target, frame);
      if (endsFlow(opcode)) frame = undefined;
    }
    this.run.active.pop();
    return results.reduce(join, results[0]);
  }

  private step(cursor: Instructions, frame: Frame<Value>): void {
    const { opcode, operand, pc } = cursor;
    if (opcode >= Op.ACONST_NULL && opcode <= Op.LDC2_W)
      frame.push(literal(this.pool, opcode, operand), PUSHES[opcode]);
    else if (opcode >= Op.GETSTATIC && opcode <= Op.PUTFIELD) this.accessField(cursor, frame);
    else if (opcode >= Op.INVOKEVIRTUAL && opcode <= Op.INVOKEINTERFACE) this.invoke(cursor, frame);
    else if (opcode === Op.INVOKEDYNAMIC) this.invokeDynamic(operand, frame);
    else if (opcode === Op.NEW) frame.push(uninitialized());
    else if (opcode === Op.NEWARRAY || opcode === Op.ANEWARRAY) frame.push(this.newArray(frame.pop(), pc));
    else if (opcode >= Op.IASTORE && opcode <= Op.SASTORE) this.storeElement(cursor, frame);
    else if (opcode !== Op.CHECKCAST && !calculate(opcode, frame)) frame.step(cursor);
  }

  private newArray(size: Value, pc: number): Value {
    const length = intOf(size);
    if (length === undefined || length < 0 || length > MAX_ARRAY) return undefined;
    const array: Value = { kind: 'array', items: Array.from({ length }) };
    this.run.steps += length;
    this.births.set(array, pc);
    return array;
  }

  private storeElement({ opcode, pc }: Instructions, frame: Frame<Value>): void {
    const value = frame.pop(POPS[opcode]! - 2);
    const index = intOf(frame.pop());
    const array = frame.pop();
    if (array?.kind !== 'array') return;
    if (index === undefined) array.items.fill(undefined);
    else if (index in array.items) array.items[index] = this.changesOnce(array, pc) ? value : undefined;
  }

  private changesOnce(object: Value, pc: number): boolean {
    const birth = this.births.get(object);
    return birth !== undefined && this.flow.runsOnce(pc, birth);
  }

  private accessField({ opcode, operand, pc }: Instructions, frame: Frame<Value>): void {
    const reference = this.pool.memberRef(operand);
    const { owner, name, descriptor } = reference;
    const { stores, instanceStores } = this.run.evaluation;
    const slots = slotsOf(descriptor);
    const own = owner === this.method.owner.name;
    if (opcode === Op.GETSTATIC) {
      const field: StaticField = { kind: 'field', owner, name, descriptor };
      const stored = own ? stores.get(name) : boxedField(owner, name);
      // An enum constant is known by its name, not by how it was made.
      const known = descriptor === `L${owner};` && stored?.kind === 'call' ? undefined : stored;
      return frame.push(known ?? field, slots);
    }
    const value = opcode === Op.GETFIELD ? undefined : frame.pop(slots);
    const of = opcode === Op.PUTSTATIC ? undefined : frame.pop();
    if (opcode === Op.GETFIELD) {
      return frame.push(of?.kind === 'field' ? { kind: 'instance-field', name, descriptor, of } : undefined, slots);
    }
    if (!own) return;
    const table = opcode === Op.PUTSTATIC ? stores : instanceStores;
    const field = this.method.owner.fields.get(reference);
    // Every path that completes sets a final field (JLS 8.3.1.2).
    const certain = (field && has(field, Acc.FINAL)) || this.flow.runsOnce(pc, -1);
    table.set(name, table.has(name) ? join(table.get(name), value) : certain ? value : undefined);
  }

  private invoke({ opcode, operand, pc }: Instructions, frame: Frame<Value>): void {
    const reference = this.pool.memberRef(operand);
    const { owner, name, descriptor } = reference;
    const args = frame.popArguments(descriptor);
    const receiver = opcode === Op.INVOKESTATIC ? undefined : frame.pop();
    const slots = slotsOf(returnType(descriptor));
    if (BUILDER.test(owner)) return frame.push(this.build(reference, receiver, args, pc), slots);
    // The callee may append to a builder.
    if (this.builders.size > 0) for (const argument of args) this.builders.delete(argument);
    const isNew = name === '<init>';
    const call: Call = {
      kind: 'call',
      owner,
      name,
      descriptor,
      receiver: isNew ? undefined : receiver,
      args,
      hasReceiver: !isNew && opcode !== Op.INVOKESTATIC,
    };
    if (isNew && receiver?.kind === 'call' && receiver.name === '') {
      // Every copy of the uninitialized object becomes the call.
      this.run.evaluation.calls.push(Object.assign(receiver, call));
      if (frame.stack.at(-1) === receiver) frame.stack[frame.stack.length - 1] = fold(receiver);
      return;
    }
    this.run.evaluation.calls.push(call);
    frame.push((opcode === Op.INVOKESTATIC ? this.callHelper(call) : undefined) ?? fold(call), slots);
  }

  private callHelper({ owner, name, descriptor, args }: Call): Value {
    const { run, method } = this;
    if (owner !== method.owner.name || run.active.length > MAX_HELPER_DEPTH || run.steps > HELPER_BUDGET) return;
    const helper = method.owner.methods.get(memberKey(name, descriptor));
    const code = helper && !run.active.includes(helper) ? helper.code : undefined;
    return code && new Activation(helper!, code, run).execute(args);
  }

  private build({ name, descriptor }: MemberRef, builder: Value, args: readonly Value[], pc: number): Value {
    if (!builder) return undefined;
    const [type] = parameterTypes(descriptor);
    const held = this.builders.get(builder);
    if (name === 'toString') return held;
    if (name === '<init>') {
      this.births.set(builder, pc);
      this.builders.set(builder, concatenate(type === 'I' ? [] : args));
    } else if (name === 'append' && args.length === 1 && held && this.changesOnce(builder, pc)) {
      this.builders.set(builder, concatenate([held, typed(args[0], type)]));
    } else this.builders.delete(builder);
    return BUILDER.test(returnType(descriptor).slice(1, -1)) ? builder : undefined;
  }

  private invokeDynamic(index: number, frame: Frame<Value>): void {
    const { bootstrap, descriptor } = this.pool.dynamic(index, Tag.InvokeDynamic);
    const types = parameterTypes(descriptor);
    let parts = frame.popArguments(descriptor).map((argument, i) => typed(argument, types[i]));
    const { method, arguments: indexes } = this.method.owner.bootstrapMethod(bootstrap);
    if (method.reference.owner !== 'java/lang/invoke/StringConcatFactory') {
      return frame.push(undefined, slotsOf(returnType(descriptor)));
    }
    const [recipe, ...constants] = indexes.map((at) => loadable(this.pool, at));
    const args = parts;
    // In a recipe, U+0001 stands for the next argument and U+0002 for the next constant.
    // oxlint-disable-next-line no-control-regex
    const pieces = stringOf(recipe)?.split(/([\u0001\u0002])/);
    if (pieces)
      parts = pieces.map((p) => (p === '\u0001' ? args.shift() : p === '\u0002' ? constants.shift() : constant(p)));
    frame.push(concatenate(parts));
  }
}

function intOf(value: Value): number | undefined {
  return value?.kind === 'constant' && typeof value.value === 'number' ? value.value : undefined;
}

function uninitialized(): Call {
  return { kind: 'call', owner: '', name: '', descriptor: '()V', receiver: undefined, args: [], hasReceiver: false };
}
