import type { Annotation, ElementValue } from '../../classfile/annotations.js';
import type { Constant } from '../../classfile/constant-pool.js';
import type { NameAndType } from '../../classfile/member-key.js';
import { MemberTable } from '../../classfile/member-table.js';
import type { ClassInfo, Declaration, InnerClass, MemberInfo } from '../../classfile/model.js';
import type { NewNames } from '../../classfile/unlike-members.js';

// Declarations of the old version, as they would read had it used the new names.

abstract class DeclarationView<T extends Declaration> implements Declaration {
  abstract readonly name: string;
  readonly access: number;

  constructor(
    readonly original: T,
    readonly newNames: NewNames,
  ) {
    this.access = original.access;
  }

  get signature(): string | undefined {
    const { signature } = this.original;
    return signature && this.newNames.inType(signature);
  }

  get annotations(): readonly Annotation[] {
    return this.original.annotations.map((annotation) => renameAnnotation(annotation, this.newNames));
  }

  get deprecated(): boolean {
    return this.original.deprecated;
  }
}

class MemberView extends DeclarationView<MemberInfo> implements MemberInfo {
  readonly isMethod: boolean;
  readonly nameHash: number;
  private renamed: string | undefined = undefined;

  constructor(
    original: MemberInfo,
    readonly owner: ClassInfo,
    newNames: NewNames,
  ) {
    super(original, newNames);
    this.isMethod = original.isMethod;
    this.nameHash = original.nameHash;
  }

  get name(): string {
    return this.original.name;
  }

  get descriptor(): string {
    return (this.renamed ??= this.newNames.inType(this.original.descriptor));
  }

  get exceptions(): readonly string[] {
    return this.original.exceptions.map(this.newNames.ofClass);
  }

  get constantValue(): Constant | undefined {
    return this.original.constantValue;
  }

  get annotationDefault(): ElementValue | undefined {
    const value = this.original.annotationDefault;
    return value && renameValue(value, this.newNames);
  }
}

class MemberViews extends MemberTable<MemberInfo> {
  constructor(
    private readonly owner: ClassView,
    private readonly originals: MemberTable<MemberInfo>,
  ) {
    super(originals.size);
  }

  protected make(position: number): MemberInfo {
    return new MemberView(this.originals.at(position), this.owner, this.owner.newNames);
  }

  hashAt(position: number): number {
    return this.originals.hashAt(position);
  }

  protected accessAt(position: number): number {
    return this.originals.at(position).access;
  }
}

export class ClassView extends DeclarationView<ClassInfo> implements ClassInfo {
  readonly name: string;
  readonly origin: string;
  readonly superName: string | undefined;
  readonly interfaces: readonly string[];
  private viewedFields: MemberTable<MemberInfo> | undefined = undefined;
  private viewedMethods: MemberTable<MemberInfo> | undefined = undefined;

  constructor(original: ClassInfo, newNames: NewNames) {
    super(original, newNames);
    this.name = newNames.ofClass(original.name);
    this.origin = original.origin;
    this.superName = original.superName && newNames.ofClass(original.superName);
    this.interfaces = original.interfaces.map(newNames.ofClass);
  }

  get fields(): MemberTable<MemberInfo> {
    return (this.viewedFields ??= new MemberViews(this, this.original.fields));
  }

  get methods(): MemberTable<MemberInfo> {
    return (this.viewedMethods ??= new MemberViews(this, this.original.methods));
  }

  get innerClass(): InnerClass | undefined {
    const inner = this.original.innerClass;
    if (inner?.outerName === undefined) return inner;
    // A nested class may have been taken out of its outer class.
    const outerName = this.name.slice(0, Math.max(0, this.name.length - (inner.simpleName?.length ?? 0) - 1));
    return this.name.endsWith(`$${inner.simpleName}`) ? { ...inner, outerName } : undefined;
  }

  get nestHost(): string | undefined {
    const { nestHost } = this.original;
    return nestHost && this.newNames.ofClass(nestHost);
  }

  get permittedSubclasses(): readonly string[] | undefined {
    return this.original.permittedSubclasses?.map(this.newNames.ofClass);
  }

  get recordComponents(): readonly NameAndType[] | undefined {
    return this.original.recordComponents?.map(({ name, descriptor }) => ({
      name,
      descriptor: this.newNames.inType(descriptor),
    }));
  }
}

/** The declaration as the old version has it. */
export function originalOf<T extends Declaration>(declaration: T): T {
  return declaration instanceof DeclarationView ? (declaration.original as T) : declaration;
}

function renameAnnotation(annotation: Annotation, newNames: NewNames): Annotation {
  return {
    type: newNames.ofClass(annotation.type),
    isVisible: annotation.isVisible,
    get elements(): ReadonlyMap<string, ElementValue> {
      return new Map(Array.from(annotation.elements, ([name, value]) => [name, renameValue(value, newNames)]));
    },
  };
}

function renameValue(value: ElementValue, newNames: NewNames): ElementValue {
  if (typeof value !== 'object') return value;
  if ('constant' in value) return { ...value, enumType: newNames.ofClass(value.enumType) };
  if ('classDescriptor' in value) return { classDescriptor: newNames.inType(value.classDescriptor) };
  return 'elements' in value ? renameAnnotation(value, newNames) : value.map((item) => renameValue(item, newNames));
}
