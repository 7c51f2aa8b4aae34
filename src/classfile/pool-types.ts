import type { ClassFile } from './class-file.js';
import { type ConstantPool, Tag } from './constant-pool.js';
import type { PooledKey } from './member-key.js';
import type { Shape, Type, Types } from './types.js';

/** The types of one class's constants at a time. Code comes back to each many times, so they are kept by index. */
export class PoolTypes {
  private pool!: ConstantPool;
  /** How many indexes may hold something. */
  private used = 0;
  /** One more than a Class's type, which is never negative; 0 where it is not known yet. */
  private readonly classes = new Int32Array(1 << 16);
  /** In pairs: the shape of a reference to a member, and the index of its class. */
  private readonly members = new Int32Array(2 << 16);

  constructor(readonly types: Types) {}

  /** Its pool must share the symbols of `types`. */
  open({ pool }: ClassFile): void {
    this.pool = pool;
    this.classes.fill(0, 0, this.used);
    this.members.fill(0, 0, 2 * this.used);
    this.used = pool.count;
  }

  ofClass(index: number): Type {
    const known = this.classes[index]!;
    if (known !== 0) return known - 1;
    const { pool } = this;
    const type = this.types.ofClass(pool.symbol(pool.target(index, Tag.Class)));
    this.classes[index] = type + 1;
    return type;
  }

  ofMember(index: number): Shape {
    const known = this.members[2 * index]!;
    if (known !== 0) return known;
    const { pool } = this;
    const at = pool.offsetOfMember(index);
    const descriptor = pool.u2(pool.offsetOf(pool.u2(at + 2), Tag.NameAndType) + 2);
    const shape = this.types.ofDescriptor(pool.symbol(descriptor), pool.tag(index) !== Tag.Fieldref);
    if (!shape) throw pool.memberRef(index).badDescriptor();
    this.members[2 * index + 1] = pool.u2(at);
    return (this.members[2 * index] = shape);
  }

  /** After `ofMember`. */
  ofOwner(index: number): Type {
    return this.ofClass(this.members[2 * index + 1]!);
  }

  ofKey(key: PooledKey): Shape {
    const shape = this.types.ofDescriptor(this.pool.symbol(key.descriptorIndex), key.isMethod);
    if (!shape) throw key.badDescriptor();
    return shape;
  }
}
