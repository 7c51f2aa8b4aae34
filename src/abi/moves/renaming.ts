import { packageOf } from '../../classfile/descriptors.js';
import type { ClassInfo } from '../../classfile/model.js';
import { isJdkClass } from '../../jvm/jdk.js';
import type { Outline } from '../../jvm/library.js';
import { Resolver } from '../../jvm/resolver.js';
import { Subtypes } from '../../jvm/subtypes.js';
import { cached } from '../../support/collections.js';
import { Api } from '../api.js';
import type { Comparison } from '../comparison.js';
import type { Moves } from './detect.js';
import { relocated, type Rename, renameTypes, typesIn } from './names.js';
import { ClassView } from './view.js';

/** The old version under the new version's names. */
export class Renaming {
  private readonly forward = new Map<string, string>();
  private readonly backward = new Map<string, string>();
  private mentioned: ReadonlySet<string> | undefined = undefined;

  constructor(
    private readonly comparison: Comparison,
    private readonly moves: Moves,
  ) {}

  readonly rename: Rename = (name) =>
    cached(this.forward, name, () => {
      // A nested class that was removed goes with its outer class, and is missed there.
      const moved = this.comparison.new.library.outlines.has(name) ? undefined : relocated(name, this.moves.classes);
      const target = moved ?? this.standIn(name) ?? name;
      if (target !== name && !this.backward.has(target)) this.backward.set(target, name);
      return target;
    });

  readonly restore: Rename = (name) => this.backward.get(name) ?? name;

  /**
   * For a class of another jar, or one whose old name lives on as a subclass: the type that the moved classes now use
   * in its place. If they still use the old name too, it stands for itself.
   */
  private standIn(name: string): string | undefined {
    const { stated, prefixes } = this.moves;
    const old = this.comparison.old.library;
    const current = this.comparison.new.library;
    const expected = relocated(name, stated) ?? relocated(name, prefixes);
    if (expected === undefined) return undefined;
    const heirs = (current.outlines.get(name)?.supertypes ?? []).filter(
      (supertype) => packageOf(supertype) === packageOf(expected),
    );
    return [expected, ...heirs].find(
      (guess) =>
        !old.outlines.has(guess) && !this.backward.has(guess) && this.isMentioned(guess) && !this.isMentioned(name),
    );
  }

  private isMentioned(name: string): boolean {
    const { resolver } = this.comparison.new;
    this.mentioned ??= new Set([...this.moves.classes.values()].flatMap((moved) => mentionsOf(resolver.find(moved))));
    return this.mentioned.has(name);
  }

  api(): Api {
    const { library, resolver } = this.comparison.old;
    for (const name of this.moves.classes.keys()) this.rename(name);
    const outlines = new Map<string, Outline>();
    for (const outline of library.outlines.values()) {
      const name = this.rename(outline.name);
      if (this.restore(name) !== outline.name) continue;
      outlines.set(name, { ...outline, name, supertypes: outline.supertypes.map(this.rename) });
    }
    const types = new Map<string, string>();
    const renameIn = (text: string): string => renameTypes(text, this.rename);
    const newNames = { ofClass: this.rename, inType: (text: string) => cached(types, text, renameIn) };
    const find = (name: string): ClassInfo | undefined => {
      const type = resolver.find(this.restore(name));
      if (!type || this.rename(type.name) !== name) return undefined;
      return isJdkClass(type) && type.name === name ? type : new ClassView(type, newNames);
    };
    return new Api(new Resolver([{ find }]), new Subtypes(outlines));
  }
}

function mentionsOf(type: ClassInfo | undefined): string[] {
  if (!type) return [];
  const members = [...type.fields.values(), ...type.methods.values()];
  const texts = [type.signature, ...members.flatMap((member) => [member.descriptor, member.signature])];
  return [
    type.superName ?? '',
    ...type.interfaces,
    ...members.flatMap((member) => member.exceptions),
    ...texts.flatMap((text) => (text ? typesIn(text) : [])),
  ];
}
