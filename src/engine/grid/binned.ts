import { Arena } from '../../base/arena.js';
import { addCombination, addScaled, dot, dots, scale } from '../../base/arrays.js';
import { getOrAdd, memoised } from '../../base/lazy.js';
import { enclose } from '../../formula/intervals/enclose.js';
import type { Samples } from '../../formula/tabulate.js';
import { coordinatesOf } from '../../formula/term.js';
import { type Mdp, type Row, targetsOf } from '../../problem/mdp.js';
import { referenceStd } from '../../problem/problem.js';
import { tailReach } from '../accuracy.js';
import {
  addMoments,
  chebyshevPoints,
  differentiate,
  evaluateOn,
  fitPolynomials,
} from '../linear/polynomial.js';
import type { SparseRow } from '../linear/sparse.js';
import type { Transitions } from './transitions.js';
import { bin, type BinnedRow } from './table.js';

/** Half a panel's width, in standard deviations of the next value. */
const RADIUS = 1.25;
/** About the degree that a panel of this width needs. */
const TYPICAL_DEGREE = 16;
/** For the limit on memory: the levels of an ordinary run, and how far its actions and its noise reach, in deviations. */
const [LEVELS, TYPICAL_REACH] = [2, 7];
/** How much finer than `negligible` a fit must be, since its derivative is used too. */
const FIT_MARGIN = 0.1;

/** The bins' probabilities over a range of means, as polynomials in an x that goes from -1 to 1 across it. */
class Panel {
  /** The targets are the states from `first` up to, but without, `end`. */
  readonly first: number;
  readonly end: number;
  /** Entry n holds each target's coefficient of x^n. */
  readonly powers: readonly Float64Array[];
  private lastV?: Float64Array;
  private readonly differences: Float64Array;
  private readonly value: Float64Array;
  private readonly slope: Float64Array;

  constructor(row: BinnedRow, index: number, negligible: number) {
    // Chebyshev coefficient n of a Gaussian is below (RADIUS / 2)^n / sqrt(n!).
    let count = 1;
    for (let bound = 1; bound > FIT_MARGIN * negligible; count++) bound *= RADIUS / (2 * Math.sqrt(count));
    const means = chebyshevPoints(count).map((x) => (2 * index + x) * RADIUS * row.std);
    const { targets, shares } = bin(row, { value: means, gradient: [] }, negligible);
    [this.first, this.end] = [targets[0], targets[0] + targets.length];
    this.powers = fitPolynomials(
      shares.map(({ value }) => value),
      FIT_MARGIN * negligible,
    );
    this.differences = new Float64Array(targets.length);
    [this.value, this.slope] = [new Float64Array(this.powers.length), new Float64Array(this.powers.length)];
  }

  /**
   * sum_s' V(s') p(s' | x) as a polynomial, or its derivative. The states that share a panel ask in turn, so the answer
   * stands until another V overwrites it.
   */
  continuation(V: Float64Array, what: 'value' | 'slope'): Float64Array {
    const { differences, value, slope } = this;
    if (this.lastV !== V) {
      // Only differences of V may reach the higher powers, or a large V would fill the drift with round-off.
      const level = V[(this.first + this.end) >> 1];
      for (let j = 0; j < differences.length; j++) differences[j] = V[this.first + j] - level;
      dots(differences, this.powers, value)[0] += level;
      differentiate(value, slope);
      this.lastV = V;
    }
    return what === 'value' ? value : slope;
  }
}

/** The panels that rows with the same noise share, each made when a mean first falls in it. */
class Tiling {
  private readonly panels = new Map<number, Panel>();
  private readonly ranges = new Map<string, readonly number[]>();

  constructor(
    private readonly row: BinnedRow,
    private readonly negligible: number,
  ) {}

  panel(index: number): Panel {
    return getOrAdd(this.panels, index, () => new Panel(this.row, index, this.negligible));
  }

  /** The targets of the panels from one index to another. */
  targets(lowest: number, highest: number): readonly number[] {
    const [from, to] = [this.panel(lowest).first, this.panel(highest).end];
    return getOrAdd(this.ranges, `${from} ${to}`, () => targetsOf(this.row).slice(from, to));
  }
}

const tilingsOn = memoised<BinnedRow['edges'], Map<string, Tiling>>(() => new Map());

/** A row for each tiling, that is, for each standard deviation that the states' noises have. */
const tiledRows = memoised(({ states }: Mdp) => {
  const rows = states.map(({ row }) => row).filter(suitsPanels);
  return [...new Map(rows.map((row) => [row.std, row])).values()];
});

/** About how many coefficients all panels together hold. No grid enters, so a refusal comes at once. */
export const entriesInPanels = memoised((mdp: Mdp): number =>
  tiledRows(mdp).reduce((total, { mean, std, edges }) => {
    const coordinates = coordinatesOf([mean]);
    const actions = { lo: -TYPICAL_REACH * referenceStd(mdp), hi: TYPICAL_REACH * referenceStd(mdp) };
    const { lo, hi } = enclose([mean], coordinates, 0)(coordinates.map(() => actions))(mean).value;
    const [width, reach] = [2 * RADIUS * std, 2 * TYPICAL_REACH * std];
    const panels = 1 + Math.min(hi - lo || 0, edges[edges.length - 1] - edges[0] + reach) / width;
    const bins = Math.min(edges.length, (width + reach) / (edges[1] - edges[0]));
    return total + LEVELS * TYPICAL_DEGREE * panels * bins;
  }, 0),
);

