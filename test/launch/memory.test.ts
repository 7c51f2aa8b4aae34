import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseArguments } from '../../src/cli/arguments.js';
import { inputsFitIn } from '../../src/cli/input-size.js';
import { fetchList, realJar } from '../../tools/real-jars.js';
import { BIN, PAIR, project } from '../cli/run.js';
import { folderOf } from '../support/files.js';

/** Prints a line in each process, and on request fills the heap of each worker thread. */
const WATCH = `const threads = require('node:worker_threads');
  require('node:fs').writeSync(2, 'process\\n');
  const fill = 'for (const all = []; ; ) all.push({ n: all.length });';
  if (process.env.FILL_WORKERS) threads.Worker = class extends threads.Worker {
    constructor() { super(fill, { eval: true, execArgv: [], env: {}, resourceLimits: { maxOldGenerationSizeMb: 8 } }); }
  };`;
const { cwd, run: inOneProcess } = project({ 'watch.cjs': WATCH, 'args.txt': PAIR.join(' ') });
const nodeWith = (heap?: number) => ['-r', './watch.cjs', ...(heap ? [`--max-old-space-size=${heap}`] : []), BIN];
const run = (heap: number | undefined, args: string[], env = {}) =>
  spawnSync(process.execPath, [...nodeWith(heap), ...args], { cwd, encoding: 'utf8', env: { ...process.env, ...env } });

fetchList('libraries');
const large = realJar('org.apache.hadoop:hadoop-client-api:3.4.2');

test('a full heap is exit 2, with a message', () => {
  // Enough for the supervisor, which holds the whole bundle, and too little for the run.
  const { status, stderr } = run(18, [large, PAIR[1], '--all']);
  expect(stderr).toMatch(/abi-diff: .*ran out of memory.*\n$/);
  expect(status).toBe(2);
});

test("so is a worker's", () => {
  const { status, stderr } = run(undefined, ['scan', large, '--new', PAIR[1], '--release', '17', '--jobs', '2'], {
    FILL_WORKERS: '1',
  });
  expect(stderr).toMatch(/abi-diff: A worker.*ran out of memory/);
  expect(status).toBe(2);
});

test('a small run takes one process, and gives the same result in two', () => {
  const { status, stdout } = inOneProcess(...PAIR);
  expect(run(2048, PAIR)).toMatchObject({ status, stdout, stderr: 'process\n' });
  expect(run(100, PAIR)).toMatchObject({ status, stdout, stderr: 'process\nprocess\n' });
  expect(run(100, [PAIR[0], 'no.jar'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no.jar: no such'),
  });
});

test.skipIf(process.platform === 'win32')("the second process reads and writes a shell's pipes", () => {
  const script = '"$@" @<(cat args.txt) --output >(cat)';
  const { stdout } = spawnSync('bash', ['-c', script, '-', process.execPath, ...nodeWith(100)], {
    cwd,
    encoding: 'utf8',
  });
  expect(stdout).toBe(inOneProcess(...PAIR).stdout);
});

test('every way to name an input counts towards its size', () => {
  const folder = folderOf({ 'lib/big.jar': Buffer.alloc(100_000) });
  const fits = (...words: string[]) => inputsFitIn(parseArguments(words), 50_000);
  expect(fits('a.jar', 'b.jar', '--output', folder)).toBe(true);
  for (const input of [folder, join(folder, 'lib/*'), join(folder, 'lib/big.jar'), 'org.example:lib:1.0']) {
    expect([fits(input, 'b.jar'), fits('scan', '--new', input), fits('--classpath', input)]).toEqual([
      false,
      false,
      false,
    ]);
  }
});
