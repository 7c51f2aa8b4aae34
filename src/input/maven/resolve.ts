import { basename, dirname, join } from 'node:path';
import { InputError } from '../../support/errors.js';
import type { Note, OpenOptions } from '../input.js';
import {
  type Coordinates,
  isExact,
  NoEarlierRelease,
  parseCoordinates,
  PREVIOUS,
  type Request,
} from './coordinates.js';
import { type Fetched, fetchAll } from './fetch.js';
import { type Answer, LocalRepository, versionsIn, wasInstalled } from './local-repository.js';
import { failure, MavenMissing } from './mvn.js';
import { projectRepositories, withDestination } from './project-repositories.js';
import { isSnapshot } from './qualifiers.js';
import { type MavenSettings, mavenSettings } from './settings.js';
import { latestRelease, lineBefore, releaseBefore } from './version-order.js';
import { readXml, type XmlElement } from './xml.js';

interface ResolvedArtifact {
  /** The coordinates as typed, with the version that was found. */
  readonly label: string;
  readonly version: string;
  readonly file: string;
  readonly dependencies: readonly string[];
  readonly notes: readonly Note[];
}

/** What a run names by coordinates. */
export interface Expected {
  /** Of one library, oldest first. */
  readonly versions?: readonly Request[];
  readonly others?: readonly Request[];
}

/** No version lies in it, so Maven fetches the list of versions and nothing more. */
const EMPTY_RANGE = '[0-none,0-none.1)';
/** To Maven, the release that was deployed last. */
const LAST_DEPLOYED = 'RELEASE';
const MOST_RELOCATIONS = 10;

/** Finds the files that coordinates stand for. */
export async function resolveArtifact(named: Coordinates, options: OpenOptions): Promise<ResolvedArtifact> {
  const resolver = options.resolver ?? (await resolverFor({}, options.signal));
  const typed = { ...named, withDependencies: options.withDependencies };
  const version = isExact(typed) ? typed.version : await resolver.chooseAnywhere(typed, options.nextVersion?.());
  const at = typed.text.indexOf(`:${typed.version}`, `${typed.group}:${typed.artifact}`.length) + 1;
  const label = typed.text.slice(0, at) + version + typed.text.slice(at + typed.version.length);
  const coordinates = { ...typed, version, text: label };
  const [file, ...dependencies] = await (isExact(typed)
    ? resolver.files(coordinates)
    : resolver.published(coordinates));
  return { label, version, file: file!, dependencies, notes: [] };
}

export async function resolverFor(expected: Expected, signal: AbortSignal | undefined): Promise<Resolver> {
  return new Resolver(await mavenSettings(), expected, signal);
}

/** Starts Maven only for what the local repository cannot answer, and then asks for all that the run is likely to need. */
export class Resolver {
  readonly local: LocalRepository;
  private readonly fetched = new Map<string, Fetched>();
  /** Before any start of Maven. */
  private readonly created: number = Date.now();
  private repositories: Promise<XmlElement[]> | undefined;

  constructor(
    readonly settings: MavenSettings,
    private readonly expected: Expected,
    private readonly signal: AbortSignal | undefined,
  ) {
    this.local = new LocalRepository(settings.localRepository, settings.properties);
  }

  /** The published release that a range or `previous` stands for. The local repository cannot know of a newer one. */
  async choose(coordinates: Request, next: string | undefined): Promise<string> {
    const { text, group, artifact, version: range } = coordinates;
    if (range === PREVIOUS && next === undefined) {
      const reason = `"${PREVIOUS}" needs a new version whose number is known. Give it with --new-version, or give a range: ${group}:${artifact}:(,1.2.3)`;
      throw new InputError(text, reason);
    }
    if (this.settings.offline) {
      const reason = `Maven is set to work offline, so no repository can be asked which releases there are. Name the version in place of "${range}"`;
      throw new InputError(text, reason);
    }
    if (this.settings.mayLackOptions) {
      const reason =
        'mvnd does not show its command line, so it is unknown which repositories the build uses. ' +
        'Repeat its -s, -P and -D options in MAVEN_ARGS, or set MAVEN_ARGS=-B if it has none';
      throw new InputError(text, reason);
    }
    const { output } = await this.fetch(listingOf(coordinates), await this.likelyReleases(coordinates, next));
    // Maven at most warns of a repository that failed, and then ends as if it had no versions.
    const answers = this.local.answersSince(coordinates, this.created);
    const failed = answers.find((answer) => answer.failure)?.failure;
    if (failed || !output.includes('No versions available')) throw failure(text, failed ?? output);
    if (answers.length === 0) throw new InputError(text, 'Maven asked no repository: is it set to work offline?');
    const version = await releaseIn(answers, range, next);
    if (version !== undefined) return version;
    throw new NoEarlierRelease(
      text,
      `no repository has a release ${range === PREVIOUS ? `before ${next}` : `in ${range}`}`,
    );
  }

