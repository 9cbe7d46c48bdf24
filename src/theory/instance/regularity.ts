/** C2: bounds that hold for every V whose difference from the table's V has at most some span over the targets. */
import * as interval from '../../formula/intervals/interval.js';
import { add, magnitude, point, sub, sum, type Interval } from '../../formula/intervals/interval.js';
import type { Mdp } from '../../problem/mdp.js';
import type { Cell, Table } from './cells.js';
import { up } from './rounding.js';
import type { Regularity } from './step.js';

/** How far a derivative of Q can move: the row's derivatives sum to 0, so only V's distance from its midrange counts. */
export function shiftOf({ gamma }: Mdp, { rowNorms }: Cell, order: 1 | 2 | 3, span: number): number {
  return rowNorms[order - 1] === Infinity ? Infinity : up((gamma * span * rowNorms[order - 1]) / 2);
}

export const widened = (x: Interval, by: number): Interval => add(x, { lo: -by, hi: by });

/** Gershgorin's interval for one row of Hess Q, over a cell. Together the rows' intervals hold the eigenvalues. */
export function curvatureOf(mdp: Mdp, cell: Cell, i: number, span: number): Interval {
  const row = cell.hessian[i];
  const radius = row.reduce(
    (total, x, j) => total + (j === i ? 0 : magnitude(x)),
    shiftOf(mdp, cell, 2, span),
  );
  return widened(sub(row[i], point(mdp.beta)), up(radius));
}

export function regularityOf(mdp: Mdp, { cells, coordinates }: Table, span: number): Regularity {
  const used = coordinates.length;
  let eigenvalues = { lo: used < mdp.d ? -mdp.beta : 0, hi: 0 };
  let [D, M, G] = [0, 0, 0];
  for (const cell of cells) {
    for (let i = 0; i < used; i++) eigenvalues = interval.hull(eigenvalues, curvatureOf(mdp, cell, i, span));
    const divergence = sum(cell.hessian.map((row, i) => sub(row[i], point(mdp.beta))));
    D = Math.max(D, -widened(divergence, up(used * shiftOf(mdp, cell, 2, span))).lo);
    M = Math.max(M, up(cell.norms[2] + shiftOf(mdp, cell, 3, span)));
    G = Math.max(G, up(cell.norms[0] + shiftOf(mdp, cell, 1, span)));
  }
  return { used, L_up: eigenvalues.hi, L_down: -eigenvalues.lo, D, M, G };
}
