import type { Change } from '../abi/finding.js';
import { internalName } from '../classfile/descriptors.js';
import { hashOf } from '../classfile/hash.js';
import { groupBy } from '../support/collections.js';
import { usersOf } from './affected.js';
import type { Callee, Owner, Surveyed } from './plan.js';
import type { Pool } from './pool.js';
import type { World } from './world.js';

/** Says of each owed method whether anything calls it, as a class that lacks one fails only then. */
export async function noteCallers(
  changes: readonly Change[],
  pool: Pool,
  target: number,
  surveyed: readonly Surveyed[],
): Promise<void> {
  const debts = changes.filter(({ rule }) => rule === 'method-unimplemented');
  if (debts.length === 0) return;
  const { world } = pool.scanner.worlds.targets[target]!.linker;
  const owed = debts.map((debt, id) => calleeOf(debt, id, world));
  const callees = groupBy(owed, ({ name }) => hashOf(name));
  const search = async (owner: Owner, names: Iterable<string>): Promise<Set<number>> =>
    new Set((await pool.run({ kind: 'calls', owner, callees }, names)).flatMap(({ called }) => called));
  const [downstream, library] = await Promise.all([
    search(
      'downstream',
      usersOf(
        surveyed,
        owed.flatMap(({ receivers }) => [...receivers]),
      ),
    ),
    search(target, world.library.entries.keys()),
  ]);
  debts.forEach((debt, i) => {
    debt.called = downstream.has(i);
    const callers = debt.called
      ? 'scanned code calls it'
      : `no scanned code calls it${library.has(i) ? ', but the library does' : ''}`;
    debt.message = `${debt.message.slice(0, -1)}; ${callers}.`;
  });
}

function calleeOf({ class: declarer, member, descriptor, from }: Change, id: number, { resolver }: World): Callee {
  // A lambda is called through its interface.
  const receiver = resolver.find(internalName(from!.member === undefined ? from!.class! : declarer!))!;
  const { types } = resolver.hierarchy(receiver);
  const holders = types.filter((type) => resolver.resolve(type, member!, descriptor!));
  return { id, name: member!, descriptor: descriptor!, receivers: new Set(holders.map(({ name }) => name)) };
}
