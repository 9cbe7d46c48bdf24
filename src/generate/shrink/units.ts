import * as wide from '../../base/wide.js';
import { apply, name, num } from '../../formula/tree.js';
import type { InitPart } from '../../problem/problem.js';
import { mapInits } from './cuts.js';
import { exact } from './decimals.js';
import { mapFormulas, mapValues, type Draft } from './draft.js';
import { substitute } from './formulas.js';

/**
 * The same run with values measured in units of tau and actions in units of sqrt(tau/beta), so that
 * tau = beta = 1. It moves many numbers at once, as no sequence of single changes could.
 */
export function inNaturalUnits(draft: Draft): Draft {
  const { tau, beta, horizon } = draft;
  const sigma = Math.sqrt(tau / beta);
  const rescale = (given: InitPart['mean']): InitPart['mean'] =>
    typeof given === 'number' ? exact(given / sigma) : given.map((value) => exact(value / sigma));
  const stretched = mapInits(
    mapFormulas(draft, (formula) => substitute(formula, (action) => apply('*', num(sigma), name(action)))),
    (init) =>
      init === 'optimal'
        ? init
        : init.map(({ weight, mean, std }) => ({
            weight,
            mean: rescale(mean),
            ...(std !== undefined && { std: rescale(std) }),
          })),
  );
  return {
    ...stretched,
    tau: 1,
    beta: 1,
    eta: draft.etaUnit ? draft.eta : wide.mul(draft.eta, beta),
    horizon: 'time' in horizon ? { time: exact(horizon.time * beta) } : horizon,
    states: stretched.states.map((state) => ({
      ...state,
      reward: apply('/', state.reward, num(tau)),
      values: mapValues(state.values, (value) => exact(value / tau)),
    })),
  };
}