  /** As `choose`, but asks where the project deploys to before it concludes that there is no release. */
  async chooseAnywhere(coordinates: Request, next: string | undefined): Promise<string> {
    try {
      return await this.choose(coordinates, next);
    } catch (error) {
      if (!(error instanceof NoEarlierRelease)) throw error;
      const repositories = await withDestination(await this.repositories!, this.settings, this.signal);
      if (!repositories) throw error;
      const wider = new Resolver(this.settings, {}, this.signal);
      wider.repositories = Promise.resolve(repositories);
      // Many such addresses take uploads only.
      const version = await wider.choose(coordinates, next).catch((refusal: unknown) => {
        throw refusal instanceof InputError ? error : refusal;
      });
      this.repositories = wider.repositories;
      this.fetched.clear();
      return version;
    }
  }

  /** The artifact's file, then those of its dependencies if they were asked for. */
  async files(typed: Request): Promise<readonly string[]> {
    const coordinates = await this.asItsPomSays(typed);
    const file = this.local.find(coordinates);
    if (!this.needsMaven(coordinates)) return [file!];
    try {
      const { files, output } = await this.fetch(coordinates);
      // Maven would warn, and go on with the snapshot that it has.
      const isStale = isSnapshot(typed.version) && /(Could not|fail(ure|ed) to) transfer.*maven-metadata/i.test(output);
      if (files.length > 0 && !isStale) return files;
      if (keyOf(await this.asItsPomSays(typed)) !== keyOf(coordinates)) return await this.files(typed);
      throw failure(typed.text, output);
    } catch (error) {
      if (error instanceof MavenMissing && file && wasInstalled(file) && !typed.withDependencies) return [file];
      throw error;
    }
  }

  /** As `files`, but never what `mvn install` left under a release's number, which may be any build. */
  async published(coordinates: Request): Promise<readonly string[]> {
    const files = await this.files(coordinates);
    if (!wasInstalled(files[0]!)) return files;
    // Maven replaces no file that was installed, so the release goes to a local repository of its own.
    const localRepository = join(this.local.root, '.cache', 'abi-diff');
    const args = [
      ...this.settings.arguments.filter((arg) => !arg.startsWith('-Dmaven.repo.local.')),
      '-Dmaven.repo.local.tail=',
    ];
    const properties = new Map([...this.settings.properties, ['maven.repo.local.tail', '']]);
    const apart = new Resolver({ ...this.settings, localRepository, arguments: args, properties }, {}, this.signal);
    apart.repositories = this.repositories;
    return apart.files(coordinates);
  }

  /** Whether a snapshot is due for an update is for Maven to say. */
  private needsMaven(coordinates: Request): boolean {
    const mayBeStale = coordinates.version.endsWith('-SNAPSHOT') && !this.settings.offline;
    return !!coordinates.withDependencies || mayBeStale || !this.local.find(coordinates);
  }

  /** Follows relocations, and takes an Android library's `aar` for its jar, as far as the poms are here. */
  private async asItsPomSays(coordinates: Request, relocations: number = 0): Promise<Request> {
    const file = this.local.find(coordinates) ? undefined : this.local.findPom(coordinates);
    if (!file || relocations === MOST_RELOCATIONS) return coordinates;
    const pom = await readXml(file);
    const [group = coordinates.group, artifact = coordinates.artifact, version = coordinates.version] = [
      'groupId',
      'artifactId',
      'version',
    ].map((name) => pom.get(`distributionManagement/relocation/${name}`));
    const target = { ...coordinates, group, artifact, version };
    // A target that uses properties does not parse, and is left to Maven.
    if (keyOf(target) !== keyOf(coordinates) && parseCoordinates(`${group}:${artifact}:${version}`))
      return this.asItsPomSays(target, relocations + 1);
    const isAar = pom.get('packaging') === 'aar' && coordinates.extension === 'jar' && !coordinates.classifier;
    return isAar ? { ...coordinates, extension: 'aar' } : coordinates;
  }

