import type { Gap } from '../finding/published.js';
import { gapOf } from '../finding/gaps.js';
import type { Input } from '../input/given.js';
import type { Document, OpenOptions, Part } from '../input/input.js';
import { openInput } from '../input/open.js';
import { ClassPath } from '../jvm/class-path.js';
import { InputError } from '../support/errors.js';
import { isInfoClass, type LibraryCopies } from './library-copies.js';

export interface OpenedDownstream {
  readonly classes: ClassPath;
  /** Where they came from. */
  readonly parts: readonly Part[];
  readonly documents: readonly Document[];
  readonly unchecked: readonly Gap[];
  readonly unreadable: readonly Gap[];
}

/** A jar that cannot be read is noted and left out, unless nothing else is left. */
export async function openDownstream(
  input: Input,
  copies: LibraryCopies,
  { release, signal, resolver }: OpenOptions & { readonly release?: number },
): Promise<OpenedDownstream> {
  const unreadable: Gap[] = [];
  const onUnreadable = (error: InputError): void => void unreadable.push(gapOf(error));
  const { label, archives, documents, notes, parts } = await openInput(input, { onUnreadable, signal, resolver });
  let classes = new ClassPath(archives, release, { unreadable });
  const holders = copies.holdersIn(classes);
  const holdsCopies = holders.size > 0;
  if (holdsCopies) {
    const ownParts = classes.archives.flatMap((jar) => (holders.has(jar) ? (copies.ownPartOf(jar) ?? []) : jar));
    classes = new ClassPath(ownParts, release);
  }
  if (documents.length === 0 && !hasCode(classes)) {
    const { source, reason } = unreadable[0] ?? {
      source: label,
      reason: `it holds no class${holdsCopies ? " but the library's" : ''}`,
    };
    throw new InputError(source, reason);
  }
  return { classes, parts, documents, unchecked: notes, unreadable };
}

function hasCode({ entries }: ClassPath): boolean {
  for (const name of entries.keys()) if (!isInfoClass(name)) return true;
  return false;
}
