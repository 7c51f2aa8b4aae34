import type { DiffOptions, GateOptions } from '../gate/options.js';
import type { Input } from '../input/given.js';
import { nearestRelease, NEWEST_RELEASE, OLDEST_RELEASE } from '../jvm/jdk.js';
import { AbiDiffError } from '../support/errors.js';

export interface Progress {
  readonly phase: 'read' | 'scan' | 'link';
  /** Classes. */
  readonly done: number;
  readonly total: number;
}

export interface Options extends DiffOptions, GateOptions {
  /** Dependencies of every version. */
  readonly classpath?: Input;
  /** Dependencies of the old version alone; they come before `classpath`. */
  readonly oldClasspath?: Input;
  readonly newClasspath?: Input;
  /** Puts the dependencies of each version that is given by coordinates on its class path. */
  readonly withDependencies?: boolean;
  /** Lets `group:artifact:previous` find no earlier release. The report then says that nothing was compared. */
  readonly firstRelease?: boolean;
  /** Lets a diff go from a final release to a lower one of the same artifact, which is otherwise taken for a slip. */
  readonly downgrade?: boolean;
  /** The Java release, from 8 to 25, whose API and whose view of multi-release jars apply. */
  readonly release?: number;
  /** Folders beneath which the sources lie. With them, each finding that is found there gets a `location`. */
  readonly sourceRoot?: readonly string[];
  /** In a scan or an upgrade, every jar is a module: what it reads and what it exports apply. */
  readonly modulePath?: boolean;
  /** The most threads to use; by default that goes by the cores and the work. The result is the same for any number. */
  readonly jobs?: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

export interface ScanOptions extends Options {
  /** The version that the downstream jars work with today. Without it, everything that does not link is reported. */
  readonly old?: Input;
  /** The version to link against. An array is several versions; for one version of several jars, nest it. */
  readonly new: Input | readonly Input[];
  /** Gives each finding the shortest path to it from the downstream's own code, as an upgrade does. */
  readonly paths?: boolean;
}

export interface HistoryOptions extends Options {
  /** Whether each Avro schema is checked against `all` earlier versions (the default), or only the `latest`. */
  readonly avroAgainst?: 'latest' | 'all';
}

export function checkRelease(release: number | undefined): void {
  if (release !== undefined && (!Number.isInteger(release) || release !== nearestRelease(release))) {
    throw new AbiDiffError(`The Java release must be from ${OLDEST_RELEASE} to ${NEWEST_RELEASE}, not ${release}.`);
  }
}
