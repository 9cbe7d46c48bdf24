import * as wide from '../base/wide.js';
import { namesIn } from '../formula/tree.js';
import type { Case, Horizon } from '../generate/case.js';
import { admit } from '../generate/shrink/admit.js';
import { certain, fromDraft, mapValues, REFERENCE_INIT, ZERO, type Draft } from '../generate/shrink/draft.js';
import type { Ranges } from '../generate/shrink/knobs.js';

/** How long a run of ours lasts, in relaxation times 1/beta, and the fewest steps that it takes. */
const RELAXATIONS = 8;
const FEWEST_STEPS = 32;

export function fullRun(
  { eta, etaUnit, beta }: Pick<Draft, 'eta' | 'etaUnit' | 'beta'>,
  { k, t }: Ranges,
): Horizon {
  if (k && eta !== 0) return { steps: Math.floor(k[1]) };
  if (t) return { time: t[1] };
  const isBrief = !etaUnit && wide.toNumber(eta) * beta * FEWEST_STEPS >= RELAXATIONS;
  return isBrief ? { steps: FEWEST_STEPS } : { time: RELAXATIONS / beta };
}

/** No formula uses the action and every start is one Gaussian, so that a run of any length costs next to nothing. */
export function isGaussian({ states }: Draft): boolean {
  return states.every(
    ({ reward, row, init }) =>
      (init === 'optimal' || init.length === 1) &&
      [reward, ...row.map((link) => link.value)].every((formula) => namesIn(formula).size === 0),
  );
}

/** The smallest structure that the ranges allow, for a case of the same scene: constant rewards, and no motion. */
export function barest(like: Omit<Case, 'problem'>, ranges: Ranges): Draft {
  const counted = (key: string): number[] => [...Array(Math.ceil(ranges[key]?.[0] ?? 1)).keys()];
  return {
    gamma: 0.5,
    tau: 1,
    beta: 1,
    eta: like.eta === 0 ? 0 : 1,
    horizon: like.horizon,
    extras: like.extras,
    isProved: true,
    kind: 'transitions',
    actions: counted('d').map((c, _, all) => (all.length > 1 ? `a${c + 1}` : 'a')),
    states: counted('states').map((s) => ({
      name: String(s),
      reward: ZERO,
      row: certain(s),
      init: REFERENCE_INIT,
      values: mapValues(like.values ?? {}, () => 0),
      policies: mapValues(like.policies ?? {}, () => REFERENCE_INIT),
    })),
  };
}

/** The admissible ones of some drafts, each with a full run. */
export function* fullRuns(drafts: Iterable<Draft>, ranges: Ranges): Generator<Case> {
  for (const draft of drafts) {
    const admitted = admit({ ...draft, horizon: fullRun(draft, ranges) }, ranges);
    if (admitted) yield fromDraft(admitted);
  }
}