/** Whether the noise reaches so many bins that polynomials are less work than a table. */
export function suitsPanels(row: Row): row is BinnedRow {
  if (row.kind !== 'binned' || row.mean.kind === 'constant') return false;
  return row.edges.length > TYPICAL_DEGREE && row.std > row.edges[1] - row.edges[0];
}

/** The nodes whose means lie in one panel, in runs: from, to, from, to... */
interface Part {
  readonly panel: Panel;
  readonly runs: readonly number[];
}

/** A row of P^pi, as the law's moments in each panel. Solving for V seldom needs its probabilities. */
class RowOfMoments implements SparseRow {
  constructor(
    readonly targets: readonly number[],
    private readonly parts: readonly Part[],
    private readonly moments: readonly Float64Array[],
  ) {}

  get probabilities(): Float64Array {
    const probabilities = new Float64Array(this.targets.length);
    const [offset] = this.targets;
    this.parts.forEach(({ panel: { first, end, powers } }, k) =>
      addCombination(probabilities.subarray(first - offset, end - offset), this.moments[k], powers),
    );
    return probabilities;
  }

  meanOf(u: Float64Array): number {
    let mean = 0;
    for (let k = 0; k < this.parts.length; k++)
      mean += dot(this.moments[k], this.parts[k].panel.continuation(u, 'value'));
    return mean;
  }
}

/**
 * All bins depend on the action through one mean. So the range of that mean is cut into intervals, called panels,
 * which all states share. On each panel, each bin's probability is a polynomial in the mean.
 */
export class PanelTransitions implements Transitions {
  readonly steered = true;
  readonly tables: readonly Float64Array[];
  /** Each node's place in its panel, and the derivatives of that. */
  private readonly x: Float64Array;
  private readonly gradient: readonly Float64Array[];

  private readonly parts: readonly Part[];
  private readonly targets: readonly number[];
  /** Whether a product with the panels is cheaper than writing out the rows of all who share them. */
  private readonly isWidelyShared: boolean;

  constructor(mdp: Mdp, row: BinnedRow, mean: Samples, negligible: number, tables = new Arena()) {
    const { edges, std } = row;
    this.isWidelyShared = mdp.states.length > 2 * TYPICAL_DEGREE * tiledRows(mdp).length;
    // Further out, an end state takes everything.
    const reach = std * tailReach(negligible);
    const [lowest, highest] = [edges[0] - reach, edges[edges.length - 1] + reach];
    this.x = tables.zeros(mean.value.length);
    this.gradient = mean.gradient.map((slope) => scale(tables.copy(slope), 1 / (RADIUS * std)));
    this.tables = [mean.value, ...mean.gradient].map(tables.keep);
    const runsIn = new Map<number, number[]>();
    for (let i = 0, last = NaN, runs: number[] = []; i < this.x.length; i++) {
      const held = Math.max(lowest, Math.min(highest, mean.value[i] || 0));
      if (held !== mean.value[i]) for (const slope of this.gradient) slope[i] = 0;
      const index = Math.round(held / (2 * RADIUS * std));
      this.x[i] = held / (RADIUS * std) - 2 * index;
      if (index !== last) (runs = getOrAdd(runsIn, (last = index), () => [])).push(i, i);
      runs[runs.length - 1]++;
    }
    const tiling = getOrAdd(tilingsOn(edges), `${std} ${negligible}`, () => new Tiling(row, negligible));
    this.parts = [...runsIn].map(([index, runs]) => ({ panel: tiling.panel(index), runs }));
    this.targets = tiling.targets(Math.min(...runsIn.keys()), Math.max(...runsIn.keys()));
  }

  /** Like rows of bins have the same targets. */
  along(): Transitions {
    return this;
  }

  average(mass: Float64Array, arena: Arena): SparseRow {
    const moments = this.parts.map(({ panel, runs }) => {
      const sums = arena.zeros(panel.powers.length);
      for (let run = 0; run < runs.length; run += 2) addMoments(mass, this.x, runs[run], runs[run + 1], sums);
      return sums;
    });
    const row = new RowOfMoments(this.targets, this.parts, moments);
    return this.isWidelyShared ? row : { targets: row.targets, probabilities: row.probabilities };
  }

  value(V: Float64Array, gamma: number, reward: Float64Array, out?: Float64Array): Float64Array {
    return addScaled(scale(this.evaluate(V, 'value', out), gamma), 1, reward);
  }

  slope(
    V: Float64Array,
    gamma: number,
    reward: Float64Array,
    axis: number,
    out?: Float64Array,
  ): Float64Array {
    const drift = this.evaluate(V, 'slope', out);
    const inner = this.gradient[axis];
    for (let i = 0; i < drift.length; i++) drift[i] = reward[i] + gamma * drift[i] * inner[i];
    return drift;
  }

  private evaluate(
    V: Float64Array,
    what: 'value' | 'slope',
    out: Float64Array = new Float64Array(this.x.length),
  ): Float64Array {
    for (const { panel, runs } of this.parts) {
      const polynomial = panel.continuation(V, what);
      for (let run = 0; run < runs.length; run += 2)
        evaluateOn(polynomial, this.x, runs[run], runs[run + 1], out);
    }
    return out;
  }
}
