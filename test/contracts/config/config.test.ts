import { beforeAll, describe, expect, test } from 'vitest';
import type { Comparison } from '../../../src/abi/comparison.js';
import type { Change } from '../../../src/finding/finding.js';
import { checkUserConfig, droppedKeys } from '../../../src/contracts/config/user-config.js';
import { compareConfig } from '../../../src/contracts/config/compare.js';
import { comparisonAt } from '../../support/comparison.js';
import { filesIn, folderOf, jarOf } from '../../support/files.js';
import { javac } from '../../support/java.js';
import { worded } from '../../support/worded.js';
import { ruleOf } from '../../../src/gate/catalogue.js';
import { withoutRestated } from '../../../src/run/config-constants.js';

// «old¦new» marks what differs. S is a public string constant, and I an int.
const CLASSES = {
  Configuration: `class Configuration { static void addDeprecation(String a, String b) {} String get(String key) { return key; }
    static class DeprecationDelta { DeprecationDelta(String a, String b, String message) {} } }`,
  ConfigurationProperty: '@interface ConfigurationProperty {}',
  TezConf: `class TezConf {
    «@ConfigurationProperty S DROPPED = "t.dropped"; I DROPPED_DEFAULT = 1;¦»
    @ConfigurationProperty S RENAMED = "t.«renamed¦unaliased»";
    @ConfigurationProperty S ALIASED = "t.«aliased¦alias.target»";
    @ConfigurationProperty S SIZE = "t.size"; I SIZE_DEFAULT = «1¦2»;
    @ConfigurationProperty S WIDE = "t.wide"; public static final «int¦double» WIDE_DEFAULT = 1;
    @ConfigurationProperty S OPTS = "t.opts"; S OPTS_DEFAULT = «"-x"¦System.getenv("X")»;
    @ConfigurationProperty S DYNAMIC = «"t.dynamic"¦System.getenv("Y")»;
    «@ConfigurationProperty S MOVED = "t.moved"; @ConfigurationProperty S SHARED = "t.shared";¦»
    «@ConfigurationProperty S INLINED = "t.inlined";¦» String read(Configuration c) { return c.get("t.inlined"); }
    «S PREFIX = "t."; S SITE = "t-site.xml"; S LOGGER = "t.audit"; S IMPL = "org.example.Impl";¦»
    static { Configuration.addDeprecation(«"t.ancient", SIZE¦"t.aliased", ALIASED»); }
  }`,
  Moved: 'class Moved { «¦S MOVED = "t.moved";» }',
  Unchanged:
    'class Unchanged { S SHARED = "t.shared"; static void init() { alias("h.late", "h.size"); } static void alias(String a, String b) { new Configuration.DeprecationDelta(a, b, "h.message"); } }',
  Reader: 'class Reader { «S ONE = "r.one"; S TWO = "r.two"; String read(Configuration c) { return c.get(ONE); }¦» }',
  HadoopKeys: `class HadoopKeys {
    S SIZE_KEY = "h.size"; I SIZE_DEFAULT = «1¦2»; S PORT = "h.port"; I DEFAULT_PORT = «80¦81»; «S BARE_KEY = "h.bare"; S MESSAGE_KEY = "h.message";¦» }`,
  ConfVars: `enum ConfVars {
    «OLD_NAME¦NEW_NAME»("v.kept", 1, "doc"), FLAG("v.flag", «true¦false», "doc"), ALT(«"v.old", 1, "doc"¦"v.new", 1, "doc", "v.old"»), «GONE("v.gone", 1, "v.new")¦»;
    final String varname, altName; final Object defaultValue;
    ConfVars(String key, Object value, String doc) { this(key, value, doc, null); }
    ConfVars(String key, Object value, String doc, String alt) { varname = key; defaultValue = value; altName = alt; } }`,
  ConfigProperty: `class ConfigProperty { static ConfigProperty key(String k) { return null; } String key() { return null; }
    ConfigProperty defaultValue(Object o) { return this; } ConfigProperty noDefaultValue() { return this; } ConfigProperty withAlternatives(String... a) { return this; } }`,
  HudiConfig: `class HudiConfig {
    static final ConfigProperty A = ConfigProperty.key("u.«a¦b»").defaultValue(«1¦2»)«¦.withAlternatives("u.a")»;
    static final ConfigProperty C = ConfigProperty.key(Unchanged.SHARED + ".c").«defaultValue("x")¦noDefaultValue()»;
    S C_PROP = C.key(); }`,
  Payload: '«class Payload {}¦»',
};
const xml = (...properties: string[][]) =>
  `<configuration>\n${properties.map(([k, v]) => `<property><name>${k}</name>\n<value>${v}</value></property>\n`).join('')}</configuration>`;

