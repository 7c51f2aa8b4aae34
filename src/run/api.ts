import { Audiences } from '../audience/audiences.js';
import { mergeOutcomes } from '../finding/finding.js';
import type { Gap } from '../finding/published.js';
import { checkFilters, classFilter } from '../gate/filters.js';
import type { Input } from '../input/given.js';
import { ClassListing } from '../report/listing/classes.js';
import { configBlocks } from '../report/listing/config.js';
import { blocksText, FORMAT_VERSION, HEADER } from '../report/listing/format.js';
import { moduleBlocks, serviceBlocks } from '../report/listing/packaging.js';
import { protobufBlocks } from '../report/listing/protobuf.js';
import { InputError } from '../support/errors.js';
import { comparisonBetween, loadVersions } from './load.js';
import { openVersions } from './open.js';
import type { Options } from './options.js';

export interface ApiListing {
  readonly text: string;
  /** What the listing leaves out, such as a key that is computed at run time. */
  readonly unchecked: readonly Gap[];
}

/** One version's API as text to commit. Malformed input is refused, as a listing with a part missing would mislead. */
export async function runApi(input: Input, options: Options = {}): Promise<ApiListing> {
  const version = (await loadVersions(await openVersions([input], options), 0, { ...options, keepsAll: true }))[0]!;
  const { library } = version;
  const unmatched = await checkFilters(options, [library]);
  const includes = await classFilter(options);
  const side = comparisonBetween(version, version).new;
  const audiences = new Audiences(side, options);
  const outcome = mergeOutcomes([]);
  const parts = [
    `${HEADER} ${FORMAT_VERSION}\n`,
    blocksText(moduleBlocks(library)),
    blocksText(new ClassListing(side, audiences).blocks(includes)),
    blocksText(serviceBlocks(library, includes, outcome)),
    blocksText(await configBlocks(library, audiences, includes, outcome)),
    blocksText(protobufBlocks(side, audiences, includes, outcome)),
  ];
  const [fault] = outcome.unreadable;
  if (fault) throw new InputError(fault.source, fault.reason);
  const unchecked = [...version.unchecked, ...unmatched, ...audiences.gaps, ...outcome.unchecked];
  return { text: parts.join(''), unchecked };
}
