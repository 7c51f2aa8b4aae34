import { Acc, has } from '../../classfile/access.js';
import { type MemberRef, Tag } from '../../classfile/constant-pool.js';
import { OBJECT } from '../../classfile/descriptors.js';
import type { ClassInfo } from '../../classfile/model.js';
import { samePackage } from '../../jvm/access.js';
import { fileOf } from '../../classfile/stub.js';
import type { Resolver } from '../../jvm/resolver.js';
import type { Flow } from '../references/flows.js';
import { ICCE, type LinkError } from './link-error.js';
import type { Linker } from './linker.js';
import { missingClass } from './loader.js';

const ERRORS = { verifier: ICCE, cast: 'ClassCastException', lambda: 'BootstrapMethodError' };

/** Whether the value may be used as the code uses it (JVMS 4.10.1.2, 4.10.1.8). */
export function verify(linker: Linker, from: ClassInfo, flow: Flow): LinkError | undefined {
  return typeMismatch(linker, from, flow) ?? protectedAccess(linker, from, flow);
}

function typeMismatch(linker: Linker, from: ClassInfo, { actual, expected, by }: Flow): LinkError | undefined {
  if (actual === expected || expected === OBJECT) return undefined;
  const { resolver, countsAsMissing } = linker.environment;
  const notFound = (name: string): LinkError | undefined =>
    by === 'verifier' && countsAsMissing(name) ? { ...missingClass(name), atLoad: true } : undefined;
  const target = resolver.find(expected);
  if (!target) return notFound(expected);
  // The verifier lets any value pass for an interface.
  const isVerified = by === 'verifier' && !has(target, Acc.INTERFACE);
  const loaded = linker.load(actual);
  if (!loaded) return isVerified ? notFound(actual) : undefined;
  if (!loaded.hierarchy) return undefined;
  const { names, absent } = loaded.hierarchy;
  if (names.has(expected)) return undefined;
  if (!isVerified && by === 'verifier' && resolver.isMarker(target) && !isCalledThrough(resolver, from, expected))
    return undefined;
  return {
    rule: 'value-type-mismatch',
    error: isVerified ? 'VerifyError' : ERRORS[by],
    owner: actual,
    expected,
    problem: { kind: by === 'cast' ? 'cast-to' : 'used-as', type: expected },
    unresolved: absent,
    onlyIfNew: !isVerified,
    atLoad: isVerified,
  };
}

/**
 * Whether the class, or one that it hands such a value to, calls a method through the interface. Since Java 18, javac
 * calls Object's methods so, and invokeinterface then checks that the value implements it (JVMS 6.5).
 */
function isCalledThrough(resolver: Resolver, from: ClassInfo, marker: string): boolean {
  const takers = memberRefsOf(from)
    .filter(({ descriptor }) => descriptor.includes(`L${marker};`))
    .map((reference) => {
      const owner = resolver.find(reference.owner);
      return owner && resolver.resolveLike(owner, reference)?.owner;
    });
  const calls = ({ tag, owner }: MemberRef): boolean => tag === Tag.InterfaceMethodref && owner === marker;
  return [...new Set([from, ...takers])].some((type) => type && memberRefsOf(type).some(calls));
}

function memberRefsOf(type: ClassInfo): MemberRef[] {
  const pool = fileOf(type)?.pool;
  const references: MemberRef[] = [];
  for (let index = 1; pool && index < pool.count; index++) {
    const tag = pool.tag(index);
    if (tag >= Tag.Fieldref && tag <= Tag.InterfaceMethodref) references.push(pool.memberRef(index));
  }
  return references;
}

/** A cast to a subtype is sound code, so one that does not go up now is a break only if it did before. */
export function wasUpcast(old: Linker, { actual, expected }: Flow): boolean {
  return old.load(actual)?.hierarchy?.names.has(expected) === true;
}

/** A superclass's protected member, in another package, is reached only through the current class. */
function protectedAccess(
  { environment }: Linker,
  from: ClassInfo,
  { actual, receiverOf }: Flow,
): LinkError | undefined {
  if (!receiverOf) return undefined;
  const { resolver } = environment;
  if (!resolver.hierarchy(from).names.has(receiverOf.owner)) return undefined;
  const owner = resolver.find(receiverOf.owner);
  const member = owner && !has(owner, Acc.INTERFACE) && resolver.resolveLike(owner, receiverOf);
  if (!member || !has(member, Acc.PROTECTED) || has(member, Acc.STATIC) || samePackage(from, member.owner))
    return undefined;
  if (resolver.isSubtype(actual, from.name) !== false) return undefined;
  const problem = { kind: 'protected-on-other' } as const;
  return { rule: 'member-inaccessible', error: 'VerifyError', owner: owner.name, member, problem, atLoad: true };
}
