import type { Comparison } from '../../abi/comparison.js';
import type { Moves } from '../../abi/moves/detect.js';
import type { DiffOptions } from '../../gate/options.js';
import { slots } from '../../support/collections.js';
import type { Found, Part } from '../diff-parts.js';
import type { Options } from '../options.js';
import { claim, claimsFor, MAIN_THREAD, startClaiming } from './claims.js';
import type { DiffData, DiffResult, DiffTask } from './diff-service.js';
import { portableComparison } from './portable-comparison.js';
import { withReferents } from './references.js';
import { WorkerThread } from './worker-thread.js';

/** Spreads the parts of one diff over the main thread and workers. */
export class DiffPool {
  /** Whether a worker has found some class's Kotlin or Scala metadata malformed. */
  hasGaps = false;

  private constructor(
    private readonly comparison: Comparison,
    private readonly workers: readonly WorkerThread<DiffTask, DiffResult>[],
    private readonly signal: AbortSignal | undefined,
  ) {}

  static async start(comparison: Comparison, options: Options, count: number): Promise<DiffPool> {
    const data: DiffData = { comparison: portableComparison(comparison), options: diffOptionsIn(options) };
    const starting = Array.from({ length: count }, () => WorkerThread.start<DiffTask, DiffResult>('diff', data));
    return new DiffPool(comparison, await Promise.all(starting), options.signal);
  }

  /** What each part finds, in order. */
  async run(parts: readonly Part[], moves: Moves): Promise<Found[]> {
    const { comparison } = this;
    const claims = claimsFor(parts.length);
    const results = startClaiming(this.workers, claims, (worker, thread) => worker.run({ moves, claims, thread }));
    const found = slots<Found>(parts.length);
    for (const [at, part] of parts.entries()) {
      this.signal?.throwIfAborted();
      if (claim(claims, at, MAIN_THREAD)) found[at] = await part();
    }
    for (const result of await results()) {
      this.hasGaps ||= result.hasGaps;
      result.found.forEach((part, at) => (found[at] = withReferents(part, comparison)));
      // Whether the diff depends on a multi-release dependency is judged by what it read.
      for (const side of ['old', 'new'] as const)
        for (const name of result.dependencies[side]) comparison[side].classpath.find(name);
    }
    void this.close();
    return found as Found[];
  }

  async close(): Promise<void> {
    await Promise.all(this.workers.map((worker) => worker.stop()));
  }
}

/** The others hold functions, or inputs that a worker does not need. */
function diffOptionsIn(options: Options): { [K in keyof Required<DiffOptions>]: DiffOptions[K] } {
  const { annotations, unannotated, ignoreConvention, severity, include, exclude, avroMode, noChangeFilter, relocate } =
    options;
  return { annotations, unannotated, ignoreConvention, severity, include, exclude, avroMode, noChangeFilter, relocate };
}
