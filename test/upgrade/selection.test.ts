// Which unchanged classes of a dependency are linked. test/cases holds the same for each kind of break.
import { expect, test } from 'vitest';
import { upgrade } from '../../src/index.js';
import { brief, compile } from '../scan/fixture.js';
import { jarOf } from '../support/files.js';

const { files, app } = compile({
  'app.Main': 'class Main {}',
  'third.Absent': 'class Absent { public static void use() {} }',
  'third.Present': 'class Present {}',
  'lib.Edited': 'class Edited { public static int kept() { return «1¦2»; } «public static void gone() {}¦» }',
  'lib.Further': 'interface Further { «default void other() {}¦void other();» default void stays() {} }',
  'lib.Marker': 'interface Marker { «¦default void run() {}» }',
  'lib.Base': 'class Base «extends lib.Top¦» {}',
  'lib.Top': 'class Top {}',
  'lib.Heir': 'class Heir extends lib.Base { public int kept() { return «1¦2»; } }',
  'lib.Source': 'class Source { public static lib.Heir make() { return null; } public static void take(lib.Top t) {} }',
  'mid.Keeps': 'class Keeps { void go() { lib.Edited.kept(); third.Absent.use(); } }',
  'mid.Idles': 'class Idles { void go() { third.Absent.use(); } }',
  'mid.Loses': 'class Loses { void go() { «lib.Edited.gone();¦» } }',
  'mid.Lambda': 'class Lambda { Object go() { return «(Runnable & lib.Further) () -> {}¦null»; } }',
  'mid.Passes': 'class Passes { void go() { «lib.Source.take(lib.Source.make());¦» } }',
  'mid.Plain': 'class Plain «implements lib.Marker¦» {}',
  'mid.Marks': 'class Marks { lib.Marker go(mid.Plain plain) { return «plain¦null»; } }',
});

async function check(users: Record<string, Buffer>, added: Record<string, Buffer> = {}) {
  const [own, mid] = [app('Main'), jarOf(users, 'mid-1.0.jar')];
  const before = [own, mid, jarOf(files('old', 'lib'), 'lib-1.0.jar')];
  const after = [own, mid, jarOf({ ...files('new', 'lib'), ...added }, 'lib-2.0.jar')];
  const [filtered, whole] = [await upgrade(before, after), await upgrade(before, after, { noChangeFilter: true })];
  expect(filtered.findings).toEqual(whole.findings);
  return { found: brief(filtered), alreadyBroken: [filtered.alreadyBroken, whole.alreadyBroken] };
}

test('a class that uses only what stays of a changed class is not linked', async () => {
  expect(await check(files('old', 'mid.Keeps'))).toEqual({ found: [], alreadyBroken: [0, 1] });
});

test.each([
  ['a member that is gone', 'mid.Loses', 'method-missing lib.Edited.gone < mid.Loses.go'],
  ["a lambda's further interface", 'mid.Lambda', 'method-unimplemented lib.Further.other < mid.Lambda.go'],
  ['an edited heir of a class that lost a supertype', 'mid.Passes', 'value-type-mismatch lib.Heir < mid.Passes.go'],
])('a class is linked for %s', async (_, user, finding) => {
  expect((await check(files('old', user))).found).toEqual([finding]);
});

test('a class is linked for a marker that has gained a method', async () => {
  const { found } = await check({ ...files('old', 'mid.Marks'), ...files('new', 'mid.Plain') });
  expect(found).toEqual(['value-type-mismatch mid.Plain < mid.Marks.go']);
});

test('a class is linked for a package that is new', async () => {
  const { found } = await check(files('old', 'mid.Idles'), files('new', 'third.Present'));
  expect(found).toEqual(['class-missing third.Absent < mid.Idles.go']);
});
