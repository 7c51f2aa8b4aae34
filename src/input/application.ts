// Opens the two states of an application that an upgrade compares.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Archive } from '../archive/archive.js';
import { cached } from '../support/collections.js';
import { AbiDiffError, InputError } from '../support/errors.js';
import { plural } from '../support/text.js';
import type { Input } from './given.js';
import { identityOf } from './identity.js';
import type { Note, OpenedInput, OpenOptions } from './input.js';
import { type Coordinates, coordinatesIn, type Request } from './maven/coordinates.js';
import type { ResolvedProject } from './maven/project.js';
import { openInput } from './open.js';
import { pathExists, splitPathList } from './path-list.js';
import { ownCode, splitOf } from './product.js';
import { versionOf } from './version.js';

export interface Application {
  readonly label: string;
  readonly version: string | undefined;
  /** Its own code and its dependencies, in class-path order. */
  readonly archives: readonly Archive[];
  /** Empty where nothing tells its own code from its dependencies. */
  readonly own: ReadonlySet<Archive>;
  /** Those that are no jar of their own, such as a folder of classes. */
  readonly loose: ReadonlySet<Archive>;
  readonly notes: readonly Note[];
}

type Opening = Pick<OpenOptions, 'onUnreadable' | 'signal' | 'resolver'>;

/** Serves all the coordinates in the two states, and in the class paths beside them. */
export async function resolverOfApplications(
  before: Input,
  after: Input,
  classPaths: readonly (Input | undefined)[],
  signal: AbortSignal | undefined,
): Promise<Opening['resolver']> {
  const requestsIn = (state: Input): Request[] =>
    [state].flat().flatMap((part, i) => coordinatesIn(part).map((one) => ({ ...one, withDependencies: i === 0 })));
  // A pom is resolved with the changes in it.
  const changes = proposedIn(before, after)?.flatMap((one) =>
    pomIn(before) ? [] : { ...one, withDependencies: true },
  );
  const others = [...requestsIn(before), ...(changes ?? requestsIn(after)), ...coordinatesIn(...classPaths)];
  return others.length === 0 ? undefined : (await import('./maven/resolve.js')).resolverFor({ others }, signal);
}

/** @param after a state of the application, or the coordinates of new versions to try in `before` */
export async function openApplications(
  before: Input,
  after: Input,
  opening: Opening,
): Promise<[Application, Application]> {
  const changes = proposedIn(before, after);
  const [oldPom, newPom] = [pomIn(before), changes ? pomIn(before) : pomIn(after)];
  const resolve = async (
    pom: string | undefined,
    proposed?: readonly Coordinates[],
  ): Promise<ResolvedProject | undefined> =>
    pom === undefined
      ? undefined
      : (await import('./maven/project.js')).resolveProject(pom, { changes: proposed ?? [], signal: opening.signal });
  // One after the other: two runs of Maven must not write one local repository at once.
  const projects = [await resolve(oldPom), await resolve(newPom, changes)] as const;
  const shared: SharedEntries = new Map();
  const old = projects[0]
    ? await openProject(oldPom!, projects[0], projects[1], opening)
    : await openPackaged(before, opening, shared);
  const label = changes && `${old.label} with ${changes.map(({ text }) => text).join(', ')}`;
  if (projects[1])
    return [old, { ...(await openProject(newPom!, projects[1], projects[0], opening)), ...(label && { label }) }];
  return [
    old,
    changes
      ? { ...(await withChanges(old, changes, opening)), label: label! }
      : await openPackaged(after, opening, shared),
  ];
}

/** Coordinates of the artifact that `before` itself is, are a second state and no proposal. */
function proposedIn(before: Input, after: Input): Coordinates[] | undefined {
  const changes = coordinatesIn(after);
  if (changes.length === 0 || changes.length < [after].flat().length) return undefined;
  const [own] = coordinatesIn([before].flat()[0]);
  return own?.group === changes[0]!.group && own.artifact === changes[0]!.artifact ? undefined : changes;
}

function pomIn(input: Input): string | undefined {
  const [path, ...others] = [input].flat();
  if (typeof path !== 'string' || others.length > 0) return undefined;
  return [join(path, 'pom.xml'), ...(/\.(xml|pom)$/i.test(path) ? [path] : [])].find((file) => existsSync(file));
}

/** Most entries of two path lists are the same files, which are opened once. */
type SharedEntries = Map<Input, OpenedInput>;

async function openEntries(
  entries: readonly Input[],
  opening: Opening,
  shared: SharedEntries,
): Promise<Pick<OpenedInput, 'archives' | 'documents' | 'parts' | 'notes'>> {
  const all: OpenedInput[] = [];
  for (const entry of entries) {
    // A build tool's class path may name folders that it has not made, and jars of resources alone.
    if (!shared.has(entry)) shared.set(entry, await openInput(entry, { ...opening, role: 'classpath' }));
    all.push(shared.get(entry)!);
  }
  // One jar's Class-Path may name another of the list.
  const holders = new Map<string, OpenedInput>();
  return {
    archives: all.flatMap((opened) =>
      opened.archives.filter(({ label }) => !pathExists(label) || cached(holders, label, () => opened) === opened),
    ),
    documents: all.flatMap(({ documents }) => documents),
    parts: all.flatMap(({ parts }) => parts),
    notes: all.flatMap(({ notes }) => notes),
  };
}

