import { type Archive, artifactName, type Entry } from '../archive/archive.js';
import { classEntries } from '../archive/class-entries.js';
import { signsIn } from '../audience/package-names.js';
import type { ClassFile } from '../classfile/class-file.js';
import { internalName, packageOf } from '../classfile/descriptors.js';
import { memberKey } from '../classfile/member-key.js';
import { readListings } from '../contracts/services/listings.js';
import { guarded } from '../finding/gaps.js';
import type { Gap } from '../finding/published.js';
import { type ClassPath, readClass, withoutEntries } from '../jvm/class-path.js';
import { cached } from '../support/collections.js';
import { plural } from '../support/text.js';
import { classConstantsOf } from './references/references.js';

// An application holds the library that it runs with. Left on the class path, that copy would hide every break.

/** A dependency that took over classes from the library shares next to none of them with its new version. */
const KEPT_BY_A_COPY = 0.1;
const MAIN = memberKey('main', '([Ljava/lang/String;)V');
const CLASS_FILE = /^(?:META-INF\/versions\/\d+\/)?(.+)\.class$/;

/** Sets aside the library's classes where other archives hold them too. */
export class LibraryCopies {
  /** One for each archive that held a copy. */
  readonly notes: Gap[] = [];
  /** The versions that downstream code may have been built with. */
  private readonly known: readonly ClassPath[];
  private readonly all: readonly ClassPath[];
  private readonly classpaths = new Map<readonly Archive[], readonly Archive[]>();

  constructor(
    private readonly old: ClassPath | undefined,
    private readonly targets: readonly ClassPath[],
  ) {
    this.known = old ? [old] : targets;
    this.all = old ? [old, ...targets] : targets;
  }

  /** The archives that may hold a copy; none, unless the path has one. */
  holdersIn({ archives, entries, hidden, release }: ClassPath): Set<Archive> {
    const isCopy = (name: string): boolean => has(this.known, name) && !isInfoClass(name);
    const names = this.known.flatMap((library) => [...library.entries.keys()]).filter((name) => entries.has(name));
    const holders = names.filter(isCopy).map((name) => entries.get(name)!.archive);
    // The path does not list what only a later release sees.
    if (holders.length > 0 && release !== undefined) return new Set(archives);
    return new Set(holders.concat(hidden.filter(({ name }) => isCopy(name)).map(({ entry }) => entry.archive)));
  }

  /** What is left of a downstream archive: nothing, if it is only the library. */
  ownPartOf(archive: Archive): Archive | undefined {
    const classes = classEntries(archive);
    const copies = namesIn(classes, this.known);
    return copies.length === 0 ? archive : this.without(archive, classes, this.bundledWith(copies, classes, archive));
  }

  /**
   * A class path without the versions of the library that are on it. They come after the library, but would still
   * supply what it has removed.
   */
  dependenciesIn(classpath: readonly Archive[]): readonly Archive[] {
    const dependency = (archive: Archive): Archive | Archive[] => {
      const classes = classEntries(archive);
      const copies = namesIn(classes, this.known);
      const kept = copies.filter((name) => has(this.targets, name));
      const isCopy = kept.length > copies.length * KEPT_BY_A_COPY || (copies.length > 0 && this.isNamesake(archive));
      if (!isCopy) return archive;
      const bundled = this.bundledWith(copies, classes, archive);
      // Maven lists the new version's own classes, which hide nothing.
      const isNewVersion = this.targets.every(({ entries }) => [...bundled].every((name) => entries.has(name)));
      return this.without(archive, classes, bundled, isNewVersion) ?? [];
    };
    return cached(this.classpaths, classpath, () => classpath.flatMap(dependency));
  }

