import { mapValues } from '../../base/records.js';
import * as wide from '../../base/wide.js';
import { apply, name, num, substitute, type Formula } from '../../formula/tree.js';
import { referenceStd, type InitPart } from '../../problem/problem.js';
import { short } from '../dice.js';
import { mapInits } from '../shrink/cuts.js';
import { exact } from './decimals.js';
import { mapFormulas, type Draft } from './draft.js';
import { fromLinear, toLinear } from './linear.js';

/**
 * The same run with values measured in units of tau and actions in units of sqrt(tau/beta), so that
 * tau = beta = 1. It moves many numbers at once, as no sequence of single changes could.
 */
export function inNaturalUnits(draft: Draft): Draft {
  const { tau, beta, horizon } = draft;
  const sigma = referenceStd(draft);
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
      ...(state.criticError && { criticError: apply('/', state.criticError, num(tau)) }),
      values: mapValues(state.values, (value) => exact(value / tau)),
    })),
  };
}

/**
 * Constant rewards that repay each state for the KL of its start. The first values are then about level, which is
 * where a step's own constants are strongest.
 */
export function levelled(draft: Draft): Draft {
  const variance = draft.tau / draft.beta;
  const states = draft.states.map((state) => {
    if (state.init === 'optimal') return state;
    const [{ mean, std = Math.sqrt(variance) }] = state.init;
    const [shift, spread] = [mean, std].map((given) => [given].flat()[0] ** 2 / variance);
    const kl = (draft.actions.length * (shift + spread - 1 - Math.log(spread))) / 2;
    return { ...state, reward: fromLinear({ ...toLinear(state.reward), offset: short(draft.tau * kl, 3) }) };
  });
  return { ...draft, states };
}

/** Rewards made `width` times wider and `height` times higher. */
export function stretched(draft: Draft, width: number, height: number): Draft {
  const widened = (action: string): Formula => apply('*', num(short(1 / width)), name(action));
  const states = draft.states.map((state) => ({
    ...state,
    reward: apply('*', num(short(height)), substitute(state.reward, widened)),
  }));
  return { ...draft, states };
}
