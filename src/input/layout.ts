// How an archive or a folder arranges its code: as one class-path root, or as an application or distribution.
import { type Archive, type Container, type Entry, originOf } from '../archive/archive.js';
import { ClassFile } from '../classfile/class-file.js';
import { compareText, groupBy } from '../support/collections.js';

export const ARCHIVE = /\.(jar|war|ear|zip|tar|tgz|tar\.gz)$/i;
/** What macOS adds to an archive for each file's attributes. */
const APPLE_DOUBLE = /(^|\/)(\._[^/]*$|__MACOSX\/)/;
const APPLICATION_CLASSES = /^(?:.*\/)?(?:WEB|BOOT)-INF\/classes\//;
const APPLICATION = /^(WEB|BOOT)-INF\/(classes|lib)\//;
const BOOT_LOADER = 'org/springframework/boot/loader/';
const LIB_FOLDER = /(^|\/)(libs?|lib-provided)\//;

export interface Layout {
  /** Where its own classes are. */
  readonly roots: readonly Archive[];
  /** The archives within it, in class-path order. */
  readonly inner: readonly Entry[];
}

export function isInLibFolder(entry: Entry): boolean {
  return LIB_FOLDER.test(entry.name);
}

/**
 * A jar with classes of its own is one root, whatever it holds as resources.
 * @param isDependency such a jar is one root even if it holds nothing but other jars, as it is to the JVM
 */
export function isOrdinaryJar({ entries }: Archive, isDependency: boolean): boolean {
  let [hasClass, hasArchive] = [false, false];
  for (const name of entries.keys()) {
    if (name.startsWith('BOOT-INF/') && APPLICATION.test(name)) return false;
    if (name.startsWith('WEB-INF/') || !name.endsWith('.class')) hasArchive ||= !hasClass && holdsCode(name);
    else hasClass ||= !name.startsWith(BOOT_LOADER);
  }
  return hasClass || !hasArchive || isDependency;
}

function holdsCode(name: string): boolean {
  return ARCHIVE.test(name) || APPLICATION.test(name);
}

export function layoutOf(container: Container): Layout {
  const prefixes = new Set<string>();
  const loose: Entry[] = [];
  let inner: Entry[] = [];
  let isApplication = false;
  for (const entry of container.entries.values()) {
    const { name } = entry;
    const isClass = name.endsWith('.class');
    if ((!isClass && !ARCHIVE.test(name)) || APPLE_DOUBLE.test(name)) continue;
    const prefix = APPLICATION_CLASSES.exec(name)?.[0];
    isApplication ||= APPLICATION.test(name);
    if (prefix !== undefined) prefixes.add(prefix);
    else (isClass ? loose : inner).push(entry);
  }
  // An application's order is that of its entries, and the classes at its root are its launcher.
  if (!isApplication) inner.sort((a, b) => compareText(a.name, b.name));
  const isLauncher =
    isApplication &&
    (prefixes.size > 0 || loose.some(({ name }) => name.startsWith(BOOT_LOADER)) || /\.war$/i.test(container.label));
  const isRoot = !isLauncher && (inner.length + prefixes.size === 0 || holdsItsOwnClasses(loose));
  // In a folder of classes, an archive that lies among the packages is a resource.
  if (isRoot) inner = inner.filter(({ name }) => /^(lib\/|WEB-INF\/lib\/)?[^/]+\.[jw]ar$/i.test(name));
  return {
    roots: isRoot ? [container] : applicationsIn(container, prefixes),
    inner: [...inner.filter((entry) => !isInLibFolder(entry)), ...inner.filter(isInLibFolder)],
  };
}

function applicationsIn(container: Container, prefixes: ReadonlySet<string>): Archive[] {
  const byPrefix = groupBy(
    prefixes.size > 0 ? container.entries.values() : [],
    ({ name }) => APPLICATION_CLASSES.exec(name)?.[0],
  );
  return Array.from(prefixes, (prefix) => container.subtree(prefix, byPrefix.get(prefix)!));
}

/** Whether the classes lie at their packages' paths. Those under a `target` folder, beside its jar, do not. */
function holdsItsOwnClasses(classes: readonly Entry[]): boolean {
  const sample = classes.find(({ name }) => !name.startsWith('META-INF/'));
  return !!sample && `${new ClassFile(sample.archive.read(sample), originOf(sample)).name}.class` === sample.name;
}
