import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeUtf8 } from '../../src/classfile/utf8.js';
import { HashFilter } from '../../src/scan/select/hash-filter.js';
import { mayHoldOne, samplesOf } from '../../src/scan/select/samples.js';

function mayHold(names: string[], text: string) {
  const bytes = encodeUtf8(text);
  return mayHoldOne(samplesOf(names)!, new DataView(bytes.buffer), 0, bytes.length);
}

test('the samples find a name wherever it lies', () => {
  const text = (minLength: number) => fc.string({ unit: fc.constantFrom(...'ab/$é中'), minLength, maxLength: 40 });
  const property = fc.property(fc.array(text(8), { minLength: 1 }), text(0), text(0), (names, before, after) =>
    names.every((name) => mayHold(names, before + name + after)),
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('the samples rule out other names, unless a name is too short for them', () => {
  expect(mayHold(['org/apache/tez/dag/api/Vertex'], '(Lorg/apache/hadoop/fs/Path;)Ljava/lang/String;')).toBe(false);
  expect(samplesOf(['org/apache/tez/dag/api/Vertex', 'a/Short'])).toBeUndefined();
});

test('a filter lets through every hash that it was given', () => {
  const property = fc.property(fc.array(fc.nat(2 ** 30 - 1)), (hashes) => {
    const filter = new HashFilter(new Set(hashes));
    return hashes.every((hash) => filter.mayHave(hash));
  });
  fc.assert(property, { seed: 1 });
});
