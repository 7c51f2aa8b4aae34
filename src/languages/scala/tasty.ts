// Scala 3's classes and members, from the definitions in a .tasty file.

import { MalformedMetadata } from '../bytes.js';
import {
  binaryNameIn,
  erasedName,
  type Path,
  ScalaClass,
  type ScalaClasses,
  type ScalaMember,
  type ScalaSymbol,
  type Visibility,
} from './symbols.js';
import { Tag, TastyFile, type Tree } from './tasty-file.js';
import { TastyTypes } from './tasty-types.js';

const PARAMETERS: ReadonlySet<Tag> = new Set([Tag.TYPE_PARAMETER, Tag.PARAMETER, Tag.EMPTY_CLAUSE, Tag.SPLIT_CLAUSE]);
const DEFINITIONS: ReadonlySet<Tag> = new Set([Tag.VAL, Tag.DEF, Tag.TYPE, Tag.PARAMETER]);

/** @param uuid from the TASTY attribute of the class file that the compiler wrote with it */
export function readTasty(bytes: Buffer, uuid: Uint8Array): ScalaClasses {
  const file = new TastyFile(bytes);
  if (!file.uuid.equals(uuid)) throw new MalformedMetadata('it was not compiled together with its class file');
  const classes = new Map<string, ScalaClass>();
  const types = new TastyTypes(file);
  /** Finds the classes among statements, and skips all code. */
  const define = (statements: readonly Tree[], owner: Path, outer: ScalaClass | undefined, depth: number): void => {
    file.budget.spend(depth);
    for (const tree of statements) {
      if (tree.tag === Tag.PACKAGE)
        define(file.children(tree), types.pathOf(file.first(tree)) ?? '', undefined, depth + 1);
      if (!DEFINITIONS.has(tree.tag)) continue;
      types.define(tree, owner);
      if (!isClass(file, tree)) continue;
      const found = new TastyClass(types, tree, outer);
      classes.set(found.binaryName, found);
      define(found.template, found.path, found, depth + 1);
    }
  };
  define(file.children(file.root), '', undefined, 0);
  if (classes.size === 0) throw new MalformedMetadata('it describes no class');
  return classes;
}

function isClass(file: TastyFile, tree: Tree): boolean {
  return tree.tag === Tag.TYPE && file.first(tree).tag === Tag.TEMPLATE;
}

class TastyClass extends ScalaClass {
  readonly name: string;
  readonly visibility: Visibility;
  readonly path: Path;
  readonly binaryName: string;
  readonly isClosed: boolean;
  readonly isCase: boolean;
  readonly isObject: boolean;
  readonly template: readonly Tree[];
  private decodedAnnotations: readonly Path[] | undefined = undefined;
  private decodedDeclarations: readonly ScalaMember[] | undefined = undefined;

  constructor(
    private readonly types: TastyTypes,
    private readonly tree: Tree,
    readonly outer: ScalaClass | undefined,
  ) {
    super();
    const { file } = types;
    const modifiers = file.children(tree);
    const { name, visibility } = symbolOf(types, tree, modifiers);
    this.name = name;
    this.visibility = visibility;
    this.path = types.definedAt(tree.address)!;
    this.binaryName = file.budget.name(binaryNameIn(outer, name));
    this.isClosed = has(modifiers, Tag.SEALED) || has(modifiers, Tag.FINAL);
    this.isCase = has(modifiers, Tag.CASE);
    this.isObject = has(modifiers, Tag.OBJECT);
    this.template = file.children(modifiers[0]!);
  }

  /** An annotation's class may be defined further down the file. */
  get annotations(): readonly Path[] {
    const { types, tree } = this;
    return (this.decodedAnnotations ??= symbolOf(types, tree, types.file.children(tree)).annotations);
  }

  declarations(): readonly ScalaMember[] {
    const { types } = this;
    return (this.decodedDeclarations ??= this.template
      .filter((tree) => DEFINITIONS.has(tree.tag) && !isClass(types.file, tree))
      .map((tree) => new TastyMember(types, tree)));
  }

  /** What comes before the constructor, which is the first statement. */
  private get header(): Tree[] {
    return this.template.slice(
      0,
      this.template.findIndex(({ tag }) => tag === Tag.DEF),
    );
  }

  protected readParents(): Path[] {
    return this.header.filter(isParent).flatMap((parent) => this.types.partsOf(parent));
  }

  protected readSelfTypes(): Path[] {
    const self = this.header.find(({ tag }) => tag === Tag.SELF);
    return self ? this.types.partsOf(this.types.file.first(self)) : [];
  }

  protected readTypeNames(): Path[] {
    const { header, types } = this;
    const names: Path[] = [];
    for (const part of [...header.filter(({ tag }) => tag === Tag.TYPE_PARAMETER), ...header.filter(isParent)])
      types.namesIn(withoutCall(types.file, part, 0), names);
    return names;
  }
}

