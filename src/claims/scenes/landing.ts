import { largest, scale } from '../../base/arrays.js';
import { lazy } from '../../base/lazy.js';
import * as wide from '../../base/wide.js';
import { drawLanding } from '../../generate/calculus.js';
import { etaOf } from '../../generate/derived.js';
import { massError } from '../../engine/error-model.js';
import { axesOf } from '../../engine/grid/axis.js';
import { derivative } from '../../engine/step/filter.js';
import type { Law, Values } from '../../engine/law.js';
import { firstMarginal, marginals, overGaussians } from '../../engine/moments.js';
import type { Solver } from '../../engine/solver.js';
import { magnification, SAMPLE_ROUND_OFF, slopeOf, stepAt } from '../numerics/differences.js';
import { estimate, type Estimate } from '../estimate.js';
import { given, type Reading } from '../evaluate.js';
import { PROBLEM_NAMES } from '../names/constants.js';
import { defineScene } from '../scene.js';
import { convolve, sourcesOf, type Weight } from '../numerics/step-integral.js';
import { latticeStage } from '../numerics/densities.js';
import type { Stage } from '../views.js';

const ONE: Weight = () => 1;
const DRIFT: Weight = ({ b }) => b;

const sinc = (x: number): number => (x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x));

/** One state's law before and after the solver's step of size t, seen at a point y of its first coordinate. */
class Landing {
  readonly y: number;
  /** That of the noise. */
  private readonly std: number;
  private readonly density: Float64Array;
  /** The relative round-off in samples of pi_0. A Gibbs law has that of Q/tau. */
  private readonly noise: number;
  private readonly sources = lazy(() => sourcesOf(this.solver, this.before, this.V, this.t, this.y));

  constructor(
    private readonly solver: Solver,
    private readonly V: Values,
    private readonly t: number,
    private readonly at: number,
    private readonly before: Law,
    private readonly after: Law,
  ) {
    const [{ mean, std }, [c]] = [marginals(after), after.grid.coordinates];
    this.std = Math.sqrt(2 * solver.mdp.tau * t);
    this.noise = 4 * Number.EPSILON * Math.abs(largest(before.logDensity?.(before.grid) ?? [0]));
    this.y = mean[c] + at * std[c];
    this.density = scale(firstMarginal(after.mass, after.grid), 1 / after.grid.axes[0].spacing);
  }

  solvedDensity(): Estimate {
    return estimate(this.interpolated(this.density), this.floor());
  }

  /** The slope of the solver's density, from its spectrum. */
  solvedSlope(): Estimate {
    const [axis] = axesOf([this.after.grid.axes[0]]);
    return estimate(
      this.interpolated(derivative(this.density, axis)),
      (this.floor() * Math.PI) / axis.spacing,
    );
  }

  integral(weight: Weight): Estimate {
    return estimate(this.convolved(weight), this.floor() * this.largest(weight));
  }

  /** The derivative of that integral in y or in t, by differences. */
  slope(along: 'y' | 't', weight: Weight): Estimate {
    const range = along === 'y' ? this.std : Math.min(this.t, this.std / this.largest(DRIFT));
    const step = stepAt(this.solver.resolution.level, range / 40);
    const sample = (j: number): number => this.convolved(weight, { [along]: this[along] + j * step });
    const error = this.roundOff() * magnification(step) + this.truncation() / range;
    return estimate(slopeOf(sample, step), error * this.largest(weight));
  }

  /** The second derivative in y of the integral without a weight, from that of the kernel. */
  curvature(): Estimate {
    const { y, t, std } = this;
    const value = this.convolved(({ a, b }) => ((y - a - t * b) / std) ** 2 - 1);
    return estimate(value / std ** 2, (4 * this.roundOff() + this.truncation()) / std ** 2);
  }

  /** E cos(w . (A' - E A') + phase), for a w that involves every coordinate of the law: from the solver's law, or from pi_k. */
  wave(route: 'solver' | 'kernel'): Estimate {
    const { tau, beta } = this.solver.mdp;
    const { mean, std } = marginals(this.after);
    const spreads = Object.values(std);
    const [w, d] = [1 / Math.hypot(...spreads), spreads.length];
    const [law, t] = route === 'solver' ? [this.after, 0] : [this.before, this.t];
    const centre = mean.reduce((total, x) => total + x) - (1 - beta * t) * overGaussians(law, (g) => g.mean);
    const variance = (1 - beta * t) ** 2 * overGaussians(law, (g) => g.variance) + 2 * tau * t * d;
    const drift = this.solver.drift(law.grid, this.V);
    const value = law.mass.reduce((total, mass, i) => {
      const sum = law.grid.points.reduce((moved, a, axis) => moved + a[i] + t * drift[axis][i], 0);
      return total + mass * Math.cos(w * (sum - centre) + this.at / 4);
    }, 0);
    return estimate(value * Math.exp((-w * w * variance) / 2), massError(this.solver.accuracy) + this.noise);
  }

