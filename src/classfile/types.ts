import { Char, OBJECT } from './descriptors.js';
import type { Symbols } from './symbols.js';

/**
 * A type that a class file mentions. Above `OTHER`, it is a class's number times 256 plus the dimensions of an array
 * of it, so two such types are the same if their numbers are.
 */
export type Type = number;

export const VOID: Type = -2;
/** A long or double. */
export const WIDE: Type = -1;
/** Any other primitive, an array of primitives, or unknown. */
export const OTHER: Type = 0;

export function dimensionsOf(type: Type): number {
  return type & 0xff;
}

/** Where a descriptor's types lie in `Types.shapes`: how many parameters, the result or a field's type, the parameters. */
export type Shape = number;

const PRIMITIVES = new Map<number | undefined, Type>(
  Array.from('BCFISZJDV', (letter) => [
    letter.charCodeAt(0),
    letter === 'V' ? VOID : 'JD'.includes(letter) ? WIDE : OTHER,
  ]),
);
const MAX_DIMENSIONS = 255;
/** A type must fit in an Int32Array. */
const MAX_CLASSES = 1 << 23;

export const OBJECT_TYPE: Type = 1 << 8;
export const THROWABLE_TYPE: Type = 2 << 8;

const bySymbols = new WeakMap<Symbols, Types>();

export function typesOf(symbols: Symbols): Types {
  return bySymbols.get(symbols) ?? bySymbols.set(symbols, new Types(symbols)).get(symbols)!;
}

/**
 * Numbers the types in descriptors (JVMS 4.3) and Class constants, for all the pools that share one table of symbols.
 * The note on a symbol is the class of that name or, negated, the shape of that descriptor, so each is read once.
 */
export class Types {
  /** The symbol of each class's name, by its number. */
  private readonly names: number[] = [0];
  private readonly shapes: number[] = [0];
  /** A text such as `I` may be a descriptor and a class's name too. The note then holds the one that came first. */
  private readonly secondNotes = new Map<number, number>();
  /** Just after what `read` has read. */
  private at = 0;

  constructor(readonly symbols: Symbols) {
    for (const name of [OBJECT, 'java/lang/Throwable']) this.classNamed(symbols.of(name));
  }

  /** The internal name of the class, or of the array's elements. */
  nameOf(type: Type): string {
    return this.symbols.text(this.names[type >> 8]!);
  }

  parameterCount(shape: Shape): number {
    return this.shapes[shape]!;
  }

  parameter(shape: Shape, position: number): Type {
    return this.shapes[shape + 2 + position]!;
  }

  parameters(shape: Shape): Type[] {
    return this.shapes.slice(shape + 2, shape + 2 + this.parameterCount(shape));
  }

  /** Of a field, its type. */
  result(shape: Shape): Type {
    return this.shapes[shape + 1]!;
  }

  /** @param name the symbol of a Class constant's name */
  ofClass(name: number): Type {
    const { symbols } = this;
    const start = symbols.startOf(name);
    const end = symbols.endOf(name);
    const isArray = start < end && symbols.bytes[start] === Char.LEFT_BRACKET;
    return isArray ? (this.read(start, end) ?? OTHER) : this.classNamed(name);
  }

  /** 0 for a malformed one. */
  ofDescriptor(symbol: number, isMethod: boolean): Shape {
    const { symbols } = this;
    const start = symbols.startOf(symbol);
    if ((symbols.bytes[start] === Char.LEFT_PARENTHESIS) !== isMethod) return 0;
    let note = symbols.noteOn(symbol);
    if (note > 0) note = this.secondNotes.get(symbol) ?? 0;
    if (note < 0) return -note;
    const shape = this.shapes.length;
    if (!this.readShape(start, symbols.endOf(symbol), isMethod)) return 0;
    this.note(symbol, -shape);
    return shape;
  }

  private note(symbol: number, note: number): void {
    if (this.symbols.noteOn(symbol) === 0) this.symbols.setNote(symbol, note);
    else this.secondNotes.set(symbol, note);
  }

  private readShape(start: number, end: number, isMethod: boolean): boolean {
    const { shapes } = this;
    const shape = shapes.push(0, OTHER) - 2;
    this.at = isMethod ? start + 1 : start;
    if (isMethod) {
      while (this.symbols.bytes[this.at] !== Char.RIGHT_PARENTHESIS) {
        const parameter = this.read(this.at, end);
        if (parameter === undefined || parameter === VOID) return false;
        shapes.push(parameter);
      }
      this.at++;
    }
    const result = this.read(this.at, end);
    if (result === undefined || this.at !== end || (result === VOID && !isMethod)) return false;
    shapes[shape] = shapes.length - shape - 2;
    shapes[shape + 1] = result;
    return true;
  }

  private read(start: number, end: number): Type | undefined {
    const { bytes, view } = this.symbols;
    let at = start;
    while (at < end && bytes[at] === Char.LEFT_BRACKET) at++;
    const dimensions = at - start;
    if (at >= end || dimensions > MAX_DIMENSIONS) return undefined;
    if (bytes[at] !== Char.L) {
      const primitive = PRIMITIVES.get(bytes[at]);
      this.at = at + 1;
      return dimensions === 0 ? primitive : primitive === undefined || primitive === VOID ? undefined : OTHER;
    }
    const name = ++at;
    while (at < end && bytes[at] !== Char.SEMICOLON) at++;
    if (at === end || at === name) return undefined;
    this.at = at + 1;
    return this.classNamed(this.symbols.intern(view, name, at)) + dimensions;
  }

  private classNamed(symbol: number): Type {
    let note = this.symbols.noteOn(symbol);
    if (note < 0) note = this.secondNotes.get(symbol) ?? 0;
    if (note > 0) return note;
    if (this.names.length === MAX_CLASSES) throw new RangeError(`The code names more than ${MAX_CLASSES} classes.`);
    const type = (this.names.push(symbol) - 1) << 8;
    this.note(symbol, type);
    return type;
  }
}