function isParent({ tag }: Tree): boolean {
  return !PARAMETERS.has(tag) && tag !== Tag.SELF;
}

/** A parent that is a class is a call of its constructor. */
function withoutCall(file: TastyFile, parent: Tree, depth: number): Tree {
  file.budget.spend(depth);
  const isCall = [Tag.BLOCK, Tag.APPLY, Tag.TYPE_APPLY, Tag.SELECT_IN, Tag.SELECT].includes(parent.tag);
  return isCall ? withoutCall(file, file.first(parent), depth + 1) : parent;
}

/** It keeps none of its trees, as most members are asked only for their results, and only once. */
class TastyMember implements ScalaMember {
  readonly kind: ScalaMember['kind'];
  private decodedSymbol: ScalaSymbol | undefined = undefined;
  private decodedParameters: string[] | undefined = undefined;
  private decodedTypeNames: Path[] | undefined = undefined;

  constructor(
    private readonly types: TastyTypes,
    private readonly tree: Tree,
  ) {
    this.kind = tree.tag === Tag.TYPE ? 'alias' : 'term';
  }

  private get symbol(): ScalaSymbol {
    return (this.decodedSymbol ??= symbolOf(this.types, this.tree, this.types.file.children(this.tree)));
  }

  get name(): string {
    return this.symbol.name;
  }

  get visibility(): Visibility {
    return this.symbol.visibility;
  }

  get annotations(): readonly Path[] {
    return this.symbol.annotations;
  }

  parameters(): string[] {
    if (this.decodedParameters) return this.decodedParameters;
    const { types } = this;
    const signature = this.signature();
    const declared = signature.filter(({ tag }) => tag === Tag.PARAMETER);
    // The parameters of a context function in the result become the method's own.
    const contextual = Number(/^scala\.ContextFunction(\d\d?)$/.exec(types.pathOf(signature.at(-1)!) ?? '')?.[1] ?? 0);
    return (this.decodedParameters = [
      ...declared.map((parameter) => erasedName(types.pathOf(types.file.first(parameter)) ?? 'Object')),
      ...Array.from({ length: contextual }, () => 'Object'),
    ]);
  }

  results(): Path[] {
    const { types, tree } = this;
    const children = types.file.children(tree);
    if (has(children, Tag.OPAQUE)) return [];
    const type = children[typeAmong(children)]!;
    const givesArguments = tree.tag !== Tag.TYPE && !has(children, Tag.IMPLICIT) && !has(children, Tag.GIVEN);
    const paths = givesArguments ? types.namesIn(type, []) : types.partsOf(type);
    return has(children, Tag.INLINE) ? paths.concat(types.inlinedBy(tree)) : paths;
  }

  typeNames(): Path[] {
    return (this.decodedTypeNames ??= this.signature().reduce<Path[]>(
      (names, part) => this.types.namesIn(part, names),
      [],
    ));
  }

  /** Its parameters, then its type. */
  private signature(): Tree[] {
    const children = this.types.file.children(this.tree);
    return children.slice(0, typeAmong(children) + 1);
  }
}

function typeAmong(children: readonly Tree[]): number {
  for (let at = 0; at < children.length; at++) if (!PARAMETERS.has(children[at]!.tag)) return at;
  throw new MalformedMetadata('a definition has no type');
}

/** A definition's modifiers and annotations are among its children, with tags that no other child has. */
function symbolOf(types: TastyTypes, tree: Tree, children: readonly Tree[]): ScalaSymbol {
  const { file } = types;
  const trees = children.filter(({ tag }) => tag === Tag.ANNOTATION);
  const annotations = trees.map((annotation) => types.pathOf(file.first(annotation)) ?? '');
  const name = file.name(tree.number);
  const renaming = annotations.indexOf('scala.annotation.targetName');
  const targetName = renaming < 0 ? undefined : types.stringIn(trees[renaming]);
  const isObjectClass = tree.tag === Tag.TYPE && has(children, Tag.OBJECT);
  const isProtected = has(children, Tag.PROTECTED) || has(children, Tag.PROTECTED_QUALIFIED);
  const isPrivate = has(children, Tag.PRIVATE) || has(children, Tag.PRIVATE_QUALIFIED);
  const isPublished = annotations.includes('scala.annotation.publicInBinary');
  return {
    name: targetName === undefined ? name : targetName + (isObjectClass ? '$' : ''),
    visibility: isPublished ? 'public' : isProtected ? 'protected' : isPrivate ? 'private' : 'public',
    annotations,
  };
}

function has(children: readonly Tree[], modifier: Tag): boolean {
  for (let at = 0; at < children.length; at++) if (children[at]!.tag === modifier) return true;
  return false;
}
