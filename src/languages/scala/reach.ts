import { Acc, has } from '../../classfile/access.js';
import type { ClassInfo } from '../../classfile/model.js';
import type { ResolvedLibrary } from '../../jvm/library.js';
import { cached, NONE } from '../../support/collections.js';
import { INLINE_ACCESSOR } from './names.js';
import type { Sources } from './sources.js';
import type { Path, ScalaClass, ScalaSymbol } from './symbols.js';

/** How a member gives its users a class, whatever the class's own visibility. */
type Exposure = 'aliases' | 'results';

type Holders = Record<Exposure, string[]>;

/** An object or an anonymous class has no pickle or TASTy, and need not be read. */
const NOT_TOP_LEVEL = /\$$|\$\$anon/;

/** What code outside the library can do with each Scala class. Classes go by their internal names. */
export class Reach {
  private readonly reached = new Map<string, boolean>();
  private readonly sealed = new Map<string, boolean>();
  private readonly extended = new Map<string, boolean>();
  private readonly mixedIn = new Map<string, boolean>();
  private exposures: ReadonlyMap<Path, Holders> | undefined = undefined;

  constructor(
    private readonly side: ResolvedLibrary,
    private readonly sources: Sources,
  ) {}

  /** Whether users' code can refer to the class: by its name or by an alias. */
  isNamed(name: string): boolean {
    return this.isNamedDirectly(name) || this.holdersOf(name, 'aliases').some((holder) => this.isReached(holder));
  }

  /** Whether users can call its methods. A public method may return a `private[pkg]` class. */
  isUsed(name: string): boolean {
    return this.isNamed(name) || this.holdersOf(name, 'results').some((holder) => this.isReached(holder));
  }

  /** Whether outside code cannot extend it directly. */
  isSealed(name: string): boolean {
    return cached(this.sealed, name, () => {
      const symbol = this.sources.classOf(name);
      if (!symbol) return isLocal(this.side.resolver.find(name));
      const constructors = symbol.members().get('<init>');
      if (symbol.isClosed || symbol.isObject || constructors?.every(isPrivate) || !this.isNamed(name)) return true;
      return symbol.selfTypes().some((path) => !this.canSupply(this.sources.internalName(path), name));
    });
  }

  /** Whether outside code can extend it, or a subtype of it. */
  isExtended(name: string): boolean {
    return cached(this.extended, name, () => this.hasOpenSubtype(name, () => true));
  }

  /** Whether a user's class can be the first to mix in the trait, and so call its initializer and its bodies. */
  isMixedIn(name: string): boolean {
    return cached(this.mixedIn, name, () => this.hasOpenSubtype(name, (type) => has(type, Acc.INTERFACE)));
  }

  /** Whether a direct subclass of `name` can also be of its self type. That may extend `name`, so only modifiers decide. */
  private canSupply(self: string, name: string): boolean {
    const { library, resolver } = this.side;
    const isOpen = (type: string): boolean =>
      !this.sources.classOf(type)?.isClosed && this.isNamed(type) && (type === self || !resolver.isSubtype(type, name));
    return !library.outlines.has(self) || [...library.subtypes.withAll([self])].some(isOpen);
  }

  private hasOpenSubtype(name: string, counts: (type: ClassInfo) => boolean): boolean {
    const names = new Set([name]);
    for (const next of names) {
      const type = this.side.resolver.find(next);
      if (!type || has(type, Acc.FINAL) || !counts(type)) continue;
      if (!this.isSealed(next)) return true;
      for (const subtype of this.side.library.subtypes.direct(next)) names.add(subtype);
    }
    return false;
  }

  private isNamedDirectly(name: string): boolean {
    const outer = this.outerOf(name);
    return typeof outer === 'string' ? this.isReached(outer) : outer;
  }

  /** The class through which it is named; otherwise whether it can be named at all. */
  private outerOf(name: string): string | boolean {
    const symbol = this.sources.classOrObject(name);
    if (!symbol) return !isLocal(this.side.resolver.find(name));
    if (!symbol.outer) return symbol.visibility === 'public';
    return isOffered(symbol, symbol.outer) && packagePrefix(name) + symbol.outer.binaryName;
  }

  /** Whether users get at its members, also through a subtype: a search back to a public top-level class. */
  private isReached(name: string): boolean {
    return cached(this.reached, name, () => {
      const names = new Set([name]);
      for (const next of names) {
        const known = this.reached.get(next);
        if (known === false) continue;
        if (known || this.isPlainlyPublic(next)) return true;
        const outer = this.outerOf(next);
        if (typeof outer === 'string') names.add(outer);
        const holders = [...this.holdersOf(next, 'aliases'), ...this.holdersOf(next, 'results')];
        for (const way of [...this.side.library.subtypes.direct(next), ...holders]) names.add(way);
      }
      for (const unreached of names) this.reached.set(unreached, false);
      return false;
    });
  }

  /** Settles most classes without reading the whole library. */
  private isPlainlyPublic(name: string): boolean {
    let outer = this.outerOf(name);
    while (typeof outer === 'string') outer = this.outerOf(outer);
    return outer;
  }

  /** The classes that offer an alias of the class, or a member that returns it. It must not be plainly public. */
  private holdersOf(name: string, how: Exposure): readonly string[] {
    const path = this.sources.classOrObject(name)?.path;
    return (path !== undefined && (this.exposures ??= this.readExposures()).get(path)?.[how]) || NONE;
  }

  private readExposures(): Map<Path, Holders> {
    const classes: { readonly name: string; readonly symbol: ScalaClass }[] = [];
    const exposures = new Map<Path, Holders>();
    for (const file of this.side.library.outlines.keys()) {
      if (NOT_TOP_LEVEL.test(file)) continue;
      this.sources.fileOf(file)?.forEach((symbol) => {
        classes.push({ name: packagePrefix(file) + symbol.binaryName, symbol });
        if (!isPlain(symbol)) exposures.set(symbol.path, { aliases: [], results: [] });
      });
    }
    for (const { name, symbol } of classes) {
      for (const member of symbol.declarations()) {
        for (const path of member.results()) {
          const holders = exposures.get(path)?.[member.kind === 'alias' ? 'aliases' : 'results'];
          if (!holders || holders.at(-1) === name || member.name === '<init>') continue;
          if (isOffered(member, symbol) || INLINE_ACCESSOR.test(member.name)) holders.push(name);
        }
      }
    }
    return exposures;
  }
}

/** Whether it and the classes around it are all offered. */
function isPlain(symbol: ScalaClass): boolean {
  return symbol.outer ? isOffered(symbol, symbol.outer) && isPlain(symbol.outer) : symbol.visibility === 'public';
}

function isOffered({ visibility }: ScalaSymbol, owner: ScalaClass): boolean {
  return visibility === 'public' || (visibility === 'protected' && !owner.isObject);
}

function isPrivate({ visibility }: ScalaSymbol): boolean {
  return visibility === 'private';
}

function isLocal(type: ClassInfo | undefined): boolean {
  return type?.innerClass !== undefined && type.innerClass.outerName === undefined;
}

function packagePrefix(name: string): string {
  return name.slice(0, name.lastIndexOf('/') + 1);
}
