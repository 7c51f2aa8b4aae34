import { packageOf } from '../../classfile/descriptors.js';
import type { ClassInfo } from '../../classfile/model.js';
import type { ClassPath, ClassSource } from '../../jvm/class-path.js';
import { ANY_JDK, isJdkClass, isJdkPackage, jdkOf, NEWEST_RELEASE } from '../../jvm/jdk.js';
import { Resolver } from '../../jvm/resolver.js';
import type { VersionPaths } from '../plan.js';
import { ModuleGraph } from './modules.js';

/** The index lists only what the JDK exports, so nothing is known of a class under these. */
const JDK_INTERNALS =
  /^(sun|jdk)\/|^com\/sun\/(.*\/internal|awt|beans|corba|crypto|imageio|java|jmx|jndi|management|media|naming|net|nio|rmi|rowset|security|tools)\//;

/** Today's JDK classes, with every member that they have ever had. */
const LENIENT_JDK: ClassSource = { find: (name) => jdkOf(NEWEST_RELEASE).find(name) && ANY_JDK.find(name) };

/** The class path that downstream code would run on with one version of the library. */
export class LinkEnvironment {
  readonly library: ClassPath;
  readonly classpath: ClassPath;
  readonly resolver: Resolver;
  private graph: ModuleGraph | undefined = undefined;

  /** @param release the JDK that is judged, if any */
  constructor(
    readonly downstream: ClassPath,
    { library, classpath }: VersionPaths<ClassPath>,
    private readonly release: number | undefined,
    /** Whether an absent class is missing from this environment, and not just a dependency that was not given. */
    readonly countsAsMissing: (name: string) => boolean,
    private readonly isModular: boolean | undefined,
    sourceOf: (path: ClassPath) => ClassSource,
  ) {
    [this.library, this.classpath] = [library, classpath];
    // The JDK's own classes win over the class path's.
    const sources = [
      release === undefined ? LENIENT_JDK : jdkOf(release),
      ...[downstream, library, classpath].map(sourceOf),
    ];
    this.resolver = new Resolver(release === undefined ? [...sources, ANY_JDK] : sources);
  }

  /** Absent where the jars are on the class path. */
  get modules(): ModuleGraph | undefined {
    return this.isModular
      ? (this.graph ??= new ModuleGraph([this.downstream, this.library, this.classpath]))
      : undefined;
  }

  /** The JDK is judged only when a release is given. */
  isJudged(type: ClassInfo): boolean {
    return this.release !== undefined || !isJdkClass(type);
  }

  /** Whether a class that was not found may be in the JDK all the same. */
  mayBeInJdk(name: string): boolean {
    const { release } = this;
    if (release === undefined) return name.startsWith('java/') || JDK_INTERNALS.test(name);
    // Release 8's list leaves out the unsupported packages.
    return JDK_INTERNALS.test(name) && !(release > 8 && isJdkPackage(packageOf(name)));
  }

  isDownstream(name: string): boolean {
    return this.downstream.entries.has(name);
  }
}
