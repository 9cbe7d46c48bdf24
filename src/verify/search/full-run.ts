import * as wide from '../../base/wide.js';
import { namesIn } from '../../formula/tree.js';
import type { Horizon } from '../../generate/case.js';
import type { Draft } from '../../generate/draft/draft.js';
import type { Ranges } from '../../generate/draft/knobs.js';
import { boundedRanges } from '../../generate/limits.js';
import { hasError } from '../../problem/algorithm.js';

/** How long a run of ours lasts, in relaxation times 1/beta (1/tau for mirror descent), and the fewest steps that it takes. */
const RELAXATIONS = 8;
const FEWEST_STEPS = 32;

export function fullRun(
  { eta, etaUnit, algorithm, tau, beta }: Pick<Draft, 'eta' | 'etaUnit' | 'algorithm' | 'tau' | 'beta'>,
  ranges: Ranges,
): Horizon {
  const { k, t } = boundedRanges(ranges);
  if (k && eta !== 0) return { steps: Math.floor(k[1]) };
  if (t) return { time: t[1] };
  const rate = algorithm?.update === 'mirror' ? tau : beta;
  const isBrief = !etaUnit && !algorithm?.eta && wide.toNumber(eta) * rate * FEWEST_STEPS >= RELAXATIONS;
  return isBrief ? { steps: FEWEST_STEPS } : { time: RELAXATIONS / rate };
}

/** No formula uses the action and every start is one Gaussian, so that a run of any length costs next to nothing. */
export function isGaussian({ states, algorithm = {} }: Draft): boolean {
  const hasFixedError = !algorithm.free?.error && hasError(algorithm);
  return (
    !hasFixedError &&
    states.every(
      ({ reward, criticError = reward, row, init }) =>
        (init === 'optimal' || init.length === 1) &&
        [reward, criticError, ...row.map((link) => link.value)].every(
          (formula) => namesIn(formula).size === 0,
        ),
    )
  );
}
