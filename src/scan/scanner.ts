import { type ClassPath, loadable, readClass } from '../abi/class-path.js';
import type { Gap } from '../abi/finding.js';
import { guarded } from '../abi/gaps.js';
import { artifactName } from '../archive/archive.js';
import type { ClassFile } from '../classfile/class-file.js';
import { findCalls } from './calls.js';
import { scanClass } from './class-scan.js';
import type { Attempt } from './faults.js';
import type { Owner, Plan, Task, TaskResult } from './plan.js';
import { survey } from './survey.js';
import { Worlds } from './worlds.js';

/** Classes are let go, and read again if needed, once this many bytes of them are held. */
const HELD_BYTES = 12 << 20;
const MISPLACED =
  'it holds classes whose path is not their name; the JVM does not load those, so they were not scanned';

/** Carries out tasks, in the main thread and in each worker alike. */
export class Scanner {
  private current: Worlds | undefined = undefined;

  constructor(private readonly plan: Plan) {}

  get worlds(): Worlds {
    return (this.current ??= new Worlds(this.plan));
  }

  private shedIfFull(): void {
    const { downstream, old, targets } = this.plan;
    const versions = old ? [old, ...targets] : targets;
    const paths = [...new Set([downstream, ...versions.flatMap(({ library, classpath }) => [library, classpath])])];
    if (paths.reduce((sum, path) => sum + path.heldBytes, 0) < HELD_BYTES * versions.length) return;
    for (const path of paths) path.forget();
    this.current = undefined;
  }

  async run(task: Task): Promise<TaskResult> {
    const path = pathOf(this.plan, task.kind === 'survey' ? 'downstream' : task.owner);
    const unreadable: Gap[] = [];
    const unchecked: Gap[] = [];
    const attempt: Attempt = (action) => guarded({ unreadable }, action);
    const entries = task.names.map((name) => path.entries.get(name)!);
    const { archive } = entries[0]!;
    // If the batch holds a bad entry, each is read alone, so that the others are still scanned.
    const contents = await archive.readAll(entries).catch(() => []);
    let files = entries.flatMap(
      (entry, i) => attempt(() => loadable(task.names[i]!, readClass(entry, contents[i]))) ?? [],
    );
    if (files.length + unreadable.length < entries.length) unchecked.push({ source: archive.label, reason: MISPLACED });
    const records: number[] = [];
    const called = new Set<number>();
    const links: TaskResult['links'] = [];
    if (task.kind === 'link') {
      this.shedIfFull();
      files = files.map((file) => path.hold(file));
    }
    const names: string[] = [];
    let majorVersion = 0;
    for (const file of files) {
      const mark = records.length;
      const done = attempt(() => {
        if (task.kind === 'survey') survey(file, task.sought, records);
        else if (task.kind === 'calls') findCalls(file, task.callees, called);
        else this.link(file, artifactName(archive), task.owner, links, attempt);
        return true;
      });
      if (done) names.push(file.name);
      else records.length = mark;
      majorVersion = Math.max(majorVersion, file.majorVersion);
    }
    return {
      names,
      unchecked,
      unreadable,
      records: Int32Array.from(records),
      links,
      called: [...called],
      majorVersion,
    };
  }

  private link(file: ClassFile, artifact: string, owner: Owner, links: TaskResult['links'], attempt: Attempt): void {
    const { worlds } = this;
    const against = owner === 'downstream' ? worlds : { targets: [worlds.ofLibrary(owner)], baseline: undefined };
    const results = scanClass(file, artifact, against, attempt);
    file.pool.release();
    results.forEach(({ changes, alreadyBroken }, i) => {
      const total = (links[i] ??= { changes: [], alreadyBroken: 0 });
      for (const change of changes) total.changes.push(change);
      total.alreadyBroken += alreadyBroken;
    });
  }
}

export function pathOf({ downstream, old, targets }: Plan, owner: Owner): ClassPath {
  return owner === 'downstream' ? downstream : owner === 'old' ? old!.library : targets[owner]!.library;
}
