import { readFileSync } from 'node:fs';
import { delimiter } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { compare, upgrade } from '../../src/index.js';
import { FORMATS } from '../../src/report/formats/index.js';
import { runUpgrade } from '../../src/run/upgrade.js';
import { brief, compile } from '../scan/fixture.js';
import { folderOf, jarOf, zipOf } from '../support/files.js';

const RUNTIME = '@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)';
const { files, jar, app } = compile({
  'third.Extra': 'class Extra { public static void use() {} «¦public static void newer() {}» }',
  'lib.Api': `class Api {
    «public static void gone() {}¦»
    public static void always() { third.Extra.use(); }
    }`,
  'lib.Uses':
    'class Uses { static void idle() { third.Extra.use(); } public static void go() { «¦third.Extra.use();» } }',
  'lib.Probes':
    'class Probes { public static void go() { «¦try { lib.Uses.go(); } catch (NoClassDefFoundError e) {}» } }',
  'lib.Flagged': `class Flagged { static boolean has;
    static { «¦try { lib.Uses.go(); has = true; } catch (LinkageError e) {}» }
    public static void go() { «¦if (has) lib.Uses.go();» } }`,
  'app.Flags': 'class Flags { void go() { lib.Flagged.go(); } }',
  'lib.Ahead': 'class Ahead { public static void go() { «¦third.Extra.newer();» } }',
  'lib.Top': 'class Top {}',
  'lib.Base': 'class Base «extends lib.Top¦» { «public void inherited() {}¦» }',
  'lib.Dropped': '«class Dropped {}¦»',
  'mid.Sub': 'class Sub extends lib.Base {}',
  'mid.Sink': 'class Sink { public static mid.Sub make() { return null; } public static void take(lib.Top top) {} }',
  'mid.Passes': 'class Passes { static void go() { «mid.Sink.take(mid.Sink.make());¦» } }',
  'mid.Inherits': 'class Inherits { static void go(mid.Sub sub) { «sub.inherited();¦» } }',
  'mid.Uses': `${RUNTIME} @interface Uses { Class<?> value(); }`,
  'mid.Declares':
    'class Declares { «void take(lib.Dropped d) {} java.util.List<lib.Dropped> list; @mid.Uses(lib.Dropped.class) int value;¦» }',
  'app.Calm': 'class Calm { void go() { lib.Api.always(); lib.Probes.go(); } void never() { third.Extra.use(); } }',
  'app.Needs': 'class Needs { void go() { lib.Uses.go(); } }',
  'app.Breaks': 'class Breaks { void go() { lib.Api.gone(); } }',
  'app.Ahead': 'class Ahead { void go() { lib.Ahead.go(); } }',
  'app.Reflects': 'class Reflects { Object go() { return mid.Declares.class.getDeclaredMethods(); } }',
});
const [old, current] = [jar('old', 'lib'), jar('new', 'lib')];
const between = (own: string, others: string[] = [], options = {}) =>
  upgrade([own, old, ...others], [own, current, ...others], options);

test('an optional dependency is a break only where it is newly reached', async () => {
  const calm = await between(app('Calm'));
  expect([calm.findings, calm.alreadyBroken]).toEqual([[], 1]);
  expect((await between(app('Flags'))).summary).toMatchObject({ error: 0, warning: 1 });
  const needs = await between(app('Needs'));
  expect([needs.result, ...brief(needs)]).toEqual(['fail', 'class-missing third.Extra < lib.Uses.go']);
});

test('modules that fall out of step are the cause of their breaks', async () => {
  const part = (side: 'old' | 'new', home: string) =>
    jarOf(files(side, home), `acme-${home}-${side === 'old' ? 1 : 2}.0.jar`);
  const [own, third] = [app('Ahead'), part('old', 'third')];
  const { findings } = await upgrade([own, part('old', 'lib'), third], [own, part('new', 'lib'), third]);
  expect(findings).toMatchObject([
    {
      severity: 'error',
      member: 'newer',
      dependency: 'acme-lib',
      cause: { message: 'acme-third is at 1.0, behind acme-lib 2.0: align their versions.' },
    },
  ]);
});

test('linking only what the change can affect finds all that linking everything does', async () => {
  const [own, mid] = [app('Reflects'), jar('old', 'mid')];
  const report = await between(own, [mid]);
  expect(brief(report)).toEqual([
    'method-missing lib.Base.inherited < mid.Inherits.go',
    ...['list', 'take', 'value'].map((member) => `reflected-class-missing lib.Dropped < mid.Declares.${member}`),
    'value-type-mismatch mid.Sub < mid.Passes.go',
  ]);
  expect(report.summary).toMatchObject({ error: 3, warning: 2 });
  expect((await between(own, [mid], { noChangeFilter: true })).findings).toEqual(report.findings);
});

