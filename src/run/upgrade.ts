import { type Archive, artifactName } from '../archive/archive.js';
import { internalName } from '../classfile/descriptors.js';
import { type Change, type Finding, mergeOutcomes, type Outcome } from '../finding/finding.js';
import { gapOf, guarded } from '../finding/gaps.js';
import type { Release } from '../finding/published-report.js';
import type { Gap } from '../finding/published.js';
import type { UpgradeReport } from '../finding/report.js';
import { checkFilters } from '../gate/filters.js';
import { conclude } from '../gate/gate.js';
import { Policy } from '../gate/policy.js';
import { type Application, openApplications, resolverOfApplications } from '../input/application.js';
import type { Input } from '../input/given.js';
import { openInput } from '../input/open.js';
import { nearestRelease } from '../jvm/jdk.js';
import { duplicates } from '../scan/findings/duplicates.js';
import { unresolvableModules } from '../scan/findings/modules.js';
import { isInfoClass } from '../scan/library-copies.js';
import { Reachability } from '../scan/reach/reachability.js';
import { Dependencies } from '../scan/upgrade/dependencies.js';
import { entryPointsOf, withOwnClasses } from '../scan/upgrade/entry-points.js';
import { brokenHooks } from '../scan/upgrade/hooks.js';
import { brokenProviders, targetOf, tooNew } from '../scan/upgrade/jars.js';
import { type Linked, linkStates } from '../scan/upgrade/link.js';
import { breaksInOlderViews } from '../scan/upgrade/older-views.js';
import { weighByReach } from '../scan/upgrade/relevance.js';
import { SourceBreaks } from '../scan/upgrade/source-breaks.js';
import { classPathOf, type State, type States, statesOf, withSharedClasses } from '../scan/upgrade/states.js';
import { InputError } from '../support/errors.js';
import { checkRelease, type Options } from './options.js';
import { siteFilter } from './site-filter.js';
import { startLinkWorkers } from './threads/upgrade-pool.js';
import { diffOfClasses } from './upgrade-causes.js';

/** What a change of dependencies breaks in an application, and between its dependencies. */
export async function runUpgrade(old: Input, current: Input, options: Options = {}): Promise<UpgradeReport> {
  const unreadable: Gap[] = [];
  const states = await openStates(old, current, options, unreadable);
  const { before, after } = states;
  const unmatched = await checkFilters(options, [before.path, after.path]);
  const dependencies = new Dependencies(states);
  const linked = await linkStates(states, options, (names) => startLinkWorkers(states, names, options));
  const weighed = await weigh(states, dependencies, linked, options);
  const outcome = mergeOutcomes([
    { ...linked, changes: [] },
    { ...weighed, changes: [] },
    await explain(weighed.changes, states, dependencies, linked, options),
    brokenProviders(states),
    duplicates([after.path], [before.path]),
    unresolvableModules(after.linker.environment, before.linker.environment),
  ]);
  const policy = new Policy([], options);
  const findings = outcome.changes
    .map((change): Finding => ({
      ...policy.judge(change),
      dependency: change.dependency ?? dependencies.behind(change)?.name,
    }))
    .filter(await siteFilter(options));
  const judged = {
    findings,
    isScan: true,
    unchecked: [...before.application.notes, ...after.application.notes, ...unmatched, ...outcome.unchecked],
    unreadable: [...unreadable, ...outcome.unreadable],
  };

  return {
    schemaVersion: 1,
    command: 'upgrade',
    old: describeState(before, 'before'),
    new: describeState(after, 'after'),
    dependencies: dependencies.changes,
    ...(await conclude(judged, [], options)),
    alreadyBroken: linked.alreadyBroken,
  };
}

