import type { DiffOptions } from '../../src/gate/options.js';
import { diff } from '../../src/run/diff.js';
import { comparisonAt } from './comparison.js';
import { filesIn, folderOf } from './files.js';
import { javac } from './java.js';
import { changeJson } from '../../src/finding/serialize.js';
import type { Finding } from '../../src/index.js';
import { packageMoves } from '../../src/abi/moves/findings.js';

/** Sources by qualified class name, each without its package line. */
export function compiled(classes: Record<string, string>, classpath: string[] = []) {
  const files = Object.entries(classes).map(([name, source]) => {
    const home = `package ${name.slice(0, name.lastIndexOf('.'))};`;
    const text = name === 'module-info' ? source : name.endsWith('package-info') ? `${source} ${home}` : home + source;
    return [`${name.replaceAll('.', '/')}.java`, text];
  });
  return javac(Object.fromEntries(files), classpath);
}

/** The classes of `folder` whose paths start with one of the prefixes. */
export function part(folder: string, ...prefixes: string[]) {
  const files = Object.entries(filesIn(folder));
  return folderOf(Object.fromEntries(files.filter(([name]) => prefixes.some((prefix) => name.startsWith(prefix)))));
}

export async function diffOf(old: string, current: string, options: DiffOptions = {}) {
  const judged = await diff(await comparisonAt(old, current), options);
  const moves = packageMoves(judged.findings);
  return { ...judged, ...(moves.length > 0 && { moves }), findings: judged.findings.map(changeJson) as Finding[] };
}
