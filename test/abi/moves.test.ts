import { beforeAll, describe, expect, test } from 'vitest';
import { renameTypes } from '../../src/abi/moves/names.js';
import { fetchList, realJar } from '../../tools/real-jars.js';
import { java } from '../support/java.js';
import { compiled, diffOf, part } from '../support/findings.js';

const FORMAT = 'public void open(Key k) {} public int splits() { return 0; } public void close(long wait) {}';
const SHAPE = 'public int a() { return 0; } public int b() { return 0; } public int c() { return 0; }';

/** A library under `home`, which uses another library under `ext`. */
function moving(home: string, ext: string, isOld: boolean) {
  return {
    [`${ext}.Request`]: 'public interface Request {}',
    [`${home}.Key`]: 'public class Key implements Comparable<Key> { public int compareTo(Key k) { return 0; } }',
    [`${home}.Failure`]: 'public class Failure extends Exception {}',
    [`${home}.Tag`]: 'public @interface Tag { Class<?> value() default Key.class; }',
    [`${home}.Base`]: `class Base { public Key inherited() { return null; } }`,
    [`${home}.Table`]: `public class Table<L extends Key> extends Base {
      public java.util.List<? extends Key> keys(int[] a, L l, Key[] k) throws Failure { return null; }
      public void serve(${ext}.Request r, javax.naming.Name n) {}
      public class Row { public Table<Key>.Row next; }
      public void put(Key k${isOld ? '' : ', int n'}) {}
      ${isOld ? 'public void gone(Key k) {} public static class Dropped {}' : 'public static class Fresh {}'} }`,
    [`${home}.io.Reader`]: `public interface Reader { ${home}.Key read(); ${isOld ? '' : 'void reset();'} }`,
    [`${home}.${isOld ? 'Handle' : 'WriteHandle'}`]: `public class ${isOld ? 'Handle' : 'WriteHandle'} {
      public Key key; public void write(Key k) {} public long size() { return 0; } }`,
    'lib.stay.Facade': `public class Facade { public static void use(${home}.Key k) {} public void on(${ext}.Request r) {} }`,
    [`${home}.Job`]: `public class Job { public void run(${isOld ? 'Format' : 'ParquetFormat'} f) {} }`,
  };
}

let old: string, current: string;
beforeAll(() => {
  old = compiled({
    ...moving('lib.uber', 'javax.web', true),
    'lib.uber.Format': `public class Format { ${FORMAT} }`,
    'lib.uber.Obsolete': 'public class Obsolete { public void x() {} }',
    'odd.Keep': 'public class Keep {}',
    'odd.a.Util': 'public class Util { public void parse() {} }',
    'odd.a.Empty': 'public class Empty {}',
    'odd.a.Twice': 'public class Twice { public void twice() {} }',
    'odd.a.Alone': 'public class Alone { public void alone() {} }',
    'odd.a.Circle': `public class Circle { ${SHAPE} }`,
    'odd.a.Square': `public class Square { ${SHAPE} }`,
    'odd.a.Outer': 'public class Outer { public static class In { public void in() {} } }',
  });
  current = compiled({
    ...moving('lib.apache', 'jakarta.web', false),
    'lib.apache.ParquetFormat': `public class ParquetFormat { ${FORMAT} }`,
    'lib.uber.Format': 'public class Format extends lib.apache.ParquetFormat {}',
    'odd.Keep': 'public class Keep {}',
    'odd.b.Util': 'public class Util { public void render() {} }',
    'odd.c.Empty': 'public class Empty {}',
    'odd.d.Twice': 'public class Twice { public void twice() {} }',
    'odd.e.Twice': 'public class Twice { public void twice() {} }',
    'odd.f.Alone': 'public class Alone { public void alone() {} }',
    'odd.a.Square': `public class Square { ${SHAPE} }`,
    'odd.a.Oval': `public class Oval { ${SHAPE} }`,
    'odd.a.Outer': 'public class Outer {}',
    'odd.a.Out': 'public class Out { public void in() {} }',
  });
});

type Result = Awaited<ReturnType<typeof diffOf>>;
const lines = ({ findings }: Result) =>
  findings.map((f) => [f.class, f.member, f.rule, f.movedTo].filter(Boolean).join(' ')).sort();