let classes: Record<string, Buffer>[];
let comparison: Comparison;
const compare = (old: string, current: string) =>
  comparisonAt(jarOf({ ...classes[0], 'h-default.xml': old }), jarOf({ ...classes[1], 'h-default.xml': current }));

beforeAll(async () => {
  classes = ['$1', '$2'].map((side) => {
    const sources = Object.entries(CLASSES).map(([name, text]) => {
      const body = text
        .replace(/«(.*?)¦(.*?)»/g, side)
        .replaceAll(' S ', ' public static final String ')
        .replaceAll(' I ', ' public static final int ');
      return [`p/${name}.java`, `package p; ${body && `public ${body}`}`];
    });
    return filesIn(javac(Object.fromEntries(sources)));
  });
  comparison = await compare(
    xml(['h.size', '5'], ['h.file', 'a'], ['h.late', '']),
    xml(['h.size', '5'], ['h.file', 'b']),
  );
});

const summary = (changes: Change[]) =>
  changes.map((c) => [c.key, c.rule.replace('config-', ''), c.old, c.new].filter(Boolean).join(' ')).sort();

/** The contracts' changes, merged with the given ones as a diff does. */
async function checked(pair, abi = []) {
  const outcome = await compareConfig(pair);
  return worded({ ...outcome, changes: withoutRestated(outcome.changes, abi) });
}

test('finds each change in the four styles, and no other', async () => {
  const { changes, unchecked } = await checked(comparison);
  expect(summary(changes)).toEqual([
    'h.bare key-dropped',
    'h.file default-changed a b',
    'h.message key-dropped',
    'h.port default-changed 80 81',
    'r.one key-dropped',
    't.aliased key-deprecated t.aliased t.alias.target',
    't.ancient alias-removed t.size',
    't.dropped key-dropped',
    't.opts default-now-computed -x',
    't.renamed key-renamed t.renamed t.unaliased',
    't.shared.c default-changed x',
    't.size default-changed 1 2',
    'u.a default-changed 1 2',
    'u.a key-deprecated u.a u.b',
    'v.flag default-changed true false',
    'v.gone key-dropped',
    'v.old key-deprecated v.old v.new',
  ]);
  expect(unchecked).toEqual([{ source: 'p.TezConf.DYNAMIC', reason: 'the config key is computed at run time' }]);
});

test('a config finding replaces the findings on its constants, and keeps their facts', async () => {
  const type = comparison.old.library.find('p/TezConf');
  const subjectOf = (name: string) => ({ type, member: type.fields.named(name)[0] });
  const on = (member: string, rule: string, kind: 'source' | 'behavior') => ({
    rule: ruleOf(rule),
    breaks: [kind],
    class: 'p.TezConf',
    member,
    subject: subjectOf(member),
  });
  const unrelated = on('LOGGER', 'constant-removed', 'source');
  const abi = [
    on('DROPPED', 'constant-removed', 'source'),
    on('DROPPED_DEFAULT', 'constant-removed', 'source'),
    on('SIZE_DEFAULT', 'constant-value-changed', 'behavior'),
    on('ALIASED', 'constant-value-changed', 'behavior'),
    unrelated,
  ];
  const { changes } = await checked(comparison, abi);
  expect(changes.filter(({ key }) => !key)).toMatchObject([{ rule: 'constant-removed', member: 'LOGGER' }]);
  expect(changes.find(({ key }) => key === 't.dropped')).toMatchObject({
    breaks: ['source', 'behavior'],
    member: 'DROPPED',
  });
  expect(changes.find(({ key }) => key === 't.aliased')!.breaks).toEqual([]);
});

