import { maskFor, NONE } from '../support/collections.js';
import type { Annotation, ElementValue } from './annotations.js';
import { ClassFile } from './class-file.js';
import type { Code } from './code.js';
import { type Constant, Tag } from './constant-pool.js';
import { isDescriptor } from './descriptors.js';
import { stir } from './hash.js';
import { type MemberKey, type NameAndType, PooledKey } from './member-key.js';
import { MemberTable } from './member-table.js';
import type { Member, Members } from './member.js';
import type { ClassInfo, InnerClass, MemberInfo } from './model.js';
import { Slabs } from './slab.js';
import type { Symbols } from './symbols.js';

/** What linking needs of a class, without its bytes: a few numbers for each member. Anything else is read again. */
export class ClassStub implements ClassInfo {
  readonly name: string;
  readonly nameSymbol: number;
  readonly origin: string;
  readonly access: number;
  readonly superName: string | undefined;
  readonly interfaces: readonly string[];
  readonly nestHost: string | undefined;
  readonly permittedSubclasses: readonly string[] | undefined;
  readonly fields: StubMembers;
  readonly methods: StubMembers;
  private recent: WeakRef<ClassFile> | undefined = undefined;

  constructor(
    file: ClassFile,
    readonly symbols: Symbols,
    private readonly readAgain: () => ClassFile,
  ) {
    const { pool } = file;
    pool.share(symbols);
    this.nameSymbol = pool.symbol(pool.target(file.thisClass, Tag.Class));
    this.name = symbols.text(this.nameSymbol);
    this.origin = file.origin;
    this.access = file.access;
    this.superName = file.superName;
    this.interfaces = file.interfaces.length > 0 ? file.interfaces : NONE;
    this.nestHost = file.nestHost;
    this.permittedSubclasses = file.permittedSubclasses;
    this.fields = new StubMembers(this, file.fields, false);
    this.methods = new StubMembers(this, file.methods, true);
  }

  get file(): ClassFile {
    let file = this.recent?.deref();
    if (!file) this.recent = new WeakRef((file = this.readAgain()));
    return file;
  }

  get signature(): string | undefined {
    return this.file.signature;
  }

  get annotations(): readonly Annotation[] {
    return this.file.annotations;
  }

  get deprecated(): boolean {
    return this.file.deprecated;
  }

  get innerClass(): InnerClass | undefined {
    return this.file.innerClass;
  }

  get recordComponents(): readonly NameAndType[] | undefined {
    return this.file.recordComponents;
  }
}

/** Nothing for a class of the JDK. */
export function fileOf(type: ClassInfo): ClassFile | undefined {
  return type instanceof ClassStub ? type.file : type instanceof ClassFile ? type : undefined;
}

enum Column {
  Name,
  Descriptor,
  Access,
  Count,
}

/** Up to this many members, it is quicker to look at each than to have an index. */
const FEW = 8;

const slabs = new Slabs();

class StubMembers extends MemberTable<StubMember> {
  /** From `start`: the rows and, unless they are few, an open hash table of their positions, counted from 1. */
  private readonly rows: Int32Array;
  private readonly start: number;

  constructor(
    private readonly owner: ClassStub,
    members: Members,
    private readonly areMethods: boolean,
  ) {
    super(members.size);
    const { size } = this;
    const { pool } = members.owner;
    this.start = slabs.reserve(Column.Count * size + (size > FEW ? this.slotMask + 1 : 0));
    const rows = (this.rows = slabs.current);
    for (let position = 0, row = this.start; position < size; position++, row += Column.Count) {
      const at = members.offsetAt(position);
      const name = (rows[row + Column.Name] = pool.symbol(pool.u2(at + 2)));
      const descriptor = (rows[row + Column.Descriptor] = pool.symbol(pool.u2(at + 4)));
      rows[row + Column.Access] = pool.u2(at);
      if (size > FEW) rows[this.slotOf(name, descriptor)] ||= position + 1;
    }
  }

