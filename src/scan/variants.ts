import { artifactName, type Entry, isCopy } from '../archive/archive.js';
import { binaryName } from '../classfile/descriptors.js';
import { hashOf } from '../classfile/hash.js';
import type { Change } from '../finding/finding.js';
import type { Gap } from '../finding/published.js';
import { ClassPath } from '../jvm/class-path.js';
import { olderClasses, versionedArchives, viewsOf } from '../jvm/multi-release.js';
import { cached, groupBy } from '../support/collections.js';
import { isInfoClass } from './library-copies.js';
import { changesFor, type Dependencies, linkDependencies } from './links.js';
import { type JobRunner, mapPaths, type Owner, type Plan, type Surveyed } from './plan.js';
import { pathOf } from './scanner.js';
import { matching, selectAmong, type Selection } from './select/affected.js';
import { Inheritance } from './select/inheritance.js';
import { Interest } from './select/survey.js';

// The first pass takes one copy of each class. The JVM may load another: an older Java from a multi-release jar, or
// any Java from a jar that comes later. Only those copies, and the classes that use them, are linked again.

/** What the first pass linked. Each selection has the records of all its classes. */
export interface FirstPass {
  readonly plan: Plan;
  readonly downstream: Selection;
  readonly targets: readonly { readonly library: Selection; readonly classpath: Selection }[];
}

/** What some Java releases find where they differ from the newest. */
export interface OlderView {
  readonly releases: readonly number[];
  /** For each target. The changes take the place of the first pass's in the classes, which go by binary name. */
  readonly targets: readonly { readonly classes: ReadonlySet<string>; readonly changes: readonly Change[] }[];
}

/** Other copies of classes, by name; `undefined` where there is none. */
type Replaced = ReadonlyMap<string, Entry | undefined>;

export class Variants {
  readonly unreadable: Gap[] = [];
  private inheritance: Inheritance | undefined = undefined;

  /** @param runnerFor gives one that stays on this thread */
  constructor(
    private readonly first: FirstPass,
    private readonly runnerFor: (plan: Plan) => JobRunner,
  ) {}

  /** For each target: what breaks in the downstream classes that an earlier downstream jar hides. */
  async hiddenChanges(): Promise<Change[][]> {
    const { plan } = this.first;
    const changes = plan.targets.map((): Change[] => []);
    for (const copies of groupBy(laterCopies(plan.downstream), ({ entry }) => entry.archive).values()) {
      const replaced = new Map(copies.map(({ name, entry }) => [name, entry]));
      const selected = await this.selectAmong('downstream', replaced, this.first.downstream);
      if (selected.length === 0) continue;
      const pool = this.runnerFor({ ...plan, downstream: plan.downstream.replacing(replaced) });
      const linked = await pool.run({ kind: 'link', owner: 'downstream' }, selected);
      this.noteUnreadable(linked);
      changes.forEach((known, i) => (changes[i] = known.concat(changesFor(i, linked))));
    }
    return changes;
  }

  /** @param releases those that the first pass stands for; it saw the classes of the last */
  async olderViews(releases: readonly number[]): Promise<OlderView[]> {
    const { downstream, old, targets } = this.first.plan;
    const paths = new Set([downstream, ...[old ?? [], targets].flat().map(({ classpath }) => classpath)]);
    const archives = [...paths].flatMap((path) => [...versionedArchives(path)]);
    const views: OlderView[] = [];
    for (const view of viewsOf(archives, releases[0]!).slice(1)) views.push(await this.olderView(view, paths));
    return views;
  }

