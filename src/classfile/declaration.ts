// What classes and members read alike from their tables of attributes.
import { type Annotation, findAnnotation, readAnnotations } from './annotations.js';
import type { Reader } from './reader.js';

export const NONE: readonly never[] = [];

interface Attributed {
  attribute(name: string): Reader | undefined;
  readonly annotations: readonly Annotation[];
}

export function annotationsOf(declaration: Attributed): readonly Annotation[] {
  const visible = declaration.attribute('RuntimeVisibleAnnotations');
  const invisible = declaration.attribute('RuntimeInvisibleAnnotations');
  const annotations = visible ? readAnnotations(visible) : NONE;
  return invisible ? [...annotations, ...readAnnotations(invisible)] : annotations;
}

export function hasDeprecation(declaration: Attributed): boolean {
  return (
    declaration.attribute('Deprecated') !== undefined ||
    findAnnotation(declaration, 'java/lang/Deprecated') !== undefined
  );
}
