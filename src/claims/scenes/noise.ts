import { lazy } from '../../base/lazy.js';
import { tabulate } from '../../formula/tabulate.js';
import { coordinatesOf } from '../../formula/term.js';
import { drawDynamics } from '../../generate/calculus.js';
import { inputsOf } from '../../generate/derived.js';
import type { Mdp, State } from '../../problem/mdp.js';
import { referenceStd } from '../../problem/problem.js';
import {
  magnification,
  noiseIn,
  SAMPLE_ROUND_OFF,
  slopeOf,
  STENCIL_RADIUS,
  stepAt,
} from '../numerics/differences.js';
import { estimate, type Estimate } from '../estimate.js';
import { closedForm, type Reading } from '../evaluate.js';
import { PROBLEM_NAMES } from '../names/constants.js';
import { defineScene, type Extras } from '../scene.js';

/** The density of zeta, its derivative, and the L1 norms of its first two derivatives. */
interface Noise {
  q(z: number): number;
  slope(z: number): number;
  readonly N1: number;
  readonly N2: number;
}

const normal = (z: number): number => Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);
const logistic = (z: number): number => 1 / (4 * Math.cosh(z / 2) ** 2);
const cauchy = (z: number): number => 1 / (Math.PI * (1 + z * z));

/** For a symmetric bell, N1 = 2 max q and N2 = 4 max |q'|. */
const NOISES: Record<string, Noise> = {
  Gaussian: { q: normal, slope: (z) => -z * normal(z), N1: Math.sqrt(2 / Math.PI), N2: 4 * normal(1) },
  logistic: { q: logistic, slope: (z) => -Math.tanh(z / 2) * logistic(z), N1: 1 / 2, N2: 2 / Math.sqrt(27) },
  Cauchy: {
    q: cauchy,
    slope: (z) => (-2 * z * cauchy(z)) / (1 + z * z),
    N1: 2 / Math.PI,
    N2: Math.sqrt(27) / (2 * Math.PI),
  },
};

/** F and its gradient at one action. */
interface Mean {
  readonly value: number;
  readonly gradient: readonly number[];
}

/** F along a line through an action a: at a, at a second action, and on a stencil around a. */
interface Line {
  readonly here: Mean;
  readonly there: Mean;
  readonly slope: number;
  readonly stencil: Float64Array;
  readonly step: number;
  /** The error in a value of F. */
  readonly error: number;
}

function lineOf(mdp: Mdp, { reward }: State, { at, gap, noise }: Extras, level: number): Line {
  const coordinates = [...new Set([0, ...coordinatesOf([reward])])];
  const raw = coordinates.map((_, axis) => (-0.9) ** axis);
  const direction = raw.map((x) => x / Math.hypot(...raw));
  const [sigma, { R_max, G_r, L_r }] = [referenceStd(mdp), inputsOf(mdp)];
  const step = stepAt(level, Math.min(sigma, (noise * mdp.tau) / G_r, G_r / L_r || Infinity) / 100);
  const around = Array.from({ length: 2 * STENCIL_RADIUS + 1 }, (_, j) => (j - STENCIL_RADIUS) * step);
  const offsets = Float64Array.from([...around, gap * sigma]);
  const points = direction.map((u, axis) => offsets.map((offset) => (at * sigma) / (axis + 1) + u * offset));
  const [{ value, gradient }] = tabulate([reward], coordinates, points);
  const meanAt = (j: number): Mean => ({ value: value[j], gradient: gradient.map((part) => part[j]) });
  const here = meanAt(STENCIL_RADIUS);
  const slope = here.gradient.reduce((total, part, axis) => total + part * direction[axis], 0);
  const stencil = value.slice(0, around.length);
  const error = Math.max(SAMPLE_ROUND_OFF * R_max, noiseIn(stencil));
  return { here, there: meanAt(around.length), slope, stencil, step, error };
}

interface NoiseView {
  readonly mdp: Mdp;
  readonly noise: Noise;
  readonly sigma: number;
  readonly offset: number;
  lines(): readonly Line[];
}

/** Bin edges around a mean, in units of sigma. */
const EDGES = Array.from({ length: 65 }, (_, j) => (j - 32) / 8);

