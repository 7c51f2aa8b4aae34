import type { ClassFile } from '../../classfile/class-file.js';
import { Code } from '../../classfile/code.js';
import type { Member } from '../../classfile/member.js';
import { findAttribute } from '../../classfile/reader.js';

export interface CodeLocation {
  readonly method: Member;
  readonly code: Code;
  readonly pc: number;
}

/** The code of the method at that position in its class. */
export interface Body {
  readonly position: number;
  readonly code: Code;
}

/** Something that a class's code does, at one place or many. */
export interface Located {
  /** For `CodeLocations`: the last of its places, or -1. */
  last: number;
}

/** Where things happen in one class. They are kept as numbers, as only those of an error are ever asked for. */
export class CodeLocations {
  readonly bodies: Body[] = [];
  /** In threes: the body, the pc, and the previous location of the same thing. */
  private readonly log: number[] = [];

  constructor(private readonly file: ClassFile) {
    const { methods, pool } = file;
    for (let position = 0; position < methods.size; position++) {
      const reader = findAttribute(pool, methods.offsetAt(position) + 6, 'Code');
      if (reader) this.bodies.push({ position, code: new Code(reader) });
    }
  }

  note(thing: Located, body: number, pc: number): void {
    thing.last = this.log.push(body, pc, thing.last) - 3;
  }

  of(thing: Located): CodeLocation[] {
    const { log } = this;
    const locations: CodeLocation[] = [];
    for (let at = thing.last; at >= 0; at = log[at + 2]!) {
      const { position, code } = this.bodies[log[at]!]!;
      locations.push({ method: this.file.methods.at(position), code, pc: log[at + 1]! });
    }
    return locations.reverse();
  }
}
