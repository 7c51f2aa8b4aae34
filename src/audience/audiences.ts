import { Acc, has } from '../classfile/access.js';
import { binaryName, packageOf } from '../classfile/descriptors.js';
import type { ClassInfo, Declaration, MemberInfo } from '../classfile/model.js';
import type { Gap } from '../finding/published.js';
import type { ResolvedLibrary } from '../jvm/library.js';
import { outerOf } from '../jvm/nesting.js';
import { Languages } from '../languages/index.js';
import type { Description } from '../languages/language.js';
import { cached } from '../support/collections.js';
import { HiddenPackages } from './hidden-packages.js';
import {
  combine,
  isPromise,
  type Marking,
  markingOf,
  optInMarking,
  PRIVATE,
  restrictionOf,
  subclassOptInMarking,
} from './markings.js';
import type { AudienceOptions } from './options.js';
import { handedOut, namesInaccessible } from './signatures.js';

interface DeclaredMarking extends Marking {
  /** Only its package makes it private. */
  readonly isConcealed?: boolean;
}

/** Who each class and member of one version is meant for. */
export class Audiences {
  private readonly classes = new Map<ClassInfo, Marking>();
  private readonly markedClasses = new Map<ClassInfo, Marking>();
  private readonly packages = new Map<string, Marking>();
  private readonly hiddenPackages: HiddenPackages;
  private handedOutTypes: ReadonlySet<string> | undefined = undefined;
  readonly languages: Languages;
  /** Kotlin or Scala metadata that could not be read. What it describes is judged as Java. */
  readonly gaps: Gap[] = [];

  constructor(
    private readonly side: ResolvedLibrary,
    private readonly options: AudienceOptions,
  ) {
    this.languages = new Languages(side, this.gaps);
    this.hiddenPackages = new HiddenPackages(side.library, options.ignoreConvention);
  }

  /** Annotations and the language's modifiers come first, then the package's name and exports, then the option. */
  of(type: ClassInfo, member?: MemberInfo): Marking {
    const marking = this.declared(type, member);
    const isReached = marking.isConcealed && this.options.unannotated !== 'private' && this.isHandedOut(type);
    return isReached ? { ...marking, audience: 'limited-private' } : marking;
  }

  /**
   * As `of`, but all that a private package holds is private. To know whether the API hands it out, the whole library
   * must be read, and that matters only for a break.
   */
  declared(type: ClassInfo, member?: MemberInfo): DeclaredMarking {
    const marking = this.resolved(type, member);
    if (member || marking.audience !== 'private' || this.ofClass(type).audience) return marking;
    // What becomes of a class in a private package becomes of its members too, and one may be marked public.
    const promised = [...type.fields.values(), ...type.methods.values()].find((it) => isPromise(this.declaredOn(it)));
    return promised ? this.resolved(type, promised) : marking;
  }

  private resolved(type: ClassInfo, member: MemberInfo | undefined): DeclaredMarking {
    const description = member && this.languages.describe(type, member);
    let marking = description ? this.markedBy(description, type) : this.marked(type);
    if (this.isConcealed(type, member, marking)) return { ...marking, audience: 'private', isConcealed: true };
    const isProtected = member && (has(member, Acc.PROTECTED) || description!.isProtected);
    if (isProtected && this.hasNoSubclasses(type)) return { ...marking, audience: 'private' };
    if (!marking.audience) marking = { ...marking, audience: this.options.unannotated };
    const isAwkward = member && restrictionOf(marking) === 0 && namesInaccessible(this.side, member);
    return isAwkward ? { ...marking, audience: 'limited-private' } : marking;
  }

  /**
   * The audience of a schema or a configuration key that the class holds. Users' data and files depend on those
   * wherever the project keeps the class, so only another project's relocated code goes by its package's name.
   */
  ofContract(type: ClassInfo, member?: MemberInfo): Marking {
    if (
      this.hiddenPackages.isRelocated(type.name) ||
      this.hiddenPackages.concealmentOf(type.name) === 'module-exports'
    ) {
      return this.of(type, member);
    }
    const marking = this.marked(type, member);
    return marking.audience ? marking : { ...marking, audience: this.options.unannotated };
  }

  /** The audience of a declaration that has no compiled form, such as a type alias, whose annotations others carry. */
  ofUncompiled(file: ClassInfo, carriers: readonly Declaration[]): Marking {
    const marking = carriers.reduce((all: Marking, carrier) => combine(all, this.declaredOn(carrier)), {});
    return this.isConcealed(file, undefined, marking)
      ? PRIVATE
      : { ...marking, audience: marking.audience ?? this.options.unannotated };
  }

  /** Whether the library has that class in a package that is not for users, and no signature of the API names it. */
  isOutOfReach(name: string): boolean {
    const type = this.side.library.find(name);
    return type !== undefined && this.isConcealed(type, undefined, this.marked(type)) && !this.isHandedOut(type);
  }

  /** Whether the language or a marking keeps users from extending the class directly. */
  isClosed(type: ClassInfo): boolean {
    return this.languages.isSealed(type) || this.marked(type).nonExtendable === true;
  }

