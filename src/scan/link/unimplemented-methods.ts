import { Acc, has } from '../../classfile/access.js';
import { isConstructor, KeySet, type MemberKey, sameKey } from '../../classfile/member-key.js';
import type { ClassInfo, MemberInfo } from '../../classfile/model.js';
import { cached, NONE } from '../../support/collections.js';
import type { LinkEnvironment } from './environment.js';
import { ICCE, type LinkError } from './link-error.js';

/** What a class that loads still lacks (JVMS 5.4.6). */
export class UnimplementedMethods {
  private readonly doubtful = new Map<ClassInfo, readonly MemberInfo[]>();

  constructor(private readonly environment: LinkEnvironment) {}

  /**
   * The calls that would find no method to run on an instance of `type`.
   * @param supplied the keys of the methods that the instance adds, as a lambda does
   */
  of(type: ClassInfo, supplied: readonly MemberKey[] = NONE): LinkError[] {
    const { resolver } = this.environment;
    const doubtful = this.doubtfulIn(type);
    if (doubtful.length === 0) return [];
    const methods = doubtful.filter((method) => !supplied.some((key) => sameKey(key, method)));
    return methods.flatMap((member): LinkError | LinkError[] => {
      const selection = resolver.select(type, member)!;
      // Which methods the JDK asks for depends on its release.
      const subject = { owner: member.owner.name, member, onlyIfNew: !this.environment.isJudged(member.owner) };
      // An absent supertype may supply an interface's method, but never one that a class below it declares.
      const unresolved = has(selection.method.owner, Acc.INTERFACE) ? resolver.hierarchy(type).absent : NONE;
      if (selection.kind === 'conflict') {
        const other = selection.method.owner === member.owner ? selection.other : selection.method;
        const problem = { kind: 'conflicting-default', type: other.owner.name } as const;
        return { rule: 'method-ambiguous', error: ICCE, ...subject, problem, unresolved };
      }
      if (!resolver.isLacking(type, selection)) {
        if (this.namesInterfaceWith(type, member)) return [];
        const { owner } = resolver.coverOf(type, selection)!;
        const problem = { kind: 'behind-private', type: owner === type ? undefined : owner.name } as const;
        return { rule: 'method-unimplemented', error: 'AbstractMethodError', ...subject, problem, unresolved };
      }
      const error = selection.kind === 'selected' ? 'IllegalAccessError' : 'AbstractMethodError';
      return { rule: 'method-unimplemented', error, ...subject, problem: { kind: 'not-implemented' }, unresolved };
    });
  }

  /** HotSpot looks past a private method for such a class. */
  private namesInterfaceWith(type: ClassInfo, method: MemberInfo): boolean {
    const { resolver } = this.environment;
    return type.interfaces.some((name) => {
      const named = resolver.find(name);
      return !named || resolver.resolveLike(named, method) !== undefined;
    });
  }

  /** What the class lacks, or has only from behind a private method: some of its superclass's, or of what it brings in. */
  private doubtfulIn(type: ClassInfo): readonly MemberInfo[] {
    return cached(this.doubtful, type, () => {
      const { resolver } = this.environment;
      const { classes, interfaces } = resolver.hierarchy(type);
      const superclass = classes[1];
      const inherited = superclass && resolver.hierarchy(superclass).names;
      const candidates = new KeySet<MemberInfo>();
      for (const method of superclass ? this.doubtfulIn(superclass) : NONE) candidates.put(method);
      for (const holder of [...interfaces.toReversed(), type]) {
        if (inherited?.has(holder.name) || !has(holder, Acc.ABSTRACT | Acc.INTERFACE)) continue;
        const asked = holder.methods.flagged(has(holder, Acc.INTERFACE) ? 0 : Acc.ABSTRACT, Acc.STATIC | Acc.PRIVATE);
        for (const method of asked) candidates.put(method);
      }
      // A call through an interface refuses a method that is not public.
      for (const method of interfaces.length > 0 ? type.methods.flagged(0, Acc.PUBLIC | Acc.STATIC) : NONE) {
        if (isConstructor(method)) continue;
        const asked = interfaces.find((holder) => holder.methods.has(method))?.methods.get(method);
        if (asked && !has(asked, Acc.STATIC | Acc.PRIVATE)) candidates.put(asked);
      }
      const doubtful: MemberInfo[] = [];
      for (const method of candidates.values) {
        const selection = resolver.select(type, method);
        if (!selection) continue;
        if (resolver.isLacking(type, selection))
          doubtful.push(selection.kind === 'abstract' ? selection.method : method);
        else if (resolver.coverOf(type, selection)) doubtful.push(selection.method);
      }
      return doubtful;
    });
  }
}
