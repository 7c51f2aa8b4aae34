import { Acc, has } from '../classfile/access.js';
import { parameterTypes } from '../classfile/descriptors.js';
import { sameKey } from '../classfile/member-key.js';
import type { MemberInfo } from '../classfile/model.js';
import { Op } from '../classfile/opcodes.js';
import type { Resolver } from './resolver.js';

/** For the bridge that javac adds to publish a hidden superclass's method: that method. Otherwise the member itself. */
export function throughBridge(resolver: Resolver, member: MemberInfo): MemberInfo {
  if (!has(member, Acc.SYNTHETIC) || !member.isMethod || !has(member, Acc.BRIDGE)) return member;
  for (const ancestor of resolver.hierarchy(member.owner).classes) {
    const inherited = ancestor.methods.get(member);
    if (!inherited || has(inherited, Acc.BRIDGE)) continue;
    if (has(ancestor, Acc.PUBLIC) || has(inherited, Acc.ABSTRACT)) return member;
    return callsAnother(member) ? member : inherited;
  }
  return member;
}

/**
 * A bridge for an override calls the override; one for visibility calls its own descriptor in the superclass.
 * A jar of stubs keeps no code, and there only another method with that name and arity can be an override.
 */
function callsAnother(bridge: MemberInfo): boolean {
  const cursor = bridge.code?.instructions();
  while (cursor?.next()) {
    if (cursor.opcode < Op.INVOKEVIRTUAL || cursor.opcode > Op.INVOKEINTERFACE) continue;
    const callee = cursor.pool.memberRef(cursor.operand);
    if (callee.name === bridge.name) return !sameKey(callee, bridge);
  }
  const arity = ({ descriptor }: MemberInfo): number => parameterTypes(descriptor).length;
  return bridge.owner.methods
    .named(bridge.name)
    .some((other) => !has(other, Acc.SYNTHETIC) && arity(other) === arity(bridge));
}
