import { encodeUtf8 } from '../../classfile/utf8.js';

// Most descriptors name no class that is sought, and a look at every eighth position is enough to tell. Whichever
// position a name starts at, one of the looks falls on one of eight stretches of it that were noted beforehand.

/** Bytes in a stretch. */
const WIDTH = 8;
const LARGEST_STEP = 8;
const SLOT_BITS = 15;

/** Plain data, as it goes to other threads. */
export interface Samples {
  readonly step: number;
  readonly noted: Uint8Array;
}

function slotAt(view: DataView, at: number): number {
  const mixed = Math.imul(view.getInt32(at, true), 0x2c1b3c6d) ^ view.getInt32(at + 4, true);
  return Math.imul(mixed, 0x297a2d39) >>> (32 - SLOT_BITS);
}

/** Nothing if a name is too short to have a stretch. */
export function samplesOf(names: readonly string[]): Samples | undefined {
  const step = names.reduce((least, { length }) => Math.min(least, length - WIDTH + 1), LARGEST_STEP);
  if (step < 1) return undefined;
  const length = WIDTH + step - 1;
  const parts = new Set<string>();
  for (const name of names) {
    // The end of a package says more than its start, and many names share it.
    const end = Math.max(length, name.lastIndexOf('/') + 1);
    parts.add(name.slice(end - length, end));
  }
  const noted = new Uint8Array(1 << SLOT_BITS);
  for (const part of parts) {
    const view = new DataView(encodeUtf8(part).buffer);
    for (let at = 0; at < step; at++) noted[slotAt(view, at)] = 1;
  }
  return { step, noted };
}

/** False only if the text between `start` and `end` holds none of the names. */
export function mayHoldOne({ step, noted }: Samples, view: DataView, start: number, end: number): boolean {
  for (let at = start; at + WIDTH <= end; at += step) if (noted[slotAt(view, at)] === 1) return true;
  return false;
}
