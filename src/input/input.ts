import type { Archive } from '../archive/archive.js';
import type { InputError } from '../support/errors.js';

/** A file that is no archive: an Avro schema, or a user's configuration. */
export interface Document {
  readonly label: string;
  readonly bytes: Uint8Array;
}

export interface Note {
  readonly source: string;
  readonly reason: string;
}

export interface OpenedInput {
  /** What the user gave, for reports. */
  readonly label: string;
  /** In class-path order. */
  readonly archives: readonly Archive[];
  readonly documents: readonly Document[];
  /** The other projects' jars in a library's distribution, and what its coordinates bring in if that was asked for. */
  readonly dependencies: readonly Archive[];
  /** What the reader of a report should know about how it was read. */
  readonly notes: readonly Note[];
  /** From its coordinates. */
  readonly version?: string;
}

export interface OpenOptions {
  /**
   * A `library` has the jars of other projects in its distribution set apart as dependencies. A `classpath` may hold
   * what a build tool puts there and `java` ignores. With neither, every class in the input counts.
   */
  readonly role?: 'library' | 'classpath';
  /** The version before which `group:artifact:previous` looks. */
  readonly nextVersion?: () => string | undefined;
  readonly withDependencies?: boolean | undefined;
  /** Told of each file that cannot be read, which is then left out. Without it, the first one ends the call. */
  readonly onUnreadable?: (error: InputError) => void;
  readonly signal?: AbortSignal | undefined;
}