/**
 * The sum over bins of |grad P(bin | a) - grad P(bin | a')|, or without the second term if there is no a'. It is at
 * most the integral over y of the same for p(y | a), and tends to it as the bins shrink.
 */
function overBins({ noise, sigma, mdp }: NoiseView, { error }: Line, means: readonly Mean[]): Estimate {
  const edges = means.flatMap(({ value }) => EDGES.map((z) => value + z * sigma)).sort((x, y) => x - y);
  let [total, below] = [0, means.map(() => 0)];
  for (const edge of [...edges, Infinity]) {
    const above = means.map(({ value }) => noise.q((edge - value) / sigma) / sigma);
    const part = (j: number, axis: number): number =>
      j < means.length ? (above[j] - below[j]) * means[j].gradient[axis] : 0;
    total += Math.sqrt(
      means[0].gradient.reduce((sum, _, axis) => sum + (part(0, axis) - part(1, axis)) ** 2, 0),
    );
    below = above;
  }
  return estimate(total, ((SAMPLE_ROUND_OFF + error / sigma) * edges.length * inputsOf(mdp).G_r) / sigma);
}

/** A derivative in a of a density in y, with the round-off of differencing it. */
function densitySlope({ sigma }: NoiseView, { step, error }: Line, value: number): Estimate {
  return estimate(value, ((SAMPLE_ROUND_OFF + error / sigma) * magnification(step)) / sigma);
}

const byState =
  (compute: (view: NoiseView, line: Line) => Estimate) =>
  (view: NoiseView): Reading =>
    view.lines().map((line) => compute(view, line));

export const noiseScene = defineScene<NoiseView>({
  id: 'noise',
  about:
    "A next state y = F(a) + sigma zeta on the real line, for Gaussian, logistic and Cauchy zeta. F is a random reward's formula, in one or two coordinates.",
  aboutMdp: false,
  draw: drawDynamics,
  extras: {
    at: { meaning: 'the action a, in units of sqrt(tau/beta)', range: [-6, 6] },
    gap: { meaning: "|a - a'|, in units of sqrt(tau/beta)", range: [1e-4, 6] },
    noise: { meaning: 'sigma, in units of tau', range: [1e-3, 100] },
    offset: { meaning: '(y - F(a))/sigma', range: [-5, 5] },
  },
  views(_, { mdp, level }, extras) {
    const lines = lazy(() => mdp.states.map((state) => lineOf(mdp, state, extras, level)));
    const shared = { mdp, lines, sigma: extras.noise * mdp.tau, offset: extras.offset };
    return Object.entries(NOISES).map(([name, noise]) => ({
      ...shared,
      noise,
      place: { label: `${name} noise` },
    }));
  },
  quantities: {
    ...PROBLEM_NAMES,
    M1: { meaning: 'a bound on |DF|', formula: 'G_r' },
    M2: { meaning: 'a Lipschitz constant of DF', formula: 'L_r' },
    N1: {
      meaning: "the L1 norm of the noise density's slope",
      read: (view) => closedForm(view.noise.N1 / view.sigma),
    },
    N2: {
      meaning: 'that of its second derivative',
      read: (view) => closedForm(view.noise.N2 / view.sigma ** 2),
    },
    distance: { meaning: "|a - a'|", formula: 'gap*sqrt(tau/beta)' },
    DF: { meaning: "the derivative of F from a toward a'", read: byState((_, { slope }) => estimate(slope)) },
    grad_q: {
      meaning: "the noise density's slope at y - F(a)",
      read: ({ noise, offset, sigma }) => closedForm(noise.slope(offset) / sigma ** 2),
    },
    grad_p: {
      meaning: "the derivative of p(y | a) toward a', by differences",
      read: byState((view, line) => {
        const { noise, offset, sigma } = view;
        const density = (j: number): number =>
          noise.q(offset + (line.here.value - line.stencil[STENCIL_RADIUS + j]) / sigma) / sigma;
        return densitySlope(view, line, slopeOf(density, line.step));
      }),
    },
    total_grad: {
      meaning: 'the sum of |grad p| at a, over narrow bins of y',
      read: byState((view, line) => overBins(view, line, [line.here])),
    },
    total_change: {
      meaning: "the sum of |grad p(a) - grad p(a')| over such bins",
      read: byState((view, line) => overBins(view, line, [line.here, line.there])),
    },
  },
});
