import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ClassFile } from '../../src/classfile/class-file.js';
import { isDescriptor } from '../../src/classfile/descriptors.js';
import { KeySet, keyText, memberKey } from '../../src/classfile/member-key.js';
import { Symbols } from '../../src/classfile/symbols.js';
import { Types, WIDE } from '../../src/classfile/types.js';
import { hasSamePool, NO_ATTRIBUTES, unlikeMembers } from '../../src/classfile/unlike-members.js';
import { assemble } from './assemble.js';

const SEEDED = { seed: 11, numRuns: 200 };

// "Aa" and "BB" have one hash.
const name = fc.constantFrom('Aa', 'BB', 'AaAa', 'BBBB', 'größe', '名前', 'm');
const method = fc.record({
  name,
  descriptor: fc.nat(60).map((n) => `(Lp/É${n};)V`),
  access: fc.constantFrom(1, 4, 9),
});
const methods = fc.uniqueArray(method, { selector: keyText, maxLength: 300, size: 'max' });
const classWith = (declared) => new ClassFile(assemble({ name: 'p/A', methods: declared }), 'A.class');

describe('members', () => {
  test('are found as a Map finds them, by a text or by another class file', () => {
    const property = fc.property(methods, methods, (declared, sought) => {
      const table = classWith(declared).methods;
      const byText = new Map(declared.map((member) => [keyText(member), member.access]));
      for (const key of classWith(sought).methods.values()) {
        expect(table.get(key)?.access).toBe(byText.get(keyText(key)));
        expect(table.get(memberKey(key.name, key.descriptor))?.access).toBe(byText.get(keyText(key)));
      }
      expect(table.named('größe').map(keyText)).toEqual(declared.filter((m) => m.name === 'größe').map(keyText));
    });
    fc.assert(property, { ...SEEDED, numRuns: 50 });
  });

  test('in a KeySet are those of a Map, in its order', () => {
    const property = fc.property(fc.array(method, { maxLength: 600, size: 'max' }), (all) => {
      const keys = all.map((member) => memberKey(member.name, member.descriptor));
      const set = new KeySet();
      keys.forEach((key) => set.put(key));
      const expected = [...new Map(keys.map((key) => [keyText(key), key])).values()];
      expect(set.values.map((key) => keys.indexOf(key))).toEqual(expected.map((key) => keys.indexOf(key)));
    });
    fc.assert(property, SEEDED);
  });

  test('that differ are never taken for twins', () => {
    const text = (member) => `${keyText(member)} ${member.access}`;
    const property = fc.property(methods, methods, (before, after) => {
      const [old, current] = [classWith(before), classWith(after)];
      const unlike = unlikeMembers(old.methods, current.methods, hasSamePool(old.pool, current.pool), NO_ATTRIBUTES);
      const only = (own, others) => own.map(text).filter((line) => !others.map(text).includes(line));
      expect(unlike.old.map(text)).toEqual(expect.arrayContaining(only(before, after)));
      expect(unlike.new.map(text)).toEqual(expect.arrayContaining(only(after, before)));
    });
    fc.assert(property, { ...SEEDED, numRuns: 30 });
  });

  test('that only changed places are all twins', () => {
    const declared = Array.from({ length: 50 }, (_, i) => ({ name: `m${i}`, descriptor: '()V' }));
    const unlike = unlikeMembers(
      classWith(declared).methods,
      classWith(declared.toReversed()).methods,
      false,
      NO_ATTRIBUTES,
    );
    expect(unlike).toEqual({ old: [], new: [] });
  });
});

test('a descriptor has a shape exactly if it is well formed', () => {
  const piece = fc.constantFrom('(', ')', '[', 'I', 'J', 'V', 'Lp/A;', 'L;', 'L', ';', 'x');
  const types = new Types(new Symbols());
  let sound = 0;
  const property = fc.property(fc.array(piece, { minLength: 1, maxLength: 5 }), (pieces) => {
    const descriptor = pieces.join('');
    const shape = types.ofDescriptor(types.symbols.of(descriptor), descriptor.startsWith('('));
    expect(shape !== 0).toBe(isDescriptor(descriptor));
    if (shape) sound++;
  });
  fc.assert(property, { ...SEEDED, numRuns: 5000 });
  expect(sound).toBeGreaterThan(200);
});

test.each([true, false])('one text may be a descriptor and the name of a class (as a class first: %s)', (isFirst) => {
  const types = new Types(new Symbols());
  const text = types.symbols.of('J');
  const early = isFirst ? types.ofClass(text) : undefined;
  expect(types.result(types.ofDescriptor(text, false))).toBe(WIDE);
  expect(types.ofClass(text)).toBe(early ?? types.result(types.ofDescriptor(types.symbols.of('LJ;'), false)));
  expect(types.result(types.ofDescriptor(text, false))).toBe(WIDE);
});
