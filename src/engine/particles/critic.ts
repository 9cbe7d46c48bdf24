import { Arena } from '../../base/arena.js';
import { addScaled, dot, supNorm } from '../../base/arrays.js';
import { tabulate } from '../../formula/tabulate.js';
import { mixedCoordinates, usedCoordinates, type Mdp, type State } from '../../problem/mdp.js';
import type { SparseRow } from '../linear/sparse.js';
import { PanelTransitions, suitsPanels } from '../grid/binned.js';
import { type Shares, type Table, tabulateState } from '../grid/table.js';

// Q and its gradient are written here afresh, not taken from the grid solver, so that particles can check it.

/** One state's particles: an array for each of the d action coordinates. */
export type Cloud = readonly Float64Array[];

/** The coordinates that a formula uses or a mixture's parts differ on. The others stay independent Gaussians. */
export function coupledCoordinates(state: State): number[] {
  return [...new Set([...usedCoordinates(state), ...mixedCoordinates(state.init)])].sort((a, b) => a - b);
}

/** A state's formulas at its particles. Many bins are kept as panels, so that their number does not set the cost. */
export type CloudTable = Table | (Omit<Table, keyof Shares> & { readonly panels: PanelTransitions });

/** The probability that panels may misplace: far less than any number of particles could see. */
const NEGLIGIBLE = 1e-13;

/** With no coordinate in use, the table has one point that stands for every particle. */
export function tableAt(mdp: Mdp, state: State, cloud: Cloud): CloudTable {
  const coordinates = usedCoordinates(state);
  const points = coordinates.map((c) => cloud[c]);
  if (suitsPanels(state.row)) {
    const [reward, mean] = tabulate([state.reward, state.row.mean], coordinates, points);
    if (Number.isFinite(supNorm(mean.value)))
      return {
        state,
        coordinates,
        points,
        reward,
        panels: new PanelTransitions(mdp, state.row, mean, NEGLIGIBLE),
      };
  }
  return tabulateState(state, coordinates, points);
}

/** r + gamma sum p V at the table's points: Q_V without the penalty. */
export function payoff(table: CloudTable, gamma: number, V: Float64Array): Float64Array {
  if ('panels' in table) return table.panels.value(V, gamma, table.reward.value);
  const { reward, fixed, varying, rest } = table;
  const steady = fixed.reduce(
    (total, { target, probability }) => total + probability * (V[target] - V[rest]),
    V[rest],
  );
  return varying.reduce<Float64Array>(
    (total, { target, probability }) => addScaled(total, gamma * (V[target] - V[rest]), probability.value),
    reward.value.map((r) => r + gamma * steady),
  );
}

/** Q_V at each particle, with the penalty on the coupled coordinates only. */
export function coupledQ(
  { gamma, beta }: Mdp,
  table: CloudTable,
  cloud: Cloud,
  V: Float64Array,
): Float64Array {
  const payoffs = payoff(table, gamma, V);
  const Q = payoffs.length === 1 ? new Float64Array(cloud[0].length).fill(payoffs[0]) : payoffs;
  for (const c of coupledCoordinates(table.state)) cloud[c].forEach((a, i) => (Q[i] -= (beta / 2) * a * a));
  return Q;
}

/** Coordinate c of grad Q_V at each particle. */
export function slopeOfQ(
  { gamma, beta }: Mdp,
  table: CloudTable,
  cloud: Cloud,
  V: Float64Array,
  c: number,
): Float64Array {
  const slope = addScaled(new Float64Array(cloud[c].length), -beta, cloud[c]);
  const axis = table.coordinates.indexOf(c);
  if (axis < 0) return slope;
  addScaled(slope, 1, table.reward.gradient[axis]);
  if ('panels' in table) return table.panels.slope(V, gamma, slope, axis);
  for (const { target, probability } of table.varying) {
    addScaled(slope, gamma * (V[target] - V[table.rest]), probability.gradient[axis]);
  }
  return slope;
}

/** The state's row of P^pi, for the policy with these weights on the table's points. */
export function meanRow(table: CloudTable, weights: Float64Array): SparseRow {
  if ('panels' in table) return table.panels.average(weights, new Arena(0));
  const { fixed, varying, rest } = table;
  const shares = [
    ...fixed.map(({ probability }) => probability),
    ...varying.map(({ probability }) => dot(weights, probability.value)),
  ];
  return {
    targets: [...[...fixed, ...varying].map(({ target }) => target), rest],
    probabilities: Float64Array.of(
      ...shares,
      shares.reduce((left, share) => left - share, 1),
    ),
  };
}
