import { type Comparison, comparisonOf } from '../../abi/comparison.js';
import type { Archive, PortableArchive } from '../../archive/archive.js';
import { reviveArchive } from '../../archive/revive.js';
import type { ClassPath } from '../../jvm/class-path.js';
import { type PortableLibrary, portableLibrary, reviveLibrary } from '../../jvm/portable-library.js';
import { cached } from '../../support/collections.js';

interface PortableSide {
  readonly library: PortableLibrary;
  readonly classpath: readonly PortableArchive[];
}

/** An archive or a class path that is one object here is one on the other thread, as that is how they are compared. */
export interface PortableComparison {
  readonly old: PortableSide;
  readonly new: PortableSide;
}

export function portableComparison({ old, new: current }: Comparison): PortableComparison {
  const archives = new Map<Archive, PortableArchive>();
  const portable = (archive: Archive): PortableArchive => cached(archives, archive, () => archive.portable());
  const paths = new Map<ClassPath, PortableArchive[]>();
  const pathOf = (path: ClassPath): PortableArchive[] => cached(paths, path, () => path.archives.map(portable));
  return {
    old: { library: portableLibrary(old.library, undefined, portable), classpath: pathOf(old.classpath) },
    new: { library: portableLibrary(current.library, old.library, portable), classpath: pathOf(current.classpath) },
  };
}

export function reviveComparison({ old, new: current }: PortableComparison): Comparison {
  const archives = new Map<PortableArchive, Archive>();
  const revive = (archive: PortableArchive): Archive => cached(archives, archive, reviveArchive);
  const paths = new Map<readonly PortableArchive[], Archive[]>();
  const pathOf = (path: readonly PortableArchive[]): Archive[] => cached(paths, path, () => path.map(revive));
  const before = reviveLibrary(old.library, undefined, revive);
  const after = reviveLibrary(current.library, before, revive);
  return comparisonOf(before, after, { old: pathOf(old.classpath), new: pathOf(current.classpath) });
}
