import type { Change } from '../abi/finding.js';
import type { ClassFile } from '../classfile/class-file.js';
import { type Attempt, type Fault, faultsOf, standalone, type Subject, subtract } from './faults.js';
import { flowsIn } from './flows.js';
import { Places } from './places.js';
import { usesIn } from './references.js';
import type { Worlds } from './worlds.js';
import { Writer } from './writer.js';

/** One result for each target. */
export function scanClass(
  file: ClassFile,
  artifact: string,
  { targets, baseline }: Pick<Worlds, 'targets' | 'baseline'>,
  attempt: Attempt,
): { changes: Change[]; alreadyBroken: number }[] {
  const places = new Places(file.methods.values());
  const subject: Subject = { file, places, uses: usesIn(file, places), flows: flowsIn(file, places) };
  let before: Fault[] | undefined;
  return targets.map((target) => {
    const { world, loader } = target.linker;
    const faults = faultsOf(subject, target.linker, attempt);
    const { fresh, repeated } = baseline
      ? subtract(faults, faults.length > 0 ? (before ??= faultsOf(subject, baseline, attempt)) : [])
      : { fresh: standalone(faults, (name) => world.library.entries.has(name)), repeated: 0 };
    const writer = new Writer(file, artifact, target, baseline?.world);
    for (const fault of fresh) attempt(() => writer.fault(fault));
    attempt(() => {
      if (baseline && !loader.obstacleTo(file) && !baseline.loader.obstacleTo(file)) writer.lostOverrides();
    });
    if (target.literals.size > 0) writer.literals(subject);
    return { changes: [...writer.changes.values()], alreadyBroken: repeated };
  });
}
