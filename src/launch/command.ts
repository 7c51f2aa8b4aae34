import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import type { Arguments } from '../cli/arguments.js';
import type { Progress } from '../run/options.js';
import { loadBundle } from './bundle.js';

/** In classes. */
const LONG_LINK = 10_000;

/** Far more than a run on real jars takes for each byte of them. */
const HEAP_PER_INPUT_BYTE = 50;
/** For the nursery, which counts towards V8's limit, and for what any run holds. */
const RESERVED_HEAP = 512 << 20;

// A run that ends without an answer must not pass.
process.exitCode = 2;

const { main, resume } = loadBundle({ saves: true }).command();
// Set any sooner, a flag would void the cache. In a short run, deep inlining costs V8 more than it gives back.
setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
// For the same reason it should wait longer before it optimizes. Only Node 20's V8 has this flag.
if (process.versions.v8.startsWith('11.3.')) setFlagsFromString('--interrupt-budget=400000');

let isHeapTight = false;

/** A long link lets hierarchies go as it moves on, and V8 would let that garbage grow to several times what is live. */
function tightenHeap({ phase, total }: Progress): void {
  if (isHeapTight || phase !== 'link' || total < LONG_LINK) return;
  isHeapTight = true;
  setFlagsFromString('--heap-growing-percent=70');
}

/** Which program, if any, started this process to report on how it ends: `node`, or the jar's `java`. */
const supervisor = process.env.ABI_DIFF_SUPERVISOR;
delete process.env.ABI_DIFF_SUPERVISOR;
const safeBytes = supervisor ? undefined : (getHeapStatistics().heap_size_limit - RESERVED_HEAP) / HEAP_PER_INPUT_BYTE;
const host = { watch: tightenHeap, safeBytes };

// The run is over once its output is handed over; waiting for Node to tear down a large heap gains nothing.
if (supervisor === 'node') {
  process.once('message', (args: Arguments) => void resume(args, host).then(process.exit));
  process.once('disconnect', () => process.exit());
} else void main(process.argv.slice(2), host).then(process.exit);
