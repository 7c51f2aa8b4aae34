import { statSync } from 'node:fs';
import { delimiter } from 'node:path';
import type { Archive } from '../archive/archive.js';
import { manifestOf } from '../archive/manifest.js';
import { InputError, onFile } from '../support/errors.js';
import { readWhole } from '../support/read.js';
import type { Input, NamedBytes } from './given.js';
import type { Document, Note, OpenedInput, OpenOptions, Part } from './input.js';
import { type Coordinates, coordinatesIn } from './maven/coordinates.js';
import { checkHoldsCode } from './no-code.js';
import { expandWildcard, isBuildToolFiller, pathExists, splitPathList } from './path-list.js';
import { attempt, isOtherFormat, Unpacker } from './unpack.js';

const DOCUMENT = /\.(avsc|xml|properties)$/i;

export async function openInput(input: Input, options: OpenOptions = {}): Promise<OpenedInput> {
  const opener = new Opener(options);
  const labels: string[] = [];
  for (const part of [input].flat()) {
    if (typeof part === 'string') labels.push(await opener.openText(part));
    else labels.push(await opener.openBytes(part instanceof Uint8Array ? { name: 'buffer', bytes: part } : part));
  }
  const { parts, documents, dependencies, notes, versions } = opener;
  const [version] = versions.size === 1 ? versions : [];
  const archives = parts.flatMap(({ roots }) => roots.map(({ archive }) => archive));
  const classPath = await opener.followClassPaths(archives);
  const opened = { label: labels.join(delimiter), parts, documents, dependencies, notes, ...(version && { version }) };
  if (options.role !== 'library') return { ...opened, archives: classPath };
  const given = new Set(archives);
  dependencies.push(...classPath.filter((archive) => !given.has(archive)));
  return archives.length > 1
    ? (await import('./library.js')).asLibrary({ ...opened, archives })
    : { ...opened, archives };
}

/** Collects the parts of one input. */
class Opener {
  readonly parts: Part[] = [];
  readonly documents: Document[] = [];
  readonly dependencies: Archive[] = [];
  readonly notes: Note[] = [];
  readonly versions = new Set<string>();
  /** The archives that are files on disk. */
  private readonly files = new Set<Archive>();

  constructor(private readonly options: OpenOptions) {}

  /** Returns what reports call it. */
  async openBytes({ name, bytes }: NamedBytes): Promise<string> {
    if (DOCUMENT.test(name)) this.documents.push({ label: name, bytes });
    else await attempt(this.options, () => this.unpack(name, (unpacker) => unpacker.openFile(name, bytes)));
    return name;
  }

  /** Returns what reports call it: the text, with the version that was found in the place of a range. */
  async openText(text: string): Promise<string> {
    const paths = splitPathList(text);
    const [coordinates] = coordinatesIn(text);
    let label = text;
    if (paths.length === 0 && this.options.role !== 'classpath') {
      await attempt(this.options, () => Promise.reject(new InputError(`'${text}'`, 'an empty path names no file')));
    } else if (coordinates) {
      await attempt(this.options, async () => void (label = await this.openCoordinates(coordinates)));
    } else if (/^[\w-]+(\.[\w-]+)+:[\w-]+(:[A-Za-z]*)?$/.test(text) && !paths.some(pathExists)) {
      throw new InputError(text, 'no such file; as Maven coordinates, it lacks a version or "previous"');
    } else for (const path of paths) await attempt(this.options, () => this.openElement(path));
    return label;
  }

  async followClassPaths(archives: readonly Archive[]): Promise<readonly Archive[]> {
    const jars = new Set<Archive>();
    let isNamed = false;
    for (const jar of this.files) {
      await attempt(this.options, async () => {
        isNamed = manifestOf(jar).has('class-path') || isNamed;
        jars.add(jar);
      });
    }
    return isNamed ? (await import('./manifest-class-path.js')).withClassPaths(archives, jars, this.options) : archives;
  }

  private async openElement(path: string): Promise<void> {
    const isClassPath = this.options.role === 'classpath';
    const jars = expandWildcard(path, !isClassPath);
    if (jars) {
      await this.unpack(path, async (unpacker, options) => {
        for (const jar of jars)
          await attempt(options, async () => (isOtherFormat(jar, jar) ? undefined : unpacker.openPath(jar)));
      });
    } else if (!isClassPath || !isBuildToolFiller(path)) await this.openPath(path);
  }

  private async openPath(path: string): Promise<void> {
    if (DOCUMENT.test(path) && !onFile(path, () => statSync(path)).isDirectory()) {
      this.documents.push({ label: path, bytes: readWhole(path) });
    } else await this.unpack(path, (unpacker) => unpacker.openPath(path));
  }

  private async openCoordinates(coordinates: Coordinates): Promise<string> {
    const { resolveArtifact } = await import('./maven/resolve.js');
    const { label, version, file, dependencies, notes } = await resolveArtifact(coordinates, this.options);
    this.versions.add(version);
    this.notes.push(...notes);
    await this.openElement(file);
    const { onUnreadable, signal } = this.options;
    const opened = await openInput(dependencies, { role: 'classpath', signal, ...(onUnreadable && { onUnreadable }) });
    this.dependencies.push(...opened.archives);
    return label;
  }

  private async unpack(
    label: string,
    open: (unpacker: Unpacker, options: OpenOptions) => Promise<void>,
  ): Promise<void> {
    const { role, onUnreadable } = this.options;
    let hasFailed = false;
    const report = (error: InputError): void => {
      hasFailed = true;
      onUnreadable!(error);
    };
    const options = { ...this.options, ...(onUnreadable && { onUnreadable: report }) };
    const unpacker = new Unpacker(options);
    await open(unpacker, options);
    const found = { label, roots: unpacker.roots };
    if (role !== 'classpath' && !hasFailed) checkHoldsCode(found);
    const roots =
      found.roots.length > 1 ? await (await import('./build-output.js')).withoutByProducts(found, role) : found.roots;
    this.parts.push({ label, roots });
    for (const { archive } of roots) if (unpacker.files.has(archive)) this.files.add(archive);
  }
}
