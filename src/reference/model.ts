// The MDP of section 2, at the nodes of a grid.
import { addScaled } from '../base/arrays.js';
import { erfc } from '../base/special.js';
import { tabulate, type Samples } from '../formula/tabulate.js';
import { termsOf, type Mdp, type Row, type State } from '../problem/mdp.js';
import { field, type Grid } from './grid.js';
import { normalDensity } from './law.js';

/** A function of the action, at each node: `value[i]`, and `gradient[c][i]` along coordinate c. */
export type Smooth = Samples;

/** p(to | s, a). A state may be listed twice; its probabilities add. */
type Successor = { readonly to: number; readonly p: Smooth };

export interface Model extends Mdp {
  readonly grid: Grid;
  readonly states: readonly (State & { readonly r: Smooth; readonly successors: readonly Successor[] })[];
}

export function modelOf(mdp: Mdp, grid: Grid): Model {
  const states = mdp.states.map((state) => {
    const [r, ...terms] = tabulate([state.reward, ...termsOf(state.row)], [...grid.a.keys()], grid.a);
    return { ...state, r, successors: successorsOf(grid, state.row, terms) };
  });
  return { ...mdp, grid, states };
}

/** A constant plus a weighted sum of functions. */
export function combination(grid: Grid, constant: number, terms: (readonly [number, Smooth])[]): Smooth {
  const value = field(grid, () => constant);
  const gradient = grid.a.map(() => field(grid, () => 0));
  for (const [weight, f] of terms) {
    addScaled(value, weight, f.value);
    gradient.forEach((slope, c) => addScaled(slope, weight, f.gradient[c]));
  }
  return { value, gradient };
}

function successorsOf(grid: Grid, row: Row, terms: Smooth[]): Successor[] {
  if (row.kind === 'logits') return softmax(grid, terms).map((p, j) => ({ to: row.targets[j], p }));
  if (row.kind === 'binned') {
    const edges = [-Infinity, ...row.edges, Infinity];
    return edges.slice(1).map((upper, to) => ({ to, p: normalBetween(edges[to], upper, terms[0], row.std) }));
  }
  const listed = terms.map((p, j) => ({ to: row.targets[j], p }));
  const minusListed = terms.map((p) => [-1, p] as const);
  return row.rest === undefined
    ? listed
    : [...listed, { to: row.rest, p: combination(grid, 1, minusListed) }];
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

/** The probability that N(mean(a), std^2) lies between two edges. */
function normalBetween(lower: number, upper: number, { value: mean, gradient }: Smooth, std: number): Smooth {
  const cdf = (x: number): number => erfc(-x / std / Math.SQRT2) / 2;
  const pdf = (x: number): number => normalDensity(x / std) / std;
  return {
    value: mean.map((m) => cdf(upper - m) - cdf(lower - m)),
    gradient: gradient.map((slope) => mean.map((m, i) => (pdf(lower - m) - pdf(upper - m)) * slope[i])),
  };
}
