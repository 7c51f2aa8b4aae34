// What Scala 2's pickle and Scala 3's TASTy both say of the source.

import { groupBy } from '../../support/collections.js';
import { MalformedMetadata } from '../bytes.js';
import { bareName } from '../overloads.js';

/** A full name with dots, encoded as for the JVM. That of an object's class ends in `$`. */
export type Path = string;

/** `private[pkg]` counts as private. `protected[pkg]` counts as protected, as any subclass may use it. */
export type Visibility = 'public' | 'protected' | 'private';

export interface ScalaSymbol {
  /** As the JVM has it. */
  readonly name: string;
  readonly visibility: Visibility;
  /** The classes of its annotations. */
  readonly annotations: readonly Path[];
}

export interface ScalaMember extends ScalaSymbol {
  /** A `term` is a method, a val or an object. A `field` is the storage behind one. */
  readonly kind: 'term' | 'field' | 'alias';
  /** The types in all of its parameter lists, by bare name. */
  parameters(): string[];
  /**
   * The classes that its result gives users, such as both of `Option[Row]`, or the one that an alias stands for.
   * An implicit one gives only its own class: an `Ordering[Row]` holds no row. An inline method also gives those that
   * its body names.
   */
  results(): Path[];
  /** Every name in its bounds, its parameters' types and its result, in order. */
  typeNames(): Path[];
}

export abstract class ScalaClass implements ScalaSymbol {
  abstract readonly name: string;
  abstract readonly visibility: Visibility;
  abstract readonly annotations: readonly Path[];
  abstract readonly path: Path;
  /** As the JVM has it, without the package. */
  abstract readonly binaryName: string;
  abstract readonly outer: ScalaClass | undefined;
  /** Sealed or final. */
  abstract readonly isClosed: boolean;
  abstract readonly isCase: boolean;
  abstract readonly isObject: boolean;
  private byName: ReadonlyMap<string, readonly ScalaMember[]> | undefined = undefined;
  private decodedParents: Path[] | undefined = undefined;
  private decodedSelfTypes: Path[] | undefined = undefined;
  private decodedTypeNames: Path[] | undefined = undefined;

  /** Its members, in order. */
  abstract declarations(): readonly ScalaMember[];
  protected abstract readParents(): Path[];
  protected abstract readSelfTypes(): Path[];
  protected abstract readTypeNames(): Path[];

  /** By name. */
  members(): ReadonlyMap<string, readonly ScalaMember[]> {
    return (this.byName ??= groupBy(this.declarations(), ({ name }) => name));
  }

  parents(): Path[] {
    return (this.decodedParents ??= this.readParents());
  }

  selfTypes(): Path[] {
    return (this.decodedSelfTypes ??= this.readSelfTypes().filter((it) => it !== this.path));
  }

  /** Every name in its bounds and its parents, in order. */
  typeNames(): Path[] {
    return (this.decodedTypeNames ??= this.readTypeNames());
  }
}

/** A top-level class, its companion and all that is nested in them, by `binaryName`. */
export type ScalaClasses = ReadonlyMap<string, ScalaClass>;

export function binaryNameIn(outer: ScalaClass | undefined, name: string): string {
  if (name === '') throw new MalformedMetadata('a class has no name');
  return outer ? outer.binaryName + (outer.isObject ? '' : '$') + name : name;
}

export function pathIn(owner: Path, name: string): Path {
  return owner === '' ? name : `${owner.endsWith('$') ? owner.slice(0, -1) : owner}.${name}`;
}

const ERASURES: ReadonlyMap<string, string> = new Map([
  ['Any', 'Object'],
  ['AnyRef', 'Object'],
  ['<byname>', 'Function0'],
  ['<repeated>', 'Seq'],
]);

/** The bare name that a parameter of this class has in a descriptor. */
export function erasedName(path: Path): string {
  const name = bareName(path);
  return ERASURES.get(name) ?? name;
}

/** Deeper than this, entries refer to each other in a cycle. */
const MAX_DEPTH = 256;
/** No class file can hold a longer name (JVMS 4.4.7). */
const MAX_NAME = 0xffff;
/** A type that shares its parts can be far longer than its file, so two types are compared by this many names. */
export const MAX_TYPE_NAMES = 256;

/** Both formats share entries by reference. This keeps the work on one file in proportion to its size. */
export class Budget {
  private left: number;

  constructor(size: number) {
    this.left = 1_000_000 + 500 * size;
  }

  spend(depth: number, steps: number = 1): void {
    if (depth > MAX_DEPTH) throw new MalformedMetadata('its entries form a cycle, or are nested too deeply');
    if ((this.left -= steps) < 0) throw new MalformedMetadata('its entries refer to each other too often');
  }

  name(text: string): string {
    if (text.length > MAX_NAME) throw new MalformedMetadata('it has a name that is too long');
    this.spend(0, text.length >> 3);
    return text;
  }
}
