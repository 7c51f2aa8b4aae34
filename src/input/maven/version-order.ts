// Maven's order of versions, as the "Version Order Specification" of its POM reference gives it.
import { compareText } from '../../support/collections.js';
import { flavourOf, isPreRelease, isSnapshot, numbersOf, withoutSnapshot } from './qualifiers.js';

/** A number, a qualifier, or all that follows a hyphen. */
type Item = bigint | string | Item[];

const QUALIFIERS = ['alpha', 'beta', 'milestone', 'rc', 'snapshot', '', 'sp'];
const ALIASES = new Map(Object.entries({ cr: 'rc', ga: '', final: '', release: '' }));
const BEFORE_A_NUMBER = new Map(Object.entries({ a: 'alpha', b: 'beta', m: 'milestone' }));

export function compareVersions(a: string, b: string): number {
  return compareItems(parse(a), parse(b));
}

function parse(version: string): Item[] {
  const lists: Item[][] = [[]];
  const tokens = Array.from(version.toLowerCase().matchAll(/(^|[.-]|)(\d+|[^\d.-]+|(?=[.-]))/g));
  tokens.forEach(([, separator, token = ''], i) => {
    const isNumber = /^\d*$/.test(token);
    const next = tokens[i + 1];
    const touchesNumber = next?.[1] === '' && /^\d/.test(next[2]!);
    // A change between digits and letters counts as a hyphen, and so does the dot before a closing qualifier.
    if (i > 0 && (separator !== '.' || (!isNumber && (touchesNumber || !next)))) lists.push([]);
    const qualifier = (touchesNumber ? BEFORE_A_NUMBER.get(token) : undefined) ?? ALIASES.get(token) ?? token;
    lists.at(-1)!.push(isNumber ? BigInt(token) : qualifier);
  });
  return lists.reduceRight<Item[]>((tail, list) => {
    while (list.at(-1) === 0n || list.at(-1) === '') list.pop();
    return tail.length > 0 ? [...list, tail] : list;
  }, []);
}

function compareItems(a: Item | undefined, b: Item | undefined): number {
  const [left, right] = [a ?? nothingLike(b!), b ?? nothingLike(a!)];
  if (rankOf(left) !== rankOf(right)) return rankOf(left) - rankOf(right);
  if (typeof left === 'bigint') return Number(left - (right as bigint));
  if (typeof left === 'string') return compareText(qualifierKey(left), qualifierKey(right as string));
  const others = right as Item[];
  for (let i = 0; i < Math.max(left.length, others.length); i++) {
    const order = compareItems(left[i], others[i]);
    if (order !== 0) return order;
  }
  return 0;
}

function nothingLike(item: Item): Item {
  return typeof item === 'bigint' ? 0n : typeof item === 'string' ? '' : [];
}

function rankOf(item: Item): number {
  return typeof item === 'string' ? 0 : typeof item === 'bigint' ? 2 : 1;
}

/** Unknown qualifiers come last, in the order of their text. */
function qualifierKey(qualifier: string): string {
  return QUALIFIERS.includes(qualifier) ? String(QUALIFIERS.indexOf(qualifier)) : `${QUALIFIERS.length}${qualifier}`;
}

/** The highest release in a range such as `(,1.4.0)` or `[1.0,2.0)`. */
export function latestRelease(versions: readonly string[], range: string): string | undefined {
  const [low = '', high = low] = range.slice(1, -1).split(/, ?/);
  const isBelow = (a: string, b: string, orEqual: boolean): boolean =>
    !a || !b || compareVersions(a, b) < (orEqual ? 1 : 0);
  return versions
    .filter((version) => !isSnapshot(version))
    .filter((version) => isBelow(low, version, range.startsWith('[')) && isBelow(version, high, range.endsWith(']')))
    .sort(compareVersions)
    .at(-1);
}

/**
 * A narrow range in which the release before a final one usually lies: 1.4.1 for 1.4.2, and 1.3.x for 1.4.0. There is none
 * before 2.0, as Maven fetches the pom of every version in a range.
 */
export function lineBefore(version: string): string | undefined {
  const numbers = /^(\d+(?:\.\d+)*\.)([1-9]\d*)(?:\.0)*$/.exec(numbersOf(version));
  if (!numbers || isPreRelease(withoutSnapshot(version))) return undefined;
  const [, line, last] = numbers;
  return `[${line}${BigInt(last!) - 1n},${line}${last}-alpha)`;
}

/**
 * The release that the users of `version` come from. A final release, or its snapshot, follows the last final one, and
 * 33.0-jre follows 32.1-jre, not 33.0-android. Where there is no such release, the most alike is better than none.
 */
export function releaseBefore(versions: readonly string[], version: string): string | undefined {
  const flavour = flavourOf(version);
  const words = (text: string): string => text.replace(/[\d.]/g, '');
  // Another flavour with the same numbers is the same release.
  const earlier = versions.filter(
    (other) => flavourOf(other) === flavour || compareVersions(numbersOf(other), numbersOf(version)) < 0,
  );
  const finals = isPreRelease(withoutSnapshot(version)) ? [] : earlier.filter((other) => !isPreRelease(other));
  const preferences: ((other: string) => boolean)[] = [
    (other) => other === flavour,
    (other) => words(other) === words(flavour),
    (other) => other === '',
    () => true,
  ];
  return [finals, earlier]
    .flatMap((candidates) => preferences.map((isAlike) => candidates.filter((other) => isAlike(flavourOf(other)))))
    .map((candidates) => latestRelease(candidates, `(,${withoutSnapshot(version)})`))
    .find(Boolean);
}