  private get slotMask(): number {
    return maskFor(this.size + (this.size >> 1));
  }

  private cell(position: number, column: Column): number {
    return this.rows[this.start + Column.Count * position + column]!;
  }

  protected make(position: number): StubMember {
    const name = this.cell(position, Column.Name);
    const descriptor = this.cell(position, Column.Descriptor);
    return new StubMember(this.owner, position, this.areMethods, this.accessAt(position), name, descriptor);
  }

  /** Not kept, as most are needed once. So two objects may stand for one member. */
  override at(position: number): StubMember {
    return this.make(position);
  }

  override values(): readonly StubMember[] {
    return this.flagged(0);
  }

  hashAt(position: number): number {
    return this.owner.symbols.hash(this.cell(position, Column.Name));
  }

  protected accessAt(position: number): number {
    return this.cell(position, Column.Access);
  }

  override get(key: MemberKey): StubMember | undefined {
    if (this.size === 0) return undefined;
    const { symbols } = this.owner;
    const position =
      key instanceof StubMember
        ? this.positionOf(key.nameSymbol, key.descriptorSymbol)
        : key instanceof PooledKey && key.pool.symbols
          ? this.positionOf(key.pool.symbol(key.nameIndex), key.pool.symbol(key.descriptorIndex))
          : this.positionOf(symbols.of(key.name), symbols.of(key.descriptor));
    return position < 0 ? undefined : this.at(position);
  }

  /** The flags of the member with these symbols, or -1. */
  accessOf(name: number, descriptor: number): number {
    const position = this.positionOf(name, descriptor);
    return position < 0 ? -1 : this.accessAt(position);
  }

  private positionOf(name: number, descriptor: number): number {
    if (this.size > FEW) return this.rows[this.slotOf(name, descriptor)]! - 1;
    for (let at = 0; at < this.size; at++) if (this.isAt(at, name, descriptor)) return at;
    return -1;
  }

  /** The slot that holds the member, or the free one that would. */
  private slotOf(name: number, descriptor: number): number {
    const { rows, slotMask } = this;
    const table = this.start + Column.Count * this.size;
    let slot = stir(stir(name) ^ descriptor) & slotMask;
    while (rows[table + slot] !== 0 && !this.isAt(rows[table + slot]! - 1, name, descriptor))
      slot = (slot + 1) & slotMask;
    return table + slot;
  }

  private isAt(position: number, name: number, descriptor: number): boolean {
    return this.cell(position, Column.Name) === name && this.cell(position, Column.Descriptor) === descriptor;
  }
}

class StubMember implements MemberInfo {
  constructor(
    readonly owner: ClassStub,
    private readonly position: number,
    readonly isMethod: boolean,
    readonly access: number,
    readonly nameSymbol: number,
    readonly descriptorSymbol: number,
  ) {}

  get name(): string {
    return this.owner.symbols.text(this.nameSymbol);
  }

  get nameHash(): number {
    return this.owner.symbols.hash(this.nameSymbol);
  }

  get descriptor(): string {
    const text = this.owner.symbols.text(this.descriptorSymbol);
    if (!isDescriptor(text) || text.startsWith('(') !== this.isMethod) throw this.declared.badDescriptor();
    return text;
  }

  private get declared(): Member {
    const { fields, methods } = this.owner.file;
    return (this.isMethod ? methods : fields).at(this.position);
  }

  get signature(): string | undefined {
    return this.declared.signature;
  }

  get annotations(): readonly Annotation[] {
    return this.declared.annotations;
  }

  get deprecated(): boolean {
    return this.declared.deprecated;
  }

  get exceptions(): readonly string[] {
    return this.declared.exceptions;
  }

  get constantValue(): Constant | undefined {
    return this.declared.constantValue;
  }

  get annotationDefault(): ElementValue | undefined {
    return this.declared.annotationDefault;
  }

  get code(): Code | undefined {
    return this.declared.code;
  }
}
