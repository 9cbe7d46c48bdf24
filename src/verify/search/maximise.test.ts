import { describe, expect, it } from 'vitest';
import { defineClaim } from '../../claims/claim.js';
import { stepScene } from '../../claims/scenes/index.js';
import { maximiseRatio } from './maximise.js';

/** Its ratio peaks at 1/room, where gamma = 0.3 and eta beta = 2. No generator aims there. */
const peak = (room) =>
  defineClaim({
    id: 'peak',
    scene: stepScene,
    statement: `exp(-log(gamma/0.3)^2 - log(eta*beta/2)^2) <= ${room}`,
  });

describe('maximiseRatio', () => {
  it('climbs to a known maximum, and no further', () => {
    const { best } = maximiseRatio(peak(2), { seed: 1, work: 800 });
    expect(best.outcome.verdict).toBe('held');
    expect(best.outcome.closest!.ratio).toBeGreaterThan(0.495);
    expect(best.outcome.closest!.ratio).toBeLessThanOrEqual(0.5);
  });

  it('stops at a refutation, or at a ratio that is close enough', () => {
    const refuted = maximiseRatio(peak(0.99), { seed: 1, work: 1e5 });
    expect(refuted.best.outcome.verdict).toBe('refuted');
    const close = maximiseRatio(peak(2), { seed: 1, work: 1e5, enough: 0.45 });
    expect(close.best.outcome.closest!.ratio).toBeGreaterThanOrEqual(0.45);
    for (const { explorer } of [refuted, close]) expect(explorer.meter.work).toBeLessThan(3000);
  });

  it('depends on the seed alone', () => {
    const [first, again, other] = [1, 1, 2].map(
      (seed) => maximiseRatio(peak(2), { seed, work: 100 }).best.drawn,
    );
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });
});
