// Findings as they are published: worded, and with no tie to a class file.
import type { Change, Finding } from './finding.js';
import { sentenceOf, signaturesOf } from './message.js';
import type * as published from './published-report.js';
import type { ChangeFields, ChangeJson, FindingJson } from './published.js';
import type { Report } from './report.js';

/** The fields that are not published as they stand. */
const INTERNAL: ReadonlySet<string> = new Set<Exclude<keyof Change, keyof ChangeFields | 'audience'>>([
  'rule',
  'follows',
  'cause',
  'facts',
  'subject',
  'consequence',
  'affected',
  'rarity',
]);

export function changeJson(change: Change): ChangeJson {
  const { rule, follows, cause } = change;
  const json: Record<string, unknown> = { rule: rule.id };
  for (const field in change) {
    const value = INTERNAL.has(field) ? undefined : change[field as keyof Change];
    if (value !== undefined) json[field] = value;
  }
  json.message = sentenceOf(change);
  Object.assign(json, signaturesOf(change));
  if (follows) json.follows = follows.id;
  if (cause) json.cause = { rule: cause.rule.id, message: sentenceOf(cause) };
  return json as unknown as ChangeJson;
}

function findingsJson(findings: readonly Finding[]): FindingJson[] {
  return findings.map((finding) => changeJson(finding) as FindingJson);
}

export function reportJson<R extends Report>(report: R): Extract<published.Report, Pick<R, 'command'>> {
  const untouched = report.command === 'scan' && report.untouched;
  const json = {
    ...report,
    findings: findingsJson(report.findings),
    ...(untouched && { untouched: findingsJson(untouched) }),
  };
  return json as unknown as Extract<published.Report, Pick<R, 'command'>>;
}
