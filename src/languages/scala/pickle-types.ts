// The symbols of a pickle, and the classes that its types refer to.

import { next, type PickleTable, Tag } from './pickle-table.js';
import { MAX_TYPE_NAMES, type Path, pathIn, type Visibility } from './symbols.js';

export enum Flag {
  IMPLICIT = 1 << 0,
  FINAL = 1 << 1,
  PRIVATE = 1 << 2,
  PROTECTED = 1 << 3,
  SEALED = 1 << 4,
  CASE = 1 << 6,
  METHOD = 1 << 9,
  MODULE = 1 << 10,
}

/** Its numbers, but for the flags, are entries of the pickle. */
export interface SymbolInfo {
  readonly name: number;
  readonly owner: number;
  readonly flags: number;
  readonly visibility: Visibility;
  readonly info: number;
  /** -1 if it has none. */
  readonly selfType: number;
}

export class PickleTypes {
  constructor(private readonly table: PickleTable) {}

  symbolAt(entry: number): SymbolInfo {
    const { table } = this;
    const cursor = table.open(entry);
    const name = next(cursor);
    const owner = next(cursor);
    const flags = cursor.done ? 0 : next(cursor);
    const first = next(cursor);
    const tag = table.tag(first);
    const isQualified = tag >= Tag.NO_SYMBOL && tag <= Tag.EXTERNAL_MODULE_CLASS;
    const info = isQualified ? next(cursor) : first;
    const visibility =
      flags & Flag.PROTECTED ? 'protected' : isQualified || flags & Flag.PRIVATE ? 'private' : 'public';
    return { name, owner, flags, visibility, info, selfType: next(cursor) };
  }

  /**
   * What lies beneath the lists of parameters and of type parameters.
   * @param parameters takes the symbols of the former
   */
  resultOf(type: number, parameters?: number[]): number {
    const { table } = this;
    let result = type;
    for (let depth = 0; ; depth++) {
      const tag = table.tag(result);
      if (tag !== Tag.METHOD_TYPE && tag !== Tag.POLY_TYPE) return result;
      const cursor = table.open(result, depth);
      result = next(cursor);
      if (parameters && tag === Tag.METHOD_TYPE) while (!cursor.done) parameters.push(next(cursor));
    }
  }

  classOf(type: number): Path | undefined {
    return this.partsOf(type, [])[0];
  }

  /** Adds the classes of `A with B`, or the one class of any other type. */
  partsOf(type: number, parts: Path[], depth: number = 0): Path[] {
    const cursor = this.table.open(type, depth);
    const first = next(cursor);
    const tag = this.table.tag(type);
    switch (tag) {
      case Tag.ANNOTATED_TYPE:
      case Tag.EXISTENTIAL_TYPE:
        return this.partsOf(first, parts, depth + 1);
      case Tag.REFINED_TYPE:
      case Tag.CLASS_INFO:
        while (!cursor.done) this.partsOf(next(cursor), parts, depth + 1);
        break;
      case Tag.SINGLE_TYPE:
      case Tag.TYPE_REF: {
        const path = this.referentOf(tag, next(cursor));
        if (path !== undefined) parts.push(path);
      }
    }
    return parts;
  }

  /** Nothing for a type variable. */
  private referentOf(tag: Tag, symbol: number): Path | undefined {
    if (tag === Tag.SINGLE_TYPE) return `${this.pathOf(symbol)}$`;
    return this.table.tag(symbol) === Tag.TYPE ? undefined : this.pathOf(symbol);
  }

  /** Adds every name in a type, in order. */
  namesIn(type: number, names: Path[], depth: number = 0): Path[] {
    if (names.length >= MAX_TYPE_NAMES) return names;
    const { table } = this;
    const cursor = table.open(type, depth);
    const first = next(cursor);
    const tag = table.tag(type);
    switch (tag) {
      case Tag.THIS_TYPE:
        names.push('this');
        return names;
      case Tag.SINGLE_TYPE:
      case Tag.TYPE_REF: {
        const symbol = next(cursor);
        names.push(this.referentOf(tag, symbol) ?? table.name(this.symbolAt(symbol).name));
        break;
      }
      case Tag.METHOD_TYPE:
      case Tag.POLY_TYPE:
      case Tag.EXISTENTIAL_TYPE:
        while (!cursor.done) this.namesIn(this.symbolAt(next(cursor)).info, names, depth + 1);
        return this.namesIn(first, names, depth + 1);
      case Tag.ANNOTATED_TYPE:
        return this.namesIn(first, names, depth + 1);
      case Tag.BOUNDS:
        this.namesIn(first, names, depth + 1);
        break;
      case Tag.REFINED_TYPE:
      case Tag.CLASS_INFO:
        break;
      default:
        return names;
    }
    while (!cursor.done) this.namesIn(next(cursor), names, depth + 1);
    return names;
  }

  pathOf(entry: number, depth: number = 0): Path {
    const { table } = this;
    const tag = table.tag(entry);
    if (tag === Tag.NO_SYMBOL) return '';
    const known = tag > Tag.TYPE_NAME ? table.texts[entry] : undefined;
    if (known !== undefined) return known;
    const cursor = table.open(entry, depth);
    const name = table.name(next(cursor));
    if (name === '<empty>' || name === '<root>') return '';
    const prefix = cursor.done ? '' : this.pathOf(next(cursor), depth + 1);
    const isObject =
      tag === Tag.EXTERNAL_MODULE_CLASS || (tag === Tag.CLASS && !cursor.done && (next(cursor) & Flag.MODULE) !== 0);
    const path = table.budget.name(pathIn(prefix, isObject ? `${name}$` : name));
    return tag > Tag.TYPE_NAME ? (table.texts[entry] = path) : path;
  }
}
