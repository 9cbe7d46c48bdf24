/** Changes to an MDP, on its compiled terms. */
import { binary, constant, unary } from '../../src/formula/fold.js';
import type { Term } from '../../src/formula/term.js';
import type { Mdp, Mixture, Row, State } from '../../src/problem/mdp.js';
import { countedActions } from '../../src/problem/problem.js';

export type Link = readonly [target: number, probability: Term];

export const action = (coordinate: number): Term => ({ kind: 'action', coordinate });
export const times = (factor: number, term: Term): Term => binary('*', constant(factor), term);
export const sum = (...terms: Term[]): Term => terms.reduce((x, y) => binary('+', x, y), constant(0));

export function mapStates(mdp: Mdp, change: (state: State, s: number) => Partial<State>): Mdp {
  return { ...mdp, states: mdp.states.map((state, s) => ({ ...state, ...change(state, s) })) };
}

export function mapParts({ init }: State, change: (part: Mixture[number]) => Partial<Mixture[number]>) {
  return init === 'optimal' ? init : init.map((part) => ({ ...part, ...change(part) }));
}

/** The reward and the row, with a term in place of each action coordinate. */
export function substituted({ reward, row }: State, image: (coordinate: number) => Term) {
  const rewrite = (term: Term): Term => {
    if (term.kind === 'action') return image(term.coordinate);
    if (term.kind === 'unary') return unary(term.op, rewrite(term.arg));
    return term.kind === 'binary' ? binary(term.op, rewrite(term.left), rewrite(term.right)) : term;
  };
  return {
    reward: rewrite(reward),
    row:
      row.kind === 'binned' ? { ...row, mean: rewrite(row.mean) } : { ...row, terms: row.terms.map(rewrite) },
  };
}

/** Every next state with a formula for its probability. */
export function linksOf(row: Row): Link[] {
  if (row.kind === 'binned') throw new Error('a binned row has no such formulas, and none is generated');
  if (row.kind === 'logits') {
    const weights = row.terms.map((logit) => unary('exp', logit));
    const total = sum(...weights);
    return row.targets.map((target, j) => [target, binary('/', weights[j], total)]);
  }
  const links = row.targets.map((target, j): Link => [target, row.terms[j]]);
  return row.rest === undefined ? links : [...links, [row.rest, binary('-', constant(1), sum(...row.terms))]];
}

export function rowOf(links: readonly Link[]): Row {
  return { kind: 'probabilities', targets: links.map(([target]) => target), terms: links.map(([, p]) => p) };
}

export function withStates(mdp: Mdp, states: readonly State[], d = mdp.d): Mdp {
  return { ...mdp, states, d, actions: countedActions(d), start: states.map(() => 1 / states.length) };
}

/** rho_beta in place of an optimal start, which cannot be written as a factor of a mixture. */
export function withMixtures(mdp: Mdp): Mdp {
  const std = mdp.actions.map(() => Math.sqrt(mdp.tau / mdp.beta));
  const reference = [{ weight: 1, mean: std.map(() => 0), std }];
  return mapStates(mdp, ({ init }) => ({ init: init === 'optimal' ? reference : init }));
}

/** Two MDPs side by side. The pair (s, t) is the state s * n + t, where the second has n states. */
export function product(first: Mdp, second: Mdp): Mdp {
  const n = second.states.length;
  const pair = (left: State, right: State): State => {
    const moved = substituted(right, (c) => action(first.d + c));
    return {
      name: `${left.name} ${right.name}`,
      reward: sum(left.reward, moved.reward),
      row: rowOf(
        linksOf(left.row).flatMap(([s, p]) =>
          linksOf(moved.row).map(([t, q]): Link => [s * n + t, binary('*', p, q)]),
        ),
      ),
      init: (left.init as Mixture).flatMap((x) =>
        (right.init as Mixture).map((y) => ({
          weight: x.weight * y.weight,
          mean: [...x.mean, ...y.mean],
          std: [...x.std, ...y.std],
        })),
      ),
    };
  };
  const states = first.states.flatMap((left) => second.states.map((right) => pair(left, right)));
  return withStates(first, states, first.d + second.d);
}
