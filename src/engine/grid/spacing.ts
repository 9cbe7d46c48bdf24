import { largest } from '../../base/arrays.js';
import type { Accuracy } from '../accuracy.js';
import { fittedGrid } from './family.js';
import { sharpnessOver } from './sharpness.js';
import { type Box, boxOf, type Grid, type Site } from './grid.js';
import { type Gaussians, type Law, type LogDensity, sampleLaw } from '../law.js';
import type { Move } from '../move.js';

/**
 * The trapezoid rule at spacing h errs by the integrand's spectrum at 2 pi / h. So a grid is chosen by adding
 * up bandwidths: of the formulas, of the law, and of the step's kernel as the drift stretches it.
 */
export interface Shape {
  /** The largest -(log pi)'': 1/variance for a Gaussian. */
  readonly curvature: number;
  /** The bandwidth of what is not Gaussian in log pi or the kernel: the valley of a mixture, a ripple in the drift. */
  readonly roughness: number;
  /** The largest |d(a + eta b)/da|^2. */
  readonly stretch: number;
  /** The largest |eta db/da|. */
  readonly distortion: number;
}

/** A new grid is this much finer than needed, so that it serves for several steps. */
export const HEADROOM = 1.05;
/** Beyond this distortion, a grid must resolve the step's kernel as well as the law. */
const MOST_DISTORTION = 0.15;
/** A step with an FFT filter costs more per node. It is used if the kernel's spacing is under this share of the law's, by number of axes. */
const FILTERING_PAYS = [0, 0.55, 0.7, 0.8];

/** The shape of a law along each axis. A node with little mass may have a larger relative error, so it counts for less. */
export function shapeOf(law: Law, { depth }: Accuracy, move?: Move): Shape[] {
  const { logMass, grid } = law;
  const peak = largest(logMass);
  const floor = peak - Math.min(depth - 6, 18);
  // The drift enters the logarithm of the kernel, two standard deviations out, with this factor.
  const leverage = move?.variance ? (2 * move.eta) / Math.sqrt(move.variance) : 0;
  return grid.axes.map(({ spacing, count, stride }, axis) => {
    let curvature = 0,
      roughness = 0,
      stretch = 1,
      distortion = 0;
    for (let i = 0; i < grid.size; i++) {
      const here = logMass[i];
      if (here < floor) continue;
      const position = stride === 1 && count === grid.size ? i : Math.floor(i / stride) % count;
      if (position < 2 || position >= count - 2) continue;
      const room = depth - peak + here;
      const near = logMass[i - stride] + logMass[i + stride];
      curvature = Math.max(curvature, (2 * here - near) * room);
      // A logarithmic singularity at distance delta has a fourth derivative of 12 / delta^4.
      const weight = (room - 4) * (room - 4) * (room - 4) * (room - 4);
      if (Math.min(logMass[i - 2 * stride], logMass[i + 2 * stride]) > floor - 3) {
        roughness = Math.max(roughness, weight * fourthDifference(logMass, i, stride));
      }
      if (!move) continue;
      let along = 0,
        squares = 0;
      for (let j = 0; j < move.drift.length; j++) {
        const slope = (move.eta * (move.drift[j][i + stride] - move.drift[j][i - stride])) / (2 * spacing);
        if (j === axis) along = slope;
        squares += slope * slope;
        roughness = Math.max(roughness, weight * leverage * fourthDifference(move.drift[j], i, stride));
      }
      stretch = Math.max(stretch, ((1 + 2 * along + squares) * room) / depth);
      distortion = Math.max(distortion, squares);
    }
    return {
      curvature: curvature / (depth * spacing * spacing),
      roughness: Math.sqrt(Math.sqrt(roughness / 12)) / spacing,
      stretch,
      distortion: Math.sqrt(distortion),
    };
  });
}

function fourthDifference(x: Float64Array, i: number, stride: number): number {
  return Math.abs(x[i - 2 * stride] + x[i + 2 * stride] - 4 * (x[i - stride] + x[i + stride]) + 6 * x[i]);
}

/** The widest spacings that serve laws of some shape in a box: for their integrals, or for steps that add `variance`. */
export function spacingsFor(
  site: Site,
  box: Box,
  shapes: readonly Shape[],
  accuracy: Accuracy,
  variance?: number,
): number[] {
  const { depth, pointwise } = accuracy;
  return sharpnessOver(site, box).map((sharpness, axis) => {
    const { curvature, roughness, distortion } = shapes[axis];
    const integrating = kernelSpacing(shapes[axis], sharpness, depth, variance ?? Infinity);
    // To interpolate a density its spectrum must end by pi / h.
    const interpolating = spacingOf(
      2 * Math.sqrt(2 * (depth + 2) * curvature),
      2 * Math.max(depth * sharpness, roughness),
    );
    // A kernel much narrower than the law is left unresolved, unless the step bends the law out of shape.
    const gentle = variance === 0 || distortion < MOST_DISTORTION;
    if (gentle && integrating < FILTERING_PAYS[box.length] * interpolating) return interpolating;
    return pointwise ? Math.min(integrating, interpolating) : integrating;
  });
}

/** The widest spacings that integrate laws of some shape against a kernel of the given variance. */
export function kernelSpacings(
  site: Site,
  box: Box,
  shapes: readonly Shape[],
  { depth }: Accuracy,
  variance: number,
): number[] {
  return sharpnessOver(site, box).map((sharpness, axis) =>
    kernelSpacing(shapes[axis], sharpness, depth, variance),
  );
}

function kernelSpacing(
  { curvature, roughness, stretch }: Shape,
  sharpness: number,
  depth: number,
  variance: number,
): number {
  return spacingOf(
    Math.sqrt(2 * depth * (curvature + stretch / variance)),
    Math.max(depth * sharpness, roughness),
  );
}

function spacingOf(gaussianBandwidth: number, detailBandwidth: number): number {
  const wider = Math.max(gaussianBandwidth, detailBandwidth);
  const ratio = Math.min(gaussianBandwidth, detailBandwidth) / wider;
  return (2 * Math.PI) / (wider * Math.cbrt(1 + ratio * ratio * ratio));
}

export function isFineEnough({ axes }: Grid, spacings: readonly number[]): boolean {
  return axes.every(({ spacing }, axis) => spacing <= spacings[axis]);
}

/** Spacings for a grid that replaces one found too coarse. */
export function refined({ axes }: Grid, spacings: readonly number[]): number[] {
  return axes.map(({ spacing }, axis) => Math.min(spacing, spacings[axis] / HEADROOM));
}

/** Samples a law that has a formula, on a grid refined from the given one until it resolves that law. */
export function resolveLaw(
  start: Grid,
  logDensity: LogDensity,
  gaussians: readonly Gaussians[],
  accuracy: Accuracy,
): Law {
  for (let grid = start; ;) {
    const law = sampleLaw(grid, logDensity, gaussians);
    const spacings = spacingsFor(grid, boxOf(start), shapeOf(law, accuracy), accuracy);
    if (isFineEnough(grid, spacings)) return law;
    grid = fittedGrid(grid, boxOf(start), refined(grid, spacings), accuracy);
  }
}

/** A first grid for a law whose log-density has the given curvatures. */
export function gridFor(site: Site, box: Box, curvatures: readonly number[], accuracy: Accuracy): Grid {
  const shapes = curvatures.map((curvature) => ({ curvature, roughness: 0, stretch: 1, distortion: 0 }));
  const spacings = spacingsFor(site, box, shapes, accuracy).map((spacing) => spacing / HEADROOM);
  return fittedGrid(site, box, spacings, accuracy);
}