describe('a package move', () => {
  const relocate = { 'javax.web': 'jakarta.web' };
  let result: Result;
  beforeAll(async () => {
    result = await diffOf(part(old, 'lib/'), part(current, 'lib/'), { relocate });
  });

  test('is one move, a finding for each class, and what changed beyond it', () => {
    expect(result.moves).toEqual([{ old: 'lib.uber', new: 'lib.apache', classes: 7 }]);
    expect(lines(result).filter((line) => /^lib\.uber\.(?!Format)/.test(line))).toEqual([
      'lib.uber.Failure class-moved lib.apache.Failure',
      'lib.uber.Handle class-renamed lib.apache.WriteHandle',
      'lib.uber.Job class-moved lib.apache.Job',
      'lib.uber.Key class-moved lib.apache.Key',
      'lib.uber.Obsolete class-removed',
      'lib.uber.Table class-moved lib.apache.Table',
      'lib.uber.Table gone method-removed lib.apache.Table',
      'lib.uber.Table put method-parameters-changed lib.apache.Table',
      'lib.uber.Table$Dropped class-removed',
      'lib.uber.Table$Row class-moved lib.apache.Table$Row',
      'lib.uber.Tag class-moved lib.apache.Tag',
      'lib.uber.io.Reader class-moved lib.apache.io.Reader',
      'lib.uber.io.Reader reset abstract-method-added lib.apache.io.Reader',
    ]);
    expect(lines(result).filter((line) => line.includes('class-added'))).toEqual([
      'lib.apache.ParquetFormat class-added',
      'lib.apache.Table$Fresh class-added',
    ]);
  });

  test('is reported in the old names', () => {
    expect(result.findings.find((f) => f.class === 'lib.uber.Key')).toMatchObject({
      breaks: ['binary', 'source'],
      severity: 'error',
      error: 'NoClassDefFoundError',
      old: 'lib.uber.Key',
      new: 'lib.apache.Key',
    });
    expect(result.findings.find((f) => f.member === 'put')).toMatchObject({
      descriptor: '(Llib/uber/Key;)V',
      old: '(Llib/uber/Key;)V',
      new: '(Llib/apache/Key;I)V',
    });
  });

  test('leaves an old name that survives as a subclass in place', () => {
    const onFormat = result.findings.filter((f) => f.class === 'lib.uber.Format' && f.breaks.length > 0);
    expect(onFormat.map((f) => [f.rule, f.member, f.movedTo])).toEqual([
      ['method-parameters-changed', 'open', undefined],
    ]);
  });

  test('breaks a class that stays and mentions a moved one, as the JVM confirms', () => {
    const onFacade = result.findings.filter((f) => f.class === 'lib.stay.Facade');
    expect(onFacade.map((f) => `${f.member} ${f.error}`).sort()).toEqual([
      'on NoSuchMethodError',
      'use NoSuchMethodError',
    ]);
    const main =
      'try { lib.stay.Facade.use(null); } catch (LinkageError e) { System.out.print(e.getClass().getSimpleName()); }';
    const client = compiled({ 'app.Main': `public class Main { public static void main(String[] a) { ${main} } }` }, [
      old,
    ]);
    expect(java('app.Main', [client, current])).toBe('NoSuchMethodError');
  });

  test("does not guess at another library's move", async () => {
    const unaided = await diffOf(part(old, 'lib/'), part(current, 'lib/'));
    expect(lines(unaided)).toContain('lib.uber.Table serve method-parameters-changed lib.apache.Table');
  });

  test('is filtered by the old names', async () => {
    const filtered = await diffOf(part(old, 'lib/'), part(current, 'lib/'), { include: ['lib.uber.io'] });
    expect(filtered.findings.map((f) => f.rule)).toEqual(['class-moved', 'abstract-method-added']);
    expect(filtered.moves).toEqual([{ old: 'lib.uber.io', new: 'lib.apache.io', classes: 1 }]);
  });
});

