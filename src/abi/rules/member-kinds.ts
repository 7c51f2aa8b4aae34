import { Acc, has } from '../../classfile/access.js';
import type { MemberInfo } from '../../classfile/model.js';
import { isConstant } from '../api.js';

export type MemberKind = 'method' | 'constructor' | 'field' | 'constant' | 'enum-constant';

export function memberKind(member: MemberInfo): MemberKind {
  if (member.isMethod) return member.name === '<init>' ? 'constructor' : 'method';
  if (has(member, Acc.ENUM)) return 'enum-constant';
  return isConstant(member) ? 'constant' : 'field';
}