async function openPackaged(input: Input, opening: Opening, shared: SharedEntries): Promise<Application> {
  const [first = '', ...rest] = [input]
    .flat()
    .flatMap((part) =>
      typeof part === 'string' && coordinatesIn(part).length === 0 && part !== '' ? splitPathList(part) : part,
    );
  const opened = await openInput(first, { ...opening, withDependencies: true });
  const others = await openEntries(rest, opening, shared);
  const [stray] = [...opened.documents, ...others.documents];
  if (stray) throw new InputError(stray.label, 'not a jar or zip file');
  const parts = [...opened.parts, ...others.parts];
  const roots = parts.flatMap((part) => part.roots);
  const loose = new Set(
    roots.filter(({ kind }) => kind === 'folder' || kind === 'application').map(({ archive }) => archive),
  );
  const isClear = isOwnCodeClear(opened);
  return {
    label: rest.length > 0 ? `${opened.label} and ${plural(rest.length, 'more entry', 'more entries')}` : opened.label,
    version: isClear ? versionOf(opened) : undefined,
    archives: [...opened.archives, ...opened.dependencies, ...others.archives],
    own: new Set([...ownCode({ parts })].filter((archive) => isClear || loose.has(archive))),
    loose,
    notes: [...opened.notes, ...others.notes],
  };
}

/** A plain folder of jars does not say which of them is the application. */
function isOwnCodeClear(opened: OpenedInput): boolean {
  const [part] = opened.parts;
  return (
    part !== undefined &&
    (splitOf(part).product.size > 0 || ownCode(opened).size === 1 || ownCode(opened).size < part.roots.length)
  );
}

/** @param other the other state: a copy of a pom has no classes of its own, and takes that one's */
async function openProject(
  pom: string,
  project: ResolvedProject,
  other: ResolvedProject | undefined,
  opening: Opening,
): Promise<Application> {
  const entries = [...project.classPath, ...project.provided];
  const output = [project.outputFolder, other?.outputFolder].find(
    (folder) => folder !== undefined && existsSync(folder),
  );
  const modules = entries.filter(({ isModule }) => isModule).map(({ path }) => path);
  for (const folder of output === undefined ? [project.outputFolder, ...modules] : modules) {
    if (!existsSync(folder) && existsSync(join(dirname(dirname(folder)), 'src/main'))) {
      throw new InputError(folder, 'the project has not been compiled. Run "mvn compile" first');
    }
  }
  const paths = [...(output === undefined ? [] : [output]), ...entries.map(({ path }) => path)];
  const opened = await openInput(
    paths.filter((path) => !modules.includes(path) || existsSync(path)),
    { ...opening, role: 'classpath' },
  );
  if (opened.archives.length === 0)
    throw new InputError(pom, "it has neither classes nor dependencies. Give the pom of the application's own module");
  const own = new Set(
    opened.parts.flatMap(({ roots }) => roots.filter(({ kind }) => kind === 'folder').map(({ archive }) => archive)),
  );
  return {
    label: pom,
    version: project.coordinates.version,
    archives: opened.archives,
    own,
    loose: own,
    notes: opened.notes,
  };
}

/** Without a pom to resolve, each jar takes the place of its old version, and brings the dependencies that are not there yet. */
async function withChanges(
  application: Application,
  changes: readonly Coordinates[],
  opening: Opening,
): Promise<Application> {
  let { archives } = application;
  const additions: Archive[] = [];
  const notes: Note[] = [];
  for (const change of changes) {
    const { text, group, artifact, classifier, extension } = change;
    if (extension === 'pom')
      throw new AbiDiffError(`To try the BOM ${text}, give the application's pom, which Maven can resolve with it.`);
    const isOld = (archive: Archive): boolean => {
      const identity = identityOf(archive);
      return (
        identity.artifact === artifact &&
        (identity.group ?? group) === group &&
        (identity.classifier ?? '') === classifier
      );
    };
    const first = archives.find(isOld);
    if (!first) throw new InputError(text, `${application.label} holds no version of it`);
    const opened = await openInput(text, { ...opening, role: 'classpath', withDependencies: true });
    archives = archives.flatMap((archive) => (archive === first ? opened.archives : isOld(archive) ? [] : archive));
    additions.push(...opened.dependencies);
    notes.push(...opened.notes);
  }
  const present = new Set(archives.map((archive) => identityOf(archive).artifact));
  const added = additions.filter((archive) => present.size < present.add(identityOf(archive).artifact).size);
  return { ...application, archives: [...archives, ...added], notes: [...application.notes, ...notes] };
}
