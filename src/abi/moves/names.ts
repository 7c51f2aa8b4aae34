/** A package or class, and the name that it has now. Both are internal names. */
export type Relocation = readonly [old: string, current: string];

export type Rename = (name: string) => string;

/** The name, then each class and package around it, innermost first. */
export function enclosing(name: string): string[] {
  const names = [name];
  for (let end = name.length - 1; end > 0; end--) {
    if (name[end] === '/' || name[end] === '$') names.push(name.slice(0, end));
  }
  return names;
}

/** Whether the class is one of `classes`, or is nested in one. */
export function isWithin(name: string, classes: ReadonlySet<string>): boolean {
  if (classes.has(name)) return true;
  for (let end = name.indexOf('$', 1); end > 0; end = name.indexOf('$', end + 1))
    if (classes.has(name.slice(0, end))) return true;
  return false;
}

/** The name by the most specific relocation that covers it. */
export function relocated(name: string, relocations: ReadonlyMap<string, string>): string | undefined {
  if (relocations.size === 0) return undefined;
  for (const prefix of enclosing(name)) {
    const target = relocations.get(prefix);
    if (target !== undefined) return target + name.slice(prefix.length);
  }
  return undefined;
}

/** What two names differ in, less the trailing segments that they share. */
export function relocationOf(old: string, current: string): Relocation {
  const before = old.split('/');
  const after = current.split('/');
  do {
    before.pop();
    after.pop();
  } while (before.length > 1 && after.length > 1 && before.at(-1) === after.at(-1));
  return [before.join('/'), after.join('/')];
}

/** A class in a descriptor or signature. The lookbehind keeps out type variables, such as `TL;` and `<L:`. */
const CLASS_TYPE = /(?<=^|[;<>:[+\-*^)]|[(;[][BCDFIJSZ]*)L([^;<>:.]+)(?=[;<.])/g;

export function renameTypes(text: string, rename: Rename): string {
  return text.replace(CLASS_TYPE, (_, name: string) => `L${rename(name)}`);
}

/** The classes that a descriptor or signature names. */
export function typesIn(text: string): string[] {
  return Array.from(text.matchAll(CLASS_TYPE), (match) => match[1]!);
}
