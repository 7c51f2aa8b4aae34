import type { ClassPath } from '../jvm/class-path.js';
import { cached } from '../support/collections.js';
import { Batch } from './batch.js';
import { findCalls } from './references/calls.js';
import { scanClass } from './class-scan.js';
import type { Job, Owner, Plan, Result, Task } from './plan.js';
import { NOTHING_SOUGHT, survey } from './select/survey.js';
import { decode } from './link/class-errors.js';
import { KnownLinks, Screen } from './link/screen.js';
import { Stubs } from './link/stubs.js';
import { Linkers } from './linkers.js';

/** A linker keeps the hierarchy of each class, which is far larger than its stub, so a new one takes over at times. */
export const CLASSES_PER_LINKER = 4000;

/** Carries out tasks, in the main thread and in each worker alike. */
export class Scanner {
  private readonly stubs = new Stubs();
  /** By owner. */
  private readonly known = new Map<string, KnownLinks>();
  private linked = 0;
  private made: Linkers | undefined = undefined;

  constructor(private readonly plan: Plan) {}

  get linkers(): Linkers {
    return (this.made ??= new Linkers(this.plan, (path) => this.stubs.on(path)));
  }

  private shedIfFull(count: number): void {
    if ((this.linked += count) <= CLASSES_PER_LINKER) return;
    this.linked = count;
    this.made = undefined;
  }

  async run(task: Task): Promise<Result> {
    const batch = await Batch.read(pathOf(this.plan, task.owner), task.names);
    const result = task.kind === 'link' ? await this.link(batch, task) : this.search(batch, task);
    batch.discard();
    return result;
  }

  private search(batch: Batch, task: Job<'survey' | 'calls'>): Result {
    if (task.kind === 'survey') {
      const records: number[] = [];
      return { ...batch.each((file) => survey(file, task.sought, records)), records: Int32Array.from(records) };
    }
    const called = new Set<number>();
    return { ...batch.each((file) => findCalls(file, task.callees, called)), called: [...called] };
  }

  private async link(batch: Batch, { owner, withRecords }: Job<'link'>): Promise<Result<'link'>> {
    const { stubs } = this;
    const path = pathOf(this.plan, owner);
    await stubs.readAhead(path, batch.files);
    this.shedIfFull(batch.files.length);
    const against = this.linkers.of(owner);
    const known = cached(this.known, JSON.stringify(owner), () => new KnownLinks());
    const links = against.targets.map((): Result<'link'>['links'][number] => ({ changes: [], alreadyBroken: 0 }));
    const records: number[] = [];
    let majorVersion = 0;
    const read = batch.each((file) => {
      majorVersion = Math.max(majorVersion, file.majorVersion);
      const stub = stubs.of(path, file);
      const decoded = decode(file, stub, new Screen(against, known, file, stub));
      scanClass(decoded, batch.artifact, against, batch.attempt).forEach(({ changes, alreadyBroken }, i) => {
        for (const change of changes) links[i]!.changes.push(change);
        links[i]!.alreadyBroken += alreadyBroken;
      });
      file.pool.release();
      if (withRecords) survey(file, NOTHING_SOUGHT, records);
    });
    return { ...read, links, majorVersion, records: Int32Array.from(records) };
  }
}

export function pathOf({ downstream, old, targets }: Plan, owner: Owner): ClassPath {
  if (typeof owner === 'object') return targets[owner.classpathOf]!.classpath;
  return owner === 'downstream' ? downstream : owner === 'old' ? old!.library : targets[owner]!.library;
}
