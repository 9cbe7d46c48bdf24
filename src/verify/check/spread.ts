import * as wide from '../../base/wide.js';
import type { Case } from '../../generate/case.js';
import { etaOf } from '../../generate/derived.js';
import type { Spread } from './result.js';

const DECADES = [0, 0.03, 0.1, 0.3, 1, 3, 10];

const EDGES: Record<keyof Spread, number[]> = {
  states: [1, 2, 3, 4, 5, 6, 7, 8],
  d: [1, 2, 3, 5, 10, 30],
  gamma: [0, 0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 0.98],
  tau: DECADES,
  beta: DECADES,
  step: [0, 1e-30, 1e-6, 1e-3, 0.01, 0.1, 0.25, 1],
};

const PARAMETERS = Object.keys(EDGES) as (keyof Spread)[];

function byParameter(bins: (parameter: keyof Spread) => Spread['d']): Spread {
  return Object.fromEntries(PARAMETERS.map((parameter) => [parameter, bins(parameter)])) as Spread;
}

export type CaseParameters = Record<keyof Spread, number>;

export function parametersOf(drawn: Case): CaseParameters {
  const { states, actions, gamma, tau, beta } = drawn.problem;
  const step = drawn.eta === 0 ? NaN : wide.toNumber(etaOf(drawn)) * beta;
  return { states: states.length, d: actions.length, gamma, tau, beta, step };
}

export function histogramsOf(samples: readonly CaseParameters[]): Spread {
  return byParameter((parameter) => {
    const bins = samples.map((sample) => EDGES[parameter].findLastIndex((from) => from <= sample[parameter]));
    return EDGES[parameter].map((from, bin) => ({ from, cases: bins.filter((own) => own === bin).length }));
  });
}

/** Both must have the same bins, which need not be this release's. */
export function addSpreads(a: Spread, b: Spread): Spread {
  const bins = (parameter: keyof Spread): Spread['d'] =>
    a[parameter].map(({ from, cases }, bin) => ({ from, cases: cases + b[parameter][bin].cases }));
  return byParameter(bins);
}
