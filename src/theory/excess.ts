import { attempt, UnresolvedError } from '../base/errors.js';
import { lazy } from '../base/lazy.js';
import { constant } from '../formula/fold.js';
import { coordinatesOf } from '../formula/term.js';
import { termsOf, type Mdp, type State } from '../problem/mdp.js';
import type { InputName } from '../problem/problem.js';
import { Bellman } from '../engine/bellman.js';
import { klToReference } from '../engine/measures.js';
import { REQUIREMENTS, where } from './assumptions.js';
import { boundsOfMixture } from './initial.js';
import { cheapInputs } from './inputs.js';
import { Suprema } from './suprema/suprema.js';

/** Evidence against a bound: the quantity `what` is at least `value`. */
export interface Excess {
  readonly what: string;
  readonly value: number;
}

export type FindExcess = (name: InputName, bound: number) => Excess | undefined;

const SYMBOLS = { K_0: 'KL(pi_0 || rho_beta)', M_0: 'E|A_0|^2' };
type InitialName = keyof typeof SYMBOLS;
type LowerBounds = Record<InitialName, number>;

/** Interval operations for one search. */
const BUDGET = 1.5e6;
const LEVELS = [0, 1];

function excessAtAction(
  suprema: Suprema,
  name: Exclude<InputName, InitialName>,
  threshold: number,
): Excess | undefined {
  for (const quantity of name === 'R_max' ? (['r', 'minus_r'] as const) : [name]) {
    const { witness } = suprema.searchForWitness(quantity, { threshold, tolerance: 0, budget: BUDGET });
    if (witness && witness.value > threshold)
      return {
        what: `${where(suprema, quantity, witness)}, ${REQUIREMENTS[quantity].symbol}`,
        value: witness.value,
      };
  }
  return undefined;
}

/** K_0 and M_0 in each state by quadrature, less their error. Empty if the solver cannot resolve pi_0. */
function measureInitial(mdp: Mdp): LowerBounds[] {
  const measureAt = (level: number): (LowerBounds & { floor: number })[] => {
    const solver = new Bellman(mdp, { level });
    const floor = solver.errorFloor(solver.optimalValue()) / mdp.tau;
    const policy = solver.initialPolicy();
    const moments = solver.perState(policy, (law) => solver.secondMoment(law));
    const divergences = solver.perState(policy, (law) => klToReference(solver, law));
    return Array.from(divergences, (K_0, s) => ({ K_0, M_0: moments[s], floor }));
  };
  const measured = attempt(UnresolvedError, () => LEVELS.map(measureAt));
  if (measured instanceof UnresolvedError) return [];
  const [coarse, fine] = measured;
  return fine.map(({ K_0, M_0, floor }, s) => ({
    K_0: K_0 - 2 * Math.abs(K_0 - coarse[s].K_0) - floor * (1 + K_0),
    M_0: M_0 - 2 * Math.abs(M_0 - coarse[s].M_0) - floor * M_0,
  }));
}

/** An MDP of one state with the same pi_0. That needs a mixture, or else a row that is free of the action. */
function stateAlone(mdp: Mdp, state: State): Mdp {
  const row = { kind: 'probabilities', targets: [], terms: [], rest: 0 } as const;
  const reward = state.init === 'optimal' ? state.reward : constant(0);
  return { ...mdp, gamma: 0.5, start: [1], states: [{ ...state, reward, row }] };
}

/** Looks for evidence that an input of the theorem exceeds a bound. It measures pi_0 only where no formula decides. */
export function excessFinder(mdp: Mdp): FindExcess {
  const suprema = lazy(() => new Suprema(mdp));
  const proved = lazy(() => cheapInputs(mdp));
  const measured = lazy(() => measureInitial(mdp));

  function lowerBound(name: InitialName, bound: number, s: number): number {
    const state = mdp.states[s];
    const { lo, hi } =
      state.init === 'optimal' ? { lo: 0, hi: proved()[name].value } : boundsOfMixture(state.init, mdp)[name];
    if (lo > bound || hi <= bound) return lo;
    const needsValues = state.init === 'optimal' && coordinatesOf(termsOf(state.row)).length > 0;
    return (needsValues ? measured()[s] : measureInitial(stateAlone(mdp, state))[0])?.[name] ?? lo;
  }

  return (name, bound) => {
    if (name !== 'K_0' && name !== 'M_0') return excessAtAction(suprema(), name, bound);
    for (const [s, state] of mdp.states.entries()) {
      if (s > 0 && state.init !== 'optimal' && state.init === mdp.states[0].init) continue;
      const value = lowerBound(name, bound, s);
      if (value > bound) return { what: `in state ${state.name}, ${SYMBOLS[name]}`, value };
    }
    return undefined;
  };
}