  /** The copies, and the classes beside them that only the bundled version of the library has. */
  private bundledWith(copies: readonly string[], classes: ReadonlyMap<string, Entry>, archive: Archive): Set<string> {
    const bundled = new Set(namesIn(classes, this.all));
    const packages = new Set(copies.map(packageOf));
    const isInItsPackage = (name: string): boolean => packages.has(packageOf(name));
    const others = [...classes.keys()].filter((name) => !bundled.has(name) && !isInfoClass(name));
    const originals = new Set(this.known.flatMap(({ entries }) => [...entries.keys()].filter(isInItsPackage)));
    // Fewer than that are patches.
    const isWhole = copies.length * 2 >= Math.min(originals.size, classes.size);
    const root = this.isNamesake(archive) ? commonPackageOf(copies) : '';
    if (isWhole && root !== '' && others.every((name) => name.startsWith(root)))
      return new Set([...bundled, ...others]);

    // In a fat jar, a class in the library's package may be the application's own. It is the library's only if the
    // copy is of another version than the old one, both were compiled for one Java release, and nothing starts or uses it.
    const isOld = copies.every((name) => this.old?.entries.get(name)?.size === classes.get(name)!.size);
    const read = (name: string): ClassFile | undefined =>
      guarded({ unreadable: [] }, () => readClass(classes.get(name)!));
    const copy = isWhole && !isOld ? read(copies[0]!) : undefined;
    // Each jar relocates only those classes of a third party that it needs.
    const isRelocated = (name: string): boolean =>
      signsIn(packageOf(name)).some(({ convention }) => convention === 'relocated-packages');
    const beside = others.filter((name) => isInItsPackage(name) && !isRelocated(name)).sort();
    // With no old version, a use of such a class is reported as missing, which hides nothing.
    const used =
      copy && this.old && beside.length > 0
        ? usedByApplication(archive, others, new Set(beside), copies, read)
        : undefined;
    for (const name of beside) {
      const file = copy && !used?.has(name) ? read(name) : undefined;
      const isAlike = file && file.majorVersion === copy!.majorVersion && !file.methods.has(MAIN);
      const isNested = name.includes('$') && bundled.has(name.slice(0, name.indexOf('$')));
      if (isNested || (isAlike && !name.includes('$'))) bundled.add(name);
    }
    return bundled;
  }

  private without(
    archive: Archive,
    classes: ReadonlyMap<string, Entry>,
    bundled: ReadonlySet<string>,
    isSilent: boolean = false,
  ): Archive | undefined {
    const isAll = [...classes.keys()].every((name) => bundled.has(name) || isInfoClass(name));
    const reason = isAll
      ? 'it is the library, so the versions given take its place'
      : `it holds ${plural(bundled.size, 'class', 'classes')} of the library, so the versions given take their place`;
    if (!isSilent) this.notes.push({ source: archive.label, reason });
    if (isAll) return undefined;
    const originals = this.all.flatMap(({ archives }) => archives);
    return withoutEntries(archive, ({ name, size }) =>
      name.startsWith('META-INF/services/')
        ? originals.some(({ entries }) => entries.get(name)?.size === size)
        : bundled.has(CLASS_FILE.exec(name)?.[1] ?? ''),
    );
  }

  /** Whether it has the file name of one of the library's jars, version aside. Quarkus puts the group before it. */
  private isNamesake(archive: Archive): boolean {
    const stem = stemOf(archive);
    const isVersionedJar = stem !== artifactName(archive);
    return (
      isVersionedJar &&
      this.known.some(({ archives }) => archives.some((own) => `.${stem}`.endsWith(`.${stemOf(own)}`)))
    );
  }
}

/**
 * Those of the classes beside the copies that the rest of the jar uses, lists as providers, or is used by. What the
 * copies themselves lead to is the library's, as a library does not use its user's classes.
 */
function usedByApplication(
  archive: Archive,
  others: readonly string[],
  beside: ReadonlySet<string>,
  copies: readonly string[],
  read: (name: string) => ClassFile | undefined,
): Set<string> {
  const namedBy = (name: string): string[] => {
    const file = read(name);
    return file ? classConstantsOf(file) : [];
  };
  const closureOf = (start: Iterable<string>): Set<string> => {
    const reached = new Set(start);
    for (const name of reached) for (const next of namedBy(name)) if (beside.has(next)) reached.add(next);
    return reached;
  };
  const librarys = closureOf(copies);
  const rest = new Set(others.filter((name) => !beside.has(name)));
  const providers = readListings([archive]).listings.map(({ provider }) => internalName(provider));
  const users = [...beside].filter((name) => providers.includes(name) || namedBy(name).some((next) => rest.has(next)));
  return new Set([...closureOf([...rest, ...users])].filter((name) => !librarys.has(name)));
}

/** `module-info` or a `package-info`. Any jar may have these, and they hold no code. */
export function isInfoClass(name: string): boolean {
  return name.endsWith('-info');
}

function has(paths: readonly ClassPath[], name: string): boolean {
  return paths.some(({ entries }) => entries.has(name));
}

function namesIn(classes: ReadonlyMap<string, Entry>, paths: readonly ClassPath[]): string[] {
  const names: string[] = [];
  for (const name of classes.keys()) if (has(paths, name) && !isInfoClass(name)) names.push(name);
  return names;
}

/** With its last slash; empty if there is none. */
function commonPackageOf(names: readonly string[]): string {
  let root = names[0]!;
  do root = root.slice(0, root.lastIndexOf('/', root.length - 2) + 1);
  while (!names.every((name) => name.startsWith(root)));
  return root;
}

function stemOf(archive: Archive): string {
  return artifactName(archive).replace(/-\d[\d.]*(-(jre|android|SNAPSHOT|incubating))?\.jar$/i, '');
}
