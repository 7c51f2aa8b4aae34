import type { Side } from '../abi/comparison.js';
import { Acc, has } from '../classfile/access.js';
import { internalName } from '../classfile/descriptors.js';
import { memberKey } from '../classfile/member-key.js';
import type { ClassInfo } from '../classfile/model.js';
import type { Finding } from '../finding/finding.js';
import { SEVERITIES } from '../finding/rule.js';
import type { Languages } from '../languages/index.js';
import { cached, groupBy } from '../support/collections.js';

/**
 * Scala and Kotlin copy an inherited method into each class as a forwarder, where Java leaves it to the JVM. As for
 * Java, a change that the supertype shows, as severely, is reported there alone.
 */
export function withoutForwarders(findings: readonly Finding[], old: Side, languages: Languages): Finding[] {
  const onMethods = findings.filter((finding) => finding.class !== undefined && finding.descriptor?.startsWith('('));
  const types = new Map<string, ClassInfo | undefined>();
  const mayForward = (name: string): ClassInfo | undefined => {
    const type = old.library.find(internalName(name));
    return type && languages.isKnown(type) ? type : undefined;
  };
  const suspects = onMethods.filter(
    (finding) => finding.member !== '<init>' && cached(types, finding.class!, mayForward),
  );
  if (suspects.length === 0) return [...findings];
  const byChange = groupBy(onMethods, keyOf);
  const classes = new Map<readonly Finding[], ReadonlyMap<string, Finding['severity']>>();
  const copies = new Set(
    suspects.filter((finding) => {
      const alike = byChange.get(keyOf(finding))!;
      if (alike.length === 1) return false;
      const reported = cached(classes, alike, () => new Map(alike.map((it) => [internalName(it.class!), it.severity])));
      const type = types.get(finding.class!)!;
      // A static forwarder stands for a method of a Scala object, whose supertypes are not those of this class.
      const method = type.methods.get(memberKey(finding.member!, finding.descriptor!));
      if (method && has(method, Acc.STATIC)) return false;
      const isOnSupertype = [...old.resolver.hierarchy(type).names].some((name) => {
        const severity = name !== type.name && reported.get(name);
        return severity && SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(finding.severity);
      });
      return isOnSupertype && languages.onlyInherits(type, finding.member!);
    }),
  );
  return findings.filter((finding) => !copies.has(finding));
}

function keyOf({ rule, breaks, member, descriptor }: Finding): string {
  return `${rule.id};${breaks.join()};${member};${descriptor}`;
}
