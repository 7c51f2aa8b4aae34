import { NONE } from '../support/collections.js';
import { type Annotation, type ElementValue, readElementValue } from './annotations.js';
import { CommonAttributes } from './attributes.js';
import type { ClassFile } from './class-file.js';
import { Code } from './code.js';
import type { Constant } from './constant-pool.js';
import { PooledKey } from './member-key.js';
import { MemberTable } from './member-table.js';
import type { MemberInfo } from './model.js';
import { endOfAttributes, findAttribute, type Reader } from './reader.js';
import { reserve, slab } from './slab.js';

/** A field_info or method_info (JVMS 4.5, 4.6). */
export class Member extends PooledKey implements MemberInfo {
  readonly access: number;
  private decodedCommon: CommonAttributes | undefined = undefined;

  constructor(
    readonly owner: ClassFile,
    private readonly at: number,
    isMethod: boolean,
  ) {
    const { pool } = owner;
    super(pool, pool.u2(at + 2), pool.u2(at + 4), isMethod);
    this.access = pool.u2(at);
  }

  attribute(name: string): Reader | undefined {
    return findAttribute(this.pool, this.at + 6, name);
  }

  private get common(): CommonAttributes {
    return (this.decodedCommon ??= new CommonAttributes(this.pool, this.at + 6));
  }

  get signature(): string | undefined {
    return this.common.signature;
  }

  get annotations(): readonly Annotation[] {
    return this.common.annotations;
  }

  get deprecated(): boolean {
    return this.common.deprecated;
  }

  get exceptions(): readonly string[] {
    return this.attribute('Exceptions')?.classNames() ?? NONE;
  }

  get constantValue(): Constant | undefined {
    const reader = this.attribute('ConstantValue');
    return reader && this.pool.constant(reader.u2());
  }

  get annotationDefault(): ElementValue | undefined {
    const reader = this.attribute('AnnotationDefault');
    return reader && readElementValue(reader);
  }

  get code(): Code | undefined {
    const reader = this.attribute('Code');
    return reader && new Code(reader);
  }
}

/** A table of fields or methods whose structure has been checked. */
export class Members extends MemberTable<Member> {
  private readonly offsets: Int32Array;
  private readonly start: number;

  constructor(
    readonly owner: ClassFile,
    table: number,
    private readonly areMethods: boolean,
  ) {
    const { pool } = owner;
    const size = pool.u2(table);
    super(size);
    const start = reserve(size);
    for (let i = 0, at = table + 2; i < size; i++, at = endOfAttributes(pool, at + 6)) slab[start + i] = at;
    this.offsets = slab;
    this.start = start;
  }

  offsetAt(position: number): number {
    return this.offsets[this.start + position]!;
  }

  /** Those that pass, judged by their flags and by the indexes of their names and descriptors. No other is made. */
  where(test: (access: number, name: number, descriptor: number) => boolean): readonly Member[] {
    const { pool } = this.owner;
    let members: Member[] | undefined;
    for (let position = 0; position < this.size; position++) {
      const at = this.offsetAt(position);
      if (test(pool.u2(at), pool.u2(at + 2), pool.u2(at + 4))) (members ??= []).push(this.at(position));
    }
    return members ?? NONE;
  }

  protected make(position: number): Member {
    return new Member(this.owner, this.offsetAt(position), this.areMethods);
  }

  hashAt(position: number): number {
    const { pool } = this.owner;
    return pool.hash(pool.u2(this.offsetAt(position) + 2));
  }

  protected accessAt(position: number): number {
    return this.owner.pool.u2(this.offsetAt(position));
  }
}
