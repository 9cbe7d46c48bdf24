/** Curves of policies through pi_0, with the two sides of the first variation along each. */
import { addScaled, dot } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import { derivative } from '../../engine/step/filter.js';
import { boxOf, coverBox, widen, type Grid } from '../../engine/grid/grid.js';
import { Law, sampleLaw, type Values } from '../../engine/law.js';
import { marginals } from '../../engine/moments.js';
import { logDensityOn } from '../../engine/measures.js';
import type { Solver } from '../../engine/solver.js';
import { SMOOTH } from '../../engine/move.js';

/** One state's curve. Its parameter has no unit: 1 is a large change. */
export interface Curve {
  at(t: number): Law;
  /** The largest step in t at which differences resolve the curve. */
  readonly largestStep: number;
  /** What the paper's formula makes of Q and of log pi, before it weighs the states. */
  readonly ofQ: number;
  readonly ofLogPi: number;
}

export interface Wave {
  /** In radians per standard deviation of the law. */
  readonly frequency: number;
  readonly phase: number;
}

export type CurveThrough = (solver: Solver, law: Law, V: Values, wave: Wave) => Curve;

/** A sine of a skew combination of the coordinates on the grid. */
function waveOn({ points, coordinates }: Grid, law: Law, { frequency, phase }: Wave): Float64Array {
  const { mean, std } = marginals(law);
  const angleAt = (i: number): number =>
    coordinates.reduce((total, c, axis) => total + (points[axis][i] - mean[c]) / (std[c] * (axis + 1)), 0);
  return points[0].map((_, i) => Math.sin(frequency * angleAt(i) + phase));
}

/** pi_t is proportional to pi exp(t f), so its rate of change is pi (f - E f). */
export const reweighted: CurveThrough = (solver, law, V, wave) => {
  const { grid, mass, logMass, gaussians } = law;
  const f = waveOn(grid, law, wave);
  const mean = dot(mass, f);
  const rate = mass.map((share, i) => share * (f[i] - mean));
  return {
    at: (t) => sampleLaw(grid, () => addScaled(logMass.slice(), t, f), gaussians),
    largestStep: Infinity,
    ofQ: dot(rate, solver.actionValue(grid, V)),
    ofLogPi: dot(rate, logMass),
  };
};

/** The share of a cell that an action may move in one step. Over more, differences can miss a feature of Q. */
const MOST_MOTION = 0.25;

/** pi_t is the law of A + t u(A), which satisfies (47). */
export const transported: CurveThrough = (solver, start, V, wave) => {
  const { std } = marginals(start);
  // The motion widens both the law and its spectrum.
  const spacings = start.grid.axes.map(({ spacing }) => 0.75 * spacing);
  const grid = coverBox(start.grid, widen(boxOf(start.grid), 0.08), spacings, solver.accuracy);
  const law = sampleLaw(grid, (nodes) => logDensityOn(solver, start, nodes), start.gaussians);
  const { mass, gaussians } = law;
  const u = grid.coordinates.map((c, axis) =>
    waveOn(grid, start, { ...wave, phase: wave.phase + axis }).map((sine) => std[c] * sine),
  );
  const drift = solver.drift(grid, V);
  const paired = (weighted: (axis: number) => Float64Array): number =>
    u.reduce((total, component, axis) => total + dot(component, weighted(axis)), 0);
  return {
    at(t) {
      const moved = solver.transport.apply(law, { drift: u, eta: t, variance: 0, smooth: SMOOTH }, grid);
      if (!moved) throw new UnresolvedError('cannot transport the policy: it overruns its grid.');
      return new Law(grid, moved, gaussians);
    },
    largestStep: Math.min(...grid.coordinates.map((c, axis) => (MOST_MOTION * spacings[axis]) / std[c])),
    ofQ: paired((axis) => drift[axis].map((b, i) => b * mass[i])),
    ofLogPi: paired((axis) => derivative(mass, grid.axes[axis])),
  };
};
