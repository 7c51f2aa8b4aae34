import { type Archive, artifactName, type Entry } from '../archive/archive.js';
import type { Finding, Outcome } from '../finding/finding.js';
import type { Downstream } from '../finding/published-report.js';
import type { ScanReport } from '../finding/report.js';
import { checkFilters } from '../gate/filters.js';
import { compareFindings, conclude } from '../gate/gate.js';
import { Policy } from '../gate/policy.js';
import type { Input } from '../input/given.js';
import { ClassPath, hasPackage } from '../jvm/class-path.js';
import { seenBy } from '../jvm/multi-release.js';
import { openDownstream } from '../scan/downstream.js';
import { Causes } from '../scan/findings/causes.js';
import { LibraryCopies } from '../scan/library-copies.js';
import { scanDownstream, type ScanRequest } from '../scan/scan-downstream.js';
import { laterCopies } from '../scan/variants.js';
import { groupBy } from '../support/collections.js';
import { AbiDiffError } from '../support/errors.js';
import { diff } from './diff.js';
import { comparisonBetween, loadVersions, type Version } from './load.js';
import { openSuccession } from './open.js';
import type { ScanOptions } from './options.js';
import { siteFilter } from './site-filter.js';
import { Pool } from './threads/pool.js';
import { type FoundOn, joinViews, libraryViews, versionsOn } from './views.js';

/** The lines of the downstream jars and configuration files that break against each new version. */
export async function runScan(downstream: Input, options: ScanOptions): Promise<ScanReport> {
  const inputs: readonly Input[] = Array.isArray(options.new) ? options.new : [options.new as Input];
  if (inputs.length === 0) throw new AbiDiffError('A scan needs a new version of the library to link against.');
  const succession = await openSuccession(options.old, inputs, options, downstream);
  const olds = succession.old ? [succession.old] : [];
  const loaded = await loadVersions([...olds, ...succession.news], olds.length, options);
  const libraries = loaded.map(({ library }) => library);
  const copies = new LibraryCopies(succession.old && libraries[0], libraries.slice(olds.length));
  const versions = loaded.map((version) => ({ ...version, classpath: copies.dependenciesIn(version.classpath) }));
  const old = succession.old && versions[0];
  const targets = versions.slice(olds.length);
  const { resolver } = succession.news[0]!;
  const { classes, documents, parts, ...opened } = await openDownstream(downstream, copies, { ...options, resolver });
  const unmatched = await checkFilters(options, [...libraries, classes]);

  const scans: ViewScan[] = [];
  // With a class path, the library's own code is linked too.
  const isShared = (name: string): boolean => hasPackage(classes, name);
  const hasClasspath = versions.some(({ classpath }) => classpath.length > 0);
  for (const releases of libraryViews(versions, targets, hasClasspath ? undefined : isShared)) {
    const last = releases.at(-1)!;
    const seen = scans.length === 0 ? versions : await versionsOn(last, versions, options);
    const code = scans.length === 0 ? classes : new ClassPath(seenBy(last, classes.archives), undefined);
    scans.push(
      await scanView({ downstream: code, documents, releases }, old && seen[0], seen.slice(olds.length), options),
    );
  }

  const isPair = old !== undefined && targets.length === 1;
  const joined = (part: 'libraryFindings' | 'untouched'): Finding[] =>
    joinViews(scans.map((view) => ({ releases: view.releases, findings: view[part] })));
  const notes = { unchecked: [...copies.notes, ...unmatched] };
  const broken = joinViews(scans.flatMap(({ found }) => found));
  const traced = options.paths
    ? (await import('./scan-paths.js')).withPaths(broken, { classes, parts }, targets)
    : { findings: broken, unreadable: [] };
  const judged = {
    findings: traced.findings,
    isScan: true,
    libraryFindings: isPair ? joined('libraryFindings') : undefined,
    unchecked: [succession, ...versions, opened, notes, ...scans].flatMap((part) => part.unchecked),
    unreadable: [opened, traced, ...scans].flatMap((part) => part.unreadable),
  };
  return {
    schemaVersion: 1,
    command: 'scan',
    downstream: [...describeDownstream(classes), ...documents.map((d) => ({ artifact: artifactName(d), classes: 0 }))],
    ...(old && { old: old.release }),
    new: targets.map(({ release }) => release),
    ...(await conclude(judged, isPair ? versions.map(({ release }) => release) : [], options)),
    ...(old && { alreadyBroken: Math.max(...scans.map(({ alreadyBroken }) => alreadyBroken)) }),
    ...(isPair && { untouched: joined('untouched').sort(compareFindings) }),
  };
}

/** A scan on the Java releases that see the same classes of the library. */
interface ViewScan extends Omit<Outcome, 'changes'> {
  readonly releases: readonly number[];
  readonly found: readonly FoundOn[];
  readonly alreadyBroken: number;
  /** The diff to the first target, and its binary breaks that touch nothing. */
  readonly libraryFindings: readonly Finding[];
  readonly untouched: readonly Finding[];
}

async function scanView(
  request: Pick<ScanRequest, 'downstream' | 'documents' | 'releases'>,
  old: Version | undefined,
  targets: readonly Version[],
  options: ScanOptions,
): Promise<ViewScan> {
  const { releases } = request;
  const comparisons = targets.map((target) => comparisonBetween(old ?? target, target));
  const diffs = old ? await Promise.all(comparisons.map((comparison) => diff(comparison, options))) : [];
  const outcomes = await scanDownstream(
    {
      ...request,
      isModular: options.modulePath === true,
      targets: comparisons.map((c) => c.new),
      comparisons: old && comparisons,
    },
    (plan, jobs) => new Pool(plan, jobs === undefined ? options : { jobs, signal: options.signal }),
  );
  const causes = diffs.map(({ findings }, i) => new Causes(comparisons[i]!, findings));
  const reported = await siteFilter(options);
  const found = outcomes.flatMap((outcome, i) => {
    const policy = new Policy([comparisons[i]!.old, comparisons[i]!.new], options);
    const version = targets.length > 1 ? { version: targets[i]!.release.name } : {};
    return [{ releases, changes: outcome.changes }, ...outcome.views].map((view) => ({
      releases: view.releases,
      findings: view.changes
        .map((change): Finding => ({ ...policy.judge(causes[i]?.explain(change) ?? change), ...version }))
        .filter(reported),
    }));
  });
  return {
    releases,
    found,
    alreadyBroken: Math.max(...outcomes.map(({ alreadyBroken }) => alreadyBroken)),
    libraryFindings: diffs[0]?.findings ?? [],
    untouched: causes[0]?.untouched() ?? [],
    unchecked: outcomes.flatMap((part) => part.unchecked),
    unreadable: [...diffs, ...outcomes].flatMap((part) => part.unreadable),
  };
}

function describeDownstream(path: ClassPath): Downstream[] {
  const { archives, entries } = path;
  const counts = new Map<Archive, number>();
  const count = ({ archive }: Entry): unknown => counts.set(archive, (counts.get(archive) ?? 0) + 1);
  entries.forEach(count);
  for (const { entry } of laterCopies(path)) count(entry);
  return Array.from(groupBy(archives, artifactName), ([artifact, namesakes]) => ({
    artifact,
    classes: namesakes.reduce((sum, archive) => sum + (counts.get(archive) ?? 0), 0),
  }));
}
