import type { ClassFile } from '../../classfile/class-file.js';
import { CodeLocations } from './code-locations.js';
import type { Callees } from '../plan.js';
import { usesIn } from './references.js';
import { namesAMember } from '../select/survey.js';

/** Adds to `called` the id of each callee that the class's code calls. */
export function findCalls(file: ClassFile, callees: Callees, called: Set<number>): void {
  if (!namesAMember(file.pool, callees)) return;
  for (const { references } of usesIn(file, new CodeLocations(file))) {
    for (const { member } of references) {
      if (!member) continue;
      for (const { id, name, descriptor, receivers } of callees.get(member.nameHash) ?? []) {
        if (name === member.name && descriptor === member.descriptor && receivers.has(member.owner)) called.add(id);
      }
    }
  }
}
