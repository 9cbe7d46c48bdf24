import { expect, test } from 'vitest';
import { CURVES } from './curves.js';
import { evaluateWithGrowth } from './growth.js';
import { magnitude, point } from './interval.js';
import { Tape } from './tape.js';

const STEP = 1e-5;

test.each(Object.keys(CURVES))('each derivative of %s encloses the slopes of the one before', (curve) => {
  for (const order of [1, 2, 3]) {
    const [before, derivative] = CURVES[curve].slice(order - 1);
    for (let lo = { log: 0.2, log1p: -0.8 }[curve] ?? -4; lo < 4; lo += 0.13)
      for (const width of [0, 0.3, 2]) {
        const range = derivative({ lo, hi: lo + width });
        for (const x of [0, 0.25, 0.5, 0.75, 1].map((share) => lo + share * width)) {
          const slope = (before(point(x + STEP)).lo - before(point(x - STEP)).lo) / (2 * STEP);
          const error = 1e-6 * (1 + Math.abs(slope));
          expect(range.lo).toBeLessThan(slope + error);
          expect(range.hi).toBeGreaterThan(slope - error);
        }
        if (width === 0) expect(range.hi - range.lo).toBeLessThan(1e-9);
      }
  }
});

test("far out, a^4 atan'''(a) is enclosed with its limit of 6", () => {
  const tape = new Tape();
  const a = tape.record({ kind: 'action', coordinate: 0 });
  const product = tape.mul(tape.power(a, 4), tape.curve('atan', a, 3));
  const size = magnitude(evaluateWithGrowth(tape, { box: [{ lo: 100, hi: Infinity }] }).ranges[product]);
  expect(size).toBeGreaterThanOrEqual(6);
  expect(size).toBeLessThan(7);
});
