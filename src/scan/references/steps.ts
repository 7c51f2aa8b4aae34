import type { Code } from '../../classfile/code.js';
import { endsFlow, type Op } from '../../classfile/opcodes.js';
import { cached, slots } from '../../support/collections.js';

/** An instruction, with those that may run next if nothing is thrown. */
export interface Step {
  readonly opcode: Op;
  readonly operand: number;
  readonly successors: number[];
}

/** A method's instructions, each decoded when it is first asked for: a handler is a small part of most. */
interface Decoded {
  /** By pc: `null` where an instruction starts that has not been asked for. */
  readonly steps: (Step | null | undefined)[];
  all?: Map<number, Step>;
}

const decoded = new WeakMap<Code, Decoded>();

function startsIn(code: Code): Decoded {
  const steps = slots<Step | null>(code.length);
  for (const cursor = code.instructions(); cursor.next();) steps[cursor.pc] = null;
  return { steps };
}

/** Nothing where no instruction starts. */
export function stepAt(code: Code, pc: number): Step | undefined {
  const { steps } = cached(decoded, code, startsIn);
  const known = steps[pc];
  if (known !== null) return known;
  const cursor = code.instructions(pc);
  cursor.next();
  const { opcode, operand } = cursor;
  const successors = [...cursor.targets];
  if (!endsFlow(opcode) && cursor.next()) successors.unshift(cursor.pc);
  return (steps[pc] = { opcode, operand, successors });
}

/** By pc. */
export function stepsOf(code: Code): ReadonlyMap<number, Step> {
  const known = cached(decoded, code, startsIn);
  return (known.all ??= new Map(known.steps.flatMap((_, pc) => [[pc, stepAt(code, pc)!]])));
}

/** The steps that may run from `pc` on. No path goes on past a step that `stops`. */
export function reachedFrom(code: Code, pc: number, stops: (step: Step) => boolean = () => false): Set<Step> {
  const first = stepAt(code, pc);
  const reached = new Set(first ? [first] : []);
  for (const step of reached) {
    for (const successor of stops(step) ? [] : step.successors) {
      const next = stepAt(code, successor);
      if (next) reached.add(next);
    }
  }
  return reached;
}
