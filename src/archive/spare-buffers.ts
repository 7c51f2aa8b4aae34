// Touching fresh memory costs about as much as inflating into it, so buffers for compressed data are used again.

const SIZE = 1 << 20;
const MAX_SPARE = 4;
const spare: ArrayBufferLike[] = [];
const lent = new WeakSet<ArrayBufferLike>();

export function borrow(length: number): Buffer {
  if (length > SIZE) return Buffer.allocUnsafe(length);
  const memory = spare.pop() ?? Buffer.allocUnsafeSlow(SIZE).buffer;
  lent.add(memory);
  return Buffer.from(memory, 0, length);
}

/** Nothing may use the buffer afterwards. One that was not borrowed is left alone. */
export function giveBack({ buffer }: Buffer): void {
  if (lent.delete(buffer) && spare.length < MAX_SPARE) spare.push(buffer);
}
