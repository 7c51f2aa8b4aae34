import type { PortableArchive } from '../../archive/archive.js';
import { reviveArchive } from '../../archive/revive.js';
import { ClassPath } from '../../jvm/class-path.js';
import { BatchLinker, type LinkedClasses } from '../../scan/upgrade/batch-linker.js';
import { statesOf } from '../../scan/upgrade/states.js';
import { claim, type Claims } from './claims.js';
import { linkedToSend, type PortableChange } from './portable.js';

export interface UpgradeData {
  readonly archives: readonly PortableArchive[];
  /** Those of each state, as positions in `archives`. */
  readonly before: readonly number[];
  readonly after: readonly number[];
  readonly release: number | undefined;
  readonly isModular: boolean;
  /** For each class of the new state, whether the old one has the same. */
  readonly isSame: Uint8Array;
}

export interface UpgradeTask {
  readonly batches: readonly (readonly string[])[];
  readonly claims: Claims;
  readonly thread: number;
  /** Where in `batches` the thread starts. Neighbours refer to the same classes. */
  readonly start: number;
}

export type UpgradeResult = LinkedClasses<PortableChange>[];

export function serve(data: UpgradeData): (task: UpgradeTask) => Promise<UpgradeResult> {
  const archives = data.archives.map(reviveArchive);
  const pathOf = (positions: readonly number[]): ClassPath =>
    new ClassPath(
      positions.map((at) => archives[at]!),
      data.release,
    );
  const paths = [pathOf(data.before), pathOf(data.after)] as const;
  const same = new Set([...paths[1].entries.keys()].filter((_, i) => data.isSame[i]));
  // A worker is given none of the application's own classes, so it need not know which they are.
  const none = new Set<never>();
  const application = { label: '', version: undefined, archives, own: none, loose: none, notes: [] };
  const linker = new BatchLinker(statesOf([application, application], paths, data.isModular, same));
  return async (task) => (await linkClaimed(linker, task)).map(linkedToSend);
}

/** Links each batch that no other thread has taken. One is inflated while another is worked on. */
export async function linkClaimed(
  linker: BatchLinker,
  { batches, claims, thread, start }: UpgradeTask,
  signal?: AbortSignal,
): Promise<LinkedClasses[]> {
  const linked: LinkedClasses[] = [];
  const work = async (): Promise<void> => {
    for (let step = 0; step < batches.length; step++) {
      const at = (start + step) % batches.length;
      if (claim(claims, at, thread)) linked.push(await linker.link(batches[at]!, { signal }));
    }
  };
  await Promise.all([work(), work()]);
  return linked;
}
