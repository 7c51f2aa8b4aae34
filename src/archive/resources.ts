import { type Archive, batches, checkTotalSize, type Entry } from './archive.js';
import { ZipArchive } from './zip.js';

/** A larger resource is most often a native library or a data set, which would take longer than the whole diff. */
const LARGEST_CHECKED = 1 << 20;

/** Inflates a jar's resources for their CRCs alone: a damaged jar must not pass because its classes were spared. */
export async function checkResources(
  archive: Archive,
  signal: AbortSignal | undefined,
  visit?: (entry: Entry, bytes: Buffer) => void,
): Promise<void> {
  if (!(archive instanceof ZipArchive)) return;
  const resources: Entry[] = [];
  let bytes = 0;
  for (const entry of archive.entries.values()) {
    if (entry.name.endsWith('.class') || entry.size > LARGEST_CHECKED || entry.size === 0) continue;
    resources.push(entry);
    bytes += entry.size;
  }
  checkTotalSize(archive.label, bytes);
  for (const batch of batches(resources)) {
    signal?.throwIfAborted();
    const contents = await batch[0]!.archive.readAll(batch);
    batch.forEach((entry, at) => visit?.(entry, contents[at]!));
  }
}
