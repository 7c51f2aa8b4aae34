import { changedOn, type Comparison } from '../../abi/comparison.js';
import type { Member } from '../../classfile/member.js';
import type { Change } from '../../finding/finding.js';
import type { Gap } from '../../finding/published.js';
import { cached } from '../../support/collections.js';
import { resourcesOf } from '../packaging/resources.js';
import { keysRead } from './calls.js';
import { Catalog, classesWhere } from './catalog.js';
import { KEY_HOLDER } from './constants.js';
import { readDefaultFiles } from './default-files.js';
import { compareDefaults } from './defaults.js';
import { aliasRemoved, defaultChanged, keyDeprecated, keyDropped, subjectOf } from './findings.js';
import type { KeyDeclaration } from './model.js';

export interface ConfigChange {
  readonly change: Change;
  /** The old version's constants whose change or removal is this same change. */
  readonly covers: readonly Member[];
}

export interface ConfigDiff {
  readonly changes: ConfigChange[];
  readonly unchecked: Gap[];
  readonly unreadable: Gap[];
}

const diffs = new WeakMap<Comparison, Promise<ConfigDiff>>();

/** A scan asks for it more than once. */
export function compareConfig(comparison: Comparison): Promise<ConfigDiff> {
  return cached(diffs, comparison, diffOf);
}

async function diffOf(comparison: Comparison): Promise<ConfigDiff> {
  const { old, new: current, changed } = comparison;
  const defaults = await readDefaultFiles([old.library, current.library]);
  const [oldFiles, newFiles] = [changedOn(comparison, 'old'), changedOn(comparison, 'new')];
  const before = new Catalog(old.library, oldFiles, defaults.keys[0]!);
  const after = new Catalog(current.library, newFiles, defaults.keys[1]!);

  // Callers inline a key, so every class that read one that has gone is among the changed.
  const doubtful = [...before.keys.keys()].filter((key) => !before.declares(key) && !after.keys.has(key));
  const readBefore = keysRead(oldFiles, new Set(doubtful));
  const isKey = (key: string): boolean => before.declares(key) || readBefore.has(key);
  const missing = (): string[] => [
    ...[...before.keys.keys()].filter((key) => !after.keys.has(key) && isKey(key)),
    ...[...before.aliases.keys()].filter((key) => !after.aliases.has(key)),
  ];

  // The classes that did not change matter only if they may hold what the others lost, or what a file overrides.
  const lost = missing().length > 0;
  if (lost || defaults.differ) {
    const unchanged = await classesWhere(
      current.library,
      (name) => !changed.has(name) && (lost || KEY_HOLDER.test(name)),
    );
    before.add(unchanged);
    after.add(unchanged);
  }

  const diff: ConfigDiff = { changes: [], unchecked: defaults.unchecked, unreadable: defaults.unreadable };
  const context = { before, after, changed, diff, stillRead: keysRead(after.files, new Set(missing())) };
  const fields = new Map<string, KeyDeclaration | undefined>();
  for (const declarations of after.keys.values())
    for (const d of declarations) if (d.field) fields.set(idOf(d.field), d);
  for (const { field } of after.unknowns) if (field) fields.set(idOf(field), undefined);
  for (const key of before.keys.keys()) if (isKey(key) && !before.aliases.has(key)) compareKey(key, context, fields);
  for (const key of before.aliases.keys()) compareAlias(key, context);
  const gaps = [...before.unknowns, ...after.unknowns].filter(({ owner }) => changed.has(owner));
  for (const { source, reason } of new Map(gaps.map((gap) => [gap.source + gap.reason, gap])).values()) {
    diff.unchecked.push({ source, reason });
  }
  if (resourcesOf(old.library).springMetadata.length === 0) return diff;
  const spring = (await import('./spring-metadata.js')).compareSpringMetadata(comparison);
  const reported = new Set(diff.changes.map(({ change }) => change.key));
  return {
    changes: diff.changes.concat(
      spring.changes.flatMap((change) => (reported.has(change.key) ? [] : { change, covers: [] })),
    ),
    unchecked: diff.unchecked.concat(spring.unchecked),
    unreadable: diff.unreadable.concat(spring.unreadable),
  };
}

interface Context {
  readonly before: Catalog;
  readonly after: Catalog;
  readonly changed: ReadonlySet<string>;
  readonly diff: ConfigDiff;
  /** Keys that the new version no longer declares, but reads as literals. */
  readonly stillRead: ReadonlySet<string>;
}

/** @param fields what each field of the new version declares; nothing for one whose key is computed */
function compareKey(key: string, context: Context, fields: ReadonlyMap<string, KeyDeclaration | undefined>): void {
  const { before, after, diff } = context;
  const declarations = before.keys.get(key)!;
  const kept = after.keys.get(key);
  if (after.aliases.has(key)) {
    const targets = after.targetsOf(key);
    diff.changes.push(keyDeprecated(declarations, targets[0]));
    const heir = targets.find((target) => after.keys.has(target) && !after.aliases.has(target));
    return checkDefault(declarations, (heir === undefined ? kept : after.keys.get(heir)) ?? [], context);
  }
  if (kept) return checkDefault(declarations, kept, context);
  if (context.stillRead.has(key)) return;
  const ids = declarations.flatMap(({ field }) => (field && fields.has(idOf(field)) ? [idOf(field)] : []));
  // A key that is now computed may be the same key, and is listed as unchecked.
  if (ids.length > 0 && ids.every((id) => !fields.get(id))) return;
  diff.changes.push(keyDropped(declarations, ids.map((id) => fields.get(id)).find(Boolean)?.key));
}

function checkDefault(olds: readonly KeyDeclaration[], news: readonly KeyDeclaration[], context: Context): void {
  const change = compareDefaults(olds, news);
  if (!change) return;
  if (change.verdict !== 'unknown') return void context.diff.changes.push(defaultChanged(olds, change));
  if ([change.old, change.new].every(({ field }) => field && !context.changed.has(field.owner.name))) return;
  const subject = subjectOf(olds);
  const computed = change.old.default.kind === 'computed' || change.new.default.kind === 'computed';
  context.diff.unchecked.push({
    source: subject.class ? `${subject.class}.${subject.member}` : subject.artifact!,
    reason: `the default of ${change.old.key} is ${computed ? 'computed at run time' : 'worded differently, and may be the same'}`,
  });
}

function compareAlias(key: string, context: Context): void {
  const { before, after, diff, stillRead } = context;
  const [olds, news] = [before.targetsOf(key), after.targetsOf(key)];
  const declarations = before.keys.get(key) ?? [];
  if (after.aliases.has(key)) {
    // It must still reach a key that it reached, or what that key has become.
    const heirs = new Set(olds.flatMap((target) => [target, ...after.targetsOf(target)]));
    const strays = news.length > 0 && !news.some((target) => heirs.has(target));
    if (strays && olds.some((target) => after.declares(target))) {
      diff.changes.push(aliasRemoved(before.aliases.get(key)![0]!, declarations, news[0]));
    }
    return;
  }
  const reversed = olds.some((target) => after.targetsOf(target).includes(key));
  const revived = after.keys
    .get(key)
    ?.some(({ style }) => style === 'object' || (style !== 'candidate' && declarations.length === 0));
  if (!reversed && !revived && !stillRead.has(key))
    diff.changes.push(aliasRemoved(before.aliases.get(key)![0]!, declarations));
}

function idOf(field: Member): string {
  return `${field.owner.name}.${field.name}`;
}
