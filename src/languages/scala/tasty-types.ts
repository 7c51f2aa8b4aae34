// The classes that TASTy's types and terms refer to.

import { MAX_TYPE_NAMES, type Path, pathIn } from './symbols.js';
import { Tag, type TastyFile, type Tree } from './tasty-file.js';

/** Trees whose class is that of their first child. */
const WRAPPERS: ReadonlySet<Tag> = new Set([
  Tag.THIS,
  Tag.QUALIFIED_THIS,
  Tag.NEW,
  Tag.RECURSIVE_TYPE,
  Tag.SINGLETON_TREE,
  Tag.EXPLICIT_TREE,
  Tag.IDENT,
  Tag.IDENT_TREE,
  Tag.APPLY,
  Tag.TYPE_APPLY,
  Tag.BLOCK,
  Tag.ANNOTATED_TYPE,
  Tag.ANNOTATED_TREE,
  Tag.REFINED_TYPE,
  Tag.REFINED_TREE,
  Tag.APPLIED_TYPE,
  Tag.APPLIED_TREE,
  Tag.LAMBDA_TYPE,
  Tag.FLEXIBLE_TYPE,
]);

/** Trees that name a class or a term themselves. */
const REFERENCES: ReadonlySet<Tag> = new Set([
  Tag.TERM_REF_DIRECT,
  Tag.TYPE_REF_DIRECT,
  Tag.SELECT,
  Tag.SELECT_TREE,
  Tag.TERM_REF_SYMBOL,
  Tag.TERM_REF,
  Tag.TYPE_REF_SYMBOL,
  Tag.TYPE_REF,
  Tag.TERM_REF_IN,
  Tag.TYPE_REF_IN,
  Tag.SELECT_IN,
]);

const isShared = ({ tag }: Tree): boolean => tag === Tag.SHARED_TERM || tag === Tag.SHARED_TYPE;

export class TastyTypes {
  /** The file's classes and members, by the addresses of their definitions. */
  private readonly defined = new Map<number, { readonly tree: Tree; readonly owner: Path }>();
  /** By address. */
  private readonly paths = new Map<number, Path>();

  constructor(readonly file: TastyFile) {}

  define(tree: Tree, owner: Path): void {
    this.defined.set(tree.address, { tree, owner });
  }

  definedAt(address: number): Path | undefined {
    const found = this.defined.get(address);
    if (!found) return undefined;
    const name = this.file.name(found.tree.number);
    return this.file.budget.name(pathIn(found.owner, found.tree.tag === Tag.TYPE ? name : `${name}$`));
  }

  /** The path of a type's class, without its arguments. A term counts as the object that it may be. */
  pathOf(tree: Tree | undefined, depth: number = 0): Path | undefined {
    if (!tree) return undefined;
    this.file.budget.spend(depth);
    const known = this.paths.get(tree.address);
    if (known !== undefined) return known;
    const path = this.follow(tree, depth + 1);
    // What is not defined yet may come further down the file.
    if (path !== undefined) this.paths.set(tree.address, path);
    return path;
  }

  private follow(tree: Tree, depth: number): Path | undefined {
    const { file } = this;
    if (WRAPPERS.has(tree.tag)) return this.pathOf(file.first(tree), depth);
    switch (tree.tag) {
      case Tag.SHARED_TERM:
      case Tag.SHARED_TYPE:
        return this.pathOf(file.at(tree.number), depth);
      case Tag.TERM_REF_PACKAGE:
      case Tag.TYPE_REF_PACKAGE:
        return file.name(tree.number).replace(/^(<empty>|<root>|_root_)$/, '');
      case Tag.TERM_REF_DIRECT:
      case Tag.TYPE_REF_DIRECT:
      case Tag.TERM_REF_SYMBOL:
      case Tag.TYPE_REF_SYMBOL:
        return this.definedAt(tree.number);
      case Tag.TYPE_REF:
      case Tag.SELECT_TREE:
        return this.select(this.pathOf(file.first(tree), depth), tree, '');
      case Tag.TERM_REF:
      case Tag.SELECT:
        return this.select(this.pathOf(file.first(tree), depth), tree, '$');
      case Tag.TYPE_REF_IN:
        return this.select(this.pathOf(file.children(tree)[1], depth), tree, '');
      case Tag.TERM_REF_IN:
      case Tag.SELECT_IN:
        return this.select(this.pathOf(file.children(tree)[1], depth), tree, '$');
      case Tag.BOUNDS:
      case Tag.BOUNDS_TREE:
      case Tag.LAMBDA_TREE:
        return this.pathOf(
          file.children(tree).findLast(({ tag }) => tag >= Tag.SHARED_TERM),
          depth,
        );
      case Tag.BY_NAME_TYPE:
      case Tag.BY_NAME_TREE:
        return '<byname>';
      default:
        return undefined;
    }
  }

