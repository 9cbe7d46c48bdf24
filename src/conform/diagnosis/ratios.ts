import { etaToSend } from '../conventions.js';
import { haveSameShape, type Probe } from '../probes.js';
import type { Finding } from '../result.js';
import type { Sample } from '../sample.js';
import type { Evidence } from './evidence.js';
import { lawAt, type PowerLaw } from './power-law.js';

/** The size of the drift, or the variance of the noise, as a multiple of that in (16). */
export interface Ratio {
  at(sample: Sample): number;
  readonly law?: PowerLaw;
  readonly finding?: Finding;
}

export const ONE: Ratio = { at: () => 1 };

export function lawRatio(law: PowerLaw, finding: Finding): Ratio {
  return { at: ({ probe }) => lawAt(law, probe), law, finding };
}

/** Ratios that come from keeping a coefficient of an earlier call: eta for the drift, tau eta for the variance. */
export function staleRatios(test: 'drift' | 'variance', { history, convention }: Evidence): Ratio[] {
  const subject = test === 'drift' ? 'the step size of the drift' : 'the noise scale';
  const coefficient = ({ eta, tau }: Probe): number => (test === 'drift' ? eta : tau * eta);
  const stale = (how: string, used: (sample: Sample) => Probe): Ratio => ({
    at: (sample) => coefficient(used(sample)) / coefficient(sample.probe),
    finding: { test, message: `${subject} is stale: ${how}` },
  });
  const keptWhile =
    (isSame: (a: Probe, b: Probe) => boolean) =>
    (sample: Sample): Probe => {
      let i = history.indexOf(sample);
      while (i > 0 && isSame(history[i - 1].probe, sample.probe)) i--;
      return history[i].probe;
    };
  const storedBy =
    (key: (probe: Probe) => number) =>
    (sample: Sample): Probe =>
      (history.find(({ probe }) => key(probe) === key(sample.probe)) ?? sample).probe;
  const sent = ({ eta, tau }: Probe): number => etaToSend(convention, eta, tau);
  const first = history[0].probe;
  return [
    stale('it keeps the eta of the first call', ({ probe }) => ({ ...probe, eta: first.eta })),
    stale(
      'it is refreshed when tau changes, but not when eta does',
      keptWhile((a, b) => a.tau === b.tau),
    ),
    stale('it is refreshed only when the shape of the actions changes', keptWhile(haveSameShape)),
    stale(
      'it is stored for each tau, whatever eta is',
      storedBy(({ tau }) => tau),
    ),
    ...(test === 'drift'
      ? []
      : [
          stale('it keeps the tau of the first call', ({ probe }) => ({ ...probe, tau: first.tau })),
          stale('it is stored for each eta, whatever tau is', storedBy(sent)),
          stale('it keeps the eta and tau of the first call', () => first),
          stale(
            'it is refreshed when eta changes, but not when tau does',
            keptWhile((a, b) => sent(a) === sent(b)),
          ),
        ]),
  ];
}
