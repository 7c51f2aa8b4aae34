// Since 4.26, each class from protoc passes the generator's version to the runtime, in its static initializer.
import type { ClassFile } from '../../classfile/class-file.js';
import { binaryName } from '../../classfile/descriptors.js';
import { memberKey } from '../../classfile/member-key.js';
import { Op } from '../../classfile/opcodes.js';
import { type Change, changeBy } from '../../finding/finding.js';
import { siteOf } from '../findings/site.js';
import { constantPushedBy } from './constants.js';
import { PROTOBUF_RUNTIME_MISMATCH } from './rules.js';
import type { State, States } from './states.js';

export const PROTOBUF_RUNTIME = 'com/google/protobuf/RuntimeVersion';
const VALIDATE = 'validateProtobufGencodeVersion';

export function protobufMismatch(file: ClassFile, artifact: string, { before, after }: States): Change | undefined {
  const change = mismatchIn(file, artifact, after);
  const old = change && before.path.find(file.name);
  return old && mismatchIn(old, artifact, before) ? undefined : change;
}

function mismatchIn(file: ClassFile, artifact: string, { path }: State): Change | undefined {
  const method =
    path.entries.has(PROTOBUF_RUNTIME) &&
    file.bytes.includes(VALIDATE) &&
    file.methods.get(memberKey('<clinit>', '()V'));
  const cursor = method ? method.code?.instructions() : undefined;
  const numbers: number[] = [];
  while (cursor?.next()) {
    const value = constantPushedBy(cursor);
    if (typeof value === 'number') numbers.push(value);
    if (cursor.opcode !== Op.INVOKESTATIC || file.pool.memberRef(cursor.operand).name !== VALIDATE) continue;
    const generator = numbers.slice(-3);
    const runtime = ['MAJOR', 'MINOR', 'PATCH'].map((name) =>
      Number(path.find(PROTOBUF_RUNTIME)?.fields.named(name)[0]?.constantValue),
    );
    if (
      file.pool.memberRef(cursor.operand).owner !== PROTOBUF_RUNTIME ||
      generator.length < 3 ||
      runtime.some(Number.isNaN)
    )
      return undefined;
    const isOlder = (generator.map((number, i) => number - runtime[i]!).find(Boolean) ?? 0) > 0;
    // Code of the major version before the runtime's is only warned of.
    if (!isOlder && generator[0]! >= runtime[0]! - 1) return undefined;
    return changeBy(PROTOBUF_RUNTIME_MISMATCH, {
      class: binaryName(PROTOBUF_RUNTIME),
      error: 'ProtobufRuntimeVersionException',
      old: generator.join('.'),
      new: runtime.join('.'),
      from: siteOf(file, artifact, method ? { method, pc: cursor.pc } : undefined),
      facts: { isOlder },
    });
  }
  return undefined;
}
