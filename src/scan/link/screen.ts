import { Acc, has } from '../../classfile/access.js';
import type { ClassFile } from '../../classfile/class-file.js';
import { Tag } from '../../classfile/constant-pool.js';
import { isStaticAccess, Op } from '../../classfile/opcodes.js';
import { ClassStub } from '../../classfile/stub.js';
import { type Type, type Types, typesOf } from '../../classfile/types.js';
import { guarded } from '../../finding/gaps.js';
import { InputError } from '../../support/errors.js';
import type { Linkers } from '../linkers.js';
import type { Filter } from '../references/filter.js';
import type { Flow } from '../references/flows.js';
import { Reference, useOf } from '../references/references.js';
import type { Linker } from './linker.js';
import { Triples } from './triples.js';

/** The low bits say, for each way to use a constant, that it links from any class. */
const FAILED = 1 << 16;

enum Subtype {
  Yes = 1,
  Unsure = 2,
}

/** What has linked so far against some versions. Most classes use what others have used before them. */
export class KnownLinks {
  /** By the symbols of the class, the name and the descriptor. */
  readonly references = new Triples();
  /** By the actual type and the expected one. */
  readonly subtypes = new Triples();
}

/** Passes over what is sound in a class's code, in every environment, so that only the rest is decoded and placed. */
export class Screen implements Filter {
  /** Whether the class loads, and is the one that its name leads to. */
  private readonly isSelfSound: boolean;
  /** The superclasses in any of the environments; absent if they cannot be read. */
  private readonly superclasses: readonly Type[] | undefined;
  private readonly linkers: readonly Linker[];
  private readonly hasLiterals: boolean;
  /** Casts are judged only against an old version. */
  private readonly hasBaseline: boolean;
  private readonly types: Types;

  constructor(
    { targets, baseline }: Pick<Linkers, 'targets' | 'baseline'>,
    private readonly known: KnownLinks,
    private readonly file: ClassFile,
    private readonly type: ClassStub,
  ) {
    const linkers = (this.linkers = targets.map(({ linker }) => linker));
    const { symbols } = type;
    const types = (this.types = typesOf(symbols));
    this.hasLiterals = targets.some(({ literals }) => literals.size > 0);
    this.hasBaseline = baseline !== undefined;
    this.superclasses = ifReadable(() => {
      const superclasses: Type[] = [];
      for (const { environment } of linkers) {
        for (const each of environment.resolver.hierarchy(type).classes)
          superclasses.push(types.ofClass(each instanceof ClassStub ? each.nameSymbol : symbols.of(each.name)));
      }
      return superclasses;
    });
    const self = new Reference(Op.LDC, type.name);
    const isSound = (linker: Linker): boolean => linker.load(type.name)?.type === type && !linker.link(type, self);
    this.isSelfSound = ifReadable(() => linkers.every(isSound)) === true;
  }

  skipsUse(opcode: Op, index: number): boolean {
    const { pool } = this.file;
    const tag = pool.tag(index);
    if (opcode >= Op.GETSTATIC && opcode <= Op.INVOKEINTERFACE) {
      const at = pool.offsetOfMember(index);
      const key = pool.offsetOf(pool.u2(at + 2), Tag.NameAndType);
      const owner = pool.symbol(pool.target(pool.u2(at), Tag.Class));
      const name = pool.symbol(pool.u2(key));
      const descriptor = pool.symbol(pool.u2(key + 2));
      if (owner === this.type.nameSymbol && this.declares(opcode, tag, name, descriptor)) return true;
      const way = opcode - Op.GETSTATIC + (tag === Tag.InterfaceMethodref ? 8 : 0);
      return this.links(opcode, index, 1 << way, owner, name, descriptor);
    }
    if (tag === Tag.Class)
      return this.links(opcode, index, opcode === Op.NEW ? 2 : 1, pool.symbol(pool.target(index, tag)), 0, 0);
    return tag === Tag.String ? !this.hasLiterals : tag >= Tag.Integer && tag <= Tag.Double;
  }

  /** A class may use its own members in any way that fits their kind. Most are private, so no other class gains by them. */
  private declares(opcode: Op, tag: Tag, name: number, descriptor: number): boolean {
    const { type } = this;
    const isField = tag === Tag.Fieldref;
    if (!this.isSelfSound || (!isField && has(type, Acc.INTERFACE) !== (tag === Tag.InterfaceMethodref))) return false;
    const access = (isField ? type.fields : type.methods).accessOf(name, descriptor);
    if (access < 0 || (opcode === Op.INVOKESPECIAL && (access & Acc.PRIVATE) === 0)) return false;
    return ((access & Acc.STATIC) !== 0) === isStaticAccess(opcode);
  }

  private links(opcode: Op, index: number, way: number, owner: number, name: number, descriptor: number): boolean {
    const { references } = this.known;
    const flags = references.flagsOf(owner, name, descriptor);
    if ((flags & (way | FAILED)) !== 0) return (flags & way) !== 0;
    const outcome = this.link(useOf(this.file, opcode, index, undefined).references);
    if (outcome !== 'links-here') references.add(owner, name, descriptor, outcome === 'fails' ? FAILED : way);
    return outcome !== 'fails';
  }

  private link(references: readonly Reference[]): 'fails' | 'links-here' | 'links-anywhere' {
    let isOpen = true;
    try {
      for (const linker of this.linkers) {
        for (const reference of references) {
          if (linker.link(this.type, reference)) return 'fails';
          isOpen &&= linker.isOpenToAll(reference);
        }
      }
    } catch (error) {
      if (error instanceof InputError) return 'fails';
      throw error;
    }
    return isOpen ? 'links-anywhere' : 'links-here';
  }

  skipsFlow(actual: Type, expected: Type, by: Flow['by']): boolean {
    if (by === 'cast' && !this.hasBaseline) return true;
    return (this.known.subtypes.flagsOf(actual, expected, 0) || this.learn(actual, expected)) === Subtype.Yes;
  }

  private learn(actual: Type, expected: Type): Subtype {
    const { types, linkers } = this;
    const supertype = types.nameOf(expected);
    const fits = (linker: Linker): unknown =>
      linker.environment.resolver.find(supertype) && linker.load(types.nameOf(actual))?.hierarchy?.names.has(supertype);
    const answer = ifReadable(() => linkers.every(fits)) ? Subtype.Yes : Subtype.Unsure;
    this.known.subtypes.add(actual, expected, 0, answer);
    return answer;
  }

  mayInheritFrom(owner: Type): boolean {
    return this.superclasses?.includes(owner) ?? true;
  }
}

/** What meets a class that cannot be read is not passed over, and so gets its error when it is linked. */
function ifReadable<T>(action: () => T): T | undefined {
  return guarded({ unreadable: [] }, action);
}
