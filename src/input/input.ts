import type { Archive } from '../archive/archive.js';
import type { InputError } from '../support/errors.js';
import type { Resolver } from './maven/resolve.js';

/** A file that is no archive: an Avro schema, or a user's configuration. */
export interface Document {
  readonly label: string;
  readonly bytes: Uint8Array;
}

export interface Note {
  readonly source: string;
  readonly reason: string;
}

/** One class-path root, and where it was found in the file or folder that was given. */
export interface Root {
  readonly archive: Archive;
  /** The file in that input which it is or lies in; or its folder there, with a closing slash. Empty for the input itself. */
  readonly path: string;
  /** Whether it came from a `lib` folder. */
  readonly bundled: boolean;
  readonly kind: RootKind;
}

/**
 * - `jar`: the root of an archive, or resources;
 * - `folder`: a folder of classes;
 * - `application`: the code of a war, a Spring Boot jar or a Quarkus application;
 * - `embedded`: what the archive around it declares as part of itself;
 * - `misplaced`: classes that `java` would not find where they lie;
 * - `dependency`: a jar that a build copied beside its own output.
 */
export type RootKind = 'jar' | 'folder' | 'application' | 'embedded' | 'misplaced' | 'dependency';

/** One file, folder or wildcard that the user gave. */
export interface Part {
  readonly label: string;
  readonly roots: readonly Root[];
}

export interface OpenedInput {
  /** What the user gave, for reports. */
  readonly label: string;
  /** In class-path order. */
  readonly archives: readonly Archive[];
  readonly documents: readonly Document[];
  /** Of a library: other projects' jars in its distribution, and what its `Class-Path` and its coordinates bring in. */
  readonly dependencies: readonly Archive[];
  /** What the reader of a report should know about how it was read. */
  readonly notes: readonly Note[];
  /** Where the archives came from. `ownCode` in product.ts tells from them which are an application's own. */
  readonly parts: readonly Part[];
  /** From its coordinates. */
  readonly version?: string;
  /** That of its run, which also serves the run's other inputs. */
  readonly resolver?: Resolver | undefined;
}

export interface OpenOptions {
  /**
   * A `library` has the jars of other projects in its distribution set apart as dependencies. A `classpath` may hold
   * what a build tool puts there and `java` ignores. With neither, every class in the input counts.
   * Except on a class path, a part that gives no class is unreadable.
   */
  readonly role?: 'library' | 'classpath';
  /** The version before which `group:artifact:previous` looks. */
  readonly nextVersion?: () => string | undefined;
  readonly withDependencies?: boolean | undefined;
  /** Shared by the inputs of a run, so that one start of Maven serves them all. */
  readonly resolver?: Resolver | undefined;
  /** Told of each file that cannot be read, which is then left out. Without it, the first one ends the call. */
  readonly onUnreadable?: (error: InputError) => void;
  readonly signal?: AbortSignal | undefined;
}
