import { beforeAll, describe, expect, it } from 'vitest';
import { scan } from '../../src/index.js';
import { jarOf } from '../support/files.js';
import { abiFindings, breaksFound, breaksShown, scanDisagreement } from '../support/judge/agreement.js';
import { failsToLink, judge } from '../support/judge/judge.js';
import { mutate, type Pick, randomTraits, seeded, sourceOf, typesOf } from './hierarchy.js';
import { coversADefault, hidesMethod, isAboutBridge, probesOf } from './probes.js';

/** `MUTATIONS=10000 npx vitest run test/generated` is the long run, and `SEED` picks other hierarchies. */
const MUTATIONS = Number(process.env.MUTATIONS ?? 400);
const SEED = Number(process.env.SEED ?? 1);
const PER_BATCH = 400;
/** Enough to fill a batch, though javac turns down about half. */
const [HIERARCHIES, VERSIONS] = [110, 10];

function randomSubject(pick: Pick, home: string) {
  const traits = randomTraits(pick);
  const types = typesOf(traits);
  // No probe can run a subclass of such a type, so nothing could confirm a break in one.
  if (types.some(({ members }) => members.some((m) => m.modifier === 'abstract' && m.access === ''))) return undefined;
  if (types.some(coversADefault)) return undefined;
  const old = sourceOf(types, home);
  const versions = new Set(Array.from({ length: VERSIONS }, () => sourceOf(typesOf(mutate(traits, pick)), home)));
  versions.delete(old);
  return {
    types,
    old: { sources: [old] },
    versions: [...versions].map((source) => ({ sources: [source] })),
    clients: probesOf(types, home),
  };
}

/** The mutations of one batch that compile, with what javac and java made of each probe. */
function judgeBatch(batch: number) {
  const pick = seeded(SEED * 1_000_003 + batch);
  const subjects = Array.from({ length: HIERARCHIES }, (_, i) => randomSubject(pick, `lib${i}`) ?? []).flat();
  const judged = judge(subjects);
  const mutations = subjects.flatMap(({ types, old, versions, clients }) => {
    const usable = versions.filter((version) => judged.get(version)!.verdicts.size > 0);
    if (usable.length === 0) return [];
    const probes = clients.map((client) => judged.get(client)!).filter(({ invalid }) => !invalid);
    const jars = {
      old: jarOf(judged.get(old)!.classes),
      probes: jarOf(Object.assign({}, ...probes.map((p) => p.classes))),
    };
    return usable.map((version) => ({
      ...jars,
      types,
      new: jarOf(judged.get(version)!.classes),
      verdicts: judged.get(version)!.verdicts,
      change: wordDiff(old.sources[0], version.sources[0]),
    }));
  });
  return mutations.slice(0, PER_BATCH);
}

function wordDiff(old: string, current: string) {
  const [before, after] = [old, current].map((source) => source.split('\n').slice(1, -1));
  return before.map((line, i) => (line === after[i] ? line : `[-${line}-]\n{+${after[i]}+}`)).join('\n');
}

const codeOf = (probe: { sources: string[] }) => probe.sources[0].split('\n')[1];

describe.each(Array.from({ length: Math.ceil(MUTATIONS / PER_BATCH) }, (_, i) => i))('batch %i', (batch) => {
  let mutations: ReturnType<typeof judgeBatch>;
  beforeAll(() => {
    mutations = judgeBatch(batch);
  });

  it('is full, with many mutations that break and many that do not', () => {
    expect(mutations.length).toBe(PER_BATCH);
    const breaking = mutations.filter(({ verdicts }) => breaksShown([...verdicts.values()]).binary);
    expect(Math.min(breaking.length, PER_BATCH - breaking.length)).toBeGreaterThan(PER_BATCH / 5);
  });

  it('the diff agrees with javac and java', async () => {
    for (const { types, old, new: current, verdicts, change } of mutations) {
      const findings = await abiFindings(old, current);
      const evidence = [
        ...findings.filter(({ breaks }) => breaks.length > 0).map(({ message, breaks }) => `${breaks}: ${message}`),
        ...[...verdicts]
          .filter(([, { javac, java }]) => javac === 'rejects' || java !== 'same')
          .slice(0, 3)
          .map(([probe, { detail }]) => `${codeOf(probe)} ${detail}`),
      ];
      const failed = [...verdicts.values()].some(failsToLink);
      const found = breaksFound(findings.filter((finding) => failed || !isAboutBridge(types, finding)));
      const counted = [...verdicts].filter(([probe]) => found.source || !hidesMethod(probe));
      expect.soft(found, [change, ...evidence].join('\n')).toEqual(breaksShown(counted.map(([, verdict]) => verdict)));
    }
  });

  it('the scan agrees with java on every probe', async () => {
    for (const { old, new: current, probes, verdicts, change } of mutations) {
      const { findings } = await scan([probes], { old, new: current });
      const disagreements = [...verdicts].flatMap(([probe, verdict]) => {
        const own = findings.filter(({ from }) => from?.class?.split('$')[0] === probe.main);
        const disagreement = scanDisagreement(own, verdict);
        return disagreement ? [`${codeOf(probe)} ${disagreement}`] : [];
      });
      expect.soft(disagreements, `${change}\n${disagreements[0]}\n`).toEqual([]);
    }
  });
});
