import { Acc, has } from '../../classfile/access.js';
import type { ClassFile } from '../../classfile/class-file.js';
import type { ClassInfo } from '../../classfile/model.js';
import { sharedSymbols } from '../../classfile/symbols.js';
import type { LinkError } from './link-error.js';
import { type Filter, KEEP_ALL } from '../references/filter.js';
import { type Flow, flowsIn } from '../references/flows.js';
import type { Linker } from './linker.js';
import { type CodeLocation, CodeLocations } from '../references/code-locations.js';
import { type Use, Uses } from '../references/references.js';
import { verify, wasUpcast } from './verifier.js';

/** A class, with what its code does. That is the same in every environment, so it is decoded once. */
export interface DecodedClass {
  readonly file: ClassFile;
  /** The class as its environment finds it, which is its stub. */
  readonly type: ClassInfo;
  readonly locations: CodeLocations;
  readonly uses: readonly Use[];
  readonly flows: readonly Flow[];
}

export interface LocatedError {
  readonly linkError: LinkError;
  /** Absent for an error of the class as a whole. */
  readonly locations?: readonly CodeLocation[];
  /** What failed, however it did: the same reference in another environment has the same identity. */
  readonly identity: string;
}

export function decode(file: ClassFile, type: ClassInfo, filter: Filter = KEEP_ALL): DecodedClass {
  file.pool.share(sharedSymbols());
  const locations = new CodeLocations(file);
  const uses = new Uses(file, locations, filter);
  const flows = flowsIn(file, locations, uses, filter);
  return { file, type, locations, uses: uses.finish(), flows };
}

/** Runs an action. If it meets a class that cannot be read, that is noted, and the scan goes on. */
export type Attempt = <T>(action: () => T) => T | undefined;

/**
 * All that the JVM would throw for the class in one environment.
 * @param old the environment that it is compared with, without which no cast is judged
 */
export function errorsOf(
  { type, locations, uses, flows }: DecodedClass,
  linker: Linker,
  attempt: Attempt,
  old?: Linker,
): LocatedError[] {
  const header = attempt(() => headerErrors(type, linker)) ?? [];
  const errors = header.map((linkError): LocatedError => {
    const { member, owner } = linkError;
    return { linkError, identity: member ? `${member.name}${member.descriptor}` : owner };
  });
  if (header[0]?.rule === 'hierarchy-cyclic') return errors;
  const loadError = attempt(() => linker.loader.loadErrorOf(type));
  const superclassFails =
    loadError && (loadError.culprit !== type || header.some(({ owner }) => owner === type.superName));

  for (let index = 0; index < uses.length; index++) {
    const use = uses[index]!;
    for (let part = 0; part < use.references.length; part++) {
      const reference = use.references[part]!;
      // A supertype that fails is reported on the class, and not again on the call to its constructor.
      if (superclassFails && reference.member?.name === '<init>' && reference.owner === type.superName) continue;
      const result = attempt(() => linker.link(type, reference));
      if (!result) continue;
      for (const found of Array.isArray(result) ? result : [result]) {
        const at = locations.of(use);
        let linkError = use.atLoad ? { ...found, atLoad: true } : found;
        if (isUnusedBridge(found, at)) linkError = { ...linkError, onlyIfNew: true };
        const method = reference.lambda && found.member ? found.member.name + found.member.descriptor : '';
        errors.push({ linkError, locations: at, identity: `${index} ${part} ${method}` });
      }
    }
  }
  flows.forEach((flow, index) => {
    const linkError = attempt(() =>
      flow.by === 'cast' && !(old && wasUpcast(old, flow)) ? undefined : verify(linker, type, flow),
    );
    if (linkError) errors.push({ linkError, locations: locations.of(flow), identity: `flow ${index}` });
  });
  return errors;
}

/** javac may give an abstract class a bridge to an abstract method. Each concrete subclass has its own, so it never runs. */
function isUnusedBridge({ rule }: LinkError, at: readonly CodeLocation[]): boolean {
  return (
    rule === 'abstract-method-called' &&
    at.every(({ method }) => has(method, Acc.BRIDGE) && has(method.owner, Acc.ABSTRACT))
  );
}

/** What keeps the class from loading, or else what it lacks. A downstream supertype has its own errors reported on itself. */
function headerErrors(type: ClassInfo, { loader, unimplemented, environment }: Linker): LinkError[] {
  const own = loader.errorsOf(type);
  const loadError = loader.loadErrorOf(type);
  if (!loadError) return has(type, Acc.ABSTRACT | Acc.INTERFACE) ? own : [...own, ...unimplemented.of(type)];
  return loadError.culprit === type || environment.isDownstream(loadError.culprit.name)
    ? own
    : [...own, loadError.linkError];
}

export function isSure({ onlyIfNew, unresolved }: LinkError): boolean {
  return !onlyIfNew && !unresolved?.length;
}

/** The errors that `before` did not have, and how many it had. One that was in doubt and now is sure counts as new. */
export function subtract(
  after: readonly LocatedError[],
  before: readonly LocatedError[],
): { fresh: LocatedError[]; repeated: number } {
  const known = new Map(before.map(({ identity, linkError }) => [identity, linkError]));
  const fresh: LocatedError[] = [];
  let repeated = 0;
  for (const located of after) {
    const old = known.get(located.identity);
    const { linkError } = located;
    if (!old || (old.rule === 'reference-unresolved' && linkError.rule !== old.rule)) fresh.push(located);
    else if (isSure(old)) repeated += located.locations?.length ?? 1;
    else if (isSure(linkError)) fresh.push({ ...located, linkError: { ...linkError, unresolved: old.unresolved } });
  }
  return { fresh, repeated };
}

/** With no old version to compare with: what surely fails, and the library's members that cannot be judged. */
export function standalone(errors: readonly LocatedError[], isLibrary: (name: string) => boolean): LocatedError[] {
  return errors.flatMap((located) => {
    const { linkError } = located;
    if (isSure(linkError)) return located;
    const isMissing = linkError.rule === 'method-missing' || linkError.rule === 'field-missing';
    if (!isMissing || !isLibrary(linkError.owner)) return [];
    const problem = { kind: 'not-found-here' } as const;
    return { ...located, linkError: { ...linkError, rule: 'reference-unresolved', error: '', problem } };
  });
}
