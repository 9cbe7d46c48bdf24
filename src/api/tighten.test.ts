import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../../test/support.js';
import { InputError } from '../base/errors.js';
import { tightenMarkdown } from '../report/tighten.js';
import { replay } from './replay.js';
import { tighten } from './tighten.js';

const out = scratchFolder();

describe('tighten', () => {
  it('comes within 2% of bounds that are tight, on each side, with witnesses that replay', async () => {
    const claims = ['tstar-contraction', 'vstar-range', 'm0-bound', 'ct-rate', 'stable-moment', '98', '96'];
    const result = await tighten({ claims, workers: 1, out });
    const relations = result.claims.flatMap((claim) => claim.relations);
    expect(relations).toHaveLength(8);
    for (const { bestRatio, witness } of relations) {
      expect(bestRatio).toBeGreaterThan(0.98);
      expect(bestRatio).toBeLessThanOrEqual(1);
      const [replayed] = replay(witness!.file!).files;
      expect(replayed).toMatchObject({ verdict: 'held', asRecorded: true });
      expect(replayed.point!.ratio).toBeCloseTo(bestRatio, 3);
    }
    expect(tightenMarkdown(result)).toMatch(/\| vstar-range \| 8\.3 \| (1|0\.9\d+) \| `L_star <= V_star` \|/);
  });

  // On Gaussians the share of delta is 3 ((1 - h)^2 - exp(-h))/h^3, at most 0.4396.
  it('finds the known share of delta in (40)', async () => {
    const { claims } = await tighten({ claims: ['kl-step-delta'], workers: 1, effort: 0.6 });
    expect(claims[0].bestRatio).toBeGreaterThan(0.43);
  });

  // M_inf/2 is a true bound. One search at this effort ends between 0.47 and 0.5, by chance, so the best of four counts.
  it('finds the known share of M_inf in (66)', async () => {
    let best = 0;
    for (const seed of [1, 2, 3, 4]) {
      const { claims } = await tighten({ claims: ['moment-bound-limit'], seed, workers: 1, effort: 1.5 });
      best = Math.max(best, claims[0].bestRatio);
    }
    expect(best).toBeGreaterThan(0.48);
    expect(best).toBeLessThanOrEqual(0.5);
  });

  it('takes the pieces of a bound with its equation number', async () => {
    const { claims } = await tighten({ claims: ['66'], workers: 1, effort: 0.01 });
    expect(claims.map(({ id }) => id)).toEqual(['moment-bound', 'moment-bound-limit']);
  });

  it.each([
    [{ claims: ['soft-bellman'] }, /identity/],
    [{ claims: ['kl-step-detla'] }, /Did you mean "kl-step-delta"/],
    [{ effort: 0 }, /effort/],
    [{ workers: 1.5 }, /workers/],
  ])('refuses %j', async (options, message) => {
    await expect(tighten(options)).rejects.toThrow(InputError);
    await expect(tighten(options)).rejects.toThrow(message);
  });
});
