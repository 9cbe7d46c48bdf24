import { addCombination, copy, dot, dots, scale, supNorm, zeros } from '../../base/arrays.js';
import { memoised } from '../../base/lazy.js';
import { enclose } from '../../formula/intervals/enclose.js';
import { REALS } from '../../formula/intervals/interval.js';
import type { Samples } from '../../formula/tabulate.js';
import { coordinatesOf } from '../../formula/term.js';
import type { Row } from '../../problem/mdp.js';
import type { SparseRow } from '../linear/sparse.js';
import { bin, type BinnedRow, type Shares, sharesOf } from './table.js';

/** p(. | s, a) at the nodes of a grid, as a constant plus a combination of a few functions of the action. */
export interface Expansion {
  /** Those functions; none if the action does not move the state. */
  readonly values: readonly Float64Array[];
  /** Their derivatives, axis by axis. */
  readonly slopes: readonly (readonly Float64Array[])[];
  /** The row of P^pi, for a law with these masses. */
  average(mass: Float64Array): SparseRow;
  /** Each function's weight in gamma sum_s' V(s') p(s' | s, a), and last the constant. */
  weights(V: Float64Array, gamma: number): Float64Array;
}

/** `samples` are those of the row's terms. An expansion may leave out probabilities below `negligible`. */
export function expand(row: Row, samples: Samples[], axes: number, negligible: number): Expansion {
  const series = row.kind === 'binned' ? chebyshevSeries(row) : undefined;
  return series
    ? inChebyshevPolynomials(series, samples[0], negligible)
    : inShares(sharesOf(row, samples), axes);
}

function inShares({ fixed, varying, rest }: Shares, axes: number): Expansion {
  const targets = [...[...varying, ...fixed].map(({ target }) => target), rest];
  const values = varying.map(({ probability }) => probability.value);
  return {
    values,
    slopes: Array.from({ length: axes }, (_, axis) =>
      varying.map(({ probability }) => probability.gradient[axis]),
    ),
    average(mass) {
      const probabilities = dots(mass, values, zeros(targets.length));
      for (let j = 0; j < fixed.length; j++) probabilities[values.length + j] = fixed[j].probability;
      let left = 1;
      for (let j = 0; j < targets.length - 1; j++) left -= probabilities[j];
      probabilities[targets.length - 1] = left;
      return { targets, probabilities };
    },
    weights(V, gamma) {
      const weights = zeros(values.length + 1);
      let constant = V[rest];
      for (let j = 0; j < values.length; j++) weights[j] = gamma * (V[targets[j]] - V[rest]);
      for (const { target, probability } of fixed) constant += probability * (V[target] - V[rest]);
      weights[values.length] = gamma * constant;
      return weights;
    },
  };
}

/** The bins' probabilities as polynomials in x = (mean - centre)/radius: column n holds the coefficients of T_n. */
interface Series {
  readonly centre: number;
  readonly radius: number;
  readonly targets: readonly number[];
  readonly columns: readonly Float64Array[];
}

/** All bins depend on the action through one mean, so a few polynomials in it often stand for many bins. */
const chebyshevSeries = memoised((row: BinnedRow): Series | undefined => {
  const coordinates = coordinatesOf([row.mean]);
  const { lo, hi } = enclose([row.mean], coordinates, 0)(coordinates.map(() => REALS))(row.mean).value;
  const [centre, radius] = [(lo + hi) / 2, (hi - lo) / 2];
  if (coordinates.length === 0 || !(radius > 0 && radius < Infinity)) return undefined;
  // Coefficient n of a Gaussian is below (radius / 2 std)^n / sqrt(n!).
  let count = 1;
  for (let bound = 1; bound > 1e-16 && count <= row.edges.length; count++)
    bound *= radius / (2 * row.std * Math.sqrt(count));
  if (count > row.edges.length) return undefined;
  const angles = Float64Array.from({ length: count }, (_, i) => (Math.PI * (i + 0.5)) / count);
  const { targets, shares } = bin(row, {
    value: angles.map((angle) => centre + radius * Math.cos(angle)),
    gradient: [],
  });
  if (count > targets.length) return undefined;
  const sampled = shares.map(({ value }) => value);
  const columns = Array.from(angles, (_, n) =>
    dots(
      angles.map((angle) => ((n === 0 ? 1 : 2) * Math.cos(n * angle)) / count),
      sampled,
    ),
  );
  return { centre, radius, targets, columns };
});

function inChebyshevPolynomials(
  { centre, radius, targets, columns: [constant, ...all] }: Series,
  mean: Samples,
  negligible: number,
): Expansion {
  const columns = all.slice(0, 1 + all.findLastIndex((column) => supNorm(column) > negligible));
  const size = mean.value.length;
  const values = columns.map(() => zeros(size));
  const slopes = mean.gradient.map(() => columns.map(() => zeros(size)));
  for (let i = 0; i < size; i++) {
    const x = (mean.value[i] - centre) / radius;
    // T_n and U_(n-1) share one recurrence, and T_n' = n U_(n-1).
    let t = x,
      tBefore = 1,
      u = 1,
      uBefore = 0;
    for (let n = 0; n < columns.length; n++) {
      values[n][i] = t;
      for (let axis = 0; axis < slopes.length; axis++)
        slopes[axis][n][i] = ((n + 1) * u * mean.gradient[axis][i]) / radius;
      const tNext = 2 * x * t - tBefore,
        uNext = 2 * x * u - uBefore;
      tBefore = t;
      uBefore = u;
      t = tNext;
      u = uNext;
    }
  }
  return {
    values,
    slopes,
    average: (mass) => ({
      targets,
      probabilities: addCombination(copy(constant), dots(mass, values), columns),
    }),
    weights(V, gamma) {
      const reachable = V.subarray(targets[0], targets[0] + targets.length);
      const weights = dots(reachable, columns, zeros(columns.length + 1));
      weights[columns.length] = dot(reachable, constant);
      return scale(weights, gamma);
    },
  };
}
