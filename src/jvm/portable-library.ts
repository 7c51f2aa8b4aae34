// Two loaded versions as plain data, from which another thread makes the same two without inflating a class again.
import type { Archive, PortableArchive } from '../archive/archive.js';
import { loadClass } from './class-path.js';
import { type Contents, Library, type Outline } from './library.js';

export interface PortableLibrary {
  readonly label: string;
  readonly release: number | undefined;
  readonly archives: readonly PortableArchive[];
  readonly buffers: readonly SharedArrayBuffer[];
  /** For each of its entries in turn: a `Place` or the position of a buffer, then an offset into that buffer. */
  readonly places: Int32Array;
  /** Of the classes that are `IN_ARCHIVE`. */
  readonly outlines: readonly Outline[];
}

enum Place {
  IN_ARCHIVE = -1,
  IN_PREVIOUS = -2,
}

/** @param previous the version that `reviveLibrary` will be given, if any */
export function portableLibrary(
  library: Library,
  previous: Library | undefined,
  portable: (archive: Archive) => PortableArchive,
): PortableLibrary {
  const buffers = new Map<SharedArrayBuffer, number>();
  const places = new Int32Array(2 * library.entries.size);
  const outlines: Outline[] = [];
  let at = 0;
  for (const name of library.entries.keys()) {
    const outline = library.outlines.get(name);
    const bytes = library.held(name)?.bytes;
    if (outline && outline === previous?.outlines.get(name)) places[at] = Place.IN_PREVIOUS;
    else if (bytes?.buffer instanceof SharedArrayBuffer) {
      if (!buffers.has(bytes.buffer)) buffers.set(bytes.buffer, buffers.size);
      places[at] = buffers.get(bytes.buffer)!;
      places[at + 1] = bytes.byteOffset;
    } else {
      places[at] = Place.IN_ARCHIVE;
      if (outline) outlines.push(outline);
    }
    at += 2;
  }
  const { label, release } = library;
  return { label, release, archives: library.archives.map(portable), buffers: [...buffers.keys()], places, outlines };
}

export function reviveLibrary(
  { label, release, archives, buffers, places, outlines }: PortableLibrary,
  previous: Library | undefined,
  revive: (archive: PortableArchive) => Archive,
): Library {
  return Library.restore({ label, archives: archives.map(revive) }, release, previous, (entries) => {
    const contents: Contents = { shared: new Set(), files: [], outlines };
    let at = 0;
    entries.forEach((entry, name) => {
      const place = places[at]!;
      if (place === Place.IN_PREVIOUS) contents.shared.add(name);
      else if (place >= 0)
        contents.files.push(loadClass(name, entry, Buffer.from(buffers[place]!, places[at + 1], entry.size)));
      at += 2;
    });
    return contents;
  });
}
