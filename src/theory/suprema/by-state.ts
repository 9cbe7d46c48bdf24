import { getOrAdd } from '../../base/lazy.js';
import type { Mdp, State } from '../../problem/mdp.js';
import type { UpperBound } from '../../engine/particles/unseen.js';
import { Suprema } from './suprema.js';

const EFFORT = { tolerance: 0.01, budget: 2e4 };

/** Bounds each state's formulas by a short branch and bound, on demand and once. */
export function upperBoundsByState(mdp: Mdp): UpperBound {
  const byState = new Map<State, { suprema: Suprema; bounds: Map<string, number> }>();
  return (state, quantity, within) => {
    const { suprema, bounds } = getOrAdd(byState, state, () => ({
      suprema: new Suprema({ ...mdp, states: [state] }),
      bounds: new Map<string, number>(),
    }));
    const key = JSON.stringify([quantity, within]);
    return getOrAdd(bounds, key, () => suprema.search(quantity, { ...EFFORT, within }).upper);
  };
}
