import type { ConstantPool } from './constant-pool.js';
import { Instructions } from './instructions.js';
import { findAttribute, type Reader } from './reader.js';

interface ExceptionHandler {
  readonly startPc: number;
  /** Exclusive. */
  readonly endPc: number;
  readonly handlerPc: number;
  /** Absent for `finally`. */
  readonly catchType: string | undefined;
  readonly catchIndex: number;
}

/** A Code attribute (JVMS 4.7.3). */
export class Code {
  readonly pool: ConstantPool;
  readonly handlers: readonly ExceptionHandler[];
  /** In bytes. */
  readonly length: number;
  private readonly start: number;
  private readonly attributes: number;

  constructor(reader: Reader) {
    this.pool = reader.pool;
    reader.skip(4);
    this.length = reader.u4();
    this.start = reader.skip(this.length);
    this.handlers = reader.table(readHandler);
    this.attributes = reader.skipAttributes();
  }

  instructions(firstPc: number = 0): Instructions {
    return new Instructions(this.pool, this.start, this.length, firstPc);
  }

  attribute(name: string): Reader | undefined {
    return findAttribute(this.pool, this.attributes, name);
  }

  /** The source line of the instruction at `pc`, if the class was compiled with line numbers. */
  lineAt(pc: number): number | undefined {
    const reader = this.attribute('LineNumberTable');
    if (!reader) return undefined;
    let nearest = -1;
    let line: number | undefined;
    for (let count = reader.u2(); count > 0; count--) {
      const startPc = reader.u2();
      const lineNumber = reader.u2();
      if (startPc > nearest && startPc <= pc) [nearest, line] = [startPc, lineNumber];
    }
    return line;
  }
}

function readHandler(reader: Reader): ExceptionHandler {
  const catchIndex = reader.pool.u2(reader.at + 6);
  return {
    startPc: reader.u2(),
    endPc: reader.u2(),
    handlerPc: reader.u2(),
    catchType: reader.optionalClassName(),
    catchIndex,
  };
}
