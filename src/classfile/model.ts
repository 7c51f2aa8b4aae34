import type { Annotation, ElementValue } from './annotations.js';
import type { Code } from './code.js';
import type { Constant } from './constant-pool.js';
import type { MemberKey, NameAndType } from './member-key.js';
import type { MemberTable } from './member-table.js';

// What a class declares, whether it comes from a class file or from the JDK index. Names are internal (JVMS 4.2.1).

export interface Declaration {
  readonly name: string;
  readonly access: number;
  readonly signature: string | undefined;
  /** Of both retentions. */
  readonly annotations: readonly Annotation[];
  readonly deprecated: boolean;
}

export interface MemberInfo extends Declaration, MemberKey {
  readonly owner: ClassInfo;
  readonly exceptions: readonly string[];
  readonly constantValue: Constant | undefined;
  readonly annotationDefault: ElementValue | undefined;
  readonly code?: Code | undefined;
}

/** A nested class's own entry in InnerClasses (JVMS 4.7.6). */
export interface InnerClass {
  /** Absent for a local or anonymous class. */
  readonly outerName: string | undefined;
  /** Absent for an anonymous class. */
  readonly simpleName: string | undefined;
  /** The flags as in the source. The class's own `access` has the ones that the JVM enforces. */
  readonly access: number;
}

export interface ClassInfo extends Declaration {
  /** Where it was read, for errors. */
  readonly origin: string;
  readonly superName: string | undefined;
  readonly interfaces: readonly string[];
  readonly fields: MemberTable<MemberInfo>;
  readonly methods: MemberTable<MemberInfo>;
  readonly innerClass: InnerClass | undefined;
  readonly nestHost: string | undefined;
  /** Absent unless the class is sealed. */
  readonly permittedSubclasses: readonly string[] | undefined;
  /** Absent unless the class is a record. */
  readonly recordComponents: readonly NameAndType[] | undefined;
}

/** The flags as the source declared them: a nested class keeps its own in InnerClasses. */
export function sourceAccess(type: ClassInfo): number {
  return type.innerClass?.access ?? type.access;
}

/** The superclass, then the interfaces. */
export function directSupertypes({ superName, interfaces }: ClassInfo): readonly string[] {
  if (superName === undefined) return interfaces;
  return interfaces.length === 0 ? [superName] : interfaces.toSpliced(0, 0, superName);
}