  /**
   * What `choose` will probably find, to be fetched along with the list of versions.
   * @param isNextPublished if so, the release that was deployed last is not the one before it
   */
  private async likelyReleases(request: Request, next?: string, isNextPublished: boolean = false): Promise<Request[]> {
    const isPrevious = request.version === PREVIOUS;
    if (isPrevious && next === undefined) return [];
    const known = this.local.answersSince(request, 0);
    const versions = [await releaseIn(known, request.version, next)];
    // The list that is here may lack what has been released since.
    const isListed = known.length > 0 && (!isPrevious || (await releaseIn(known, `[${next},)`, undefined)));
    if (!isListed) versions.push(isPrevious ? lineBefore(next!) : undefined, isNextPublished ? '' : LAST_DEPLOYED);
    return this.lacking(versions.flatMap((version) => (version ? { ...request, version } : [])));
  }

  private async lacking(requests: readonly Request[]): Promise<Request[]> {
    const relocated = await Promise.all(requests.map((request) => this.asItsPomSays(request)));
    return relocated.filter((request) => this.needsMaven(request));
  }

  /** All that the run has named, as far as it needs Maven. */
  private async foreseen(): Promise<Request[]> {
    const { versions = [], others = [] } = this.expected;
    const requests = await this.lacking([...versions, ...others].filter(isExact));
    if (this.settings.offline) return requests;
    for (const [i, request] of [...versions, ...others].entries()) {
      if (isExact(request)) continue;
      requests.push(listingOf(request));
      const next = versions[i + 1];
      if (request.version !== PREVIOUS) requests.push(...(await this.likelyReleases(request)));
      else if (next && isExact(next))
        requests.push(...(await this.likelyReleases(request, next.version, !isSnapshot(next.version))));
    }
    return requests;
  }

  private async fetch(request: Request, guesses: readonly Request[] = []): Promise<Fetched> {
    const { settings, fetched, signal } = this;
    if (fetched.has(keyOf(request))) return fetched.get(keyOf(request))!;
    const wanted = new Map([request, ...(await this.foreseen()), ...guesses].map((one) => [keyOf(one), one]));
    const pending = [...wanted.values()].filter((one) => !fetched.has(keyOf(one)));
    // Without an update, Maven would repeat a list of versions, or a failure, that is up to a day old. Snapshots are
    // updated only as the user's policy says, so they cannot share a start with a list.
    const isByPolicy = ({ version }: Request): boolean => !settings.updatesSnapshots && version.endsWith('-SNAPSHOT');
    const update = pending.every(isFixed) ? !pending.some(isByPolicy) : !isByPolicy(request);
    const batch = pending.filter((one) => (update ? !isByPolicy(one) : isFixed(one)));
    const repositories = await (this.repositories ??= projectRepositories(settings, signal));
    const results = await fetchAll(batch, settings, { update, repositories, signal });
    batch.forEach((one, i) => {
      const [file] = results[i]!.files;
      if (!file && !update && !isByPolicy(one)) return;
      fetched.set(keyOf(one), results[i]!);
      const found = file && !isFixed(one) && { ...one, version: basename(dirname(file)) };
      if (found && this.local.find(found) === file) fetched.set(keyOf(found), results[i]!);
    });
    // A release that failed without an update is tried again, with one.
    return this.fetch(request);
  }
}

/** Maven needs no list of versions to find it. */
function isFixed(request: Request): boolean {
  return isExact(request) && request.version !== LAST_DEPLOYED;
}

function listingOf(request: Request): Request {
  return { ...request, version: EMPTY_RANGE, withDependencies: false };
}

async function releaseIn(
  answers: readonly Answer[],
  range: string,
  next: string | undefined,
): Promise<string | undefined> {
  const versions = await versionsIn(answers);
  return range === PREVIOUS ? releaseBefore(versions, next!) : latestRelease(versions, range);
}

function keyOf({ group, artifact, version, extension, classifier, withDependencies }: Request): string {
  return [group, artifact, version, extension, classifier, !!withDependencies].join(':');
}
