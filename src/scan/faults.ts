import { Acc, has } from '../classfile/access.js';
import type { ClassFile } from '../classfile/class-file.js';
import type { Failure } from './failure.js';
import type { Flow } from './flows.js';
import type { Linker } from './linker.js';
import type { Place, Places } from './places.js';
import type { Use } from './references.js';
import { verify } from './verifier.js';

/** A class, with what its code does. That is the same in every world, so it is decoded once. */
export interface Subject {
  readonly file: ClassFile;
  readonly places: Places;
  readonly uses: readonly Use[];
  readonly flows: readonly Flow[];
}

export interface Fault {
  readonly failure: Failure;
  /** Absent for a fault of the class as a whole. */
  readonly places?: readonly Place[];
  /** What failed, however it did: the same reference in another world has the same identity. */
  readonly identity: string;
}

/** Runs an action. If it meets a class that cannot be read, that is noted, and the scan goes on. */
export type Attempt = <T>(action: () => T) => T | undefined;

/** All that the JVM would throw for the class in one world. */
export function faultsOf({ file, places, uses, flows }: Subject, linker: Linker, attempt: Attempt): Fault[] {
  const header = attempt(() => headerFailures(file, linker)) ?? [];
  const faults = header.map((failure): Fault => {
    const { member, owner } = failure;
    return { failure, identity: member ? `${member.name}${member.descriptor}` : owner };
  });
  if (header[0]?.rule === 'hierarchy-cyclic') return faults;
  const obstacle = attempt(() => linker.loader.obstacleTo(file));
  const superclassFails =
    obstacle && (obstacle.culprit !== file || header.some(({ owner }) => owner === file.superName));

  for (let index = 0; index < uses.length; index++) {
    const use = uses[index]!;
    for (let part = 0; part < use.references.length; part++) {
      const reference = use.references[part]!;
      // The header has told of a supertype that fails, and its constructor's call would tell it again.
      if (superclassFails && reference.member?.name === '<init>' && reference.owner === file.superName) continue;
      const result = attempt(() => linker.link(file, reference));
      if (!result) continue;
      for (const found of Array.isArray(result) ? result : [result]) {
        const failure = use.atLoad ? { ...found, atLoad: true } : found;
        const owed = reference.lambda && found.member ? found.member.name + found.member.descriptor : '';
        faults.push({ failure, places: places.of(use), identity: `${index} ${part} ${owed}` });
      }
    }
  }
  flows.forEach((flow, index) => {
    const failure = attempt(() => verify(linker, file, flow));
    if (failure) faults.push({ failure, places: places.of(flow), identity: `flow ${index}` });
  });
  return faults;
}

/** What keeps the class from loading, or else what it lacks. A downstream supertype tells of its own faults. */
function headerFailures(file: ClassFile, { loader, debts, world }: Linker): Failure[] {
  const own = loader.faultsOf(file);
  const obstacle = loader.obstacleTo(file);
  if (!obstacle) return has(file, Acc.ABSTRACT | Acc.INTERFACE) ? own : [...own, ...debts.of(file)];
  return obstacle.culprit === file || world.isDownstream(obstacle.culprit.name) ? own : [...own, obstacle.failure];
}

function isSure({ onlyIfNew, unresolved }: Failure): boolean {
  return !onlyIfNew && !unresolved?.length;
}

/** The faults that `before` did not have, and how many it had. One that was in doubt and now is sure counts as new. */
export function subtract(after: readonly Fault[], before: readonly Fault[]): { fresh: Fault[]; repeated: number } {
  const known = new Map(before.map(({ identity, failure }) => [identity, failure]));
  const fresh: Fault[] = [];
  let repeated = 0;
  for (const fault of after) {
    const old = known.get(fault.identity);
    const { failure } = fault;
    if (!old || (old.rule === 'reference-unresolved' && failure.rule !== old.rule)) fresh.push(fault);
    else if (isSure(old)) repeated += fault.places?.length ?? 1;
    else if (isSure(failure)) fresh.push({ ...fault, failure: { ...failure, unresolved: old.unresolved } });
  }
  return { fresh, repeated };
}

/** With no old version to compare with: what surely fails, and the library's members that cannot be judged. */
export function standalone(faults: readonly Fault[], isLibrary: (name: string) => boolean): Fault[] {
  return faults.flatMap((fault) => {
    const { failure } = fault;
    if (isSure(failure)) return fault;
    const isMissing = failure.rule === 'method-missing' || failure.rule === 'field-missing';
    if (!isMissing || !isLibrary(failure.owner)) return [];
    const problem = 'is not found, unless an absent supertype has it';
    return { ...fault, failure: { ...failure, rule: 'reference-unresolved', error: '', problem } };
  });
}