  /** The topmost subtypes of a closed class that users may extend. */
  openSubtypes(type: ClassInfo): ClassInfo[] {
    const { library } = this.side;
    const open: ClassInfo[] = [];
    const names = new Set(library.subtypes.direct(type.name));
    for (const name of names) {
      const subtype = library.find(name)!;
      if (has(subtype, Acc.FINAL)) continue;
      const isForUsers = has(subtype, Acc.PUBLIC) && this.of(subtype).audience !== 'private';
      if (isForUsers && !subtype.permittedSubclasses && !this.isClosed(subtype)) open.push(subtype);
      else for (const next of library.subtypes.direct(name)) names.add(next);
    }
    return open;
  }

  /** What the class's own annotations and modifiers say. */
  declaredOnClass(type: ClassInfo): Marking {
    return combine(this.declaredOn(type), this.languages.isDeclaredHidden(type) ? PRIVATE : undefined);
  }

  /** What the declaration's own annotations say. */
  declaredOn(declaration: Declaration): Marking {
    let marking: Marking = {};
    const holder = ('owner' in declaration ? declaration.owner : declaration) as ClassInfo;
    for (const annotation of declaration.annotations) {
      const found =
        this.configured(annotation.type) ??
        markingOf(annotation) ??
        subclassOptInMarking(annotation) ??
        optInMarking(annotation.type, this.side.resolver, holder);
      if (found && !this.isForeignPromise(holder, annotation.type, found)) marking = combine(marking, found);
    }
    return marking;
  }

  /** A promise that was relocated along with the code is another project's, and was made for other names. */
  private isForeignPromise({ name }: ClassInfo, annotation: string, marking: Marking): boolean {
    return isPromise(marking) && [name, annotation].every((type) => this.hiddenPackages.isRelocated(type));
  }

  /** A member takes the most restrictive marking of itself and the classes around it, or else its package's. */
  private marked(type: ClassInfo, member?: MemberInfo): Marking {
    const mark = (): Marking => this.markedBy(this.languages.describe(type, member), type);
    return member ? mark() : cached(this.markedClasses, type, mark);
  }

  private markedBy({ hidden, annotated, contents, enclosing = [] }: Description, type: ClassInfo): Marking {
    let marking = this.ofClass(type);
    for (const outer of enclosing) marking = combine(marking, { ...this.declaredOn(outer), nonExtendable: undefined });
    for (const declaration of annotated) marking = combine(marking, this.declaredOn(declaration));
    if (hidden) marking = combine(marking, PRIVATE);
    else if (contents) marking = combine(marking, this.widestOf(type, contents));
    const around = this.ofPackage(packageOf(type.name));
    if (!around.audience && !around.stability && !around.nonExtendable) return marking;
    return {
      audience: marking.audience ?? around.audience,
      stability: marking.stability ?? around.stability,
      nonExtendable: marking.nonExtendable ?? around.nonExtendable,
    };
  }

  private widestOf(type: ClassInfo, members: readonly MemberInfo[]): Marking {
    let widest = PRIVATE;
    for (const member of members) {
      const marking = this.marked(type, member);
      if (restrictionOf(marking) === 0) return {};
      if (restrictionOf(marking) < restrictionOf(widest)) widest = marking;
    }
    return widest;
  }

  /** Whether only its package decides its audience, and that package is not for users. */
  private isConcealed(type: ClassInfo, member: MemberInfo | undefined, marking: Marking): boolean {
    if (marking.audience || isPromise(marking) || !this.hiddenPackages.concealmentOf(type.name)) return false;
    return this.hiddenPackages.isRelocated(type.name) || !this.languages.isPublished(type, member);
  }

  /** Whether the language lets no user extend it, so that its protected members are for nobody. */
  private hasNoSubclasses(type: ClassInfo): boolean {
    return (has(type, Acc.FINAL) || this.languages.isSealed(type)) && this.openSubtypes(type).length === 0;
  }

  private isHandedOut(type: ClassInfo): boolean {
    const { library } = this.side;
    const concealed = new Map<string, boolean>();
    const isConcealed = (name: string): boolean => {
      if (!this.hiddenPackages.concealmentOf(name)) return false;
      const found = library.find(name)!;
      return this.isConcealed(found, undefined, this.marked(found));
    };
    this.handedOutTypes ??= handedOut(this.side, {
      isConcealed: (name) => cached(concealed, name, isConcealed),
      packages: this.hiddenPackages.all(),
      isPrivate: (holder, member) => this.marked(holder, member).audience === 'private',
    });
    return this.handedOutTypes.has(type.name);
  }

  private configured(type: string): Marking | undefined {
    const meaning = this.options.annotations?.[binaryName(type)];
    if (typeof meaning !== 'string') return undefined;
    if (meaning === 'non-extendable') return { nonExtendable: true };
    const isStability = meaning === 'stable' || meaning === 'evolving' || meaning === 'unstable';
    return isStability ? { stability: meaning } : { audience: meaning };
  }

  private ofClass(type: ClassInfo): Marking {
    return cached(this.classes, type, () => {
      if (isCompilerMade(type)) return PRIVATE;
      const outer = outerOf(this.side.resolver, type);
      const around = outer ? { ...this.ofClass(outer), nonExtendable: undefined } : {};
      return combine(around, this.declaredOn(type));
    });
  }

  private ofPackage(name: string): Marking {
    return cached(this.packages, name, () => {
      const info = this.side.library.find(`${name}/package-info`);
      return info ? this.declaredOn(info) : {};
    });
  }
}

/** Public only because the compiler made it so: a synthetic, local or anonymous class. */
function isCompilerMade(type: ClassInfo): boolean {
  return has(type, Acc.SYNTHETIC) || (type.innerClass !== undefined && type.innerClass.outerName === undefined);
}
