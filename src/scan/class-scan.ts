import type { Change } from '../finding/finding.js';
import { ClassFindings } from './findings/class-findings.js';
import {
  type Attempt,
  type DecodedClass,
  errorsOf,
  type LocatedError,
  standalone,
  subtract,
} from './link/class-errors.js';
import type { Linkers } from './linkers.js';

/** One result for each target. */
export function scanClass(
  decoded: DecodedClass,
  artifact: string,
  { targets, baseline }: Pick<Linkers, 'targets' | 'baseline'>,
  attempt: Attempt,
): { changes: Change[]; alreadyBroken: number }[] {
  const { file, type } = decoded;
  let before: LocatedError[] | undefined;
  return targets.map((target) => {
    const { environment, loader } = target.linker;
    const errors = errorsOf(decoded, target.linker, attempt, baseline);
    const { fresh, repeated } = baseline
      ? subtract(errors, errors.length > 0 ? (before ??= errorsOf(decoded, baseline, attempt)) : [])
      : { fresh: standalone(errors, (name) => environment.library.entries.has(name)), repeated: 0 };
    const findings = new ClassFindings(file, artifact, target, baseline?.environment);
    for (const located of fresh) attempt(() => findings.located(located));
    attempt(() => {
      if (baseline && !loader.loadErrorOf(type) && !baseline.loader.loadErrorOf(type)) findings.lostOverrides(type);
    });
    if (target.literals.size > 0) findings.literals(decoded);
    return { changes: [...findings.changes.values()], alreadyBroken: repeated };
  });
}
