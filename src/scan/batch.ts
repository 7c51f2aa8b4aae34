import { artifactName, batches, type Entry, originOf } from '../archive/archive.js';
import { discard } from '../archive/inflate.js';
import { ClassFile } from '../classfile/class-file.js';
import { guarded } from '../finding/gaps.js';
import type { Gap } from '../finding/published.js';
import { type ClassPath, loadClass } from '../jvm/class-path.js';
import { isInfoClass } from './library-copies.js';
import type { Attempt } from './link/class-errors.js';
import type { Read } from './plan.js';

const MISPLACED =
  'it holds classes whose path is not their name; the JVM does not load those, so they were not scanned';

const INNER_ROOT = 'a folder within its packages is a class root of its own. Unpack it, and scan the folder';

const ALL_MISPLACED = 'none of its classes lies at the path of its name, so none could be linked';

/** What was not read of the path. An archive of which the JVM could load nothing was not looked at, so it cannot pass. */
export function gapsIn(results: readonly Read[], path: ClassPath): Pick<Read, 'unchecked' | 'unreadable'> {
  const misplaced = results.flatMap(({ unchecked }) => unchecked);
  const loaded = new Set<string>();
  for (const { names } of misplaced.length > 0 ? results : []) {
    const name = names.find((read) => !isInfoClass(read));
    if (name !== undefined) loaded.add(path.entries.get(name)!.archive.label);
  }
  const unloaded = misplaced.filter(({ source }) => !loaded.has(source));
  const partly = misplaced.filter(({ source }) => loaded.has(source));
  return {
    unchecked: partly.filter(({ reason }) => reason === MISPLACED),
    unreadable: [
      ...results.flatMap(({ unreadable }) => unreadable),
      ...partly.filter(({ reason }) => reason === INNER_ROOT),
      ...unloaded.map(({ source }) => ({ source, reason: ALL_MISPLACED })),
    ],
  };
}

/** The classes of one task. One that cannot be read is noted, and the others are still scanned. */
export class Batch {
  files: ClassFile[] = [];
  private readonly inflated: Buffer[][] = [];
  private readonly unreadable: Gap[] = [];
  private readonly unchecked: Gap[] = [];
  readonly attempt: Attempt = (action) => guarded({ unreadable: this.unreadable }, action);

  private constructor(
    private readonly path: ClassPath,
    readonly artifact: string,
  ) {}

  /** @param names all of one archive */
  static async read(path: ClassPath, names: readonly string[]): Promise<Batch> {
    const entries = names.map((name) => path.entries.get(name)!);
    const { archive } = entries[0]!;
    const batch = new Batch(path, artifactName(archive));
    const held = names.map((name) => (path.holds(name) ? path.find(name) : undefined));
    const contents = new Map<Entry, Buffer | undefined>();
    const inflate = async (part: Entry[]): Promise<void> => {
      // If the part holds a bad entry, each is read alone.
      const inflated = await archive.readAll(part).catch(() => []);
      batch.inflated.push(inflated);
      part.forEach((entry, i) => contents.set(entry, inflated[i]));
    };
    await Promise.all(batches(entries.filter((_, i) => !held[i])).map(inflate));
    entries.forEach((entry, i) => {
      const file =
        held[i] ?? batch.attempt(() => loadClass(names[i]!, entry, contents.get(entry)) ?? batch.passOver(entry));
      if (file) batch.files.push(file);
    });
    return batch;
  }

  private passOver(entry: Entry): undefined {
    const { name } = new ClassFile(entry.archive.read(entry), originOf(entry));
    const reason = entry.name.endsWith(`/${name}.class`) && !isInfoClass(name) ? INNER_ROOT : MISPLACED;
    if (!this.unchecked.some((gap) => gap.reason === reason))
      this.unchecked.push({ source: entry.archive.label, reason });
    return undefined;
  }

  /** Puts the classes on their class path, so that they need not be read again to resolve each other. */
  hold(): void {
    this.files = this.files.map((file) => this.path.hold(file));
  }

  /** Nothing may use its classes afterwards. */
  discard(): void {
    this.inflated.forEach(discard);
  }

  each(visit: (file: ClassFile) => void): Read {
    const done = this.files.filter((file) => this.attempt(() => (visit(file), true)));
    return { names: done.map(({ name }) => name), unchecked: this.unchecked, unreadable: this.unreadable };
  }
}
