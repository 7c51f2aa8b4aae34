import { beforeAll, expect, test } from 'vitest';
import { ZipArchive } from '../../src/archive/zip.js';
import { memberKey } from '../../src/classfile/member-key.js';
import type { ClassInfo, MemberInfo } from '../../src/classfile/model.js';
import { ClassStub } from '../../src/classfile/stub.js';
import { sharedSymbols } from '../../src/classfile/symbols.js';
import { ClassPath, readClass } from '../../src/jvm/class-path.js';
import { fetchList, realJar } from '../../tools/real-jars.js';

beforeAll(() => fetchList('libraries'));

const pick = <T>(value: T, ...keys: (keyof T)[]) => keys.map((key) => value[key]);
const DECLARED = ['name', 'access', 'signature', 'deprecated'] as const;
const ofMember = (member: MemberInfo) => [
  ...pick(member, ...DECLARED, 'descriptor', 'nameHash', 'isMethod', 'exceptions', 'constantValue'),
  member.annotations.map(({ type }) => type),
  member.code?.length,
];
const ofClass = (type: ClassInfo) => [
  ...pick(type, ...DECLARED, 'origin', 'superName', 'interfaces', 'innerClass', 'nestHost', 'permittedSubclasses'),
  type.annotations.map((annotation) => annotation.type),
  [type.fields, type.methods].map((table) => table.values().map(ofMember)),
];

test('a stub says what its class says, and finds each member by any kind of key', () => {
  const jar = ZipArchive.open('guava', realJar('com.google.guava:guava:20.0'));
  const entries = [...new ClassPath([jar], undefined).entries.values()].filter((_, i) => i % 5 === 0);
  expect(entries.length).toBeGreaterThan(300);
  for (const entry of entries) {
    const [file, shared] = [readClass(entry), readClass(entry)];
    const stub = new ClassStub(shared, sharedSymbols(), () => readClass(entry));
    expect(ofClass(stub)).toEqual(ofClass(file));
    file.methods.values().forEach((method, i) => {
      const keys = [method, shared.methods.at(i), stub.methods.at(i), memberKey(method.name, method.descriptor)];
      expect(keys.map((key) => stub.methods.get(key))).toEqual(keys.map(() => stub.methods.at(i)));
      expect(stub.methods.has(memberKey(method.name, '(Lno/Such;)V'))).toBe(false);
    });
  }
});
