import { cached } from '../support/collections.js';
import { hashOfBytes, stir } from './hash.js';
import { decodeUtf8, encodeUtf8 } from './utf8.js';

/** The numbers before a symbol's text, by their offsets. Side by side with it, they cost no further trip to memory. */
enum Header {
  Length = 0,
  /** `hashOf` its text, or -1 until it is asked for. */
  Hash = 4,
  /** Its place in `texts`, or 0 until it is decoded. */
  Text = 8,
  Note = 12,
  Size = 16,
}

const FIRST_SLOTS = 1 << 12;
/** A symbol must fit in an Int32Array. */
const MAX_BYTES = 2 ** 31 - 1;

/**
 * Keeps one copy of each distinct text of many class files, as a JVM's symbol table does. A symbol is where that copy
 * lies, and is never 0.
 */
export class Symbols {
  bytes: Buffer = Buffer.allocUnsafeSlow(32 * FIRST_SLOTS);
  view: DataView = new DataView(this.bytes.buffer);
  private used: number = Header.Size;
  private count = 0;
  /** An open hash table, in pairs: a symbol, or 0, and its `scatter`. */
  private slots: Int32Array = new Int32Array(2 * FIRST_SLOTS);
  private readonly texts: string[] = [''];
  private readonly byText = new Map<string, number>();
  /** Keeps an input from being made to fill one run of slots. No symbol depends on it. */
  private readonly seed = (Math.random() * 2 ** 30) | 0;

  intern(view: DataView, start: number, end: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    const scattered = scatter(view, start, end, this.seed);
    let at = (scattered << 1) & mask;
    for (let symbol; (symbol = slots[at]!) !== 0; at = (at + 2) & mask) {
      if (slots[at + 1] === scattered && this.spells(symbol, view, start, end - start)) return symbol;
    }
    const symbol = this.add(view, start, end - start);
    slots[at] = symbol;
    slots[at + 1] = scattered;
    if (3 * ++this.count > slots.length) this.grow();
    return symbol;
  }

  /** The symbol of a text that comes from no class file. */
  of(text: string): number {
    return cached(this.byText, text, this.internText);
  }

  private readonly internText = (text: string): number => {
    const bytes = encodeUtf8(text);
    return this.intern(new DataView(bytes.buffer), 0, bytes.length);
  };

  /** Where its text starts in `bytes`. */
  startOf(symbol: number): number {
    return symbol + Header.Size;
  }

  endOf(symbol: number): number {
    return symbol + Header.Size + this.view.getInt32(symbol + Header.Length, true);
  }

  text(symbol: number): string {
    let at = this.view.getInt32(symbol + Header.Text, true);
    if (at === 0) {
      at = this.texts.push(decodeUtf8(this.bytes, this.startOf(symbol), this.endOf(symbol))) - 1;
      this.view.setInt32(symbol + Header.Text, at, true);
    }
    return this.texts[at]!;
  }

  /** `hashOf` its text. */
  hash(symbol: number): number {
    let hash = this.view.getInt32(symbol + Header.Hash, true);
    if (hash < 0) {
      hash = hashOfBytes(this.bytes, this.startOf(symbol), this.endOf(symbol));
      this.view.setInt32(symbol + Header.Hash, hash, true);
    }
    return hash;
  }

  /** A number that `Types` keeps with the symbol; 0 at first. */
  noteOn(symbol: number): number {
    return this.view.getInt32(symbol + Header.Note, true);
  }

  setNote(symbol: number, note: number): void {
    this.view.setInt32(symbol + Header.Note, note, true);
  }

  private spells(symbol: number, view: DataView, start: number, length: number): boolean {
    const own = this.view;
    if (own.getInt32(symbol + Header.Length, true) !== length) return false;
    const from = symbol + Header.Size;
    if (length < 4) return shortText(own, from, length) === shortText(view, start, length);
    const last = length - 4;
    for (let i = 0; i < last; i += 4) if (own.getInt32(from + i, true) !== view.getInt32(start + i, true)) return false;
    return own.getInt32(from + last, true) === view.getInt32(start + last, true);
  }

  private add(view: DataView, start: number, length: number): number {
    const symbol = this.used;
    const from = symbol + Header.Size;
    this.used = from + length + (-length & 3);
    if (this.used > this.bytes.length) {
      if (this.used > MAX_BYTES) throw new RangeError('The names in the classes take more than 2 GiB.');
      const bytes = Buffer.allocUnsafeSlow(Math.min(4 * this.used, MAX_BYTES));
      this.bytes.copy(bytes, 0, 0, symbol);
      this.bytes = bytes;
      this.view = new DataView(bytes.buffer);
    }
    const own = this.view;
    own.setInt32(symbol + Header.Length, length, true);
    own.setInt32(symbol + Header.Hash, -1, true);
    own.setInt32(symbol + Header.Text, 0, true);
    own.setInt32(symbol + Header.Note, 0, true);
    let i = 0;
    for (; i + 4 <= length; i += 4) own.setInt32(from + i, view.getInt32(start + i, true), true);
    for (; i < length; i++) own.setUint8(from + i, view.getUint8(start + i));
    return symbol;
  }

  private grow(): void {
    const old = this.slots;
    const slots = (this.slots = new Int32Array(2 * old.length));
    const mask = slots.length - 1;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from] === 0) continue;
      let at = (old[from + 1]! << 1) & mask;
      while (slots[at] !== 0) at = (at + 2) & mask;
      slots[at] = old[from]!;
      slots[at + 1] = old[from + 1]!;
    }
  }
}

/** Takes four bytes at a step, where `hashOf` takes one. */
function scatter(view: DataView, start: number, end: number, seed: number): number {
  let hash = seed ^ (end - start);
  const last = end - 4;
  for (let at = start; at < last; at += 4) hash = stir(hash ^ view.getInt32(at, true));
  return stir(stir(hash ^ (last < start ? shortText(view, start, end - start) : view.getInt32(last, true))));
}

function shortText(view: DataView, start: number, length: number): number {
  let word = 0;
  for (let i = 0; i < length; i++) word = (word << 8) | view.getUint8(start + i);
  return word;
}

let shared: WeakRef<Symbols> | undefined;

/** The thread's one table. It lasts as long as a pool or a stub uses it, so a host of the library is not left with it. */
export function sharedSymbols(): Symbols {
  let symbols = shared?.deref();
  if (!symbols) shared = new WeakRef((symbols = new Symbols()));
  return symbols;
}
