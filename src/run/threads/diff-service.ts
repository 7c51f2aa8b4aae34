import type { Moves } from '../../abi/moves/detect.js';
import type { DiffOptions } from '../../gate/options.js';
import { DiffParts, type Found } from '../diff-parts.js';
import { claim, type Claims } from './claims.js';
import { type PortableComparison, reviveComparison } from './portable-comparison.js';
import { withReferences } from './references.js';

export interface DiffData {
  readonly comparison: PortableComparison;
  readonly options: DiffOptions;
}

export interface DiffTask {
  readonly moves: Moves;
  readonly claims: Claims;
  readonly thread: number;
}

export interface DiffResult {
  /** By the position of the part. */
  readonly found: ReadonlyMap<number, Found>;
  readonly hasGaps: boolean;
  /** The classes of each side's class path that were read. */
  readonly dependencies: Readonly<Record<'old' | 'new', readonly string[]>>;
}

export function serve({ comparison: portable, options }: DiffData): (task: DiffTask) => Promise<DiffResult> {
  const comparison = reviveComparison(portable);
  return async ({ moves, claims, thread }) => {
    const checks = await DiffParts.of(comparison, options);
    const parts = checks.list(moves);
    const found = new Map<number, Found>();
    // The main thread starts from the other end. The last parts are the longest, and need none of the walk's caches.
    for (let at = parts.length - 1; at > 0; at--)
      if (claim(claims, at, thread)) found.set(at, withReferences(await parts[at]!(), comparison));
    const dependencies = { old: comparison.old.classpath.heldNames, new: comparison.new.classpath.heldNames };
    return { found, hasGaps: checks.hasGaps, dependencies };
  };
}
