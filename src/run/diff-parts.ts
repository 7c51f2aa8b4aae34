import { type AbiOptions, abiParts } from '../abi/compare.js';
import type { Comparison } from '../abi/comparison.js';
import type { Moves } from '../abi/moves/detect.js';
import type { ConfigChange } from '../contracts/config/compare.js';
import { contractChecks } from '../contracts/index.js';
import type { Change, Outcome } from '../finding/finding.js';
import { classFilter } from '../gate/filters.js';
import type { DiffOptions } from '../gate/options.js';
import { Policy } from '../gate/policy.js';
import { checkRequirements } from '../scan/findings/requirements/index.js';

/** What one part finds. Each kind is judged in a way of its own. */
export interface Found extends Partial<Outcome> {
  readonly abi?: readonly Change[];
  readonly configChanges?: readonly ConfigChange[];
  readonly requirements?: readonly Change[];
}

export type Part = () => Promise<Found>;

/** The checks of a diff, as parts that depend on no other. Any thread makes the same parts of the same versions. */
export class DiffParts {
  private constructor(
    readonly comparison: Comparison,
    readonly policy: Policy,
    readonly scope: AbiOptions,
    private readonly options: DiffOptions,
  ) {}

  static async of(given: Comparison, options: DiffOptions): Promise<DiffParts> {
    const comparison = await withSiblings(given);
    const policy = new Policy([comparison.old, comparison.new], options);
    const audiences = { old: policy.audiences[0]!, new: policy.audiences[1]! };
    const scope = { audiences, includes: await classFilter(options), noChangeFilter: options.noChangeFilter };
    return new DiffParts(comparison, policy, scope, options);
  }

  /** Whether some class's Kotlin or Scala metadata has proved malformed. */
  get hasGaps(): boolean {
    return this.policy.audiences.some(({ gaps }) => gaps.length > 0);
  }

  /** The first is for the main thread: the changes to moved classes refer to renamed views, which cannot be sent. */
  list(moves: Moves): Part[] {
    const { comparison, scope } = this;
    return [
      ...abiParts(comparison, moves, scope).map((part) => async () => ({ abi: part() })),
      ...contractChecks(comparison, this.options),
      async () => ({ requirements: await checkRequirements(comparison, scope) }),
    ];
  }
}

/** Poms are read only if a class that left the library is on its class path. */
async function withSiblings(comparison: Comparison): Promise<Comparison> {
  const { library, classpath } = comparison.new;
  if (!comparison.classes.some((change) => !change.new && classpath.entries.has(change.name))) return comparison;
  const { siblingDependencies } = await import('../input/maven/embedded-pom.js');
  const siblings = await Promise.all(library.archives.map((jar) => siblingDependencies(jar, classpath.archives)));
  return { ...comparison, siblings: siblings.flat() };
}
