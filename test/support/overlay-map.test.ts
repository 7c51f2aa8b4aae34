import { expect, test } from 'vitest';
import { OverlayMap } from '../../src/support/overlay-map.js';

test('reads as a copy of the map would, with the changes made', () => {
  const base = new Map(Object.entries({ a: 1, b: 2, c: 3 }));
  const overlay = new OverlayMap(base, new Map(Object.entries({ d: 4, b: undefined, a: 5, e: undefined })));
  expect([...overlay]).toEqual(Object.entries({ a: 5, c: 3, d: 4 }));
  expect([overlay.size, [...overlay.values()], overlay.has('b'), overlay.get('c')]).toEqual([3, [5, 3, 4], false, 3]);
  expect(base.size).toBe(3);
});
