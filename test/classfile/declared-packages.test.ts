import { expect, test } from 'vitest';
import { mayDeclareWith } from '../../src/classfile/declared-packages.js';
import { packageOf } from '../../src/classfile/descriptors.js';
import { hashOf } from '../../src/classfile/hash.js';
import { typesIn } from '../../src/abi/moves/names.js';
import { Acc, has } from '../../src/classfile/access.js';
import { fetchList, realJar } from '../../tools/real-jars.js';
import { comparisonAt } from '../support/comparison.js';

test.each(['com.google.guava:guava:33.5.0-jre', 'org.scala-lang:scala-library:2.13.12'])(
  'the bytes show each package that the decoded declarations name, and no other, in %s',
  async (coordinates) => {
    fetchList('libraries');
    const { library } = (await comparisonAt(realJar(coordinates), realJar(coordinates))).old;
    const files = [...library.outlines.keys()].map((name) => library.find(name)!);
    const named = files.map(({ signature, fields, methods }) => {
      const members = [...fields.values(), ...methods.values()].filter((it) => has(it, Acc.PUBLIC | Acc.PROTECTED));
      const texts = [signature, ...members.flatMap((member) => [member.descriptor, member.signature])];
      const types = [...texts.flatMap((text) => typesIn(text ?? '')), ...members.flatMap((it) => it.exceptions)];
      return new Set(types.map(packageOf));
    });
    const packages = new Set(named.flatMap((names) => [...names]));
    expect(packages.size).toBeGreaterThan(20);
    for (const name of packages) {
      const sought = new Set([hashOf(name)]);
      const wrong = files.filter((file, i) => mayDeclareWith(file, sought) !== named[i].has(name));
      expect(
        wrong.map((file) => file.name),
        name,
      ).toEqual([]);
    }
  },
);
