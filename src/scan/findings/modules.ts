// What keeps the JVM from starting with these jars on its module path.
import { illegalPartOf } from '../../abi/module-identity.js';
import { artifactName } from '../../archive/archive.js';
import { binaryName, packageOf } from '../../classfile/descriptors.js';
import { type Change, changeBy, mergeOutcomes, type Outcome } from '../../finding/finding.js';
import { guarded } from '../../finding/gaps.js';
import { cached } from '../../support/collections.js';
import { isInfoClass } from '../library-copies.js';
import type { LinkEnvironment } from '../link/environment.js';
import type { Module, ModuleGraph } from '../link/modules.js';
import { MODULE_UNRESOLVABLE } from './rules.js';

const JDK_MODULE = /^(java|jdk)\./;
/** They left the JDK in Java 11, and are jars now. */
const FORMER_JDK_MODULE =
  /^java\.(activation|annotation|corba|transaction|xml\.(bind|ws|soap)|ws\.rs|validation|servlet|persistence|inject|json)$/;

/** Less what was wrong in the old environment too. */
export function unresolvableModules(current: LinkEnvironment, old: LinkEnvironment | undefined): Outcome {
  const outcome = mergeOutcomes([]);
  const faultsIn = (environment: LinkEnvironment | undefined): Change[] =>
    guarded(
      outcome,
      () => environment?.modules && [...unfound(environment.modules), ...splitPackages(environment.modules)],
    ) ?? [];
  const identity = ({ key, error }: Change): string => `${key} ${error}`;
  const known = new Set(faultsIn(old).map(identity));
  return { ...outcome, changes: faultsIn(current).filter((change) => !known.has(identity(change))) };
}

function unfound({ byName }: ModuleGraph): Change[] {
  return [...byName.values()].flatMap(({ name, archive, descriptor }) => {
    const about = { error: 'FindException', from: { artifact: artifactName(archive) } };
    if (!descriptor)
      return illegalPartOf(name) === undefined
        ? []
        : changeBy(MODULE_UNRESOLVABLE, { ...about, key: name, facts: { fault: 'illegal-name' } });
    return descriptor.requires
      .filter(
        (required) =>
          !required.isStatic &&
          !byName.has(required.name) &&
          (!JDK_MODULE.test(required.name) || FORMER_JDK_MODULE.test(required.name)),
      )
      .map((required) =>
        changeBy(MODULE_UNRESOLVABLE, { ...about, key: required.name, facts: { fault: 'not-found', other: name } }),
      );
  });
}

function splitPackages(graph: ModuleGraph): Change[] {
  const holders = new Map<string, Set<Module>>();
  for (const { entries, hidden } of graph.paths) {
    for (const { name, entry } of [
      ...Array.from(entries, ([each, first]) => ({ name: each, entry: first })),
      ...hidden,
    ]) {
      const module = graph.moduleIn(entry.archive);
      if (module && !isInfoClass(name)) cached(holders, packageOf(name), () => new Set<Module>()).add(module);
    }
  }
  return [...holders].flatMap(([name, [first, second]]) =>
    second
      ? changeBy(MODULE_UNRESOLVABLE, {
          error: 'LayerInstantiationException',
          key: binaryName(name),
          from: { artifact: artifactName(second.archive) },
          facts: { fault: 'split', other: artifactName(first!.archive) },
        })
      : [],
  );
}