test('a dependency that needs a newer Java than the application is an error where it is loaded', async () => {
  const ofVersion = (classes: Record<string, Buffer>, major: number) => {
    for (const bytes of Object.values(classes)) bytes.writeUInt16BE(major, 6);
    return classes;
  };
  const own = folderOf(ofVersion(files('old', 'app.Needs'), 55));
  const version = (home: string, major: number) =>
    jarOf(ofVersion(files('old', home), major), `${home}-${major}.0.jar`);
  const states = [55, 61].map((major) => [own, version('lib', major), version('third', major)]);
  const { findings } = await upgrade(states[0], states[1]);
  expect(findings.map(({ severity, message }) => `${severity} ${message}`)).toEqual([
    'error lib-61.0.jar holds classes that need Java 17, not 11.',
    'warning third-61.0.jar holds classes that need Java 17, not 11.',
  ]);
  expect((await upgrade(states[0], states[1], { release: 17 })).findings).toEqual([]);
});

test('a method that only a newer Java still sees is a break on the older ones', async () => {
  const versioned = jarOf(
    {
      ...files('new', 'lib'),
      'META-INF/MANIFEST.MF': 'Multi-Release: true\n',
      'META-INF/versions/25/ex/lib/Api.class': files('old', 'lib.Api')['ex/lib/Api.class'],
    },
    'lib-2.0.jar',
  );
  const own = app('Breaks');
  const { findings } = await upgrade([own, old], [own, versioned]);
  expect(findings).toMatchObject([
    { severity: 'error', member: 'gone', javaReleases: expect.not.arrayContaining([25]) },
  ]);
  expect((await upgrade([own, old], [own, versioned], { release: 25 })).findings).toEqual([]);
});

const bootJar = (library: string) =>
  jarOf(
    {
      ...Object.fromEntries(
        Object.entries(files('old', 'app.Breaks')).map(([name, bytes]) => [`BOOT-INF/classes/${name}`, bytes]),
      ),
      [`BOOT-INF/lib/${library.split(/[\\/]/).at(-1)}`]: readFileSync(library),
    },
    'shop.jar',
  );
const inFolder = (side: 'old' | 'new') =>
  folderOf({
    'shop-1.0.jar': zipOf(files('old', 'app.Breaks')),
    [`lib-${side === 'old' ? 1 : 2}.0.jar`]: zipOf(files(side, 'lib')),
  });

test.each([
  ['Boot jars', bootJar(old), bootJar(current)],
  ['folders of jars', inFolder('old'), inFolder('new')],
  ['path lists', ...[old, current].map((library) => [folderOf(files('old', 'app.Breaks')), library].join(delimiter))],
])('takes %s', async (_, before, after) => {
  const report = await upgrade(before, after);
  expect(report.findings).toMatchObject([{ severity: 'error', member: 'gone', cause: { rule: 'method-removed' } }]);
  expect(report.dependencies.map(({ name }) => name)).toEqual(['lib']);
});

test('a diff of two applications points to upgrade', async () => {
  const { unchecked } = await compare(bootJar(old), bootJar(current));
  expect(unchecked.some(({ reason }) => reason.includes('abi-diff upgrade'))).toBe(true);
});

test('names an unreadable jar, and still reports the rest', async () => {
  const [own, bad] = [app('Breaks'), `${folderOf({ 'bad-1.0.jar': 'no zip' })}/bad-1.0.jar`];
  const report = await upgrade([own, old], [own, current, bad]);
  expect(report).toMatchObject({ result: 'incomplete', unreadable: [{ source: bad }], summary: { error: 1 } });
});

test('fits the schema, every format, and the accepted breaks', async () => {
  const own = app('Breaks');
  const validate = new Ajv2020().compile(JSON.parse(readFileSync('schema/report.schema.json', 'utf8')));
  expect(validate(await between(own))).toBe(true);
  const report = await runUpgrade([own, old], [own, current]);
  for (const [name, format] of Object.entries(FORMATS).filter(([each]) => each !== 'migration')) {
    expect((await format.load())(report, { all: false, color: false }), name).toContain('gone');
  }
  const accepted = `${folderOf()}/accepted.yml`;
  await between(own, [], { accepted, accept: true, reason: 'Never run' });
  expect(await between(own, [], { accepted })).toMatchObject({ result: 'pass', summary: { accepted: 1 } });
});

test('an application too large to keep is reached as a small one is', async () => {
  // It is no class, and is only there for its size.
  const ballast = Buffer.alloc(17 << 20);
  const report = async (others: Record<string, Buffer>) => {
    const { findings } = await between(app('Needs', 'Breaks'), [
      jarOf({ ...files('old', 'mid'), ...others }, 'mid.jar'),
    ]);
    return findings;
  };
  const small = await report({});
  expect(small).toContainEqual(expect.objectContaining({ class: 'ex.third.Extra', reached: true }));
  expect(await report({ 'ex/mid/Ballast.class': ballast })).toEqual(small);
});
