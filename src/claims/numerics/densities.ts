/** What scenes need in order to look at densities themselves, which the solver only integrates. */
import { lazy, memoised } from '../../base/lazy.js';
import { constant } from '../../formula/fold.js';
import type { Term } from '../../formula/term.js';
import { mixedCoordinates, usedCoordinates, type Mdp, type State } from '../../problem/mdp.js';
import type { Context } from '../scene.js';
import { stageOf, type Stage } from '../views.js';

/** A reward that mentions more coordinates and is the same function, so that the solver puts them on its grids. */
function mentioning(reward: Term, coordinates: readonly number[]): Term {
  return coordinates.reduce<Term>(
    (left, coordinate) => ({
      kind: 'binary',
      op: '+',
      left,
      right: { kind: 'binary', op: '*', left: constant(0), right: { kind: 'action', coordinate } },
    }),
    reward,
  );
}

function withAxes(state: State): State {
  const used = usedCoordinates(state);
  const mixed = mixedCoordinates(state.init);
  const missing = used.length + mixed.length === 0 ? [0] : mixed.filter((c) => !used.includes(c));
  // These scenes test identities of calculus on any law, so a terminal state is an ordinary absorbing one.
  return { ...state, reward: mentioning(state.reward, missing), terminal: false };
}

/** The same MDP, in which pi_0 and the Gibbs laws of a state have the same axes, and at least one. */
const onLattices = memoised((mdp: Mdp): Mdp => ({ ...mdp, states: mdp.states.map(withAxes) }));

/** A stage on that MDP, whose grids resolve the densities themselves. */
export function latticeStage(context: Context): Stage {
  const solver = lazy(() => context.solver(onLattices(context.mdp), { pointwise: true }));
  return stageOf({ ...context, solver });
}
