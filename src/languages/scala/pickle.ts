// Scala 2's classes and members, from the symbols in a pickle.

import { append, cached, NONE } from '../../support/collections.js';
import { MalformedMetadata } from '../bytes.js';
import { next, PickleTable, Tag } from './pickle-table.js';
import { Flag, PickleTypes, type SymbolInfo } from './pickle-types.js';
import {
  binaryNameIn,
  erasedName,
  type Path,
  ScalaClass,
  type ScalaClasses,
  type ScalaMember,
  type Visibility,
} from './symbols.js';

export function readPickle(bytes: Buffer): ScalaClasses {
  return new Pickle(new PickleTable(bytes)).classes;
}

class Pickle {
  readonly classes = new Map<string, ScalaClass>();
  readonly types: PickleTypes;
  private readonly byEntry = new Map<number, PickledClass>();
  /** By the entry of the annotated symbol. */
  private annotations: Map<number, Path[]> | undefined = undefined;
  /** By the entry of the class. */
  private members: Map<number, ScalaMember[]> | undefined = undefined;

  constructor(readonly table: PickleTable) {
    this.types = new PickleTypes(table);
    for (let entry = 0; entry < table.count; entry++) {
      const found = table.tag(entry) === Tag.CLASS && this.classAt(entry, 0);
      if (found) this.classes.set(found.binaryName, found);
    }
    if (this.classes.size === 0) throw new MalformedMetadata('it describes no class');
  }

  private classAt(entry: number, depth: number): PickledClass {
    this.table.budget.spend(depth);
    return cached(this.byEntry, entry, () => {
      const symbol = this.types.symbolAt(entry);
      const outer = this.table.tag(symbol.owner) === Tag.CLASS ? this.classAt(symbol.owner, depth + 1) : undefined;
      return new PickledClass(this, entry, symbol, outer);
    });
  }

  annotationsOn(symbol: number): readonly Path[] {
    return (this.annotations ??= this.readAnnotations()).get(symbol) ?? NONE;
  }

  private readAnnotations(): Map<number, Path[]> {
    const { table } = this;
    const annotations = new Map<number, Path[]>();
    for (let entry = 0; entry < table.count; entry++) {
      if (table.tag(entry) !== Tag.SYMBOL_ANNOTATION) continue;
      const cursor = table.open(entry);
      append(annotations, next(cursor), this.types.classOf(next(cursor)) ?? '');
    }
    return annotations;
  }

  membersOf(owner: number): readonly ScalaMember[] {
    return (this.members ??= this.readMembers()).get(owner) ?? NONE;
  }

  private readMembers(): Map<number, ScalaMember[]> {
    const { table } = this;
    const members = new Map<number, ScalaMember[]>();
    for (let entry = 0; entry < table.count; entry++) {
      const tag = table.tag(entry);
      if (tag !== Tag.VALUE && tag !== Tag.OBJECT && tag !== Tag.ALIAS) continue;
      const symbol = this.types.symbolAt(entry);
      if (table.tag(symbol.owner) === Tag.CLASS) append(members, symbol.owner, new PickledMember(this, entry, symbol));
    }
    return members;
  }
}

class PickledClass extends ScalaClass {
  readonly name: string;
  readonly visibility: Visibility;
  readonly path: Path;
  readonly binaryName: string;
  readonly isClosed: boolean;
  readonly isCase: boolean;
  readonly isObject: boolean;

  constructor(
    private readonly pickle: Pickle,
    private readonly entry: number,
    private readonly symbol: SymbolInfo,
    readonly outer: ScalaClass | undefined,
  ) {
    super();
    const { table, types } = pickle;
    const { flags } = symbol;
    this.name = table.name(symbol.name);
    this.visibility = symbol.visibility;
    this.path = types.pathOf(entry);
    this.isClosed = (flags & (Flag.SEALED | Flag.FINAL)) !== 0;
    this.isCase = (flags & Flag.CASE) !== 0;
    this.isObject = (flags & Flag.MODULE) !== 0;
    const isLocal = !outer && table.tag(symbol.owner) !== Tag.EXTERNAL_MODULE_CLASS;
    const name = (isLocal ? '<local>' : '') + this.name + (this.isObject ? '$' : '');
    this.binaryName = table.budget.name(binaryNameIn(outer, name));
  }

  get annotations(): readonly Path[] {
    return this.pickle.annotationsOn(this.entry);
  }

  declarations(): readonly ScalaMember[] {
    return this.pickle.membersOf(this.entry);
  }

  protected readParents(): Path[] {
    const { types } = this.pickle;
    return types.partsOf(types.resultOf(this.symbol.info), []);
  }

  protected readSelfTypes(): Path[] {
    const { selfType } = this.symbol;
    return selfType === -1 ? [] : this.pickle.types.partsOf(selfType, []);
  }

  protected readTypeNames(): Path[] {
    return this.pickle.types.namesIn(this.symbol.info, []);
  }
}

class PickledMember implements ScalaMember {
  readonly visibility: Visibility;
  readonly kind: ScalaMember['kind'];
  private decodedParameters: string[] | undefined = undefined;
  private decodedTypeNames: Path[] | undefined = undefined;

  constructor(
    private readonly pickle: Pickle,
    private readonly entry: number,
    private readonly symbol: SymbolInfo,
  ) {
    this.visibility = symbol.visibility;
    this.kind = pickle.table.tag(entry) === Tag.ALIAS ? 'alias' : this.isTerm ? 'term' : 'field';
  }

  private get isTerm(): boolean {
    return (this.symbol.flags & (Flag.METHOD | Flag.MODULE)) !== 0;
  }

  /** The field behind a getter has the getter's name and a space. */
  get name(): string {
    return this.pickle.table.name(this.symbol.name).trimEnd();
  }

  get annotations(): readonly Path[] {
    return this.pickle.annotationsOn(this.entry);
  }

  parameters(): string[] {
    if (this.decodedParameters) return this.decodedParameters;
    const { types } = this.pickle;
    const symbols: number[] = [];
    types.resultOf(this.symbol.info, symbols);
    // The JVM sees a type variable as its bound, most often Object.
    return (this.decodedParameters = symbols.map((it) =>
      erasedName(types.classOf(types.symbolAt(it).info) ?? 'Object'),
    ));
  }

  results(): Path[] {
    const { types } = this.pickle;
    const result = types.resultOf(this.symbol.info);
    return this.isTerm && !(this.symbol.flags & Flag.IMPLICIT) ? types.namesIn(result, []) : types.partsOf(result, []);
  }

  typeNames(): Path[] {
    return (this.decodedTypeNames ??= this.pickle.types.namesIn(this.symbol.info, []));
  }
}
