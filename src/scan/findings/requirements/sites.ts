import { artifactName } from '../../../archive/archive.js';
import type { ClassFile } from '../../../classfile/class-file.js';
import type { MemberRef } from '../../../classfile/constant-pool.js';
import { directSupertypes } from '../../../classfile/model.js';
import type { Change } from '../../../finding/finding.js';
import type { Site } from '../../../finding/published.js';
import type { Library } from '../../../jvm/library.js';
import { cached, groupBy } from '../../../support/collections.js';
import { type CodeLocation, CodeLocations } from '../../references/code-locations.js';
import { usesIn } from '../../references/references.js';
import { siteOf } from '../site.js';

/** One place where a class needs another class, or a member of one. */
export interface ReferenceSite {
  readonly file: ClassFile;
  readonly owner: string;
  readonly member?: MemberRef | undefined;
  /** Absent for a supertype. */
  readonly location?: CodeLocation;
  /** The class is loaded along with `file`, so no handler in `file` can catch its absence. */
  readonly atLoad: boolean;
}

const sites = new WeakMap<ClassFile, readonly ReferenceSite[]>();

export function sitesIn(file: ClassFile): readonly ReferenceSite[] {
  return cached(sites, file, () => {
    const locations = new CodeLocations(file);
    const inCode = usesIn(file, locations).flatMap((use) =>
      locations
        .of(use)
        .flatMap((location) =>
          use.references.map(({ owner, member }) => ({ file, owner, member, location, atLoad: use.atLoad })),
        ),
    );
    return [...directSupertypes(file).map((owner) => ({ file, owner, atLoad: true })), ...inCode];
  });
}

export function placeOf(library: Library, { file, location }: ReferenceSite): Site {
  return siteOf(file, artifactName(library.entries.get(file.name)!.archive), location);
}

export function distinct(changes: readonly Change[], identityOf: (change: Change) => unknown[]): Change[] {
  return Array.from(groupBy(changes, (change) => JSON.stringify(identityOf(change))).values(), ([first]) => first!);
}