test('a malformed default file is named, and its keys do not seem dropped', async () => {
  const { changes, unreadable } = await checked(await compare(xml(['h.file', 'a']), '<configuration><property>'));
  expect(unreadable).toMatchObject([{ source: expect.stringContaining('h-default.xml') }]);
  expect(changes.map(({ key }) => key)).not.toContain('h.file');
});

test('dropped keys include removed aliases, and no key that has one', async () => {
  const keys = [...(await droppedKeys(comparison)).keys()].filter((key) => key.startsWith('t.'));
  expect(keys.sort()).toEqual(['t.ancient', 't.dropped', 't.renamed']);
});

describe("a user's file", () => {
  const SETTINGS = [
    ['t.dropped', '1'],
    ['u.a', '1'],
    ['any', 'p.Moved, p.Payload,org.other.Class'],
    ['t.size', '3'],
  ];
  const check = (label: string, text: string | Buffer, target: Parameters<typeof checkUserConfig>[1] = comparison) =>
    checkUserConfig({ label, bytes: Buffer.from(text) }, target).then(worded);
  const lines = (changes: Change[]) =>
    changes.filter((c) => c.from!.line).map((c) => `${c.from!.line} ${c.rule} ${c.class ?? c.key}`);
  const properties = SETTINGS.map((pair) => pair.join(' = ')).join('\n');

  test.each([
    ['conf/t-site.xml', xml(...SETTINGS), [2, 4, 7]],
    ['T-SITE.XML', `\ufeff${xml(...SETTINGS).replaceAll('\n', '\r\n')}`, [2, 4, 7]],
    ['a.properties', properties, [1, 2, 3]],
    ['b.properties', `\ufeff# größe\r\n${properties.replaceAll('\n', '\r\n').replace(', ', ',\\\r\n ')}`, [2, 3, 4]],
  ])('%s', async (label, text, [dropped, deprecated, named]) => {
    const { changes } = await check(label, text);
    expect(lines(changes)).toEqual([
      `${dropped} config-setting-dropped t.dropped`,
      `${deprecated} config-setting-deprecated u.a`,
      `${named} config-setting-class-missing p.Payload`,
    ]);
    const inherited = changes.filter(({ rule }) => rule === 'config-default-inherited').map(({ key }) => key);
    expect(inherited.sort()).toEqual(['h.file', 'h.port', 't.opts', 't.shared.c', 'v.flag']);
  });

  test('is checked against one version alone', async () => {
    const { changes } = await check('a.properties', properties, { new: comparison.new });
    expect(lines(changes)).toEqual(['2 config-setting-deprecated u.a', '3 config-setting-class-missing p.Payload']);
  });

  test('has no entity expanded and no file included', async () => {
    const text = `<!DOCTYPE c [<!ENTITY e SYSTEM "other.txt">]><configuration><xi:include href="more.xml"/><property name="&e;"/></configuration>`;
    expect((await check('a.xml', text)).unreadable.map(({ reason }) => reason)).toEqual([
      'line 1: the entity &e; is not expanded; give a copy in which it is',
      'line 1: the included file more.xml is not read; give it as well',
    ]);
  });

  test('may include a file that is given too, or an absent one that has a fallback', async () => {
    const folder = folderOf({ 'there.xml': '<configuration/>' });
    const includes = ['given', 'absent', 'there'].map(
      (name) => `<xi:include href="${name}.xml"><xi:fallback/></xi:include>`,
    );
    const bytes = Buffer.from(`<configuration>${includes.join('')}<xi:include href="given.xml"/></configuration>`);
    const { unreadable } = await checkUserConfig({ label: `${folder}/a.xml`, bytes }, comparison, [
      { label: 'conf/given.xml', bytes },
    ]);
    expect(unreadable.map(({ reason }) => reason)).toEqual([expect.stringContaining('there.xml')]);
  });

  test.each([
    ['a.xml', '<configuration>\n<property></configuration>', /a\.xml: malformed XML: line 2/],
    ['a.xml', '<project/>', /root element/],
    ['a.properties', Buffer.from('\ufeffa=b', 'utf16le'), /UTF-16/],
  ])('is refused with the cause: %s %s', (label, text, message) => expect(check(label, text)).rejects.toThrow(message));
});
