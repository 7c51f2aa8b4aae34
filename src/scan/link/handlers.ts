import type { Resolver } from '../../jvm/resolver.js';
import type { Code } from '../../classfile/code.js';
import { Op } from '../../classfile/opcodes.js';
import { cached } from '../../support/collections.js';
import { endsProgram } from './exits.js';
import { stepAt } from '../references/steps.js';
import type { CodeLocation } from '../references/code-locations.js';

const THROWABLE = 'java/lang/Throwable';
const CATCH_ALLS = new Set([THROWABLE, 'java/lang/Error']);

const followed = new WeakMap<Code['handlers'][number], ReturnType<typeof follow>>();

/** Follows the error, by its simple name, from handler to handler (JVMS 2.10): does one of them deal with it? */
export function isGuarded(resolver: Resolver, { method, code, pc }: CodeLocation, error: string): boolean {
  if (code.handlers.length === 0) return false;
  const throwers = new Set([pc]);
  for (const at of throwers) {
    const handler = code.handlers.find(
      ({ startPc, endPc, catchType = THROWABLE }) =>
        at >= startPc && at < endPc && resolver.isSubtype(`java/lang/${error}`, catchType),
    );
    if (!handler) return false;
    const isCatchAll = CATCH_ALLS.has(handler.catchType ?? THROWABLE);
    const { rethrowPc, carriesOn } = cached(followed, handler, () => follow(code, handler.handlerPc));
    if (rethrowPc === undefined) {
      // A catch-all that always throws something else has not foreseen a linkage error.
      return (
        (carriesOn || !isCatchAll) && !endsProgram(resolver, { method, code, pc: at }, handler.handlerPc, isCatchAll)
      );
    }
    throwers.add(rethrowPc);
  }
  return false;
}

/** `finally`, try-with-resources and Scala's NonFatal catch the error only to throw it again. */
function follow(code: Code, handlerPc: number): { rethrowPc?: number; carriesOn?: boolean } {
  const first = stepAt(code, handlerPc);
  if (!first || first.opcode === Op.ATHROW) return { rethrowPc: handlerPc };
  const slot = first.opcode === Op.ASTORE ? first.operand : undefined;
  const reached = new Set(first.successors);
  let carriesOn = false;
  for (const pc of reached) {
    const step = stepAt(code, pc);
    if (!step) continue;
    const { opcode, operand, successors } = step;
    if (opcode === Op.ALOAD && operand === slot && stepAt(code, successors[0]!)?.opcode === Op.ATHROW) {
      return { rethrowPc: successors[0]! };
    }
    if ((opcode >= Op.IRETURN && opcode <= Op.RETURN) || (opcode === Op.ASTORE && operand === slot)) carriesOn = true;
    else for (const next of successors) reached.add(next);
  }
  return { carriesOn };
}
