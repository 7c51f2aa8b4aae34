import { beforeAll, expect, test } from 'vitest';
import { ChangeFilter, type Readable } from '../../src/abi/change-filter.js';
import { walk } from '../../src/abi/walker.js';
import { Policy } from '../../src/gate/policy.js';
import { comparisonAt } from '../support/comparison.js';
import { compiled } from '../support/findings.js';

const ANNOTATIONS = {
  'p.N': `@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
    public @interface N { String[] s() default {}; Thread.State e() default Thread.State.NEW; M m() default @M(0); }`,
  'p.M': 'public @interface M { int value(); }',
};
const SAME =
  '@N(s = { "a", "b" }, e = Thread.State.BLOCKED, m = @M(1)) public void same(@M(1) int i) throws Exception {}';

let comparison;
beforeAll(async () => {
  const version = (members: string) => compiled({ ...ANNOTATIONS, 'p.A': `public class A { ${members} ${SAME} }` });
  comparison = await comparisonAt(
    version(`@N(s = { "a", "b" }) public void array() {} @N(m = @M(1)) public void nested() {}
      @N(e = Thread.State.NEW) public void constant() {} public void parameter(@M(1) int i) {}
      public void thrown() throws Exception {} public int body() { return 1; } private void hidden() {}`),
    version(`public String shifts = "the pool"; @N(s = { "a", "c" }) public void array() {} @N(m = @M(2)) public void nested() {}
      @N(e = Thread.State.BLOCKED) public void constant() {} public void parameter(@M(2) int i) {}
      public void thrown() throws Throwable {} public int body() { return 2; } private static void hidden() {}`),
  );
});

/** The methods of A that a rule which reads these is asked about. */
function asked(reads: Readable[], isOn = true, check = 'memberKept') {
  const rule = { reads, [check]: () => ({ breaks: [] }) };
  const filter = new ChangeFilter([rule], isOn);
  const [old, current] = new Policy([comparison.old, comparison.new], {}).audiences;
  const options = { rules: [rule], filter, audiences: { old, new: current }, includes: (name) => name === 'p/A' };
  const parts = walk({ old: comparison.old.api, new: comparison.new.api }, filter.classes(comparison), options);
  return parts
    .flatMap((part) => part())
    .filter(({ declaredIn }) => !declaredIn)
    .map(({ member }) => member)
    .sort();
}

test.each([
  [[], []],
  [['Exceptions'], ['thrown']],
  [['RuntimeVisibleAnnotations'], ['array', 'constant', 'nested']],
  [['RuntimeInvisibleParameterAnnotations'], ['parameter']],
])('a rule that reads %j is asked about %j', (reads, members) => {
  expect(asked(reads)).toEqual(members);
});

test('an attribute whose layout the filter does not know is never taken for the same', () => {
  expect(asked(['Code'])).toContain('body');
});

test('a hidden member is shown only to a rule that reads those', () => {
  expect(asked([], true, 'memberGained')).toEqual(['shifts']);
  expect(asked(['hidden members'], true, 'memberGained')).toEqual(['hidden', 'shifts']);
});

test('switched off, it passes every member', () => {
  expect(asked([], false)).toEqual(['<init>', 'array', 'body', 'constant', 'nested', 'parameter', 'same', 'thrown']);
});
