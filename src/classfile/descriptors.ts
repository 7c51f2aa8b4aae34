// Descriptors (JVMS 4.3) and internal names (JVMS 4.2.1).

export const OBJECT = 'java/lang/Object';

/** For those who read descriptors and signatures as bytes. */
export enum Char {
  DOLLAR = 0x24,
  LEFT_PARENTHESIS = 0x28,
  RIGHT_PARENTHESIS = 0x29,
  DOT = 0x2e,
  SLASH = 0x2f,
  COLON = 0x3a,
  SEMICOLON = 0x3b,
  LESS_THAN = 0x3c,
  L = 0x4c,
  LEFT_BRACKET = 0x5b,
}

/** An array has at most 255 dimensions (JVMS 4.3.2). */
const FIELD_TYPE = String.raw`\[{0,255}(?:[BCDFIJSZ]|L[^;]+;)`;
const FIELD_TYPES = new RegExp(FIELD_TYPE, 'g');
const DESCRIPTOR = new RegExp(String.raw`^(?:${FIELD_TYPE}|\((?:${FIELD_TYPE})*\)(?:V|${FIELD_TYPE}))$`);

export function isDescriptor(text: string): boolean {
  return DESCRIPTOR.test(text);
}

export function parameterTypes(methodDescriptor: string): string[] {
  return parametersOf(methodDescriptor).match(FIELD_TYPES) ?? [];
}

/** The parameters, with their parentheses. */
export function parametersOf(methodDescriptor: string): string {
  return methodDescriptor.slice(0, methodDescriptor.lastIndexOf(')') + 1);
}

export function returnType(methodDescriptor: string): string {
  return methodDescriptor.slice(methodDescriptor.lastIndexOf(')') + 1);
}

/** Slots that a value of the type takes on the operand stack. */
export function slotsOf(type: string): number {
  return type === 'V' ? 0 : type === 'J' || type === 'D' ? 2 : 1;
}

export function isReference(type: string): boolean {
  return type.startsWith('L') || type.startsWith('[');
}

/** Every class that a descriptor names. */
export function classesIn(descriptor: string): string[] {
  const types = descriptor.match(FIELD_TYPES) ?? [];
  return types.filter((type) => type.endsWith(';')).map((type) => type.slice(type.indexOf('L') + 1, -1));
}

/** The class behind a Class constant, which may be an array descriptor; none for an array of primitives. */
export function elementClass(name: string): string | undefined {
  return name[0] === '[' ? classesIn(name)[0] : name;
}

export function packageOf(internalName: string): string {
  return internalName.slice(0, Math.max(0, internalName.lastIndexOf('/')));
}

/** The top-level class that a nested class, or a Scala companion, belongs to. A name may start with `$`. */
export function topLevelOf(name: string): string {
  const dollar = name.indexOf('$', name.lastIndexOf('/') + 2);
  return dollar < 0 ? name : name.slice(0, dollar);
}

export function binaryName(internalName: string): string {
  // V8 replaces by concatenating, and such a rope takes several times the memory. A report keeps thousands.
  return internalName.split('/').join('.');
}

export function internalName(name: string): string {
  return name.replaceAll('.', '/');
}

/** The Java release that a class-file version needs: 52 is Java 8. */
export function javaRelease(majorVersion: number): number {
  return majorVersion - 44;
}