/** What the link found and what breaks in whole jars, each as severe as its reach makes it. */
async function weigh(states: States, dependencies: Dependencies, linked: Linked, options: Options): Promise<Outcome> {
  const { after } = states;
  const entryPoints = entryPointsOf(after, linked.surveyed);
  let explored: Reachability | undefined;
  const reachability = (): Reachability =>
    (explored ??= new Reachability(withOwnClasses(after, entryPoints, linked.surveyed), entryPoints));
  let formerly: Reachability | undefined;
  const own = states.before.own.size > 0 ? states.before.own : counterpartsOf(entryPoints.own, dependencies);
  const formerReachability = (): Reachability => (formerly ??= new Reachability(withSharedClasses(states), { own }));
  const oldest = nearestRelease(targetOf(entryPoints.own, linked.majorVersions) ?? 0);
  const older = await breaksInOlderViews(states, linked, oldest, options);
  const hooks = await brokenHooks(states, dependencies, options);
  // The call graph needs the room.
  for (const state of [states.before, after]) state.shed();
  const changes = [
    ...weighByReach([...linked.changes, ...older.changes], states, reachability, formerReachability),
    ...(await tooNew(states, dependencies, linked, entryPoints.own, reachability, options)),
    ...hooks.map(({ change, library }): Change => {
      const reached = reachability().pathToAny(({ name }) => after.archiveOf(name) === library) !== undefined;
      return { ...change, reached, ...(!reached && { rarity: 'unusual' }) };
    }),
  ];
  return { changes, unchecked: [], unreadable: [...older.unreadable, ...(explored?.unreadable ?? [])] };
}

function counterpartsOf(jars: ReadonlySet<Archive>, { pairs }: Dependencies): Set<Archive> {
  return new Set(pairs.flatMap((pair) => (jars.has(pair.new!) && pair.old) || []));
}

/** Gives each change its cause. The same diff shows what the application's source will not compile against. */
async function explain(
  changes: readonly Change[],
  states: States,
  dependencies: Dependencies,
  { usedByOwnCode }: Linked,
  options: Options,
): Promise<Outcome> {
  const outcome = mergeOutcomes([]);
  const subjects = changes.flatMap((change) => (change.class === undefined ? [] : internalName(change.class)));
  const diff = await diffOfClasses(
    new Set([...subjects, ...[...usedByOwnCode.values()].flat()]),
    states,
    dependencies,
    options,
    outcome.unreadable,
  );
  const explained = changes.map((change): Change => {
    const cause = change.breaks.includes('binary') ? dependencies.outOfStep(change) : undefined;
    return cause ? { ...change, cause } : diff.explain(change);
  });
  const sourceBreaks = new SourceBreaks(diff.findings, states);
  const uncompilable = (sourceBreaks.byClass.size > 0 ? [...usedByOwnCode.keys()] : []).flatMap((name) => {
    const { path } = states.after;
    return (
      guarded(outcome, () => sourceBreaks.in(path.find(name)!, artifactName(path.entries.get(name)!.archive))) ?? []
    );
  });
  return { ...outcome, changes: [...explained, ...uncompilable] };
}

/** A jar that cannot be read is noted and left out, unless nothing else is left. */
async function openStates(old: Input, current: Input, options: Options, unreadable: Gap[]): Promise<States> {
  const { release, signal } = options;
  checkRelease(release);
  const classPaths = [options.classpath, options.oldClasspath, options.newClasspath];
  const resolver = await resolverOfApplications(old, current, classPaths, signal);
  const opening = { signal, resolver, onUnreadable: (error: InputError) => void unreadable.push(gapOf(error)) };
  const extended = async (application: Application, own: Input = []): Promise<Application> => {
    const { archives } = await openInput([own, options.classpath ?? []].flat(), { ...opening, role: 'classpath' });
    return { ...application, archives: [...application.archives, ...archives] };
  };
  const opened = await openApplications(old, current, opening);
  const applications = [
    await extended(opened[0], options.oldClasspath),
    await extended(opened[1], options.newClasspath),
  ] as const;
  const paths = [
    classPathOf(applications[0], release, unreadable),
    classPathOf(applications[1], release, unreadable),
  ] as const;
  const empty = paths.findIndex(({ entries }) => [...entries.keys()].every(isInfoClass));
  if (empty < 0) return statesOf(applications, paths, options.modulePath === true);
  const { source, reason } = unreadable[0] ?? { source: applications[empty]!.label, reason: 'it holds no class' };
  throw new InputError(source, reason);
}

function describeState({ application: { label, version }, path }: State, name: string): Release {
  return { label, name, ...(version !== undefined && { version }), classes: path.entries.size };
}