test('the change filter hides nothing in classes that moved', async () => {
  // These have the same bytes in both versions, or differ as the names do, and yet they changed.
  const version = (home: string, uses: string) =>
    compiled({
      'lib.uber.Left': 'public class Left {}',
      [`${home}.Key`]: `public class Key { ${SHAPE} }`,
      [`${home}.Tag`]: `@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
        public @interface Tag { String text(); Class<?> type(); }`,
      [`${home}.Job`]: `public class Job {
        public static final String TYPE = "L${home.replaceAll('.', '/')}/Key;";
        @Tag(text = TYPE, type = Key.class) public void text() {}
        @Tag(text = "", type = Key.class) public Key same(java.util.List<Key> keys) { return null; }
        @Tag(text = "", type = ${uses}.class) public java.util.List<${uses}> other() { return null; } }`,
    });
  const pairs = [
    [old, current],
    [version('lib.uber', 'Key'), version('lib.apache', 'lib.uber.Left')],
  ];
  const results = await Promise.all(pairs.map(([before, after]) => diffOf(before, after)));
  for (const [i, [before, after]] of pairs.entries())
    expect(lines(await diffOf(before, after, { noChangeFilter: true }))).toEqual(lines(results[i]));
  expect(results[1].findings.flatMap(({ member, rule }) => (member ? `${member} ${rule}` : [])).sort()).toEqual([
    'TYPE constant-value-changed',
    'other annotation-value-changed',
    'other method-generics-changed',
    'text annotation-value-changed',
  ]);
});

describe('detection', () => {
  const odd = (relocate = {}) => diffOf(part(old, 'odd/'), part(current, 'odd/'), { relocate });
  const traced = (result: Result) => lines(result).filter((line) => /class-(moved|renamed)/.test(line));

  test('takes neither a mere namesake, nor one of two, nor a lookalike sibling', async () => {
    expect(traced(await odd())).toEqual(['odd.a.Alone class-moved odd.f.Alone']);
  });

  test('gives way to stated relocations', async () => {
    const result = await odd({
      'odd.a.*': 'odd.b.*',
      'odd.a.Alone': 'odd.a.Alone',
      'odd.a.Circle': 'odd.a.Oval',
      'odd.a.Outer$In': 'odd.a.Out',
    });
    expect(traced(result)).toEqual([
      'odd.a.Circle class-renamed odd.a.Oval',
      'odd.a.Outer$In class-renamed odd.a.Out',
      'odd.a.Util class-moved odd.b.Util',
    ]);
    expect(lines(result)).toContain('odd.a.Util parse method-removed odd.b.Util');
    expect(result.unchecked).toEqual([]);
  });

  test('tells of a relocation that leads nowhere, and refuses one that is no name', async () => {
    expect((await odd({ 'odd.a': 'odd.typo' })).unchecked).toEqual([
      { source: 'odd.a', reason: expect.stringContaining('odd.typo') },
    ]);
    await expect(odd({ 'odd.a': '' })).rejects.toThrow('is not a package or class name');
  });
});

test.each([
  ['(IJLa;[[La;[ILa;)La;', '(IJLb;[[Lb;[ILb;)Lb;'],
  ['<L:La;La::La;>(TLa;La<+La;*La;>.La;)V^La;', '<L:Lb;La::Lb;>(TLa;Lb<+Lb;*Lb;>.La;)V^Lb;'],
])('only classes are renamed in %s', (text, renamed) => {
  expect(renameTypes(text, () => 'b')).toBe(renamed);
});

describe('real jars', () => {
  beforeAll(() => void fetchList('moves'));

  test('the Servlet API moved whole, and only its constants and its module name changed', async () => {
    const [before, after] = ['4.0.4', '5.0.0'].map((version) =>
      realJar(`jakarta.servlet:jakarta.servlet-api:${version}`),
    );
    const { moves, findings } = await diffOf(before, after);
    expect(moves).toEqual([{ old: 'javax.servlet', new: 'jakarta.servlet', classes: 82 }]);
    const rules = findings.filter((f) => f.breaks.length > 0).map((f) => f.rule);
    expect(new Set(rules)).toEqual(new Set(['class-moved', 'constant-value-changed', 'module-renamed']));
  });

  test('Commons Lang moved, and lost classes and methods on the way', async () => {
    const [before, after] = ['commons-lang:commons-lang:2.6', 'org.apache.commons:commons-lang3:3.0'].map(realJar);
    const result = await diffOf(before, after);
    expect(lines(await diffOf(before, after, { noChangeFilter: true }))).toEqual(lines(result));
    expect(result.moves?.[0]).toEqual({ old: 'org.apache.commons.lang', new: 'org.apache.commons.lang3', classes: 56 });
    expect(lines(result).map((line) => line.replaceAll('org.apache.commons.', ''))).toEqual(
      expect.arrayContaining([
        'lang.WordUtils class-moved lang3.text.WordUtils',
        'lang.math.NumberUtils class-moved lang3.math.NumberUtils',
        'lang.NumberUtils class-removed',
        'lang.StringUtils clean method-removed lang3.StringUtils',
      ]),
    );
  });
});