  private async olderView(releases: readonly number[], paths: ReadonlySet<ClassPath>): Promise<OlderView> {
    const { first } = this;
    const replaced = new Map(Array.from(paths, (path) => [path, olderClasses(path, releases[0]!)]));
    const owners: [Owner, Selection][] = [
      ['downstream', first.downstream],
      ...first.targets.map(({ classpath }, i): [Owner, Selection] => [{ classpathOf: i }, classpath]),
    ];
    let isAnyAffected = false;
    for (const [owner, selection] of owners) {
      const selected = await this.selectAmong(owner, replaced.get(pathOf(first.plan, owner))!, selection);
      isAnyAffected ||= selected.length > 0;
    }
    const selections = [first.downstream, ...first.targets.flatMap(({ library, classpath }) => [library, classpath])];
    this.inheritance ??= new Inheritance(selections.flatMap(({ surveyed }) => surveyed));
    const names = [...replaced.values()].flatMap((entries) => [...entries.keys()]);
    const differing = this.inheritance.withSubtypes(names.map(hashOf));
    // A class names itself, so these include the replaced ones.
    const usersIn = ({ selected, surveyed }: Selection): string[] => {
      const users = matching(surveyed, Interest.NONE, differing);
      const wasLinked = new Set(isAnyAffected ? users : selected);
      return users.filter((name) => wasLinked.has(name));
    };

    const others = first.targets.map(({ library, classpath }) => ({
      library: usersIn(library),
      classpath: usersIn(classpath),
    }));
    return { releases, targets: await this.link(replaced, usersIn(first.downstream), others) };
  }

  private async link(
    replaced: ReadonlyMap<ClassPath, Replaced>,
    downstream: readonly string[],
    others: readonly Dependencies[],
  ): Promise<OlderView['targets']> {
    const classes = others.map(
      ({ library, classpath }) => new Set([...downstream, ...library, ...classpath].map(binaryName)),
    );
    if (classes.every(({ size }) => size === 0)) return classes.map((none) => ({ classes: none, changes: [] }));
    const plan = mapPaths(this.first.plan, (path) =>
      replaced.get(path)?.size ? path.replacing(replaced.get(path)!) : path,
    );
    const pool = this.runnerFor(plan);
    const present = (owner: Owner, names: readonly string[]): string[] =>
      names.filter((name) => pathOf(plan, owner).entries.has(name));
    const linked = await pool.run({ kind: 'link', owner: 'downstream' }, present('downstream', downstream));
    this.noteUnreadable(linked);
    const targets: OlderView['targets'][number][] = [];
    for (const [i, { library, classpath }] of others.entries()) {
      const names = { library, classpath: present({ classpathOf: i }, classpath) };
      const outcome = await linkDependencies(plan, pool, i, names);
      this.noteUnreadable([outcome]);
      targets.push({ classes: classes[i]!, changes: [...changesFor(i, linked), ...outcome.changes] });
    }
    return targets;
  }

  /** A survey resolves nothing, so it gets a path of these classes alone, which is far quicker to make. */
  private async selectAmong(owner: Owner, replaced: Replaced, selection: Selection): Promise<readonly string[]> {
    const path = new ClassPath([], undefined).replacing(replaced);
    const pool = this.runnerFor(mapPaths(this.first.plan, () => path));
    const { selected, surveyed } = await selectAmong(pool, owner, [...path.entries.keys()], selection);
    this.noteUnreadable(surveyed);
    return selected;
  }

  private noteUnreadable(results: readonly Pick<Surveyed, 'unreadable'>[]): void {
    for (const { unreadable } of results) this.unreadable.push(...unreadable);
  }
}

/** The hidden classes, less those of a jar that is simply there twice. */
export function laterCopies({ entries, hidden }: ClassPath): { name: string; entry: Entry }[] {
  const names = new Map<Entry['archive'], string>();
  const artifactOf = ({ archive }: Entry): string => cached(names, archive, artifactName);
  const seen = new Map<string, Entry[]>();
  return hidden.filter(({ name, entry }) => {
    const earlier = cached(seen, name, () => [entries.get(name)!]);
    const isRepeated = earlier.some((other) => artifactOf(other) === artifactOf(entry) && isCopy(other, entry));
    return !isInfoClass(name) && !isRepeated && earlier.push(entry) > 0;
  });
}
