import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { beforeAll, expect, test, vi } from 'vitest';
import { Audiences } from '../../src/audience/audiences.js';
import * as declaredPackages from '../../src/classfile/declared-packages.js';
import { markingOf } from '../../src/audience/markings.js';
import { enumConstants, findAnnotation } from '../../src/classfile/annotations.js';
import { fetchList, realJar } from '../../tools/real-jars.js';
import { comparisonAt } from '../support/comparison.js';
import { folderOf } from '../support/files.js';
import { diffOf } from '../support/findings.js';

beforeAll(() => void ['markings', 'audiences'].forEach(fetchList));

test("FsPermission's own marking wins over its package's", async () => {
  const name = 'org/apache/hadoop/fs/permission/FsPermission.class';
  const files = unzipSync(readFileSync(realJar('org.apache.hadoop:hadoop-common:3.4.1')), {
    filter: (file) => /^org\/apache\/hadoop\/fs\/permission\/.+/.test(file.name),
  });
  expect(Buffer.from(files['org/apache/hadoop/fs/permission/package-info.class']).includes('$Private')).toBe(true);
  const renamed = Buffer.from(files[name]).toString('latin1').replace('getUMask', 'getVMask');
  const { findings } = await diffOf(folderOf(files), folderOf({ ...files, [name]: Buffer.from(renamed, 'latin1') }));
  expect(findings.find(({ member }) => member === 'getUMask')).toMatchObject({
    severity: 'error',
    audience: 'public',
    stability: 'stable',
  });
});

test('the annotations that are recognised exist, and reach class files', async () => {
  const { library } = (await comparisonAt(fetchList('markings'), fetchList('markings'))).old;
  const recognised = [...library.outlines.keys()].filter((type) => markingOf({ type, elements: new Map() }));
  const retention = (name: string) =>
    enumConstants(findAnnotation(library.find(name)!, 'java/lang/annotation/Retention')?.elements.get('value'))[0];
  expect(recognised.filter((name) => retention(name) === 'SOURCE')).toEqual([]);
  expect(retention('io/netty/util/internal/UnstableApi')).toBe('SOURCE');
  expect(recognised.filter((type) => markingOf({ type, elements: new Map() })!.nonExtendable).sort()).toEqual([
    'aQute/bnd/annotation/ProviderType',
    'akka/annotation/DoNotInherit',
    'com/google/api/core/InternalExtensionOnly',
    'org/jetbrains/annotations/ApiStatus$NonExtendable',
    'org/mockito/NotExtensible',
    'org/osgi/annotation/versioning/ProviderType',
  ]);
  expect(recognised).toEqual(
    expect.arrayContaining([
      'org/apache/logging/log4j/util/InternalApi',
      'io/micronaut/core/annotation/Internal',
      'org/apache/hc/core5/annotation/Internal',
      'io/reactivex/rxjava3/annotations/Beta',
      'software/amazon/awssdk/annotations/SdkProtectedApi',
    ]),
  );
});

test.each([
  ['io.opentelemetry:opentelemetry-sdk-trace', '1.58.0', '1.62.0', []],
  [
    'org.mockito:mockito-core',
    '5.14.2',
    '5.18.0',
    ['org.mockito.codegen.InjectionBase', 'org.mockito.exceptions.stacktrace'],
  ],
  ['org.apache.logging.log4j:log4j-api', '2.23.1', '2.24.3', []],
  ['org.osgi:osgi.core', '6.0.0', '7.0.0', []],
  ['com.squareup.okhttp3:okhttp-jvm', '5.1.0', '5.3.2', Array(4).fill('okhttp3.Call tag')],
])('the errors of %s, %s to %s', async (artifact, old, current, expected) => {
  const { findings } = await diffOf(realJar(`${artifact}:${old}`), realJar(`${artifact}:${current}`));
  const errors = findings.filter(({ severity }) => severity === 'error');
  expect(errors.map((f) => [f.class ?? f.key, f.member].join(' ').trim()).sort()).toEqual(expected);
  expect(findings.some(({ audience, breaks }) => audience === 'private' && breaks.length > 0)).toBe(true);
});

test('ruling classes out by their bytes hides no type that the API hands out', async () => {
  const pair = ['5.14.2', '5.18.0'].map((version) => realJar(`org.mockito:mockito-core:${version}`));
  const { old } = await comparisonAt(pair[0], pair[1]);
  const handedOut = () => {
    const audiences = new Audiences(old, {});
    return [...old.library.outlines.keys()].filter(
      (name) => audiences.of(old.library.find(name)!).audience === 'limited-private',
    );
  };
  const quick = handedOut();
  expect(quick.length).toBeGreaterThan(0);
  const all = vi.spyOn(declaredPackages, 'mayDeclareWith').mockReturnValue(true);
  expect(handedOut()).toEqual(quick);
  expect(all).toHaveBeenCalled();
  all.mockRestore();
});
