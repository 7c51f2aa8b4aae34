import { Acc, has } from '../../classfile/access.js';
import { undecodedElement } from '../../classfile/annotations.js';
import { ClassFile } from '../../classfile/class-file.js';
import type { ClassInfo, MemberInfo } from '../../classfile/model.js';
import type { ResolvedLibrary } from '../../jvm/library.js';
import { cached } from '../../support/collections.js';
import { LIMITS } from '../../support/limits.js';
import { MalformedMetadata, unpackSevenBits } from '../bytes.js';
import { closest, type Overload, parametersIn } from '../overloads.js';
import { EXTENSION, servesMixins, sourceMember, SPECIALIZED } from './names.js';
import { readPickle } from './pickle.js';
import type { Path, ScalaClass, ScalaClasses, ScalaMember } from './symbols.js';
import { readTasty } from './tasty.js';

const SIGNATURE = /scala\/reflect\/Scala(Long)?Signature$/;
const UUID_BYTES = 16;

/** A declaration that a compiled member may stand for. It has no symbol if it is not Scala's. */
interface Candidate extends Overload {
  readonly symbol?: ScalaMember;
}

export function isScala(type: ClassInfo): boolean {
  return (
    type instanceof ClassFile &&
    (type.attribute('ScalaSig') ?? type.attribute('Scala') ?? type.attribute('TASTY')) !== undefined
  );
}

/** Leads from compiled classes and members to their declarations, in either version of Scala. */
export class Sources {
  private readonly files = new Map<string, ScalaClasses | MalformedMetadata | undefined>();
  private readonly internalNames = new Map<Path, string>();
  private readonly classes = new Map<string, ScalaClass | undefined>();

  constructor(private readonly side: ResolvedLibrary) {}

  /** An object with no companion has a class of its plain name too, which holds the static forwarders. */
  classOrObject(name: string): ScalaClass | undefined {
    return this.classOf(name) ?? this.classOf(`${name}$`);
  }

  classOf(className: string): ScalaClass | undefined {
    return cached(this.classes, className, () => {
      // Up to Scala 2.11, a trait's bodies lie in a class of their own.
      const name = className.replace(SPECIALIZED, '').replace(/\$class$/, '');
      const start = name.lastIndexOf('/') + 1;
      const binaryName = name.slice(start);
      for (let end = start; end >= 0;) {
        end = name.indexOf('$', end + 1);
        const symbol = this.fileOf(end < 0 ? name : name.slice(0, end))?.get(binaryName);
        if (symbol) return symbol;
      }
      return undefined;
    });
  }

  /** What the pickle or the TASTy of a top-level class describes. */
  fileOf(name: string): ScalaClasses | undefined {
    const file = cached(this.files, name, () => {
      try {
        return this.read(name);
      } catch (error) {
        if (!(error instanceof MalformedMetadata)) throw error;
        return new MalformedMetadata(`in that of ${name}, ${error.message}`);
      }
    });
    if (file instanceof MalformedMetadata) throw file;
    return file;
  }

  private read(name: string): ScalaClasses | undefined {
    const type = this.side.resolver.find(name);
    if (!(type instanceof ClassFile) || !isScala(type)) return undefined;
    const attribute = type.attribute('TASTY');
    if (!attribute) {
      const signature = type.annotations.find((annotation) => SIGNATURE.test(annotation.type));
      return signature && readPickle(unpackSevenBits(undecodedElement(signature, 'bytes')));
    }
    // Shading and shrinking tools leave TASTy out. Nothing in such a class is hidden.
    const { library } = this.side;
    const compiled = library.entries.get(name);
    const tasty = compiled?.archive.entries.get(compiled.name.replace(/class$/, 'tasty'));
    return tasty && readTasty(library.resource(tasty), type.bytes.subarray(attribute.at, attribute.at + UUID_BYTES));
  }

  /** The internal name of a class. A path does not say where the package ends, so a class that exists decides. */
  internalName(path: Path): string {
    return cached(this.internalNames, path, this.findInternalName);
  }

  private readonly findInternalName = (path: Path): string => {
    // The `scala` package has aliases, such as `Exception`, of classes in java.lang.
    const parts = path.replace(/^scala\.(package|Predef)\.(?=\w+$)/, 'java.lang.').split('.');
    const nestedFrom = (at: number): string => [...parts.slice(0, at), parts.slice(at).join('$')].join('/');
    const outermost = Math.max(0, parts.length - LIMITS.classNesting);
    for (let at = parts.length - 1; at >= outermost; at--)
      if (this.side.resolver.find(nestedFrom(at))) return nestedFrom(at);
    return nestedFrom(parts.findIndex((part) => /^[A-Z]/.test(part)));
  };

  /** A static forwarder, or a `@static` member, stands for a member of the class's object. */
  homeOf(type: ClassInfo, member: MemberInfo): { type: ClassInfo; member: MemberInfo } {
    const { resolver } = this.side;
    const module = has(member, Acc.STATIC) && !servesMixins(member) ? resolver.find(`${type.name}$`) : undefined;
    const forwarded = module && member.isMethod && resolver.resolveLike(module, member);
    if (forwarded) return { type: module, member: forwarded };
    return { type: module && this.classOf(module.name)?.members().has(member.name) ? module : type, member };
  }

  /**
   * The declarations that a member stands for: several if it overrides, or if the overload is in doubt.
   * An undefined one is in another language.
   */
  declarationsOf(member: MemberInfo): (ScalaMember | undefined)[] {
    const { name, parameters } = sourceMember(member);
    const candidates = this.candidates(member, name);
    if (!parameters || candidates.length < 2) return candidates.map(({ symbol }) => symbol);
    // Erasure can make a method look most like a private overload, which then has a compiled method of its own.
    const others = new Set(
      member.owner.methods.named(member.name).map((other) => sourceMember(other).parameters?.join()),
    );
    const isTaken = (it: Candidate): boolean =>
      it.hidden && it.parameters.join() !== parameters.join() && others.has(it.parameters.join());
    const free = candidates.filter((candidate) => !isTaken(candidate));
    return closest(free.length > 0 ? free : candidates, parameters).map(({ symbol }) => symbol);
  }

  /** A class also has forwarders to the methods of its traits. */
  private candidates(member: MemberInfo, name: string): Candidate[] {
    const { resolver } = this.side;
    // The getters of a constructor's defaults, and a value class's methods, lie in the companion.
    const servesClass = name !== member.name && (name === '<init>' || EXTENSION.test(member.name));
    const home = servesClass
      ? resolver.find(member.owner.name.replace(/\$$/, ''))
      : this.homeOf(member.owner, member).type;
    if (!home) return [];
    return (name === '<init>' ? [home] : resolver.hierarchy(home).types).flatMap((holder): Candidate[] => {
      const source = isScala(holder) ? this.classOf(holder.name) : undefined;
      if (!source) {
        const inherited = holder !== home && holder.methods.get(member);
        return inherited && !has(inherited, Acc.PRIVATE)
          ? [{ parameters: parametersIn(member.descriptor), hidden: false }]
          : [];
      }
      return (source.members().get(name) ?? [])
        .filter(({ kind }) => kind === 'term' || (kind === 'field' && !member.isMethod))
        .map((symbol) => ({ symbol, parameters: symbol.parameters(), hidden: symbol.visibility !== 'public' }));
    });
  }
}
