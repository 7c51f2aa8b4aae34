import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkAvroSchema, InputError } from '../../../src/index.js';

const RUNS = Number(process.env.FUZZ_RUNS ?? 2000);

const SCHEMA = {
  type: 'record',
  name: 'R',
  namespace: 'p',
  aliases: ['Q'],
  fields: [
    { name: 'a', type: ['null', 'R'], default: null, aliases: ['z'] },
    { name: 'b', type: { type: 'enum', name: 'E', symbols: ['X', 'Y'], default: 'X' } },
    {
      name: 'c',
      type: { type: 'array', items: { type: 'fixed', name: 'F', size: 4, logicalType: 'decimal', precision: 4 } },
    },
    { name: 'd', type: { type: 'map', values: 'E' }, default: {} },
    { name: 'e', type: { type: 'long', logicalType: 'timestamp-millis' }, default: 0 },
  ],
};

/** Every place in the JSON, as its holder and key. */
const placesIn = (node) =>
  Object.entries(node).flatMap(([key, value]) => [
    [node, key],
    ...(value && typeof value === 'object' ? placesIn(value) : []),
  ]);

const values = fc.oneof(
  fc.constantFrom(undefined, null, -1, 1.5, true, '', [], {}, [[]], [null], '__proto__', 'constructor', 'p.', '.'),
  fc.constantFrom('record', 'enum', 'fixed', 'array', 'map', 'error', 'int', 'null', 'R', 'p.E', 'F', 'X', 'a'),
  fc.constantFrom(...placesIn(SCHEMA).map(([holder, key]) => holder[key])),
);

test('a mutated schema is compared, or refused with a cause', { timeout: RUNS * 100 }, () => {
  const outcomes = { compared: 0, refused: 0 };
  const edits = fc.array(fc.tuple(fc.nat(), values), { minLength: 1, maxLength: 3 });
  const typo = fc.option(fc.tuple(fc.nat(), fc.constantFrom(...'"{}[],:/*\\\n0x')), { freq: 2 });
  const property = fc.property(edits, typo, (changes, slip) => {
    const schema = structuredClone(SCHEMA);
    for (const [at, value] of changes) {
      const places = placesIn(schema);
      const [holder, key] = places[at % places.length];
      holder[key] = structuredClone(value);
    }
    const text = [...JSON.stringify(schema)];
    if (slip) text[slip[0] % text.length] = slip[1];
    try {
      checkAvroSchema(text.join(''), [SCHEMA], { mode: 'full' });
      outcomes.compared++;
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      expect(error.message).not.toMatch(/Cannot (read|convert)|is not a function|is not iterable|call stack/);
      outcomes.refused++;
    }
  });
  fc.assert(property, { seed: 3, numRuns: RUNS, unbiased: true, endOnFailure: true });
  expect(Math.min(outcomes.compared, outcomes.refused)).toBeGreaterThan(RUNS / 20);
});
