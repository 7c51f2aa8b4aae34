import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { unzipSync } from 'fflate';
import { JavaClassFileReader } from 'java-class-tools';
import { cached } from '../../src/support/collections.js';
import { packageFile } from '../../src/support/package-files.js';

/** In internal names. `from` is "-" for the owner itself, and `name` is "-" to ask only whether the owner loads. */
export interface Question {
  from: string;
  owner: string;
  name: string;
  descriptor: string;
}

export interface Answer extends Question {
  old: string;
  new: string;
}

/** A tool of the JDK in JAVA_HOME, or else of the one on PATH. */
export function jdkCommand(tool: string): string {
  return process.env.JAVA_HOME ? join(process.env.JAVA_HOME, 'bin', tool) : tool;
}

export function jdkRelease(): number {
  return Number(/\d+/.exec(jdkTool('java', ['--version'])));
}

/** Runs a tool of the JDK, and returns what it printed. */
export function jdkTool(tool: string, args: readonly string[], input = ''): string {
  return execFileSync(jdkCommand(tool), args, { input, encoding: 'utf8', maxBuffer: 1 << 28, stdio: 'pipe' });
}

const programs = new Map<string, string>();

/** A folder with the classes of these Java files of the project. */
export function compiledProgram(...files: string[]): string {
  return cached(programs, files.join(), () => {
    const folder = mkdtempSync(join(tmpdir(), 'abi-diff-judge-'));
    process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
    jdkTool('javac', ['-J-XX:TieredStopAtLevel=1', '-d', folder, ...files.map(packageFile)]);
    return folder;
  });
}

/** What the JVM makes of each reference on the two class paths; see Resolve.java. */
export function resolveOnJvm(old: readonly string[], current: readonly string[], questions: Question[]): Answer[] {
  // Verifying a class would need all of its dependencies.
  const flags = ['-XX:+UnlockDiagnosticVMOptions', '-XX:-BytecodeVerificationRemote', '-XX:TieredStopAtLevel=1'];
  const input = questions.map(({ from, owner, name, descriptor }) => `${from}\t${owner}\t${name}\t${descriptor}\n`);
  const args = [
    ...flags,
    '-cp',
    compiledProgram('test/support/Resolve.java'),
    'Resolve',
    old.join(delimiter),
    current.join(delimiter),
  ];
  const lines = jdkTool('java', args, input.join('')).split('\n');
  return questions.map((question, i) => {
    const [before, after] = lines[i]!.split('\t');
    return { ...question, old: before!, new: after! };
  });
}

/** The class files of a jar by internal name, without the versions of a multi-release jar. */
export function classFilesOf(jar: string): Map<string, Buffer> {
  const files = unzipSync(readFileSync(jar), {
    filter: ({ name }) => name.endsWith('.class') && !name.startsWith('META-INF/') && name !== 'module-info.class',
  });
  return new Map(Object.entries(files).map(([path, bytes]) => [path.slice(0, -'.class'.length), Buffer.from(bytes)]));
}

type Member = Omit<Question, 'from'>;
type PoolEntry = Record<'tag' | `${'name' | 'descriptor' | 'class' | 'name_and_type'}_index`, number> & {
  bytes: number[];
};
const MEMBER_REFERENCE_TAGS = new Set([9, 10, 11]);

interface Parsed {
  file: ReturnType<JavaClassFileReader['read']>;
  pool: PoolEntry[];
  utf8: (index: number) => string;
  className: (index: number) => string;
}

/** A class as java-class-tools reads it, so that the questions do not come from our own reader. */
function parse(bytes: Buffer): Parsed {
  const file = new JavaClassFileReader().read(Uint8Array.from(bytes));
  const pool = file.constant_pool as unknown as PoolEntry[];
  const utf8 = (index: number): string => Buffer.from(pool[index]!.bytes).toString();
  return { file, pool, utf8, className: (index) => utf8(pool[index]!.name_index) };
}

export function* classesOf(jar: string): Generator<Parsed & { name: string; path: string; bytes: Buffer }> {
  for (const [name, bytes] of classFilesOf(jar)) yield { name, path: `${name}.class`, bytes, ...parse(bytes) };
}

/** The members that a class declares, and those that it refers to. */
export function outlineOf(bytes: Buffer): { members: Member[]; references: Member[] } {
  const { file, pool, utf8, className } = parse(bytes);
  const member = (owner: number, named: { name_index: number; descriptor_index: number }): Member => ({
    owner: className(owner),
    name: utf8(named.name_index),
    descriptor: utf8(named.descriptor_index),
  });
  return {
    members: [...file.fields, ...file.methods].map((declared) => member(file.this_class, declared)),
    references: pool
      .filter((entry) => MEMBER_REFERENCE_TAGS.has(entry?.tag))
      .map((entry) => member(entry.class_index, pool[entry.name_and_type_index]!)),
  };
}

const INVOKESTATIC = 0xb8;

/** The methods that kotlinc wrote only to be inlined: they call a marker that throws if it is ever run. */
export function reifiedMethodsOf(bytes: Buffer): Set<string> {
  const { file, pool, utf8 } = parse(bytes);
  const calls = pool.flatMap((entry, index) =>
    MEMBER_REFERENCE_TAGS.has(entry?.tag) &&
    /^(reifiedOperationMarker|needClassReification)$/.test(utf8(pool[entry.name_and_type_index]!.name_index))
      ? [Buffer.of(INVOKESTATIC, index >> 8, index & 0xff)]
      : [],
  );
  const marked = file.methods.filter(({ attributes }) =>
    attributes.some((it) => 'code' in it && calls.some((call) => Buffer.from(it.code as number[]).includes(call))),
  );
  return new Set(marked.map((method) => utf8(method.name_index) + utf8(method.descriptor_index)));
}
