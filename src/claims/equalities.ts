/** What the construction of a case makes equal, so that no numerical error is in the way. */
import { memoised } from '../base/lazy.js';
import { coordinatesOf } from '../formula/term.js';
import { apply, name, num } from '../formula/tree.js';
import type { Case } from '../generate/case.js';
import { termsOf, usedCoordinates, type Mdp, type State, targetsOf } from '../problem/mdp.js';
import { referenceStd } from '../problem/problem.js';
import type { Equalities, Place } from './scene.js';

const ZERO = num(0);
const ZERO_AT_THE_END = ['V_star', 'P_V_star', 'rbar', 'Tpi_V', 'Tnext_V', 'P_increment', 'KL_next'];

function startsAtReference(mdp: Mdp, state: State): boolean {
  const { init } = state;
  if (init === 'optimal') return usedCoordinates(state).length === 0;
  return init.every(
    ({ mean, std }) => mean.every((x) => x === 0) && std.every((x) => x === referenceStd(mdp)),
  );
}

/** The states from which only marked states can be reached. */
function closedUnder({ states }: Mdp, marked: readonly boolean[]): boolean[] {
  const sources = states.map((): number[] => []);
  states.forEach(({ row }, s) => targetsOf(row).forEach((target) => sources[target].push(s)));
  const spoilt = new Set([...marked.keys()].filter((s) => !marked[s]));
  for (const target of spoilt) for (const s of sources[target]) spoilt.add(s);
  return states.map((_, s) => !spoilt.has(s));
}

/** By state: whether pi_0 is rho_beta, is pi*, is its own Gibbs law, and has the value V*. */
const startOf = memoised((mdp: Mdp) => {
  const { states } = mdp;
  const isReference = states.map((state) => startsAtReference(mdp, state));
  const isOptimal = states.map(
    (state, s) => state.init === 'optimal' || (isReference[s] && usedCoordinates(state).length === 0),
  );
  const hasNoGap = closedUnder(mdp, isOptimal);
  // Where the action does not move the state, the Gibbs law does not depend on V.
  const isGibbs = states.map(
    ({ row }, s) => hasNoGap[s] || (isOptimal[s] && coordinatesOf(termsOf(row)).length === 0),
  );
  return { isReference, isOptimal, isGibbs, hasNoGap };
});

/** The equalities at one step of a run, or one time of the flow. */
export function equalitiesAt(mdp: Mdp, { k, t }: Place, { algorithm }: Case): Equalities {
  const { isReference, isOptimal, isGibbs, hasNoGap } = startOf(mdp);
  const isAllOptimal = !isOptimal.includes(false);
  const isTerminal = mdp.states.map(({ terminal = false }) => terminal);
  // The flow rests at pi*. A step leaves it, except in a terminal state.
  const isAtStart = k === undefined ? t === 0 || isAllOptimal : k === 0;
  const still = (atStart: readonly boolean[]): readonly boolean[] => (isAtStart ? atStart : isTerminal);
  return {
    V_0: [name('V_star'), hasNoGap],
    J_0: [name('J_star'), [isAllOptimal]],
    gap_0_star: [ZERO, [isAllOptimal]],
    rho_0: [apply('/', num(1), name('states')), [mdp.start.every((share) => share === mdp.start[0])]],
    t: [apply('*', name('eta'), name('k')), [k !== undefined && !algorithm?.eta]],
    eta_drawn: [name('eta'), [!algorithm?.eta]],
    V: [name('V_0'), still([true])],
    J: [name('J_0'), [isAtStart]],
    KL_ref: [ZERO, still(isReference)],
    KL_star: [ZERO, still(isOptimal)],
    TV_star: [ZERO, still(isOptimal)],
    chi2_star: [ZERO, still(isOptimal)],
    W2_star: [ZERO, still(isOptimal)],
    d_pi: [name('d_star'), [isAtStart && isAllOptimal]],
    KL: [ZERO, still(isGibbs)],
    Fisher: [ZERO, still(isGibbs)],
    Tstar_V: [name('V'), still(isGibbs)],
    P_V: [name('P_V_star'), still(hasNoGap)],
    dV_dt: [ZERO, still(hasNoGap)],
    ...Object.fromEntries(ZERO_AT_THE_END.map((vanishing) => [vanishing, [ZERO, isTerminal]])),
  };
}
