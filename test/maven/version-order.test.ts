import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareVersions, latestRelease, lineBefore, releaseBefore } from '../../src/input/maven/version-order.js';
import { fetchList } from '../../tools/real-jars.js';
import { java, javac } from '../support/java.js';

test("agrees with Maven's ComparableVersion", () => {
  const words = ['alpha', 'a', 'B', 'M', 'RC', 'cr', 'SNAPSHOT', 'Final', 'GA', 'RELEASE', 'sp', 'jre', 'incubating'];
  const numbers = fc.array(fc.constantFrom(0, 0, 1, 2, 10), { minLength: 1, maxLength: 3 });
  const suffix = fc.tuple(
    fc.constantFrom('-', '.', ''),
    fc.constantFrom(...words, '1', '0'),
    fc.constantFrom('', '', '1', '-2', '.3'),
  );
  const version = fc
    .tuple(numbers, fc.array(suffix, { maxLength: 2 }))
    .map(([n, rest]) => n.join('.') + rest.flat().join(''));
  const versions = fc.sample(version, { seed: 1, numRuns: 400 });
  const source = `import org.apache.maven.artifact.versioning.ComparableVersion;
    public class Order { public static void main(String[] all) {
      var out = new StringBuilder();
      for (var a : all) for (var b : all) out.append(Integer.signum(new ComparableVersion(a).compareTo(new ComparableVersion(b))) + 1);
      System.out.print(out);
    } }`;
  const maven = fetchList('maven');
  const verdicts = java('Order', [javac({ 'Order.java': source }, maven), ...maven], versions);
  const pairs = versions.flatMap((a) => versions.map((b) => [a, b]));
  expect(
    pairs.filter(([a, b], i) => Math.sign(compareVersions(a, b)) + 1 !== Number(verdicts[i])).slice(0, 10),
  ).toEqual([]);
});

test.each([
  ['(,2.0)', '2.0-rc1'],
  ['(,2.0]', '2.0'],
  ['[1.0,1.10)', '1.9'],
  ['[1.9]', '1.9'],
  ['(2.0,)', undefined],
])('the latest release in %s is %s', (range, expected) => {
  expect(latestRelease(['2.0', '1.10', '2.1-SNAPSHOT', '1.9', '2.0-rc1'], range)).toBe(expected);
});

test.each([
  ['33.0-jre', '32.1-jre', '23.0 32.1-android 32.1-jre 33.0-android'],
  ['32.1-jre', '23.0', '23.0 32.1-android'],
  ['5.12.0', '5.11.4', '5.11.4 5.12.0-M1 5.12.0-RC2'],
  ['5.12.0-SNAPSHOT', '5.11.4', '5.11.4 5.12.0-RC2'],
  ['5.12.0-RC2', '5.12.0-RC1', '5.11.4 5.12.0-RC1'],
  ['1.0', '1.0-beta-2', '1.0-beta-1 1.0-beta-2'],
  ['4.1.0.Final', '4.0.9.Final', '4.0.9.Final 4.1.0.CR7'],
  ['4.0.1', '4.0.0', '3.5.3 4.0.0 4.0.0-preview2'],
  ['2.6.0-hadoop3', '2.5.9-hadoop3', '2.5.9 2.5.9-hadoop3 2.6.0 2.6.0-hadoop2'],
  ['2.6.0-hadoop3-SNAPSHOT', '2.5.9-hadoop3', '2.5.9-hadoop3 2.6.0'],
  ['2.6.1', '2.6.0', '2.6.0 2.6.0-hadoop3'],
  ['12.6.0.jre11', '12.4.2.jre11', '12.4.2.jre11 12.4.2.jre8 12.5.0.jre11-preview 12.6.0.jre8'],
  ['12.6.0.jre21', '12.4.2.jre11', '1.0 12.4.2.jre11 12.6.0.jre11'],
  ['2.4-groovy-3.0', '2.3-groovy-3.0', '2.3-groovy-3.0 2.3-groovy-4.0 2.4-M1-groovy-3.0'],
  ['9.4.53.v20231009', '9.4.52.v20230823', '9.4.0 9.4.52.v20230823'],
  ['5.3.0', '5.2.9.RELEASE', '2.5 5.2.9.RELEASE'],
  ['0.6.0', '0.5.0-incubating', '0.1 0.5.0-incubating'],
  ['1.0-redhat-00002', '1.0-redhat-00001', '0.9-redhat-00002 1.0-redhat-00001'],
  ['1.0.0-3-g12a4567', '1.0.0', '0.9 1.0.0'],
  ['1.0-jre', undefined, '1.0-android 1.1-jre'],
])('the release before %s is %s', (version, expected, versions) => {
  expect(releaseBefore(versions.split(' '), version)).toBe(expected);
});

test.each([
  ['1.4.2', '[1.4.1,1.4.2-alpha)'],
  ['1.10.0-SNAPSHOT', '[1.9,1.10-alpha)'],
  ['33.5.0-jre', '[33.4,33.5-alpha)'],
  ['2.0.0', undefined],
  ['1.4-RC2', undefined],
])('the line before %s is %s', (version, range) => expect(lineBefore(version)).toBe(range));
