import { beforeAll, describe, expect, it } from 'vitest';
import type { Finding } from '../../src/index.js';
import { PLATFORM } from '../../src/abi/rules/platform.js';
import { ABI_RULES } from '../../src/abi/rules/index.js';
import { scan, upgrade } from '../../src/index.js';
import { ruleOf } from '../../src/gate/catalogue.js';
import { classes } from '../archive/samples.js';
import { comparisonAt } from '../support/comparison.js';
import { jarOf } from '../support/files.js';
import { abiFindings, breaksFound, breaksShown, scanDisagreement } from '../support/judge/agreement.js';
import { failsToLink, judge, type Program } from '../support/judge/judge.js';
import { foundHereAndThere } from '../support/other-thread.js';
import { subjectOf } from './case.js';
import { TOPICS } from './topics.js';

const all = Object.entries(TOPICS)
  .flatMap(([topic, cases]) => Object.entries(cases).map(([name, stated]) => ({ title: `${topic}: ${name}`, stated })))
  .map((entry, i) => ({ ...entry, home: `case${i}`, subject: subjectOf(entry.stated, `case${i}`) }));

let judged: ReturnType<typeof judge>;
beforeAll(() => {
  judged = judge(all.map(({ subject }) => subject));
});

const jarFor = (program: Program) => jarOf(judged.get(program)!.classes);

function textOf({ rule, class: name = '', member, breaks, error, severity }: Finding, home: string) {
  const subject = name.replace(`${home}.`, '') + (member ? `#${member}` : '');
  const isLowered = breaks.length > 0 && severity !== (ruleOf(rule).severity ?? 'error');
  return [rule, subject, ...breaks, error, isLowered && severity].filter(Boolean).join(' ');
}

const breaksSomething = (finding: string) => finding.split(' ').length > 2;

describe.each(all.map((entry) => [entry.title, entry] as const))('%s', (_, { stated, subject, home }) => {
  const [version] = subject.versions;

  it('javac and java do what the case says', () => {
    const programs = [subject.old, version, ...subject.clients];
    expect(programs.flatMap((program) => judged.get(program)!.invalid ?? []).join('\n')).toBe('');
    stated.clients.forEach(({ code, javac, java }, i) => {
      const verdict = judged.get(version)!.verdicts.get(subject.clients[i])!;
      expect.soft(`${verdict.javac} ${verdict.java}`, `${code}\n${verdict.detail}`).toBe(`${javac} ${java}`);
    });
  });

  it('the diff agrees', async () => {
    const findings = await abiFindings(jarFor(subject.old), jarFor(version));
    const reported = findings.filter(({ follows }) => !follows).map((finding) => textOf(finding, home));
    const expected = stated.findings ?? [];
    const relevant = reported.filter((text) => breaksSomething(text) || expected.includes(text));
    expect(relevant.sort(), reported.join('; ')).toEqual(expected.toSorted());

    const outsiders = stated.clients.filter(({ inside, clashes, aside }) => !inside && !clashes && !aside);
    expect(breaksFound(findings)).toEqual(breaksShown(outsiders));
    // One change can fail in several ways, and a finding names one: the first client shows the plainest.
    const thrown = outsiders.find(failsToLink)?.java;
    if (thrown) expect(findings.map(({ error }) => error)).toContain(thrown);
  });

  it('the change filter hides nothing', async () => {
    const jars = [jarFor(subject.old), jarFor(version)] as const;
    expect(await abiFindings(...jars)).toEqual(await abiFindings(...jars, { noChangeFilter: true }));
  });

  it("an upgrade's filter hides nothing in a dependency", async () => {
    const [own, ...clients] = [jarOf(classes('own/Main')), ...subject.clients.map(jarFor)];
    const [before, after] = [subject.old, version].map((program) => [own, ...clients, jarFor(program)]);
    const { findings } = await upgrade(before, after, { noChangeFilter: true });
    expect((await upgrade(before, after)).findings).toEqual(findings);
  });

  it('another thread finds the same', async () => {
    const { here, there } = await foundHereAndThere(await comparisonAt(jarFor(subject.old), jarFor(version)));
    expect(there).toEqual(here);
  });

  it('the scan agrees', async () => {
    const versions = { old: jarFor(subject.old), new: jarFor(version) };
    for (const [i, client] of stated.clients.entries()) {
      const { findings } = await scan([jarFor(subject.clients[i])], versions);
      expect
        .soft(scanDisagreement(findings, client.incomplete ? { java: 'AbstractMethodError' } : client), client.code)
        .toBeUndefined();
      if (failsToLink(client)) continue;
      const warnings = findings.filter(({ severity, breaks }) => severity === 'warning' && breaks.includes('behavior'));
      expect.soft(warnings.length > 0, `${client.code} ${warnings.map(({ rule }) => rule)}`).toBe(!!client.warned);
    }
  });
});

describe('the suite', () => {
  /** These need a module path, a preview feature or a library compiled in parts: see special.test.ts. */
  const judgedApart = [
    ...PLATFORM.map(({ id }) => id),
    'default-methods-conflict',
    'permitted-subclass-added',
    'bundle-export-removed',
  ];
  // Another language's rules, and a contract's, have judges of their own.
  const rules = ABI_RULES.filter(
    ({ id, breaks, language, contract }) => breaks.length > 0 && !language && !contract && !judgedApart.includes(id),
  );
  const breaking = all.map(({ stated }) => (stated.findings ?? []).filter(breaksSomething));

  it('has a case in which each rule breaks something', () => {
    const fired = new Set(breaking.flat().map((finding) => finding.split(' ')[0]));
    expect(rules.map(({ id }) => id).filter((id) => !fired.has(id))).toEqual([]);
  });

  it('has a near miss for each rule, in which nothing breaks', () => {
    const missed = new Set(all.filter((_, i) => breaking[i].length === 0).map(({ stated }) => stated.nearMiss));
    expect(rules.map(({ id }) => id).filter((id) => !missed.has(id))).toEqual([]);
  });
});
