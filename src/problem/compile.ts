import { binary, constant, unary } from '../formula/fold.js';
import { PI } from '../formula/real.js';
import { isLikeRow } from './likeness.js';
import type { Mdp, Mixture, Row, State } from './mdp.js';
import { checkNamesAndSizes } from './names.js';
import { meanOverNext } from './next-state.js';
import { normalised, normalisedRow } from './normalise.js';
import { REFERENCE_INIT, inState, referenceStd, rewardKey, type Init, type Problem } from './problem.js';
import { rowCompiler } from './rows.js';
import { StateScope } from './scope.js';

function mixtureOf(init: Init, problem: Problem): Mixture | 'optimal' {
  if (init === 'optimal') return init;
  const spread = (value: number | readonly number[]): readonly number[] =>
    typeof value === 'number' ? problem.actions.map(() => value) : value;
  const weights = normalised(init.map(({ weight }) => weight));
  return init.map(({ mean, std = referenceStd(problem) }, j) => ({
    weight: weights[j],
    mean: spread(mean),
    std: spread(std),
  }));
}

/** The end of an episode, as a state of the paper's model. */
function terminalState(name: string, s: number, problem: Problem): State {
  const { tau, beta, actions } = problem;
  const variance = binary('/', constant(tau), constant(beta));
  const twiceLogZPerAxis = unary('log', binary('*', binary('*', constant(2), constant(PI)), variance));
  return {
    name,
    reward: binary('*', binary('*', constant(-actions.length / 2), constant(tau)), twiceLogZPerAxis),
    row: { kind: 'probabilities', targets: [s], terms: [constant(1)] },
    init: mixtureOf(REFERENCE_INIT, problem),
    terminal: true,
  };
}

/**
 * The MDP of a problem. It refuses, with an InputError, all that shows without trying an action;
 * `validate` tries actions too, through `inspect`, which sees each row as it was written.
 */
export function compile(problem: Problem, inspect?: (state: State, scope: StateScope) => void): Mdp {
  const { states, actions, gamma, tau, beta, init } = problem;
  const scope = new StateScope(problem);
  checkNamesAndSizes(scope);
  const compileRow = rowCompiler(scope);
  const sharedInit = 'all' in init && mixtureOf(init.all, problem);
  const terminal = new Set(problem.terminal);
  let previous: Row | undefined;
  const compileState = (name: string, s: number): State => {
    if (terminal.has(s)) return terminalState(name, s, problem);
    scope.enter(s);
    const written = compileRow();
    const isNormalised = previous && isLikeRow(written, previous);
    const row = (previous = isNormalised ? written : normalisedRow(written, referenceStd(problem)));
    const amount = meanOverNext(inState(problem.reward, s), row, rewardKey(problem), scope);
    const state = {
      name,
      reward: problem.isCost ? unary('neg', amount) : amount,
      row,
      init: sharedInit || mixtureOf(inState(init, s), problem),
    };
    inspect?.({ ...state, row: written }, scope);
    return state;
  };
  return {
    states: states.map(compileState),
    actions,
    d: actions.length,
    gamma,
    tau,
    beta,
    start: problem.start ? normalised(problem.start) : states.map(() => 1 / states.length),
    declared: problem.constants ?? {},
  };
}
