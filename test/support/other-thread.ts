import type { Comparison } from '../../src/abi/comparison.js';
import { detectMoves } from '../../src/abi/moves/detect.js';
import { changeJson } from '../../src/finding/serialize.js';
import { DiffParts, type Found } from '../../src/run/diff-parts.js';
import { claimsFor, MAIN_THREAD } from '../../src/run/threads/claims.js';
import { type DiffData, type DiffResult, type DiffTask, serve } from '../../src/run/threads/diff-service.js';
import { portableComparison } from '../../src/run/threads/portable-comparison.js';
import { withReferents } from '../../src/run/threads/references.js';

type Elsewhere = (data: DiffData, task: DiffTask) => Promise<DiffResult>;

/** Copies what a worker would be sent and would send, but starts none. */
const copying: Elsewhere = async (data, task) => structuredClone(await serve(structuredClone(data))(task));

/** What each part but the first finds: here, in order, and then by a worker that takes them all. */
export async function foundHereAndThere(comparison: Comparison, elsewhere = copying) {
  const moves = detectMoves(comparison);
  const parts = (await DiffParts.of(comparison, {})).list(moves).slice(1);
  const here: Found[] = [];
  for (const part of parts) here.push(await part());
  const task = { moves, claims: claimsFor(parts.length + 1), thread: MAIN_THREAD + 1 };
  const { found } = await elsewhere({ comparison: portableComparison(comparison), options: {} }, task);
  const there = parts.map((_, i) => withReferents(found.get(i + 1)!, comparison));
  // A declaration must be the very same object, not one like it.
  const ids = new Map<unknown, number>();
  const idOf = (item: unknown) => ids.get(item) ?? ids.set(item, ids.size).size - 1;
  const shown = ({ abi = [], changes = [], requirements = [], configChanges = [], unchecked, unreadable }: Found) => ({
    changes: [...abi, ...changes, ...requirements, ...configChanges.map(({ change }) => change)].map((change) => ({
      ...changeJson(change),
      subject: Object.values(change.subject ?? {}).map(idOf),
    })),
    covered: configChanges.flatMap(({ covers }) => covers.map(idOf)),
    unchecked,
    unreadable,
  });
  return { here: here.map(shown), there: there.map(shown) };
}
