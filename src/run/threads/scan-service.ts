import type { PortableArchive } from '../../archive/archive.js';
import { reviveArchive } from '../../archive/revive.js';
import { ClassPath } from '../../jvm/class-path.js';
import { mapPaths, type Plan, type Result, type Task } from '../../scan/plan.js';
import { Scanner } from '../../scan/scanner.js';
import { received, toSend } from './portable.js';

export interface ScanData {
  readonly plan: Plan<PortableArchive[]>;
  readonly release: number | undefined;
}

export function serve({ plan, release }: ScanData): (task: Task) => Promise<Result> {
  const scanner = new Scanner(
    mapPaths(received(plan), (archives) => new ClassPath(archives.map(reviveArchive), release)),
  );
  return async (task) => toSend(await scanner.run(task));
}
