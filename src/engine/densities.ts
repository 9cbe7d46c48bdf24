// The marginal densities along a run, at actions close enough together to plot.
import { largest, smallest } from '../base/arrays.js';
import type { Law } from './law.js';
import { lawOf } from './moments.js';
import type { Instant } from './result.js';
import type { Run } from './algorithm/run.js';

/** The density of one action coordinate, with the range outside which it is negligible. */
interface Marginal {
  readonly from: number;
  readonly to: number;
  /** About the width of its finest feature. */
  readonly scale: number;
  at(action: number): number;
}

/** The policy's density and that of pi*, at the same actions. */
interface DensityCurves {
  readonly action: number[];
  readonly density: number[];
  readonly optimal: number[];
}

/** One action coordinate in one state, at each sample of a run. */
export interface MarginalDensities {
  readonly state: string;
  readonly coordinate: string;
  readonly samples: readonly (Instant & DensityCurves)[];
}

export const PLOT_POINTS = 401;
/** A density is negligible below this share of its peak. A Gaussian's is from this many standard deviations. */
const NEGLIGIBLE = 1e-7;
const REACH = Math.sqrt(-2 * Math.log(NEGLIGIBLE));
const POINTS_PER_SCALE = 3;

function gaussian(mean: number, std: number): Marginal {
  return {
    from: mean - REACH * std,
    to: mean + REACH * std,
    scale: std,
    at: (a) => Math.exp(-(((a - mean) / std) ** 2) / 2) / (std * Math.sqrt(2 * Math.PI)),
  };
}

const sinc = (x: number): number => (x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x));

/** A grid that resolves a density samples it above its Nyquist rate, so sinc interpolation recovers it. */
function marginalOf({ law, coordinate }: { law: Law; coordinate: number }): Marginal {
  const { grid, mass, gaussians } = law;
  const closed = gaussians.find(({ coordinates }) => coordinates.includes(coordinate));
  if (closed) return gaussian(closed.mean, Math.sqrt(closed.variance));
  const { first, spacing, count, stride } = grid.axes[grid.coordinates.indexOf(coordinate)];
  const masses = new Float64Array(count);
  mass.forEach((m, i) => (masses[Math.floor(i / stride) % count] += m));
  const least = NEGLIGIBLE * largest(masses);
  const from = first + spacing * (masses.findIndex((m) => m > least) - 1);
  const to = first + spacing * (masses.findLastIndex((m) => m > least) + 1);
  const interpolated = (node: number): number =>
    masses.reduce((total, m, i) => total + m * sinc(node - i), 0);
  return {
    from,
    to,
    scale: spacing,
    at: (a) => (a < from || a > to ? 0 : Math.max(0, interpolated((a - first) / spacing)) / spacing),
  };
}

const evenlySpaced = (from: number, to: number, count: number): number[] =>
  Array.from({ length: count }, (_, i) => from + ((to - from) * i) / (count - 1));

/** All samples share one even grid. Where that is too coarse for a density, its sample gets further points. */
function tabulate(along: readonly Marginal[], optimal: Marginal): DensityCurves[] {
  const all = [optimal, ...along];
  const shared = evenlySpaced(
    smallest(all.map(({ from }) => from)),
    largest(all.map(({ to }) => to)),
    PLOT_POINTS,
  );
  const further = ({ from, to, scale }: Marginal): number[] =>
    scale > shared[1] - shared[0]
      ? []
      : evenlySpaced(from, to, Math.ceil((POINTS_PER_SCALE * (to - from)) / scale));
  return along.map((marginal) => {
    const action = [...new Set([...shared, ...further(optimal), ...further(marginal)])].sort((a, b) => a - b);
    return { action, density: action.map(marginal.at), optimal: action.map(optimal.at) };
  });
}

/** For each of some states and coordinates, the curves after each stride. The solver must resolve densities pointwise. */
export function densitiesAlong(
  run: Run,
  strides: readonly Parameters<Run['advance']>[],
  wanted: readonly { readonly s: number; readonly coordinate: number }[],
): DensityCurves[][] {
  const { solver } = run;
  const samples = strides.map((stride) => {
    run.advance(...stride);
    return wanted.map(({ s, coordinate }) =>
      marginalOf(lawOf(solver.partition, run.now.policy, s, coordinate)),
    );
  });
  const optimal = solver.gibbs(solver.optimalValue());
  return wanted.map(({ s, coordinate }, j) =>
    tabulate(
      samples.map((marginals) => marginals[j]),
      marginalOf(lawOf(solver.partition, optimal, s, coordinate)),
    ),
  );
}
