// Looks for packages in a class's declarations by their bytes, which spares decoding the many classes that name none.
import { Acc } from './access.js';
import type { ClassFile } from './class-file.js';
import { type ConstantPool, Tag } from './constant-pool.js';
import { Char } from './descriptors.js';
import { mix } from './hash.js';
import type { Members } from './member.js';
import { lengthOfAttribute } from './reader.js';

/** The hashes of packages' names. */
type Packages = ReadonlySet<number>;

/** Whether its signature, or the types of a public or protected member, may name a class in one of the packages. */
export function mayDeclareWith(file: ClassFile, packages: Packages): boolean {
  const signature = file.attribute('Signature');
  return (
    (signature !== undefined && namesOne(file.pool, signature.u2(), false, packages)) ||
    isInMembers(file.fields, packages) ||
    isInMembers(file.methods, packages)
  );
}

function isInMembers(members: Members, packages: Packages): boolean {
  const { pool } = members.owner;
  for (let position = 0; position < members.size; position++) {
    const member = members.offsetAt(position);
    if (!(pool.u2(member) & (Acc.PUBLIC | Acc.PROTECTED))) continue;
    if (namesOne(pool, pool.u2(member + 4), false, packages)) return true;
    for (let count = pool.u2(member + 6), at = member + 8; count > 0; count--) {
      const end = at + 6 + lengthOfAttribute(pool.bytes, at);
      if (pool.holds(pool.u2(at), 'Signature') && namesOne(pool, pool.u2(at + 6), false, packages)) return true;
      for (let item = pool.holds(pool.u2(at), 'Exceptions') ? at + 8 : end; item < end; item += 2)
        if (namesOne(pool, pool.target(pool.u2(item), Tag.Class), true, packages)) return true;
      at = end;
    }
  }
  return false;
}

/**
 * A type variable with an L in its name passes for a class of the unnamed package.
 * @param isName whether the text is a class's name, rather than a descriptor or a signature
 */
function namesOne(pool: ConstantPool, index: number, isName: boolean, packages: Packages): boolean {
  const { bytes } = pool;
  const start = pool.offsetOf(index, Tag.Utf8) + 2;
  const end = start + pool.u2(start - 2);
  for (let at = start; at < end;) {
    if (!isName && bytes[at++] !== Char.L) continue;
    let packageHash = 0;
    for (let hash = 0; at < end; at++) {
      const byte = bytes[at]!;
      if (!isName && byte >= Char.COLON && byte <= Char.LESS_THAN) break;
      if (byte === Char.SLASH) packageHash = hash;
      hash = mix(hash, byte);
    }
    if (packages.has(packageHash)) return true;
  }
  return false;
}
