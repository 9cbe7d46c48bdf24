// The MDP of section 2, at the nodes of a grid.
import { erfc } from '../base/special.js';
import { tabulate } from '../formula/tabulate.js';
import { termsOf, type Mdp, type Row, type State } from '../problem/mdp.js';
import { combination, field, squaredNorm, type Grid, type Smooth } from './grid.js';
import { normalDensity } from './law.js';

export interface Model extends Mdp {
  readonly grid: Grid;
  readonly states: readonly (State & {
    readonly plainReward: Smooth;
    /** r(s, a) - beta |a|^2 / 2. */
    readonly penalisedReward: Smooth;
    readonly successors: readonly Successor[];
  })[];
}

/** p(to | s, a). A state may be listed twice; its probabilities add. */
interface Successor {
  readonly to: number;
  readonly p: Smooth;
}

export function modelOf(mdp: Mdp, grid: Grid): Model {
  const halfSquare = { value: field(grid, (i) => squaredNorm(grid.a, i) / 2), gradient: grid.a };
  const states = mdp.states.map((state) => {
    const [r, ...terms] = tabulate([state.reward, ...termsOf(state.row)], [...grid.a.keys()], grid.a);
    const penalisedReward = combination([
      [1, r],
      [-mdp.beta, halfSquare],
    ]);
    return { ...state, plainReward: r, penalisedReward, successors: successorsOf(grid, state.row, terms) };
  });
  return { ...mdp, grid, states };
}

function successorsOf(grid: Grid, row: Row, terms: Smooth[]): Successor[] {
  const constant = (x: number): Smooth => ({
    value: field(grid, () => x),
    gradient: grid.a.map(() => field(grid, () => 0)),
  });
  const minus = (f: Smooth, others: Smooth[]): Smooth =>
    combination([[1, f], ...others.map((g) => [-1, g] as const)]);
  if (row.kind === 'binned') {
    const below = [
      constant(0),
      ...row.edges.map((edge) => normalBelow(edge, terms[0], row.std)),
      constant(1),
    ];
    return below.slice(1).map((upper, to) => ({ to, p: minus(upper, [below[to]]) }));
  }
  const listed = (row.kind === 'logits' ? softmax(grid, terms) : terms).map((p, j) => ({
    to: row.targets[j],
    p,
  }));
  if (row.kind === 'logits' || row.rest === undefined) return listed;
  return [...listed, { to: row.rest, p: minus(constant(1), terms) }];
}

/** p_j = exp(l_j) / sum_k exp(l_k), whose gradient is p_j sum_k p_k (grad l_j - grad l_k). */
function softmax(grid: Grid, logits: Smooth[]): Smooth[] {
  const sum = (term: (k: number) => number): number => logits.reduce((total, _, k) => total + term(k), 0);
  const p = logits.map(({ value }) =>
    field(grid, (i) => 1 / sum((k) => Math.exp(logits[k].value[i] - value[i]))),
  );
  return logits.map(({ gradient }, j) => ({
    value: p[j],
    gradient: gradient.map((slope, c) =>
      field(grid, (i) => p[j][i] * sum((k) => p[k][i] * (slope[i] - logits[k].gradient[c][i]))),
    ),
  }));
}

/** The probability that N(mean(a), std^2) lies below an edge. */
function normalBelow(edge: number, mean: Smooth, std: number): Smooth {
  const z = mean.value.map((centre) => (edge - centre) / std);
  return {
    value: z.map((x) => erfc(-x / Math.SQRT2) / 2),
    gradient: mean.gradient.map((slope) => z.map((x, i) => (-normalDensity(x) * slope[i]) / std)),
  };
}
