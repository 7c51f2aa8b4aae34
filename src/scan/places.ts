import type { Code } from '../classfile/code.js';
import type { Member } from '../classfile/member.js';

export interface Place {
  readonly method: Member;
  readonly code: Code;
  readonly pc: number;
}

export type Body = Omit<Place, 'pc'>;

/** Something that a class's code does, at one place or many. */
export interface Located {
  /** For `Places`: the last of its places, or -1. */
  last: number;
}

/** In threes: the body, the pc, and the place before it of the same thing. */
let log = new Int32Array(3 << 10);

/**
 * Where things happen in one class. They are kept as numbers, as only those of a failure are ever asked for.
 * All share one log, so an instance lasts until the next is made.
 */
export class Places {
  readonly bodies: Body[] = [];
  private used = 0;

  constructor(methods: readonly Member[]) {
    for (const method of methods) {
      const { code } = method;
      if (code) this.bodies.push({ method, code });
    }
  }

  note(thing: Located, body: number, pc: number): void {
    const at = this.used;
    if (at === log.length) {
      const full = log;
      (log = new Int32Array(2 * at)).set(full);
    }
    log[at] = body;
    log[at + 1] = pc;
    log[at + 2] = thing.last;
    thing.last = at;
    this.used += 3;
  }

  of(thing: Located): Place[] {
    const places: Place[] = [];
    for (let at = thing.last; at >= 0; at = log[at + 2]!) {
      const { method, code } = this.bodies[log[at]!]!;
      places.push({ method, code, pc: log[at + 1]! });
    }
    return places.reverse();
  }
}
