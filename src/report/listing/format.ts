// The listing is a stored format: a change to what an input's lines look like needs a new version.
import { compareText } from '../../support/collections.js';
import { printable } from '../formats/printable.js';

export const FORMAT_VERSION = 1;
export const HEADER = '# abi-diff API listing, format version';

/** A heading, and the lines between its braces. */
export interface Block {
  readonly heading: string;
  readonly lines: readonly string[];
}

/** Takes one block at a time, so that the parts of its lines can be let go at once. */
export function blocksText(blocks: Iterable<Block>): string {
  return Array.from(blocks, ({ heading, lines }) => {
    const body = lines.length > 0 ? `  ${lines.map(printable).join(';\n  ')};\n` : '';
    return `\n${printable(heading)} {\n${body}}\n`;
  }).join('');
}

export function sorted(texts: Iterable<string>): string[] {
  return [...new Set(texts)].sort(compareText);
}

export function words(...parts: (string | false | undefined)[]): string {
  let text = '';
  for (const part of parts) if (part) text = text ? `${text} ${part}` : part;
  return text;
}
