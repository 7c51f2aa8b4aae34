import { binaryName, internalName } from '../../classfile/descriptors.js';
import type { Change } from '../../finding/finding.js';
import type { Comparison } from '../comparison.js';
import type { Apis } from '../type-pair.js';
import { walk, type WalkOptions } from '../walker.js';
import { leftToJdk, type Moves } from './detect.js';
import { moveOf } from './findings.js';
import { isWithin, type Rename, renameTypes } from './names.js';
import { Renaming } from './renaming.js';

/**
 * Walks two versions between which classes moved. Only the moved classes are compared through the renaming: old
 * binaries still reach a class that stays, and to them a moved type in its descriptors is a break like any other.
 * @returns the parts of that walk, of which the first is about the moved classes
 */
export function walkWithMoves(comparison: Comparison, moves: Moves, options: WalkOptions): (() => Change[])[] {
  const apis = { old: comparison.old.api, new: comparison.new.api };
  const { classes } = moves;
  const exposed = [...classes].filter(([name]) => apis.old.exposes(apis.old.find(name)!));
  const reported = exposed.filter(([name]) => options.includes(name));
  // A hidden class that moves and becomes public is an addition.
  const moved = new Set(exposed.flat());
  const stays = (name: string): boolean => apis.old.outlines.has(name) && apis.new.outlines.has(name);
  const includes = (name: string): boolean =>
    !(moved.size > 0 && isWithin(name, moved) && !stays(name)) &&
    !leftToJdk(comparison, name) &&
    options.includes(name);
  return [
    () => [
      ...reported.map((relocation) => moveOf(apis.old, relocation)),
      ...(reported.length > 0 ? beyondMoves(comparison, apis, moves, new Map(reported), options) : []),
    ],
    ...walk(apis, options.filter.classes(comparison), { ...options, includes }),
  ];
}

function beyondMoves(
  comparison: Comparison,
  apis: Apis,
  moves: Moves,
  reported: ReadonlyMap<string, string>,
  options: WalkOptions,
): Change[] {
  const renaming = new Renaming(comparison, moves);
  const { rename, restore } = renaming;
  const old = renaming.api();
  const targets = new Set(reported.values());
  const isMoved = (name: string): boolean => isWithin(name, targets);
  // Supertypes are walked too, so that what they pass down is not reported again on each moved class.
  const ancestors = new Set(targets);
  for (const name of ancestors) for (const parent of old.outlines.get(name)?.supertypes ?? []) ancestors.add(parent);
  const includes = (name: string): boolean => (ancestors.has(name) || isMoved(name)) && options.includes(restore(name));
  const changed = new Set(
    Array.from(options.filter.isOn ? comparison.changed : options.filter.classes(comparison), rename),
  );
  const relocated: WalkOptions['relocated'] = (name) =>
    targets.has(name) ? apis.new.resolver.find(name) : options.relocated?.(name);
  return walk({ old, new: apis.new }, changed, { ...options, includes, relocated })
    .flatMap((part) => part())
    .filter((change) => isMoved(internalName(change.class!)))
    .map((change) => inOldNames(change, restore));
}

function inOldNames(change: Change, restore: Rename): Change {
  const restored = { ...change };
  for (const field of ['class', 'declaredIn', 'old'] as const) {
    const value = change[field];
    if (value === undefined) continue;
    const name = internalName(value);
    if (restore(name) !== name) restored[field] = binaryName(restore(name));
  }
  if (change.descriptor !== undefined) restored.descriptor = renameTypes(change.descriptor, restore);
  if (change.old !== undefined && change.old === change.descriptor) restored.old = restored.descriptor!;
  return restored;
}
