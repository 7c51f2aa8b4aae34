import type { ClassInfo } from '../classfile/model.js';
import type { Change } from '../finding/finding.js';
import { ChangeFilter } from './change-filter.js';
import type { Scope } from './checks.js';
import type { Comparison } from './comparison.js';
import { inDependency, type Moves } from './moves/detect.js';
import { walkWithMoves } from './moves/walk.js';
import { ABI_RULES } from './rules/index.js';
import { libraryChanges } from './walker.js';

export interface AbiOptions extends Scope {
  readonly noChangeFilter?: boolean | undefined;
}

/** What the rules find in the classes of two versions. */
export function compareAbi(comparison: Comparison, moves: Moves, options: AbiOptions): Change[] {
  return abiParts(comparison, moves, options).flatMap((part) => part());
}

/** The same in parts, which may be run in any order. The first is about the classes that moved. */
export function abiParts(comparison: Comparison, moves: Moves, options: AbiOptions): (() => Change[])[] {
  const { audiences, includes, noChangeFilter } = options;
  const filter = new ChangeFilter(ABI_RULES, !noChangeFilter);
  const relocated = (name: string): ClassInfo | undefined => inDependency(comparison, name);
  const walkOptions = { rules: ABI_RULES, filter, audiences, includes, relocated };
  return [...walkWithMoves(comparison, moves, walkOptions), () => libraryChanges(comparison, walkOptions)];
}
