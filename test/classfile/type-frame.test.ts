import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Frame } from '../../src/classfile/frame.js';
import type { Instructions } from '../../src/classfile/instructions.js';
import { Op } from '../../src/classfile/opcodes.js';
import { TypeFrame } from '../../src/classfile/type-frame.js';
import { OTHER } from '../../src/classfile/types.js';

test('moves types as a Frame moves values, also where the stack is too short', () => {
  const typed = new TypeFrame();
  const opcode = fc.oneof(fc.integer({ min: 0, max: Op.JSR_W }), fc.integer({ min: Op.POP, max: Op.SWAP }));
  const instruction = fc.record({ opcode, operand: fc.nat(5), dimensions: fc.nat(3) });
  const property = fc.property(fc.array(fc.oneof(instruction, fc.integer({ min: 1, max: 1000 }))), (steps) => {
    const frame = new Frame<number>();
    typed.localCount = typed.height = 0;
    for (const step of steps) {
      for (const each of [frame, typed]) {
        if (typeof step === 'number') each.push(step);
        else each.step(step as Instructions);
      }
    }
    const slots = (start: number, count: number) => [...typed.types.subarray(start, start + count)];
    expect([slots(typed.locals, typed.localCount), slots(typed.stack, typed.height)]).toEqual(
      [frame.locals, frame.stack].map((values) => Array.from(values, (value) => value ?? OTHER)),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
