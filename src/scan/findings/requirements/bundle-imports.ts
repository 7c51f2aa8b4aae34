import type { Side } from '../../../abi/comparison.js';
import type { Archive } from '../../../archive/archive.js';
import { manifestOf } from '../../../archive/manifest.js';
import { clausesOf } from '../../../archive/osgi-headers.js';
import type { ClassFile } from '../../../classfile/class-file.js';
import { Tag } from '../../../classfile/constant-pool.js';
import { binaryName, elementClass, packageOf } from '../../../classfile/descriptors.js';
import { symbolicNameOf } from '../../../contracts/packaging/bundle-headers.js';
import { cached } from '../../../support/collections.js';

/** With one of these, classes also come from places that the jar does not show. */
const OTHER_SOURCES = ['require-bundle', 'fragment-host'];

export function importsOf(archive: Archive): string[] {
  return clausesOf(archive, 'import-package').flatMap(({ paths }) => paths);
}

/** Which classes the bundles of one version cannot load, as they neither hold nor import them (OSGi Core 3.9.4). */
export class BundleImports {
  private readonly tests = new Map<Archive, ((packageName: string) => boolean) | undefined>();
  private readonly passed = new Map<Archive, Set<number>>();

  constructor(private readonly side: Side) {}

  isBundle(archive: Archive): boolean {
    return this.testOf(archive) !== undefined;
  }

  /** The classes in its constant pool that its bundle cannot load. A package that passes once is not decoded again. */
  unimportedIn(file: ClassFile): string[] {
    const { archive } = this.side.library.entries.get(file.name)!;
    const names: string[] = [];
    if (!this.isBundle(archive)) return names;
    const passed = cached(this.passed, archive, () => new Set<number>());
    const { pool } = file;
    for (let index = 1; index < pool.count; index++) {
      if (pool.tag(index) !== Tag.Class) continue;
      const hash = pool.packageHash(index);
      if (passed.has(hash)) continue;
      const name = this.unimported(file, pool.className(index));
      if (name === undefined) passed.add(hash);
      else names.push(name);
    }
    return names;
  }

  /** The class that `type`, a class or an array, needs and that the bundle of `file` cannot load. */
  unimported(file: ClassFile, type: string): string | undefined {
    const { archive } = this.side.library.entries.get(file.name)!;
    const name = elementClass(type);
    if (name === undefined || name.startsWith('java/') || archive.entries.has(`${name}.class`)) return undefined;
    // A class that is missing from one of the bundle's own packages is no matter of imports.
    if (packageOf(name) === packageOf(file.name) || this.side.library.entries.get(name)?.archive === archive)
      return undefined;
    return this.testOf(archive)?.(binaryName(packageOf(name))) === false ? name : undefined;
  }

  private testOf(archive: Archive): ((packageName: string) => boolean) | undefined {
    return cached(this.tests, archive, () => {
      const embeds = clausesOf(archive, 'bundle-classpath').some(({ paths }) => paths.some((path) => path !== '.'));
      const isOpaque = embeds || OTHER_SOURCES.some((header) => manifestOf(archive).has(header));
      if (isOpaque || symbolicNameOf(archive) === undefined) return undefined;
      const patterns = [
        ...importsOf(archive),
        ...clausesOf(archive, 'dynamicimport-package').flatMap(({ paths }) => paths),
      ];
      const names = new Set(patterns);
      const prefixes = patterns.flatMap((pattern) => (pattern.endsWith('*') ? pattern.slice(0, -1) : []));
      return (name) => names.has(name) || prefixes.some((prefix) => name.startsWith(prefix));
    });
  }
}
