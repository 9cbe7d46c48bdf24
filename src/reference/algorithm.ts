// What people run in place of update (16), as literally as `paper.ts` has the paper.
import { largest } from '../base/arrays.js';
import { tabulate } from '../formula/tabulate.js';
import type { Algorithm } from '../problem/algorithm.js';
import { criticsReward, type Mixture } from '../problem/mdp.js';
import { field, integral, type Grid } from './grid.js';
import type { Law } from './law.js';
import { combination, type Model } from './model.js';
import { actionValue, Tpi, type Policy, type Values } from './paper.js';

/** The model whose (8) is Q^: the critic's error is added to each reward. */
export function asCriticHasIt(model: Model): Model {
  const { grid } = model;
  if (!model.states.some(({ criticError }) => criticError)) return model;
  const states = model.states.map((state) => {
    if (!state.criticError) return state;
    const [error] = tabulate([state.criticError], [...grid.a.keys()], grid.a);
    return {
      ...state,
      reward: criticsReward(state),
      r: combination(grid, 0, [
        [1, state.r],
        [1, error],
      ]),
    };
  });
  return { ...model, states };
}

/** V^ for the step from k, given pi_k, its value and the last V^. */
export function criticAt(
  model: Model,
  { every = 1, backups }: Pick<Algorithm, 'every' | 'backups'>,
  k: number,
  pi: Policy,
  V: Values,
  last: Values,
): Values {
  if (k % every !== 0) return last;
  if (backups === undefined) return V;
  let critic = last;
  for (let n = 0; n < backups; n++) critic = Tpi(model, pi, critic);
  return critic;
}

/** The law whose density is in proportion to exp(f), given f and its gradient. */
function normalised(grid: Grid, f: Float64Array, score: readonly Float64Array[]): Law {
  const top = largest(f);
  const logZ = top + Math.log(integral(grid, (i) => Math.exp(f[i] - top)));
  const logDensity = f.map((x) => x - logZ);
  return { grid, density: logDensity.map(Math.exp), logDensity, score: () => score };
}

/** Mirror descent: the law in proportion to pi^(1 - eta tau) exp(eta Q). */
export function mirrorStep(model: Model, pi: Policy, V: Values, eta: number): Policy {
  const { grid, tau } = model;
  const mix = (own: Float64Array, ofQ: Float64Array): Float64Array =>
    field(grid, (i) => (1 - eta * tau) * own[i] + eta * ofQ[i]);
  return actionValue(model, V).map((Q, s) =>
    normalised(
      grid,
      mix(pi[s].logDensity, Q.value),
      pi[s].score().map((score, c) => mix(score, Q.gradient[c])),
    ),
  );
}

/** A mixture with its far tails, which a power below 1 raises. It is summed in logarithms, where nothing underflows. */
export function wholeMixture(grid: Grid, parts: Mixture): Law {
  const logs = parts.map(({ weight, mean, std }) =>
    field(grid, (i) =>
      grid.a.reduce(
        (total, a, c) => total - ((a[i] - mean[c]) / std[c]) ** 2 / 2 - Math.log(std[c]),
        Math.log(weight),
      ),
    ),
  );
  const f = field(grid, (i) => {
    const top = largest(logs.map((log) => log[i]));
    return top + Math.log(logs.reduce((total, log) => total + Math.exp(log[i] - top), 0));
  });
  const score = grid.a.map((a, c) =>
    field(grid, (i) =>
      parts.reduce(
        (total, { mean, std }, j) => total + (Math.exp(logs[j][i] - f[i]) * (mean[c] - a[i])) / std[c] ** 2,
        0,
      ),
    ),
  );
  return normalised(grid, f, score);
}
