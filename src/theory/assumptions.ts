import { rounded } from '../base/digits.js';
import { format } from '../base/wide.js';
import { SUM_TOLERANCE } from '../problem/fault.js';
import type { Mdp } from '../problem/mdp.js';
import { blockwiseSuprema } from './suprema/by-block.js';
import type { StateAction, Supremum } from './suprema/maximise.js';
import {
  divergence,
  inwardRays,
  outwardRays,
  distantPeak,
  samplesAlong,
  singularities,
} from './suprema/rays.js';
import type { Quantity, Suprema } from './suprema/suprema.js';

type Bounded = Exclude<Quantity, 'k_P' | 'excess'>;

/** Each quantity that must be bounded: its assumption, how it is written, and a way out. */
const BOUNDED_REWARD = {
  assumption: 'a bounded reward, |r| <= R_max',
  symbol: '|r|',
  cure: 'Squash it, as in tanh(z). A term -c*a^2 belongs in beta: drop it and add 2c to beta.',
};
const SMOOTHER = 'Squash the argument that grows, as in sin(tanh(z)), or smooth the cusp, as in z^2 + 0.01.';
export const REQUIREMENTS: Record<Bounded, typeof BOUNDED_REWARD> = {
  r: BOUNDED_REWARD,
  minus_r: BOUNDED_REWARD,
  G_r: { assumption: 'a bounded reward gradient, G_r', symbol: '|grad r|', cure: SMOOTHER },
  L_r: { assumption: 'a Lipschitz reward gradient, L_r', symbol: '|Hess r|', cure: SMOOTHER },
  G_p: { assumption: 'bounded transition gradients, G_p', symbol: 'sum |grad p|', cure: SMOOTHER },
  L_p: { assumption: 'Lipschitz transition gradients, L_p', symbol: 'sum |Hess p|', cure: SMOOTHER },
};

/** Interval operations for the quick check in `wpg run`. */
const QUICK = 3e4;

export function where(suprema: Suprema, quantity: Quantity, { state, action }: StateAction): string {
  const { actions, states } = suprema.mdp;
  const { coordinates } = suprema.evaluators(quantity)[state].enclosure;
  const values = coordinates.map((c, i) => `${actions[c]} = ${format(action[i], 10)}`);
  return `in state ${states[state].name}${values.length > 0 ? ` at ${values.join(', ')}` : ''}`;
}

/** Which assumption fails, for a bound that branch and bound left infinite, if some actions show it. */
function explainUnbounded(
  suprema: Suprema,
  quantity: Bounded,
  { around, witness }: Supremum,
): string | undefined {
  const { state, action } = around;
  const evaluator = suprema.evaluators(quantity)[state];
  const { assumption, symbol, cure } = REQUIREMENTS[quantity];
  const at = (point: readonly number[]): string => where(suprema, quantity, { state, action: point });
  const spot = action.map((a) => rounded(a, 12) * Number(Math.abs(a) > 1e-15));
  const rays = outwardRays(action);

  const faultAt = singularities(evaluator.enclosure);
  const outside = rays.map((ray) => ray.find((point) => faultAt(point, 0))).find(Boolean);
  const fault = outside ? faultAt(outside, 0) : faultAt(spot, 1e-11);
  if (fault) {
    const part = quantity.endsWith('p') ? 'a transition formula' : 'the reward';
    return (
      `The theorem assumes smooth rewards and transitions for all actions, but ${at(outside ?? spot)} ${part} ${fault}. ` +
      'Keep that argument above 0, as in z^2 + 0.01.'
    );
  }
  const along = [...rays, ...inwardRays(spot)].map((ray) => samplesAlong(evaluator, quantity, ray));
  const sample =
    along.map(divergence).find(Boolean) ??
    (witness?.state === state ? distantPeak(witness, along.flat()) : undefined);
  if (!sample) return undefined;
  const seen = `${at(sample.action)}, ${symbol} is ${format(sample.value)} and still growing`;
  return `The theorem assumes ${assumption}, but ${seen}. ${cure}`;
}

/** Searches for the largest distance of a row from the probability vectors. */
export function searchExcess(suprema: Suprema, budget: number): Supremum {
  return suprema.search('excess', { threshold: SUM_TOLERANCE, tolerance: 0, budget });
}

/** The first assumption that an action is found to break: what it is, where, and a way out. */
export function findBreach(suprema: Suprema, budget: number): string | undefined {
  const { witness } = searchExcess(suprema, budget);
  if (witness && witness.value > SUM_TOLERANCE)
    return (
      `The theorem assumes probabilities in [0, 1] that sum to 1, but ${where(suprema, 'excess', witness)} ` +
      `the transitions miss that by ${format(witness.value)}. Bound them with sigmoid or tanh, or use logits.`
    );
  for (const quantity of Object.keys(REQUIREMENTS) as Bounded[]) {
    const found = suprema.search(quantity, { threshold: Number.MAX_VALUE, tolerance: 0, budget });
    const breach = found.upper === Infinity ? explainUnbounded(suprema, quantity, found) : undefined;
    if (breach) return breach;
  }
  return undefined;
}

/** A quick look at the assumptions. Says why the theorem does not cover a problem, if an action shows that. */
export function screenAssumptions(mdp: Mdp): string | undefined {
  return findBreach(blockwiseSuprema(mdp), QUICK);
}
