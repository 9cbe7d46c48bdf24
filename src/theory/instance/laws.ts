/** Laws of the action, enclosed cell by cell, and means under them. */
import { largest } from '../../base/arrays.js';
import { CURVES } from '../../formula/intervals/curves.js';
import * as interval from '../../formula/intervals/interval.js';
import { add, magnitude, mul, point, power, scale, sub, sum } from '../../formula/intervals/interval.js';
import type { Interval } from '../../formula/intervals/interval.js';
import type { Mdp, Mixture } from '../../problem/mdp.js';
import type { Cell, Table } from './cells.js';
import { around, down, normalTail, over, up } from './rounding.js';
import type { Norms } from './tilt.js';

/** For each cell: its probability, and a bound on the slope of the log-density along each coordinate. */
export type CellLaw = readonly { readonly mass: Interval; readonly slopes: readonly number[] }[];

const [exp] = CURVES.exp;
const [log] = CURVES.log;

export const widthOf = ({ lo, hi }: Interval): Interval => sub(point(hi), point(lo));

/** The drift b = grad Q along one coordinate, over a cell. */
export const driftOf = ({ beta }: Mdp, cell: Cell, i: number): Interval =>
  sub(cell.gradient[i], scale(beta, cell.sides[i]));

/** tau log of the integral of exp(-beta |a|^2/(2 tau)) over that many coordinates, as in (5). */
export const softValueOfPenalty = ({ tau, beta }: Mdp, count: number): Interval =>
  scale(count / 2, scale(tau, log(around((2 * Math.PI * tau) / beta))));

/** The integral of f = exp((Q + level)/tau) over a cell: the midpoint rule, with its remainder h^2 f''/24 enclosed. */
function integralOver(mdp: Mdp, cell: Cell, level: Interval): Interval {
  const { tau, beta } = mdp;
  const { sides, centre } = cell;
  const density = (tilt: Interval, action: readonly Interval[]): Interval =>
    exp(over(sum([tilt, level, ...action.map((a) => scale(-beta / 2, power(a, 2)))]), tau));
  const range = density(cell.value, sides);
  // Beyond a point, a Gaussian's integral is at most its value there times sqrt(pi/2) standard deviations.
  const tail = { lo: 0, hi: up(Math.sqrt((Math.PI * tau) / (2 * beta))) };
  const widths = sides.map((side) => (interval.isBounded(side) ? widthOf(side) : tail));
  if (!centre) return widths.reduce(mul, range);
  const remainders = widths.map((h, i) => {
    const bend = add(
      power(over(driftOf(mdp, cell, i), tau), 2),
      over(sub(cell.hessian[i][i], point(beta)), tau),
    );
    return mul(over(power(h, 2), 24), bend);
  });
  const mean = add(density(centre.value, centre.action.map(point)), mul(range, sum(remainders)));
  return widths.reduce(mul, interval.intersect(mean, range));
}

/** A block's Gibbs law at the table's V, and its soft maximum of (12), less gamma V in the state itself. */
export function gibbsLaw(mdp: Mdp, { cells }: Table): { law: CellLaw; softMaximum: Interval } {
  // Any level would do. This one keeps the exponentials in range.
  const heights = cells.flatMap(({ centre }) =>
    centre ? [centre.value.hi - (mdp.beta / 2) * Math.hypot(...centre.action) ** 2] : [],
  );
  const level = point(-largest(heights));
  const integrals = cells.map((cell) => integralOver(mdp, cell, level));
  const total = sum(integrals);
  return {
    softMaximum: sub(scale(mdp.tau, log(total)), level),
    law: cells.map((cell, c) => ({
      mass: over(integrals[c], total),
      slopes: cell.sides.map((_, i) => up(magnitude(driftOf(mdp, cell, i)) / mdp.tau)),
    })),
  };
}

/** One part of a mixture, with its weight. */
export function gaussianLaw(
  { cells, coordinates, axis }: Table,
  { weight, mean, std }: Mixture[number],
): CellLaw {
  const marginals = coordinates.map((c) =>
    axis.map((side) => {
      const z = over(sub(side, point(mean[c])), std[c]);
      const { lo, hi } = sub(
        ...([side.lo, side.hi].map((end) => tailBeyond(end, mean[c], std[c])) as [Interval, Interval]),
      );
      return { mass: { lo: Math.max(0, lo), hi }, slope: up(magnitude(z) / std[c]) };
    }),
  );
  return cells.map(({ position }) => ({
    mass: position.reduce((mass, at, i) => mul(mass, marginals[i][at].mass), around(weight)),
    slopes: position.map((at, i) => marginals[i][at].slope),
  }));
}

function tailBeyond(end: number, mean: number, std: number): Interval {
  return Number.isFinite(end) ? normalTail(over(sub(point(end), point(mean)), std)) : point(Number(end < 0));
}

/**
 * How far a function's mean over a bounded cell can be from its value at the centre, by Taylor's theorem. A density
 * whose logarithm has a slope of at most k has its mean within k h^2/12 of the centre.
 */
function deviation({ sides }: Cell, slopes: readonly number[], [first, second]: Norms): number {
  const widths = sides.map(({ lo, hi }) => hi - lo);
  const offset = Math.hypot(...widths.map((h, i) => Math.min(h / 2, (slopes[i] * h * h) / 12)));
  return up(first * offset + (second * Math.hypot(...widths) ** 2) / 8);
}

/** A lower bound on the integral of the tilt. */
export function leastMeanTilt({ cells }: Table, law: CellLaw): number {
  const terms = cells.map((cell, c) => {
    const near = cell.centre && sub(cell.centre.value, point(deviation(cell, law[c].slopes, cell.norms))).lo;
    return mul(law[c].mass, point(Math.max(cell.value.lo, near ?? -Infinity)));
  });
  return sum(terms).lo;
}

/** A row of P^pi, to within a total variation distance. */
export interface MeanRow {
  /** By state. Multiples of 2^-40 that sum to exactly 1. */
  readonly shares: Float64Array;
  readonly error: number;
}

const UNIT = 2 ** -40;

/** The mean row under the sum of some laws. Mass that the enclosures do not place counts as error. */
export function meanRow({ cells, targets }: Table, laws: readonly CellLaw[], states: number): MeanRow {
  const shares = new Float64Array(states);
  let error = 0;
  for (const law of laws)
    cells.forEach((cell, c) => {
      if (!cell.centre) return;
      const { mass, slopes } = law[c];
      cell.centre.row.forEach((p, j) => (shares[targets[j]] = down(shares[targets[j]] + mass.lo * p)));
      error = up(error + (mass.hi * deviation(cell, slopes, cell.rowNorms)) / 2);
    });
  shares.forEach((share, s) => (shares[s] = Math.floor(share / UNIT) * UNIT));
  const unplaced = shares.reduce((left, share) => left - share, 1);
  shares[targets.reduce((x, y) => (shares[y] > shares[x] ? y : x))] += unplaced;
  return { shares, error: Math.min(1, up(error + unplaced)) };
}