  /** Sinc interpolation at y. A node in place of y would be another point on every grid. */
  private interpolated(samples: Float64Array): number {
    const { first, spacing } = this.after.grid.axes[0];
    const position = (this.y - first) / spacing;
    return samples.reduce((total, sample, node) => total + sample * sinc(position - node), 0);
  }

  private convolved(weight: Weight, moved: { t?: number; y?: number } = {}): number {
    return convolve(this.sources(), this.solver.mdp.tau, { t: this.t, y: this.y, ...moved }, weight);
  }

  private roundOff(): number {
    return (SAMPLE_ROUND_OFF * (1 + Math.abs(this.y) / this.std) + this.noise) * this.convolved(ONE);
  }

  /** The integrals leave out what lies beyond pi_k's grid. */
  private truncation(): number {
    return this.solver.accuracy.tail * largest(this.density);
  }

  private largest(weight: Weight): number {
    return this.sources().reduce((most, source) => Math.max(most, Math.abs(weight(source))), 0);
  }

  /** The error of a density. Mass that a grid leaves out may land in a single cell. */
  private floor(): number {
    return (
      (30 * this.solver.accuracy.tail) / this.after.grid.axes[0].spacing + this.noise * largest(this.density)
    );
  }
}

interface LandingView extends Stage {
  readonly t: number;
  landings(): readonly Landing[];
}

const byState =
  (compute: (landing: Landing) => Estimate) =>
  ({ landings }: LandingView): Reading =>
    landings().map(compute);

export const landingScene = defineScene<LandingView>({
  id: 'landing',
  about:
    'A random MDP and one step from pi_0, with eta beta from 0.001 to 2. Densities are those of the first coordinate that a state uses, at one point y.',
  draw: drawLanding,
  extras: { at: { meaning: "y, in standard deviations from the next policy's mean", range: [-4, 4] } },
  views(drawn, context, { at }) {
    const stage = latticeStage(context);
    const t = wide.toNumber(etaOf(drawn));
    const landings = lazy(() => {
      const [solver, { policy, value }] = [stage.solver(), stage.first()];
      return stage.mdp.states.map(
        (_, s) => new Landing(solver, value, t, at, policy[s], solver.stepLaw(policy[s], value, t)),
      );
    });
    return [{ ...stage, t, landings }];
  },
  quantities: {
    ...PROBLEM_NAMES,
    t: { meaning: 'the step size, which is also the time along an interpolation', read: ({ t }) => given(t) },
    y: { meaning: 'where the density is taken', read: byState(({ y }) => estimate(y)) },
    q: { meaning: "the density after the solver's step", read: byState((at) => at.solvedDensity()) },
    grad_q: { meaning: 'its derivative in y', read: byState((at) => at.solvedSlope()) },
    q_integral: {
      meaning: 'the integral of phi(y - a - t b(a)) pi_0(a), for the Gaussian phi of variance 2 tau t',
      read: byState((at) => at.integral(ONE)),
    },
    dq_dt: {
      meaning: "that integral's derivative in t, by differences",
      read: byState((at) => at.slope('t', ONE)),
    },
    laplacian_q: { meaning: 'its second derivative in y', read: byState((at) => at.curvature()) },
    flux: {
      meaning: 'u_t q_t: q_integral with a factor b(a)',
      read: byState((at) => at.integral(DRIFT)),
    },
    div_flux: {
      meaning: 'its derivative in y, by differences',
      read: byState((at) => at.slope('y', DRIFT)),
    },
    origin: {
      meaning: 'E[A_0 | A_t = y] q_t: q_integral with a factor a',
      read: byState((at) => at.integral(({ a }) => a)),
    },
    wave: {
      meaning:
        "the mean of a plane wave across the state's first block and its idle coordinates, after the solver's step",
      read: byState((at) => at.wave('solver')),
    },
    wave_integral: {
      meaning: "the same from pi_0: the wave's mean at a + t b(a), times the Fourier transform of phi",
      read: byState((at) => at.wave('kernel')),
    },
  },
});
