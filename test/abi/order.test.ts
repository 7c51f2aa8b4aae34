import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CyclicTest } from '../../src/support/cyclic-test.js';
import { comparisonAt } from '../support/comparison.js';
import { compiled } from '../support/findings.js';

test('a cyclic test gives the least answers that fit, in any order', () => {
  const KEYS = [0, 1, 2, 3, 4, 5];
  // A key holds if all the keys of one of its lists do.
  const lists = fc.array(fc.array(fc.constantFrom(...KEYS), { maxLength: 2, size: 'max' }), { maxLength: 3 });
  const order = fc.shuffledSubarray(KEYS, { minLength: KEYS.length });
  const property = fc.property(fc.tuple(...KEYS.map(() => lists)), order, (rules, asked) => {
    const holds = (key: number, other: (key: number) => boolean) => rules[key].some((list) => list.every(other));
    let least = KEYS.map(() => false);
    for (const _ of KEYS) least = KEYS.map((key) => holds(key, (other) => least[other]));
    const cyclic: CyclicTest<number> = new CyclicTest((key) => holds(key, (other) => cyclic.holds(other)));
    expect(asked.map((key) => cyclic.holds(key))).toEqual(asked.map((key) => least[key]));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test.each([
  [
    'return each other',
    {
      'p.A': 'class A { public static class X { public B.Y y() { return null; } } }',
      'p.B': 'class B { public static class Y { public A.X x() { return null; } } }',
      'p.Z': 'public class Z { public A.X x() { return null; } }',
    },
    ['p/A$X', 'p/B$Y'],
  ],
  [
    'extend the class around them',
    {
      'p.A': 'public class A { A() {} protected static class X extends A {} protected static class Y extends A {} }',
      'p.Z': 'public class Z extends A {}',
    },
    ['p/A$X', 'p/A$Y'],
  ],
])('nested classes that %s are API, whichever is asked about first', async (_, sources, names) => {
  const folder = compiled(sources);
  for (const order of [names, names.toReversed()]) {
    const { api } = (await comparisonAt(folder, folder)).old;
    api.openTypes(api.find('p/A')!);
    expect(order.filter((name) => api.exposes(api.find(name)!))).toEqual(order);
  }
});
