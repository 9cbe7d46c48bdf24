import { InputError } from '../base/errors.js';
import { memoised } from '../base/lazy.js';
import { quoted, suggestion } from '../base/suggest.js';
import { apply, name, num, substitute, type Formula } from '../formula/tree.js';
import { hasError, type Algorithm } from './algorithm.js';
import type { Mdp } from './mdp.js';
import { inState, type Problem } from './problem.js';
import { StateScope } from './scope.js';
import { stateValues } from './states.js';
import { StepSizes } from './step-sizes.js';
import { checkFormulas } from './validate.js';

/** An algorithm on one problem, as the solvers take it. */
export interface CompiledAlgorithm extends Pick<Algorithm, 'update' | 'every' | 'backups'> {
  readonly sizes: StepSizes;
  /** An MDP with the problem's states, given the critic's error in each. */
  withError(mdp: Mdp): Mdp;
}

/** The part of an algorithm that gives Q^. */
export type Critic = Partial<Pick<CompiledAlgorithm, 'every' | 'backups' | 'withError'>>;

/** `a` and `a1`, `a2`, ... are the action's coordinates whatever the problem calls them, so that one formula serves all. */
export function coordinateNamed(word: string): number | undefined {
  return /^a([1-9]\d*)?$/.test(word) ? Number(word.slice(1) || 1) - 1 : undefined;
}

/** A critic's error over the problem's own names alone. Throws InputError for an unknown name. */
function inOwnNames(error: Formula, problem: Problem): Formula {
  const { actions, definitions, gamma, tau, beta } = problem;
  const own = [
    ...actions,
    's',
    'pi',
    ...(stateValues(problem) ? ['x'] : []),
    ...definitions.map((d) => d.name),
  ];
  const parameters = new Map(Object.entries({ gamma, tau, beta }));
  return substitute(error, (word) => {
    if (own.includes(word)) return name(word);
    const [parameter, action] = [parameters.get(word), actions[coordinateNamed(word) ?? -1]];
    if (parameter !== undefined) return num(parameter);
    if (action !== undefined) return name(action);
    throw new InputError(
      `The critic's error has the unknown name ${quoted(word)}. ${suggestion(word, [...own, ...parameters.keys()])}`,
    );
  });
}

/** The algorithm with its error free of the problem's `let`s and of x, which a shrunk problem no longer has. */
export function withoutLets(algorithm: Algorithm, problem: Problem): Algorithm {
  const { error } = algorithm;
  if (!error) return algorithm;
  const written = new Map<string, Formula>();
  const spelt = (formula: Formula): Formula => substitute(formula, (word) => written.get(word) ?? name(word));
  const { range, states } = problem;
  const values = stateValues(problem)?.map((x, s) => apply('*', num(x), apply('==', name('s'), num(s))));
  const spacing = range && num((range.to - range.from) / Math.max(1, states.length - 1));
  if (range && spacing) written.set('x', apply('+', num(range.from), apply('*', spacing, name('s'))));
  else if (values)
    written.set(
      'x',
      values.reduce((sum, term) => apply('+', sum, term)),
    );
  for (const { name: word, formula } of problem.definitions) written.set(word, spelt(formula));
  return {
    ...algorithm,
    error: 'all' in error ? { all: spelt(error.all) } : { each: error.each.map(spelt) },
  };
}

/** `eta` is the size that was drawn or given. Throws InputError unless the critic's error is a smooth formula. */
export function compileAlgorithm(algorithm: Algorithm, problem: Problem, eta: number): CompiledAlgorithm {
  const { update, every, backups, error } = algorithm;
  const compiled = { update, every, backups, sizes: new StepSizes(algorithm, eta, problem) };
  if (!error || !hasError(algorithm)) return { ...compiled, withError: (mdp) => mdp };
  const scope = new StateScope(problem);
  const errors = problem.states.map((_, s) => {
    scope.enter(s);
    const term = scope.term(inOwnNames(inState(error, s), problem), "The critic's error");
    checkFormulas(scope);
    return term;
  });
  const withError = memoised((mdp: Mdp) => ({
    ...mdp,
    states: mdp.states.map((state, s) =>
      state.terminal || errors[s].kind === 'constant' ? state : { ...state, criticError: errors[s] },
    ),
  }));
  return { ...compiled, withError };
}
