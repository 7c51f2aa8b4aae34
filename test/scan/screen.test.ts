import { beforeAll, expect, test, vi } from 'vitest';
import { scan } from '../../src/index.js';
import { Stubs } from '../../src/scan/link/stubs.js';
import { KEEP_ALL } from '../../src/scan/references/filter.js';
import { fetchList, realJar } from '../../tools/real-jars.js';
import { jarOf } from '../support/files.js';
import { brief, compile } from './fixture.js';

const screens = vi.hoisted(() => ({ isOff: false, made: 0 }));
vi.mock('../../src/scan/link/screen.js', async (original) => {
  const real = await original<typeof import('../../src/scan/link/screen.js')>();
  function Screen(...args: ConstructorParameters<typeof real.Screen>) {
    screens.made++;
    return screens.isOff ? KEEP_ALL : new real.Screen(...args);
  }
  return { ...real, Screen };
});

/** With no screen and no reading ahead, and then with both. */
async function scanBothWays(...[downstream, options]: Parameters<typeof scan>) {
  Object.assign(screens, { isOff: true, made: 0 });
  const readAhead = vi.spyOn(Stubs.prototype, 'readAhead').mockResolvedValue();
  const unscreened = await scan(downstream, { ...options, jobs: 1 });
  expect(screens.made).toBeGreaterThan(0);
  screens.isOff = false;
  readAhead.mockRestore();
  const screened = await scan(downstream, { ...options, jobs: 1 });
  expect(screened).toEqual(unscreened);
  return screened;
}

test('what links from one class is not taken to link from the next', async () => {
  const { files, versions } = compile({
    'lib.Api': `class Api {
      «public¦protected» static void forSubclasses() {}
      «public¦» static void forThePackage() {}
      «public¦protected» void onItself() {}
      public «¦final» int count«¦ = 0»;
    }`,
    'lib.Shape': '«¦abstract» class Shape {}',
    'lib.Task': 'abstract class Task { public «void run() {}¦abstract void run();» }',
    'lib.Friend': 'class Friend { void f() { Api.forThePackage(); } }',
    'app.Allowed': `class Allowed extends lib.Api {
      int f(Object o, lib.Task task) {
        lib.Api.forSubclasses(); super.onItself(); task.run();
        return ((lib.Api) this).count + (o instanceof lib.Shape ? 1 : 0);
      }
    }`,
    'app.Heir': 'class Heir extends lib.Api { void f(lib.Api other) { other.onItself(); } }',
    'app.Job': 'abstract class Job extends lib.Task { void f() { super.run(); } }',
    'app.Stranger': `class Stranger {
      void f(lib.Api api) { lib.Api.forSubclasses(); lib.Api.forThePackage(); api.count = 1; new lib.Shape(); }
    }`,
  });
  const friend = files('new', 'lib.Friend')['ex/lib/Friend.class'].toString('latin1').replaceAll('Friend', 'Inside');
  const app = jarOf({ 'ex/lib/Inside.class': Buffer.from(friend, 'latin1'), ...files('old', 'app') });
  for (const options of [versions, { new: versions.new }]) {
    expect(brief(await scanBothWays(app, options))).toEqual([
      'abstract-class-instantiated lib.Shape < app.Stranger.f',
      'abstract-method-called lib.Task.run < app.Job.f',
      'final-field-assigned lib.Api.count < app.Stranger.f',
      'member-inaccessible lib.Api.forSubclasses < app.Stranger.f',
      'member-inaccessible lib.Api.forThePackage < app.Stranger.f',
      'member-inaccessible lib.Api.onItself < app.Heir.f',
    ]);
  }
});

beforeAll(() => ['libraries', 'scan'].forEach(fetchList));

const guava = (version: string) => realJar(`com.google.guava:guava:${version}`);

test.each([
  ['no old version', () => ({ new: guava('33.5.0-jre') })],
  ['an old version', () => ({ old: guava('11.0.2'), new: guava('33.5.0-jre') })],
  ['two versions and a release', () => ({ new: [guava('20.0'), guava('33.5.0-jre')], release: 17 })],
])('passing over what is sound changes no report on Hadoop, with %s', async (_, options) => {
  const { findings } = await scanBothWays(realJar('org.apache.hadoop:hadoop-common:2.7.7'), options());
  expect(findings.length).toBeGreaterThan(10);
});
