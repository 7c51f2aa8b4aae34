// Declarations as the listing stores them: with full names, and without what a compiler is free to choose.
import { Acc, has, visibilityName } from '../../classfile/access.js';
import { binaryName, OBJECT } from '../../classfile/descriptors.js';
import { type ClassInfo, type MemberInfo, sourceAccess } from '../../classfile/model.js';
import {
  classSignature,
  type ClassType,
  erasedSignature,
  memberSignature,
  type MemberSignature,
  type TypeArgument,
  type TypeParameter,
} from '../../classfile/signatures.js';
import { isConstant } from '../../abi/api.js';
import { constantText, elementValueText, kindOf, typeText } from '../../finding/java-syntax.js';
import { cached } from '../../support/collections.js';
import { sorted, words } from './format.js';

export function nameText(name: string): string {
  return binaryName(name.replace(/^java\/lang\/(?=[^/]+$)/, ''));
}

function fullType(type: TypeArgument): string {
  switch (type.kind) {
    case 'array':
      return `${fullType(type.component)}[]`;
    case 'wildcard':
      if (type.lower) return `? super ${fullType(type.lower)}`;
      return type.upper && !isObject(type.upper) ? `? extends ${fullType(type.upper)}` : '?';
    case 'class': {
      const { name, outer } = type;
      const start = outer ? fullType(outer) + name.slice(outer.name.length) : nameText(name);
      return start + angled(type.arguments.map(fullType));
    }
    default:
      return typeText(type);
  }
}

function isObject(type: TypeArgument): boolean {
  return type.kind === 'class' && type.name === OBJECT;
}

function angled(texts: readonly string[]): string {
  return texts.length > 0 ? `<${texts.join(', ')}>` : '';
}

/** `Object` stays where other bounds follow it, as the first bound is the erasure. */
function typeParametersText(parameters: readonly TypeParameter[]): string {
  return angled(
    parameters.map(({ name, bounds }) =>
      bounds.every(isObject) ? name : `${name} extends ${bounds.map(fullType).join(' & ')}`,
    ),
  );
}

function clause(keyword: string, texts: readonly string[]): string | false {
  return texts.length > 0 && `${keyword} ${sorted(texts).join(', ')}`;
}

export interface Relatives {
  readonly superclass: ClassType | undefined;
  readonly interfaces: readonly ClassType[];
  readonly isSealed: boolean;
  readonly permitted: readonly string[];
}

export function classText(type: ClassInfo, { superclass, interfaces, isSealed, permitted }: Relatives): string {
  const kind = kindOf(type);
  const source = { access: sourceAccess(type) };
  const isPlain = kind === 'class';
  const components = type.recordComponents?.map(({ name, descriptor }) =>
    words(fullType(erasedSignature(descriptor).result), name),
  );
  const name = binaryName(type.name) + typeParametersText(classSignature(type).typeParameters);
  return words(
    visibilityName(source.access),
    isPlain && has(source, Acc.ABSTRACT) && 'abstract',
    isPlain && has(source, Acc.STATIC) && 'static',
    isPlain && has(type, Acc.FINAL) && 'final',
    // From Java 17 on, an enum whose constants have bodies is compiled as sealed.
    kind !== 'enum' && isSealed && 'sealed',
    kind,
    components ? `${name}(${components.join(', ')})` : name,
    isPlain && superclass && !isObject(superclass) && `extends ${fullType(superclass)}`,
    kind !== '@interface' && clause(kind === 'interface' ? 'extends' : 'implements', interfaces.map(fullType)),
    kind !== 'enum' && clause('permits', permitted.map(nameText)),
  );
}

/** A signature's parts, as text. */
interface SignatureText {
  readonly typeParameters: string;
  readonly parameters: readonly string[];
  readonly result: string;
  readonly exceptions: readonly string[];
}

function signatureText({ typeParameters, parameters, result, exceptions }: MemberSignature): SignatureText {
  return {
    typeParameters: typeParametersText(typeParameters),
    parameters: parameters.map(fullType),
    result: fullType(result),
    exceptions: exceptions.map(fullType),
  };
}

/** Writes members. Most share their signature with others, so each is parsed and written once. */
export class MemberTexts {
  private readonly signatures = new Map<string, SignatureText>();

  /**
   * @param type the class that the member is listed in
   * @param inherited its signature there, if that is not as it was declared
   */
  of(type: ClassInfo, member: MemberInfo, inherited: MemberSignature | undefined): string {
    const signature = inherited ? signatureText(inherited) : this.declaredBy(member);
    if (!member.isMethod && has(member, Acc.ENUM)) return `enum constant ${member.name}`;
    const modifiers = words(
      visibilityName(member.access),
      has(member, Acc.ABSTRACT) && 'abstract',
      has(member, Acc.STATIC) && 'static',
      has(member, Acc.FINAL) && 'final',
      has(member.owner, Acc.INTERFACE) && !has(member, Acc.ABSTRACT | Acc.STATIC) && 'default',
      has(member, Acc.SYNTHETIC) && 'synthetic',
    );
    const { result } = signature;
    if (!member.isMethod) {
      const value = isConstant(member) && `= ${constantText(member.constantValue!, member.descriptor)}`;
      return words(modifiers, result, member.name, value);
    }
    const list = sourceParameters(member, signature.parameters).join(', ');
    const name = member.name === '<init>' ? simpleNameOf(type) : `${result} ${member.name}`;
    const { annotationDefault: fallback } = member;
    return words(
      modifiers,
      signature.typeParameters,
      `${name}(${has(member, Acc.VARARGS) ? list.replace(/\[\]$/, '...') : list})`,
      clause('throws', signature.exceptions),
      fallback !== undefined && `default ${elementValueText(fallback, member.descriptor.slice('()'.length))}`,
    );
  }

  private declaredBy(member: MemberInfo): SignatureText {
    const { descriptor, signature, exceptions } = member;
    // No class's name holds a semicolon, and a descriptor shows where it ends.
    const key =
      signature === undefined && exceptions.length === 0
        ? descriptor
        : `${descriptor};${exceptions.join(';')};;${signature ?? ''}`;
    return cached(this.signatures, key, () => signatureText(memberSignature(member)));
  }
}

function simpleNameOf({ innerClass, name }: ClassInfo): string {
  return innerClass?.simpleName ?? name.slice(name.lastIndexOf('/') + 1);
}

/** Without an inner class's enclosing instance, which a descriptor has and a generic signature may not. */
function sourceParameters(member: MemberInfo, parameters: readonly string[]): readonly string[] {
  const { innerClass } = member.owner;
  const takesOuter =
    member.name === '<init>' &&
    innerClass !== undefined &&
    !has(innerClass, Acc.STATIC) &&
    member.descriptor.startsWith(`(L${innerClass.outerName};`) &&
    parameters.length === erasedSignature(member.descriptor).parameters.length;
  return takesOuter ? parameters.slice(1) : parameters;
}
