import { CONVENTIONS } from '../audience/options.js';
import { SEVERITIES } from '../finding/rule.js';
import { RULES } from '../gate/catalogue.js';
import { FAIL_ON } from '../gate/fail-on.js';
import { FORMATS } from '../report/formats/index.js';
import { didYouMean } from '../support/suggest.js';

export type Command = 'diff' | 'scan' | 'upgrade' | 'history' | 'explain' | 'build' | 'previous' | 'api';

interface Flag {
  /** What help calls its value; absent for a switch. `N` is a number, `A=B` a pair, and `FILE`, `DIR` and `PATHS` are paths. */
  readonly value?: string;
  readonly multiple?: boolean;
  readonly short?: string;
  /** Of the value, or of a pair's second half. */
  readonly choices?: readonly string[];
  /** The commands that take it; all, if absent. */
  readonly commands?: readonly Command[];
  /** It belongs to one run, so the configuration file cannot hold it. */
  readonly transient?: boolean;
  readonly help: string;
}

const AUDIENCES = ['public', 'limited-private', 'private'];
const PAIRWISE: readonly Command[] = ['diff', 'scan'];

const TABLE = {
  old: { value: 'OLD', commands: ['scan'], transient: true, help: 'the version that the downstream jars use today' },
  new: {
    value: 'NEW',
    multiple: true,
    commands: ['scan'],
    transient: true,
    help: 'the version to link against; repeat for a table',
  },
  classpath: { value: 'PATHS', multiple: true, help: "the library's dependencies" },
  'old-classpath': { value: 'PATHS', multiple: true, help: 'dependencies of the old version alone' },
  'new-classpath': { value: 'PATHS', multiple: true, help: 'dependencies of the new version alone' },
  'with-dependencies': { help: 'put the dependencies of Maven coordinates on the class path' },
  'first-release': { help: 'pass, and say so, if group:artifact:previous finds no earlier release' },
  downgrade: {
    commands: ['diff', 'build', 'history'],
    transient: true,
    help: 'compare on purpose where NEW is the lower version',
  },
  'if-published': {
    commands: PAIRWISE,
    transient: true,
    help: 'in a Maven module: pass, with no report, if it has published no code',
  },
  release: { value: 'N', help: 'the Java release, 8 to 25; a scan then checks references into the JDK too' },
  'module-path': { commands: ['scan', 'upgrade'], help: 'take every jar for a module, and apply requires and exports' },
  paths: { commands: ['scan'], help: "show the calls that lead from the application's own code to each finding" },
  include: { value: 'PATTERN', multiple: true, help: 'report only on these packages or classes' },
  exclude: { value: 'PATTERN', multiple: true, help: 'report nothing on these packages or classes' },
  relocate: { value: 'OLD=NEW', multiple: true, help: 'a package or class that moved' },
  annotations: {
    value: 'NAME=MARK',
    multiple: true,
    choices: [...AUDIENCES, 'stable', 'evolving', 'unstable', 'non-extendable'],
    help: 'what an annotation of your own means',
  },
  unannotated: { value: 'AUDIENCE', choices: AUDIENCES, help: 'who unmarked API is for' },
  'ignore-convention': {
    value: 'NAME',
    multiple: true,
    choices: CONVENTIONS,
    help: 'do not take packages for private by this',
  },
  severity: { value: 'RULE=LEVEL', multiple: true, choices: SEVERITIES, help: "of a rule's findings in public API" },
  'avro-mode': {
    value: 'MODE',
    choices: ['backward', 'forward', 'full'],
    help: 'new reads old, old reads new, or both',
  },
  'avro-against': {
    value: 'WHICH',
    choices: ['all', 'latest'],
    commands: ['history'],
    help: 'in a history, the earlier schemas to check against',
  },
  accepted: { value: 'FILE', help: 'the accepted breaks (default: abi-diff-accepted.yml, if it is here)' },
  accept: { transient: true, help: "add this run's errors and warnings to that file" },
  reason: { value: 'TEXT', transient: true, help: 'the reason of the entries that --accept adds' },
  semver: { help: "fail only if the version's bump is too small for the changes" },
  'old-version': { value: 'VERSION', commands: PAIRWISE, transient: true, help: 'where OLD does not state its own' },
  'new-version': { value: 'VERSION', commands: PAIRWISE, transient: true, help: 'where NEW does not state its own' },
  'fail-on': { value: 'WHAT', multiple: true, choices: FAIL_ON, help: 'what exits with 1, with commas between' },
  format: { value: 'FORMAT', multiple: true, short: 'f', choices: Object.keys(FORMATS), help: 'of the report' },
  output: { value: 'FILE', multiple: true, short: 'o', help: 'write the report here; repeat for several, - is stdout' },
  check: { value: 'FILE', commands: ['api'], transient: true, help: 'exit with 1 if this API listing is out of date' },
  'source-root': { value: 'DIR', multiple: true, help: 'where the sources lie (default: beneath the working folder)' },
  all: { help: 'list what is otherwise only counted' },
  'no-change-filter': { transient: true, help: 'show the rules every declaration: slower, and finds the same' },
  jobs: { value: 'N', help: 'the most threads to use (default: by the cores and the work)' },
  config: { value: 'FILE', transient: true, help: 'options in YAML (default: abi-diff.yml, if it is here)' },
  'no-config': { transient: true, help: 'read neither abi-diff.yml nor abi-diff-accepted.yml unasked' },
  help: { short: 'h', transient: true, help: 'show this text' },
  version: { transient: true, help: "show abi-diff's version" },
} satisfies Record<string, Flag>;

export type FlagName = keyof typeof TABLE;
export const FLAGS: Readonly<Record<FlagName, Flag>> = TABLE;

/** The values of each flag that was given; none for a switch. */
export type FlagValues = ReadonlyMap<FlagName, readonly string[]>;

export function takesPairs(name: FlagName): boolean {
  return FLAGS[name].value?.includes('=') === true;
}

export function splitPair(pair: string): [string, string] {
  const [key = '', ...rest] = pair.split('=');
  return [key.trim(), rest.join('=').trim()];
}

/** What is wrong with a value, typed or in the configuration file, worded to follow the flag's name. */
export function faultIn(name: FlagName, typed: string): string | undefined {
  const { value: placeholder, choices } = FLAGS[name];
  const [key, value] = takesPairs(name) ? splitPair(typed) : [name, typed];
  // A build tool passes an empty class path for a project that has no dependencies.
  if (!key || (!value.trim() && placeholder !== 'PATHS')) return `takes ${placeholder}, not "${typed}".`;
  if (name === 'severity' && !RULES.has(key)) {
    return `names "${key}", and there is no such rule.${didYouMean(key.toLowerCase(), [...RULES.keys()])}`;
  }
  const unknown =
    choices &&
    (name === 'fail-on' ? value.split(',') : [value])
      .map((word) => word.trim())
      .find((word) => !choices.includes(word));
  if (unknown !== undefined)
    return `takes ${choices!.join(', ')}, not "${unknown}".${didYouMean(unknown.toLowerCase(), choices!)}`;
  return placeholder === 'N' && !/^[1-9]\d*$/.test(value)
    ? `takes a positive whole number, not "${value}".`
    : undefined;
}
