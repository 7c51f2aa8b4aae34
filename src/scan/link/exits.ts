import { Acc, has } from '../../classfile/access.js';
import type { Code } from '../../classfile/code.js';
import { keyText } from '../../classfile/member-key.js';
import type { ClassInfo } from '../../classfile/model.js';
import { Op } from '../../classfile/opcodes.js';
import type { Resolver } from '../../jvm/resolver.js';
import { cached } from '../../support/collections.js';
import type { CodeLocation } from '../references/code-locations.js';
import { reachedFrom, type Step } from '../references/steps.js';

const EXITS = new Set(['java/lang/System.exit', 'java/lang/Runtime.exit', 'java/lang/Runtime.halt']);
/** Enough for a helper such as Hadoop's `ExitUtil.terminate`, with its overloads. */
const CALL_DEPTH = 4;

/** By class, and then by the method and the depth that was left, so that no answer depends on the order of the questions. */
const exiting = new WeakMap<ClassInfo, Map<string, boolean>>();

const isReturn = ({ opcode }: Step): boolean => opcode >= Op.IRETURN && opcode <= Op.RETURN;
const isCall = ({ opcode }: Step): boolean => opcode >= Op.INVOKEVIRTUAL && opcode <= Op.INVOKEINTERFACE;

/** Whether the handler, having caught what was thrown at the location, only ends the program. */
export function endsProgram(
  resolver: Resolver,
  { code, pc }: CodeLocation,
  handlerPc: number,
  isCatchAll: boolean,
): boolean {
  const exits = (step: Step): boolean => isExit(resolver, code, step, CALL_DEPTH);
  const reached = [...reachedFrom(code, handlerPc, exits)];
  if (reached.some(isReturn) || !reached.some(exits)) return false;
  // Many a main method ends in an exit. A handler that rejoins it has carried on, unless it only chose the status.
  const normal = reachedFrom(code, pc, exits);
  const rejoined = reached.filter((step) => normal.has(step));
  return rejoined.length === 0 || (isCatchAll && rejoined.filter(isCall).every(exits));
}

function isExit(resolver: Resolver, { pool }: Code, step: Step, depth: number): boolean {
  if (!isCall(step)) return false;
  const reference = pool.memberRef(step.operand);
  if (EXITS.has(`${reference.owner}.${reference.name}`)) return true;
  const owner = depth > 0 ? resolver.find(reference.owner) : undefined;
  const callee = owner && resolver.resolveLike(owner, reference);
  if (!callee) return false;
  // An override may return.
  if (!has(callee, Acc.STATIC | Acc.PRIVATE | Acc.FINAL) && !has(callee.owner, Acc.FINAL)) return false;
  const neverReturns = (): boolean => {
    const { code } = callee;
    if (!code) return false;
    const exits = (inner: Step): boolean => isExit(resolver, code, inner, depth - 1);
    const reached = [...reachedFrom(code, 0, exits)];
    return !reached.some(isReturn) && reached.some(exits);
  };
  return cached(
    cached(exiting, callee.owner, () => new Map()),
    `${depth} ${keyText(reference)}`,
    neverReturns,
  );
}
