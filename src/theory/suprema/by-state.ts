import { getOrAdd } from '../../base/lazy.js';
import type { Mdp, State } from '../../problem/mdp.js';
import type { UpperBound } from '../../engine/particles/unseen.js';
import { Survey } from './survey.js';

const EFFORT = { tolerance: 0.01, budget: 2e4 };

/** Bounds each state's formulas by a short branch and bound, on demand and once. */
export function upperBoundsByState(mdp: Mdp): UpperBound {
  const byState = new Map<State, { survey: Survey; bounds: Map<string, number> }>();
  return (state, quantity, within) => {
    const { survey, bounds } = getOrAdd(byState, state, () => ({
      survey: new Survey({ ...mdp, states: [state] }),
      bounds: new Map<string, number>(),
    }));
    const key = JSON.stringify([quantity, within]);
    return getOrAdd(bounds, key, () => survey.search(quantity, { ...EFFORT, within }).upper);
  };
}
