import { InputError } from '../../support/errors.js';
import type { Input } from '../given.js';
import { ARCHIVE } from '../layout.js';
import { pathExists, splitPathList } from '../path-list.js';

export interface Coordinates {
  /** As typed. */
  readonly text: string;
  readonly group: string;
  readonly artifact: string;
  /** A version, a range, or `previous`. */
  readonly version: string;
  readonly extension: string;
  /** Empty for the main artifact. */
  readonly classifier: string;
}

/** An artifact that a run needs. */
export interface Request extends Coordinates {
  readonly withDependencies?: boolean | undefined;
}

export const PREVIOUS = 'previous';

/** The repositories were asked, and hold no release that fits. */
export class NoEarlierRelease extends InputError {}

/** There is no published code that a build's module could break. */
export class NothingPublished extends InputError {}

/** The repositories were asked, and do not have the file. */
export class NoSuchArtifact extends InputError {}

// No part can start with a dash or a dot, so none can become an option of mvn or climb out of the repository.
const NAME = /^\w[\w.-]*$/;
const VERSION = /^(?=.*\d)(\w[\w.+-]*|[[(][\w.+-]*(, ?[\w.+-]*)?[\])])$/;
const TYPE = /^(jar|war|ear|aar|nar|hpi|jmod|zip|tar|tgz|tar\.gz|pom|avsc|test-jar|bundle|maven-plugin|ejb)$/;
const PACKAGED_AS_JAR = /^(test-jar|bundle|maven-plugin|ejb)$/;
const SCOPE = /^(compile|provided|runtime|test|system)$/;

/**
 * Reads `group:artifact:version[:type][:classifier]`, as the dependency plugin takes it, Gradle's `…@extension`, and
 * `group:artifact:type[:classifier]:version[:scope]`, as Maven prints it.
 */
export function parseCoordinates(text: string): Coordinates | undefined {
  const [, name = text, extension] = /^(.*)@(\w[\w.]*)$/.exec(text) ?? [];
  const [group = '', artifact = '', ...rest] = name.split(':');
  if (rest.length === 0 || !NAME.test(group) || !NAME.test(artifact) || ARCHIVE.test(artifact)) return undefined;
  const typeFirst = TYPE.test(rest[0]!);
  if (typeFirst && SCOPE.test(rest.at(-1)!)) rest.pop();
  const version = (typeFirst ? rest.pop() : rest.shift()) ?? '';
  const type = rest.length === 2 || TYPE.test(rest[0] ?? '') ? rest.shift()! : (extension ?? 'jar');
  const isVersion = version === PREVIOUS || (VERSION.test(version) && !ARCHIVE.test(version));
  if (!isVersion || rest.length > 1 || ![type, ...rest].every((part) => NAME.test(part))) return undefined;
  const classifier = rest[0] ?? (type === 'test-jar' ? 'tests' : '');
  return { text, group, artifact, version, extension: PACKAGED_AS_JAR.test(type) ? 'jar' : type, classifier };
}

/** The coordinates among the parts of some inputs. A path that exists wins. */
export function coordinatesIn(...inputs: (Input | undefined)[]): Coordinates[] {
  return inputs.flat().flatMap((part) => {
    const coordinates = typeof part === 'string' && parseCoordinates(part);
    return coordinates && !splitPathList(part).every(pathExists) ? coordinates : [];
  });
}

/** Not a range, nor `previous`. */
export function isExact({ version }: Coordinates): boolean {
  return version !== PREVIOUS && /^\w/.test(version);
}

/** From parts that Maven gave, and that need no checking. */
export function coordinatesOf(
  group: string,
  artifact: string,
  version: string,
  type: string = 'jar',
  classifier: string = '',
): Coordinates {
  const extension = PACKAGED_AS_JAR.test(type) ? 'jar' : type;
  const text = [group, artifact, version, extension === 'jar' ? '' : extension, classifier].filter(Boolean).join(':');
  return { text, group, artifact, version, extension, classifier };
}
