import { throughBridge } from '../../jvm/bridges.js';
import { isJdkClass } from '../../jvm/jdk.js';
import { Acc, has } from '../../classfile/access.js';
import { isConstructor } from '../../classfile/member-key.js';
import type { ClassInfo, MemberInfo } from '../../classfile/model.js';
import type { LinkEnvironment } from './environment.js';

/** The nearest method that `method` overrides. A bridge does not count: its class calls past it. */
function overriddenBy({ resolver }: LinkEnvironment, method: MemberInfo): MemberInfo | undefined {
  const { classes, interfaces } = resolver.hierarchy(method.owner);
  for (const holder of [...classes.slice(1), ...interfaces]) {
    const inherited = holder.methods.get(method);
    if (!inherited || !resolver.canOverride(method, inherited)) continue;
    return has(throughBridge(resolver, inherited), Acc.BRIDGE) ? undefined : inherited;
  }
  return undefined;
}

/** The class's methods that overrode one of another jar, and now override nothing. */
export function lostOverrides(
  type: ClassInfo,
  old: LinkEnvironment,
  current: LinkEnvironment,
): { method: MemberInfo; was: MemberInfo }[] {
  const absentBefore = old.resolver.hierarchy(type).absent;
  if (current.resolver.hierarchy(type).absent.some((name) => !absentBefore.includes(name))) return [];
  const methods = type.methods.flagged(0, Acc.STATIC | Acc.PRIVATE).filter((method) => !isConstructor(method));
  return methods.flatMap((method) => {
    const was = overriddenBy(old, method);
    if (!was || overriddenBy(current, method)) return [];
    if (old.downstream === current.downstream && old.isDownstream(was.owner.name)) return [];
    // The old environment has every JDK's methods, and the given release may lack this one.
    if (isJdkClass(was.owner) && current.resolver.isSubtype(type.name, was.owner.name)) return [];
    // A method and its bridge are one override to the source.
    const twins = methods.filter((m) => m.name === method.name && has(m, Acc.BRIDGE) !== has(method, Acc.BRIDGE));
    return twins.some((twin) => overriddenBy(current, twin)) ? [] : [{ method, was }];
  });
}
