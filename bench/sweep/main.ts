// Runs the diff and the scan on the pairs of pairs.txt, with the JVM and javac as judges and japicmp as a second opinion.
// Usage: npx tsx bench/sweep/main.ts [PART OF A PAIR'S NAME]...
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../../src/support/collections.js';
import { packageFile } from '../../src/support/package-files.js';
import { jdkRelease } from '../../test/support/jvm-resolution.js';
import type { Audit } from '../../test/support/link-audit.js';
import { fetchList } from '../../tools/real-jars.js';
import { Compiler } from '../source/compiler.js';
import { agreementOf, type Agreement, runJapicmp } from './japicmp.js';
import { type Pair, readPairs } from './pairs.js';
import { printTable, sum } from './table.js';
import { type Trial, tryPair } from './trial.js';

const OUTPUT = packageFile('target/sweep');
/** An older JVM cannot load the newest jars, and sees less of a multi-release one. */
const JAVA = 25;

interface Row extends Trial {
  pair: Pair;
  japicmp: Agreement | undefined;
}

const disagreements = ({ missed, invented }: Audit): number => missed.length + invented.length;

function printAudits(rows: readonly Row[]): void {
  const groups = [...groupBy(rows, ({ pair }) => pair.kind), ['All', rows] as const];
  printTable(
    ['', 'pairs', 'members judged', 'broken', 'references judged', 'broken', 'disagreements'],
    groups.map(([kind, group]) => [
      kind,
      group.length,
      ...(['diff', 'scan'] as const).flatMap((command) => [
        sum(group, ({ audits }) => audits[command].judged),
        sum(group, ({ audits }) => audits[command].broken),
      ]),
      sum(group, ({ audits }) => sum(Object.values(audits), disagreements)),
    ]),
  );
}

function printSourceAudits(rows: readonly Row[]): void {
  const judged = rows.filter(({ source }) => source);
  const groups = [...groupBy(judged, ({ pair }) => pair.kind), ['All', judged] as const];
  printTable(
    ['', 'pairs', 'clients', 'rejected', 'source findings', 'with no client', 'disagreements'],
    groups.map(([kind, group]) => [
      kind,
      group.length,
      ...(['clients', 'rejected', 'findings', 'untried'] as const).map((count) =>
        sum(group, ({ source }) => source![count]),
      ),
      sum(group, ({ source }) => source!.disagreements.length),
    ]),
  );
}

function printJapicmp(rows: readonly Row[]): void {
  const agreements = rows.flatMap(({ japicmp }) => japicmp ?? []);
  const shared = sum(agreements, (agreement) => agreement.shared);
  console.log(`japicmp finished on ${agreements.length} pairs. ${shared} of its binary breaks are abi-diff's too.`);
  for (const [side, title] of [
    ['onlyJapicmp', 'japicmp alone'],
    ['onlyOurs', 'abi-diff alone'],
  ] as const) {
    const claims = agreements.flatMap((agreement) => agreement[side]);
    const byRule = [...groupBy(claims, ({ rule }) => rule)].sort(([, a], [, b]) => b.length - a.length);
    printTable(
      [title, String(claims.length)],
      byRule.map(([rule, { length }]) => [rule, length]),
    );
  }
}

if (jdkRelease() < JAVA) {
  console.error(`The sweep needs JDK ${JAVA} or later: set JAVA_HOME to one.`);
  process.exit(2);
}
fetchList('sweep');
mkdirSync(OUTPUT, { recursive: true });
const pairs = readPairs(process.argv.slice(2));
const compiler = new Compiler();
const claims = runJapicmp(pairs);
const rows: Row[] = [];
let failures = 0;
for (const pair of pairs) {
  try {
    const { reports, ...trial } = await tryPair(pair, OUTPUT, compiler);
    const theirs = claims.get(pair.name);
    const row = { pair, ...trial, japicmp: theirs && (await agreementOf(pair, reports.diff.findings, theirs)) };
    writeFileSync(join(OUTPUT, `${pair.name}.json`), JSON.stringify({ ...row, reports }, undefined, 1));
    rows.push(row);
    const wrong = sum(Object.values(trial.audits), disagreements);
    if (wrong > 0) throw new Error(`${wrong} disagreements with the JVM`);
    if (trial.source?.disagreements.length)
      throw new Error(`${trial.source.disagreements.length} disagreements with javac`);
    console.error(`ok      ${pair.name}`);
  } catch (error) {
    failures++;
    console.error(`FAILED  ${pair.name}: ${String(error)}`);
  }
}
compiler.close();
printAudits(rows);
printSourceAudits(rows);
printJapicmp(rows);
console.log(`Each pair's reports and disagreements are in ${OUTPUT}.`);
console.log(`${pairs.length - failures} passed, ${failures} failed`);
process.exitCode = failures > 0 ? 1 : 0;
