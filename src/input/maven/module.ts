// A build checks every module alike, so the modules with no published code are told apart from real failures here.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Input } from '../given.js';
import type { OpenedInput } from '../input.js';
import {
  type Coordinates,
  NoEarlierRelease,
  type NoSuchArtifact,
  NothingPublished,
  parseCoordinates,
  PREVIOUS,
} from './coordinates.js';
import { lineageOf, lineageOnDisk, nameOf, reactorOf, reactorRoot, readPom } from './pom.js';
import { destinationAsWritten } from './project-repositories.js';
import { Resolver } from './resolve.js';

/** How many other modules are asked about. Each costs a request to every repository. */
const MODULES_ASKED = 8;

/** The old version of a comparison. Each method throws `NothingPublished` only where the comparison would fail anyway. */
export class Baseline {
  private readonly pom: string = resolve('pom.xml');

  constructor(
    private readonly coordinates: Coordinates,
    private readonly resolver: Resolver,
    private readonly signal: AbortSignal | undefined,
  ) {}

  /** Whether the build made no test-jar though its pom may ask for one, which is a fault only if one was published. */
  async unbuilt(news: readonly Input[]): Promise<boolean> {
    const { extension, classifier } = this.coordinates;
    if (extension === 'pom') throw this.nothing('it is a pom, which holds no code');
    const isMissing = news.every((input) => typeof input === 'string' && input.endsWith('.jar') && !existsSync(input));
    if (classifier !== 'tests' || !isMissing || !existsSync(this.pom)) return false;
    const lineage = await lineageOf(await readPom(this.pom), this.resolver.local);
    if (!lineage || lineage.some(({ project }) => String(project).includes('<goal>test-jar</goal>'))) return true;
    throw this.nothing('this module builds no test-jar');
  }

  checkForCode(versions: readonly OpenedInput[]): void {
    if (!versions.some(holdsCode)) throw this.nothing('no version of it holds a class');
  }

  /** A release may lack an attached artifact that the next one has. */
  checkAttached({ source, reason }: NoSuchArtifact): void {
    const { artifact, extension, classifier, version } = this.coordinates;
    const isItself = reason.includes(`:${artifact}:${extension}:${classifier}:`);
    // A version that the user named may be a slip, but `previous` is on a repository's list.
    if (isItself && version === PREVIOUS) throw this.nothing(`the previous release has no ${source}`);
  }

  /** If other modules have releases, the right repositories were asked, and this one has none. */
  async checkIfNew(next: string | undefined): Promise<void> {
    if (!existsSync(this.pom)) return;
    const names = new Map<string, string>();
    const destination = destinationAsWritten(await lineageOnDisk(await readPom(this.pom)));
    for (const [file, pom] of await reactorOf(await reactorRoot(this.pom))) {
      const lineage = await lineageOnDisk(pom);
      // A module that is deployed elsewhere does not show that this one's repository was asked.
      if (destinationAsWritten(lineage) !== destination) continue;
      names.set(file, nameOf(pom.project, lineage));
    }
    const { group, artifact, version } = this.coordinates;
    if (names.get(this.pom) !== `${group}:${artifact}`) return;
    names.delete(this.pom);
    const others = [...names.values()].flatMap((name) => parseCoordinates(`${name}:${version}:pom`) ?? []);
    const asked = others.slice(0, MODULES_ASKED);
    const resolver = new Resolver(this.resolver.settings, { others: asked }, this.signal);
    for (const other of asked) {
      const release = await resolver.choose(other, next).catch((error: unknown) => {
        if (!(error instanceof NoEarlierRelease)) throw error;
      });
      if (!release) continue;
      throw this.nothing(
        `this module is new or is not published: it has no earlier release, while ${other.artifact} has ${release}`,
      );
    }
  }

  private nothing(reason: string): NothingPublished {
    return new NothingPublished(this.coordinates.text, `${reason}, so there is nothing to compare`);
  }
}

function holdsCode({ archives, documents }: OpenedInput): boolean {
  for (const { entries } of archives) for (const name of entries.keys()) if (name.endsWith('.class')) return true;
  return documents.length > 0;
}