  private select(prefix: Path | undefined, { number }: Tree, suffix: string): Path | undefined {
    const name = this.file.name(number);
    return prefix === undefined || name === '<init>' ? prefix : this.file.budget.name(pathIn(prefix, name + suffix));
  }

  /** The classes of `A & B`, or the one class of any other type. */
  partsOf(tree: Tree, depth: number = 0): Path[] {
    const { file } = this;
    if (isShared(tree)) return this.partsOf(this.target(tree, depth), depth + 1);
    const path = this.pathOf(tree, depth);
    if (tree.tag !== Tag.AND_TYPE && path !== 'scala.$amp') return path === undefined ? [] : [path];
    const parts = file.children(tree).slice(tree.tag === Tag.AND_TYPE ? 0 : 1);
    return parts.flatMap((part) => this.partsOf(part, depth + 1));
  }

  /** Adds every name in a type, in order. */
  namesIn(tree: Tree, names: Path[], depth: number = 0): Path[] {
    const { file } = this;
    file.budget.spend(depth);
    if (names.length >= MAX_TYPE_NAMES || tree.tag === Tag.ANNOTATION) return names;
    if (isShared(tree)) return this.namesIn(file.at(tree.number), names, depth + 1);
    if (REFERENCES.has(tree.tag)) {
      const isLocal = tree.tag === Tag.TYPE_REF_DIRECT || tree.tag === Tag.TYPE_REF_SYMBOL;
      names.push(this.pathOf(tree) ?? (isLocal ? file.name(file.at(tree.number).number) : '?'));
      return names;
    }
    const isAnnotated = tree.tag === Tag.ANNOTATED_TYPE || tree.tag === Tag.ANNOTATED_TREE;
    for (const child of isAnnotated ? [file.first(tree)] : file.children(tree)) this.namesIn(child, names, depth + 1);
    return names;
  }

  /**
   * The classes that an inline method, and those of its file that it calls, can test for in a caller's code.
   * Code nests without limit, so this keeps a stack of its own.
   */
  inlinedBy(method: Tree): Path[] {
    const { file } = this;
    const paths = new Set<Path>();
    const seen = new Set<number>();
    const pending = this.isInlined(method) ? [method] : [];
    for (let tree; (tree = pending.pop());) {
      if (seen.has(tree.address)) continue;
      seen.add(tree.address);
      const path = REFERENCES.has(tree.tag) ? this.pathOf(tree) : undefined;
      if (path !== undefined && !path.endsWith('$')) paths.add(path);
      if (isShared(tree) || (tree.tag === Tag.TERM_REF_SYMBOL && this.isInlined(file.at(tree.number)))) {
        pending.push(file.at(tree.number));
      }
      for (const child of file.children(tree)) pending.push(child);
    }
    return [...paths];
  }

  /** A macro's body runs in the compiler instead. */
  private isInlined(definition: Tree): boolean {
    const modifiers = definition.tag === Tag.DEF ? this.file.children(definition).map(({ tag }) => tag) : [];
    return modifiers.includes(Tag.INLINE) && !modifiers.includes(Tag.MACRO);
  }

  /** The first argument of an annotation, if it is a string. */
  stringIn(tree: Tree | undefined, depth: number = 0): string | undefined {
    if (!tree) return undefined;
    if (tree.tag === Tag.STRING) return this.file.name(tree.number);
    if (isShared(tree)) return this.stringIn(this.target(tree, depth), depth + 1);
    this.file.budget.spend(depth);
    return this.stringIn(this.file.children(tree).at(-1), depth + 1);
  }

  private target(shared: Tree, depth: number): Tree {
    this.file.budget.spend(depth);
    return this.file.at(shared.number);
  }
}
