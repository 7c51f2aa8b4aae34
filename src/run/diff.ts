import type { Comparison } from '../abi/comparison.js';
import { detectMoves, type Moves } from '../abi/moves/detect.js';
import { withNewNames } from '../abi/moves/findings.js';
import { traceOrigins } from '../abi/origins/index.js';
import { checkExportVersions } from '../contracts/packaging/bundles.js';
import type { Change } from '../finding/finding.js';
import { withoutForwarders } from '../gate/forwarders.js';
import type { Judged } from '../gate/gate.js';
import { InputError } from '../support/errors.js';
import { withoutRestated } from './config-constants.js';
import { DiffParts, type Found, type Part } from './diff-parts.js';
import type { Options } from './options.js';
import { diffWorkersFor } from './threads/counts.js';

/** Every finding between two versions, the same for any number of workers. */
export async function diff(
  comparison: Comparison,
  options: Options,
  workers: number = diffWorkersFor(changedBytes(comparison), options.jobs),
): Promise<Judged> {
  if (workers > 0) {
    const pool = await (await import('./threads/diff-pool.js')).DiffPool.start(comparison, options, workers);
    // Which fault in the input is met first, and what is said of malformed metadata, depend on the order of the work.
    // So a run that meets either is done again, on one thread.
    try {
      const checks = await DiffParts.of(comparison, options);
      const judged = await judge(checks, options, (parts, moves) => pool.run(parts, moves));
      if (!checks.hasGaps && !pool.hasGaps) return judged;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    } finally {
      await pool.close();
    }
  }
  return judge(await DiffParts.of(comparison, options), options, inTurn);
}

async function inTurn(parts: readonly Part[]): Promise<Found[]> {
  const found: Found[] = [];
  for (const part of parts) found.push(await part());
  return found;
}

function changedBytes({ classes }: Comparison): number {
  return classes.reduce((sum, change) => sum + (change.old?.bytes.length ?? 0) + (change.new?.bytes.length ?? 0), 0);
}

async function judge(
  checks: DiffParts,
  { relocate }: Options,
  run: (parts: readonly Part[], moves: Moves) => Promise<Found[]>,
): Promise<Judged> {
  const { comparison, policy, scope } = checks;
  const moves = detectMoves(comparison, relocate);
  const found = await run(checks.list(moves), moves);
  const all = <K extends keyof Found>(kind: K): NonNullable<Found[K]>[number][] =>
    found.flatMap((part): readonly NonNullable<Found[K]>[number][] => part[kind] ?? []);
  const changes: Change[] = withoutRestated(all('configChanges'), all('abi')).concat(all('changes'));
  const judged = withNewNames(changes, moves)
    .filter((change) => change.class === undefined || scope.includes(change.class))
    .map((change) => policy.judge(change));
  const findings = withoutForwarders(judged, comparison.old, scope.audiences.old.languages);
  traceOrigins(findings, comparison);
  for (const change of [...checkExportVersions(comparison, findings), ...all('requirements')])
    findings.push(policy.judge(change));
  return {
    findings,
    unchecked: [...all('unchecked'), ...moves.unmatched, ...policy.audiences.flatMap(({ gaps }) => gaps)],
    unreadable: all('unreadable'),
  };
}
