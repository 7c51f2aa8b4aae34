import { LIMITS } from '../support/limits.js';
import { type Constant, Tag } from './constant-pool.js';
import { Reader } from './reader.js';

export interface Annotation {
  /** The annotation interface's internal name. */
  readonly type: string;
  /** Whether reflection sees it. */
  readonly isVisible: boolean;
  readonly elements: ReadonlyMap<string, ElementValue>;
}

interface EnumValue {
  readonly enumType: string;
  readonly constant: string;
}

interface ClassValue {
  readonly classDescriptor: string;
}

/** JVMS 4.7.16.1. Booleans and chars are numbers. */
export type ElementValue = Constant | EnumValue | ClassValue | Annotation | readonly ElementValue[];

/** Elements are decoded on demand: Kotlin's and Scala's run to many kilobytes. */
class LazyAnnotation implements Annotation {
  readonly type: string;
  private readonly reader: Reader;
  private readonly at: number;
  private decoded: Map<string, ElementValue> | undefined = undefined;

  constructor(
    reader: Reader,
    depth: number,
    readonly isVisible: boolean = true,
  ) {
    this.type = reader.utf8().slice(1, -1);
    this.reader = reader;
    this.at = reader.at;
    skipPairs(reader, depth);
  }

  private pairs(): Reader {
    return new Reader(this.reader.pool, this.at, this.reader.end);
  }

  get elements(): ReadonlyMap<string, ElementValue> {
    return (this.decoded ??= new Map(this.pairs().table((reader) => [reader.utf8(), readElementValue(reader)])));
  }

  undecoded(element: string): Buffer[] {
    const reader = this.pairs();
    for (let count = reader.u2(); count > 0; count--) {
      if (reader.pool.holds(reader.u2(), element)) return undecodedStrings(reader, 0);
      skipValue(reader, 0);
    }
    return [];
  }
}

/** The modified UTF-8 of an element that is a string, or an array of them. */
export function undecodedElement(annotation: Annotation, element: string): Buffer {
  const parts = annotation instanceof LazyAnnotation ? annotation.undecoded(element) : [];
  return parts.length === 1 ? parts[0]! : Buffer.concat(parts);
}

function undecodedStrings(reader: Reader, depth: number): Buffer[] {
  const tag = readTag(reader, depth);
  if (tag === '[') return reader.table(() => undecodedStrings(reader, depth + 1)).flat();
  if (tag !== 's') {
    reader.at--;
    skipValue(reader, depth);
    return [];
  }
  const { pool } = reader;
  const at = pool.offsetOf(reader.u2(), Tag.Utf8);
  return [pool.bytes.subarray(at + 2, at + 2 + pool.u2(at))];
}

export function readAnnotations(reader: Reader, areVisible: boolean): Annotation[] {
  return reader.table(() => new LazyAnnotation(reader, 0, areVisible));
}

export function readElementValue(reader: Reader, depth: number = 0): ElementValue {
  const tag = readTag(reader, depth);
  switch (tag) {
    case 's':
      return reader.utf8();
    case 'e':
      return { enumType: reader.utf8().slice(1, -1), constant: reader.utf8() };
    case 'c':
      return { classDescriptor: reader.utf8() };
    case '@':
      return new LazyAnnotation(reader, depth + 1);
    case '[':
      return reader.table(() => readElementValue(reader, depth + 1));
    default:
      return reader.pool.constant(reader.u2());
  }
}

/** The names of the enum constants in a value that is one, or an array of them. */
export function enumConstants(value: ElementValue | undefined): string[] {
  if (typeof value !== 'object') return [];
  if ('constant' in value) return [value.constant];
  return Array.isArray(value) ? value.flatMap(enumConstants) : [];
}

export function findAnnotation(
  declaration: { readonly annotations: readonly Annotation[] },
  type: string,
): Annotation | undefined {
  return declaration.annotations.find((annotation) => annotation.type === type);
}

function readTag(reader: Reader, depth: number): string {
  if (depth > LIMITS.annotationDepth) {
    throw reader.pool.malformed(`an annotation is nested deeper than the limit of ${LIMITS.annotationDepth}`);
  }
  const tag = String.fromCharCode(reader.u1());
  if (!'BCDFIJSZsec@['.includes(tag)) throw reader.pool.malformed('an annotation value has an unknown tag');
  return tag;
}

function skipPairs(reader: Reader, depth: number): void {
  for (let count = reader.u2(); count > 0; count--) {
    reader.skip(2);
    skipValue(reader, depth);
  }
}

function skipValue(reader: Reader, depth: number): void {
  const tag = readTag(reader, depth);
  if (tag === '[') {
    for (let count = reader.u2(); count > 0; count--) skipValue(reader, depth + 1);
    return;
  }
  reader.skip(tag === 'e' ? 4 : 2);
  if (tag === '@') skipPairs(reader, depth + 1);
}
