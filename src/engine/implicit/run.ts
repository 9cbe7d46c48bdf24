import { addScaled, largest, scale, spanOf, sum } from '../../base/arrays.js';
import { GIBBS_LEEWAY } from '../grid/gibbs-grid.js';
import {
  IMPLICIT_VALUE_SLACK,
  implicitTolerance,
  LEAST_IMPLICIT_TOLERANCE,
  SIGNIFICANT_TAILS,
} from '../error-model.js';
import { Law, type Policy, type Values } from '../law.js';
import { cellTime, criticNoise } from '../skip.js';
import type { Solver } from '../solver.js';
import { Bdf, type System } from './bdf.js';
import type { Chain } from './chain.js';

const MOST_ITERATIONS = 6;
/** The share of the tolerance that iterating on V may leave in the masses. */
const NOISE_SHARE = 0.05;
/** A measured sensitivity is trusted less by this factor with each step, so that it is measured again. */
const AGEING = 1.1;
const STEPS_BETWEEN_REVIEWS = 16;

/** A run on fixed grids, by implicit steps that grow as it slows down. All states' masses lie end to end in one vector. */
export class ImplicitRun implements System {
  /** The implicit steps so far. */
  steps = 0;
  /** The mass that one step may misplace at this level and every finer one, so that comparing levels does not show it. */
  readonly sharedError: number;
  /** Set once the grids are no longer adequate: V has moved the wells, or mass has reached an end. */
  outgrown?: 'moved' | 'escaped';

  private readonly bdf: Bdf;
  private readonly isSteered: boolean;
  private readonly tolerance: number;
  /** How far the integrator is ahead of the time that was asked for. */
  private ahead = 0;
  /** The V that drives the chains, and the one for which their grids were last reviewed. */
  private critic: Values;
  private reviewed: Values;
  /** The mass that a step moves when V changes by a distance of 1. */
  private sensitivity = 1;

  /** `start` lies on the chains' grids, and V is its value. */
  constructor(
    private readonly solver: Solver,
    readonly eta: number,
    private readonly chains: readonly Chain[],
    private readonly start: Policy,
    V: Values,
  ) {
    this.critic = this.reviewed = V;
    this.isSteered = chains.some(({ grid }) => grid.transitions.steered);
    const noise = this.isSteered ? criticNoise(solver, start, solver.optimalValue()) : 0;
    const [wanted, least] = [implicitTolerance(solver.accuracy), Math.max(LEAST_IMPLICIT_TOLERANCE, noise)];
    this.tolerance = Math.max(wanted, least);
    this.sharedError = wanted < least ? least : 0;
    this.bdf = new Bdf(this, joined(start.map(({ mass }) => mass)), 1e-3 * cellTime(solver, start, V));
  }

  get policy(): Policy {
    return this.policyOf(this.bdf.time - this.ahead, this.bdf.before(this.ahead));
  }

  /** Goes on by `time`, or by less if a review of the grids is due. Returns the time covered. */
  advance(time: number): number {
    for (let taken = 0; taken < STEPS_BETWEEN_REVIEWS && this.ahead < time - this.eta / 2; taken++) {
      for (const { grid } of this.chains) this.solver.charge(grid);
      this.bdf.advance();
      this.ahead += this.bdf.step;
      this.steps++;
      if (this.distanceTo(this.reviewed) > GIBBS_LEEWAY) break;
    }
    const done = this.ahead < time - this.eta / 2 ? this.ahead : time;
    this.ahead = this.ahead - done < this.eta / 2 ? 0 : this.ahead - done;
    this.review();
    return done;
  }

  rate(time: number, y: Float64Array): Float64Array {
    this.updateCritic(time, y, 0);
    return joined(this.split(y).map((mass, s) => this.chains[s].rate(mass, this.critic)));
  }

  /**
   * With V fixed the equations are linear. V depends only weakly on a law's shape within a well, so iterating on it
   * converges fast. What the iteration leaves must be far below the tolerance: it is noise, which the differences that
   * estimate the error amplify.
   */
  solve(time: number, weight: number, rhs: Float64Array, guess: Float64Array): Float64Array | undefined {
    this.sensitivity = Math.min(1, AGEING * this.sensitivity);
    this.updateCritic(time, guess, this.negligibleChange);
    let last: { y: Float64Array; change: number } | undefined;
    for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
      const y = rhs.slice();
      const near = this.split(last?.y ?? guess);
      this.split(y).forEach((mass, s) => this.chains[s].solve(mass, this.critic, weight, near[s]));
      if (last) this.measureSensitivity(addScaled(last.y, -1, y), last.change);
      const change = this.updateCritic(time, y, this.negligibleChange);
      // Round-off in V can keep it from settling further.
      const hasStalled = last && change > last.change / 2 && change <= IMPLICIT_VALUE_SLACK * this.tolerance;
      if (change <= this.negligibleChange || hasStalled) return y;
      last = { y, change };
    }
    return last && last.change <= IMPLICIT_VALUE_SLACK * this.tolerance ? last.y : undefined;
  }

  norm(error: Float64Array): number {
    return largest(this.split(error).map(totalVariation)) / this.tolerance;
  }

  private measureSensitivity(moved: Float64Array, change: number): void {
    const measured = (this.norm(moved) * this.tolerance) / change;
    this.sensitivity = Math.max(NOISE_SHARE / IMPLICIT_VALUE_SLACK, Math.min(1, measured));
  }

  /** The `distanceTo` another V that would move too little mass to matter. */
  private get negligibleChange(): number {
    return (NOISE_SHARE * this.tolerance) / this.sensitivity;
  }

  /** Takes V from these masses, unless the change is negligible. Returns the change. */
  private updateCritic(time: number, y: Float64Array, negligible: number): number {
    if (!this.isSteered) return 0;
    const V = this.solver.evaluate(this.policyOf(time, y), this.critic);
    const change = this.distanceTo(V);
    if (change > negligible) this.critic = V;
    return change;
  }

  /** By how much another V would change the logarithm of any Gibbs density, at most. */
  private distanceTo(V: Values): number {
    const { gamma, tau } = this.solver.mdp;
    return (gamma * spanOf(addScaled(V.slice(), -1, this.critic))) / tau;
  }

  private review(): void {
    const { chains, critic, policy } = this;
    if (
      chains.some(
        (chain, s) => chain.escaping(policy[s].mass, critic) > SIGNIFICANT_TAILS * this.solver.accuracy.tail,
      )
    )
      this.outgrown = 'escaped';
    else if (this.distanceTo(this.reviewed) > GIBBS_LEEWAY) {
      this.reviewed = critic;
      if (!chains.every((chain, s) => chain.serves(policy[s], critic))) this.outgrown = 'moved';
    }
  }

  private policyOf(time: number, y: Float64Array): Policy {
    return this.split(y).map((mass, s) => {
      const { grid, gaussians } = this.start[s];
      return new Law(
        grid,
        scale(mass.slice(), 1 / sum(mass)),
        this.solver.stepGaussians(gaussians, this.eta, time),
      );
    });
  }

  private split(y: Float64Array): Float64Array[] {
    let end = 0;
    return this.chains.map(({ grid }) => y.subarray(end, (end += grid.size)));
  }
}

function joined(parts: readonly Float64Array[]): Float64Array {
  const whole = new Float64Array(parts.reduce((total, { length }) => total + length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

export function totalVariation(masses: Float64Array): number {
  let total = 0;
  for (let i = 0; i < masses.length; i++) total += Math.abs(masses[i]);
  return total;
}
