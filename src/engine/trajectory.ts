import { sum, supDistance } from '../base/arrays.js';
import { UnresolvedError } from '../base/errors.js';
import { forecastTolerance, ROUND_OFF, roundOffAlong, SKIP_ROUND_OFF } from './error-model.js';
import { Forecast } from './forecast.js';
import type { ImplicitRun } from './implicit/run.js';
import { Switch } from './implicit/switch.js';
import { Law, type Policy, type Values } from './law.js';
import { Settling } from './limit/settling.js';
import { cellTime, endsWithin, type Narrowing, readyFor, type Skip, skip, SUBSTEPS } from './skip.js';
import type { Solver } from './solver.js';
import { stillFits } from './step/refit.js';
import { Tails } from './tails/tails.js';

const SKIP_STEPS = SUBSTEPS.reduce((total, count) => total + count);
/** Skipping pays once it replaces more steps than it takes. */
const LEAST_SKIP = 1.5 * SKIP_STEPS;
const MOST_STEPS_UNREVIEWED = 64;
const MOST_REJECTIONS = 40;
/** With fewer steps than this to go, finishing is cheaper than asking whether the run has reached its limit. */
const WORTH_SETTLING = 3000;

interface Progress {
  /** The time that was covered. */
  readonly done: number;
  /** The time that is still to be covered at this pace, if that takes many steps; else 0. */
  readonly slowFor: number;
}

const isSteered = (policy: Policy): boolean => policy.some(({ grid }) => grid.transitions.steered);

/**
 * A run of WPG that can be advanced by any time. It chooses among plain steps, skips over many small steps
 * (`skip.ts`), and implicit steps (`implicit/`). So its cost does not grow as eta shrinks, and with one coordinate on
 * each grid it grows only as the logarithm of the time.
 */
export class Trajectory {
  policy: Policy;
  readonly tails: Tails;

  private known?: { policy: Policy; value: Values };
  private elapsed = 0;
  /** Plain steps so far, and the forecast of V over those since the last skip. */
  private taken = 0;
  private forecast?: Forecast;
  /** The mass that round-off may have misplaced. It adds up, since in a deep well nothing brings it back. */
  private roundOff = 0;
  /** The mass that implicit steps may have put in the wrong place, at any level. */
  private misplaced = 0;
  /** The largest error of a V that was interpolated within a skip. */
  private interpolated = 0;
  /** The error that was accepted in taking the run to have reached its limit. Undefined until it has. */
  private settledWithin?: number;
  /** For each law, the steps until its grid is next fitted to its law, and between such reviews. */
  private readonly reviews: { due: number; interval: number }[];
  /** The span of a skip, in units of `cellTime`. */
  private courantNumber = 3;
  /** How the laws narrowed in the last skip, as they are likely to in the next. */
  private narrowing?: Narrowing;
  private readonly switch: Switch;
  private implicit?: ImplicitRun;
  private readonly settling: Settling;

  /** An eta of 0 is the flow (15), and stands for any step too small for a double. */
  constructor(
    private readonly solver: Solver,
    private readonly eta: number,
  ) {
    this.policy = solver.initialPolicy();
    this.switch = new Switch(solver, eta);
    this.settling = new Settling(solver, eta);
    this.tails = new Tails(solver, eta);
    this.reviews = this.policy.map(() => ({ due: 0, interval: 0 }));
  }

  /** V^pi of the current policy. */
  get value(): Values {
    return this.valueOf(this.policy, this.forecast?.at(this.taken));
  }

  /** The error in `value` that has built up along the run, and that a finer grid would not remove. */
  get builtUpError(): number {
    const { mdp, partition } = this.solver;
    const unit = (partition.widest * mdp.tau) / (1 - mdp.gamma);
    const roundOff = roundOffAlong(mdp, partition.widest, this.value, this.roundOff);
    // Moving mass changes V by tau log(pi/pi*)/(1 - gamma): about the gap, or some tau where pi is near pi*.
    const moved =
      this.misplaced && this.misplaced * (unit + supDistance(this.solver.optimalValue(), this.value));
    return roundOff + moved + this.interpolated + (this.settledWithin ?? 0) + this.tails.error();
  }

  /** Takes time/eta steps, which must be a whole number. */
  advance(time: number): void {
    const { solver, eta } = this;
    if (time > 0 && this.policy.every(({ grid }) => grid.axes.length === 0)) {
      this.policy = this.policy.map(
        (law) => new Law(law.grid, law.mass, solver.stepGaussians(law.gaussians, eta, time)),
      );
      return;
    }
    for (
      let left = time;
      left > Math.max(eta / 2, 1e-15 * Math.min(time, 1e300)) && this.settledWithin === undefined;
    ) {
      const { done, slowFor } = this.implicit
        ? this.advanceImplicitly(this.implicit, left)
        : this.advanceExplicitly(left);
      this.elapsed += done;
      left -= done;
      if (slowFor > 0) this.settledWithin = this.settling.check(this.elapsed, slowFor, () => this.value);
    }
    this.tails.advance(time, this.roundOff);
  }

  /** Takes the first of some strides, and as many more as fit into one skip with it. Returns V after each. */
  advanceThrough(strides: readonly number[]): Values[] {
    const passed = this.implicit || this.settledWithin !== undefined ? [] : this.skipThrough(strides);
    if (passed.length === 0) this.advance(strides[0]);
    return [...passed, this.value];
  }

  /** One skip or a few steps, and then the change to implicit steps if that is due. */
  private advanceExplicitly(left: number): Progress {
    const { eta } = this;
    const skipped = left >= LEAST_SKIP * eta ? this.skipAhead(left) : 0;
    const done = skipped || this.takeSteps(Math.min(Math.round(left / eta), MOST_STEPS_UNREVIEWED));
    const steps = skipped ? SKIP_STEPS : done / eta;
    this.roundOff += skipped ? SKIP_ROUND_OFF : ROUND_OFF * steps;
    const stepsLeft = steps * (left / done - 1);
    if (this.switch.isDue(this.policy, steps, stepsLeft) && stepsLeft > 0.5)
      this.implicit = this.switch.attempt(this.policy, this.critic(this.policy), stepsLeft);
    if (!this.implicit) {
      const stepsToGo = Math.min(stepsLeft, this.switch.stepsToWait(this.policy));
      return { done, slowFor: stepsToGo > WORTH_SETTLING ? (stepsToGo / steps) * done : 0 };
    }
    this.policy = this.implicit.policy;
    this.forecast = undefined;
    return { done: done + eta, slowFor: 0 };
  }

  private advanceImplicitly(run: ImplicitRun, left: number): Progress {
    const before = run.steps;
    const done = run.advance(left);
    const steps = run.steps - before;
    if (run.outgrown) {
      this.switch.restart(run);
      this.implicit = undefined;
      for (const review of this.reviews) review.due = 0;
    }
    // Mass that reached an end was held back there, so these steps are taken again.
    if (run.outgrown === 'escaped') return { done: 0, slowFor: 0 };
    this.policy = run.policy;
    this.roundOff += ROUND_OFF * steps;
    this.misplaced += run.sharedError * steps;
    // Steps stop growing with the time where V feeds back strongly, or the run oscillates.
    const isStuck =
      run.steps > WORTH_SETTLING && steps * Math.min(left, this.elapsed) > WORTH_SETTLING * done;
    return { done, slowFor: isStuck ? left - done : 0 };
  }

  private valueOf(policy: Policy, guess = this.known?.value): Values {
    if (this.known?.policy !== policy) this.known = { policy, value: this.solver.evaluate(policy, guess) };
    return this.tails.observe(this.known.value);
  }

  /** The V that drives a step. Where no action moves the state, any will do, and none is computed. */
  private readonly critic = (policy: Policy): Values =>
    isSteered(policy)
      ? this.valueOf(policy)
      : (this.known?.value ?? new Float64Array(this.solver.mdp.states.length));

  /** The critic of the next plain step, forecast while forecasts stay accurate. */
  private stepCritic(): Values {
    const { policy, solver, taken } = this;
    if (!isSteered(policy)) return this.critic(policy);
    const forecast = (this.forecast ??= new Forecast(
      forecastTolerance(solver.mdp, solver.accuracy),
      this.eta * solver.mdp.beta,
    ));
    const guess = forecast.at(taken);
    if (guess && forecast.isTrustedAt(taken) && this.known?.policy !== policy) return guess;
    const value = this.valueOf(policy, guess);
    forecast.record(taken, value, guess);
    return value;
  }

  /** Takes steps one by one, and returns their time. A grid that stays fine enough is reviewed less and less often. */
  private takeSteps(steps: number): number {
    const { solver, eta } = this;
    for (let step = 0; step < steps; step++) {
      const V = this.stepCritic();
      this.taken++;
      this.policy = this.policy.map((law, s) => {
        const review = this.reviews[s];
        if (review.due-- > 0) return solver.stepOnto(law, V, eta, law.grid) ?? solver.stepLaw(law, V, eta);
        const isSettled =
          review.interval > 1 && stillFits(law, solver.moveOn(law.grid, V, eta), solver.accuracy);
        const next = (isSettled && solver.stepOnto(law, V, eta, law.grid)) || solver.stepLaw(law, V, eta);
        const gotFiner = next.grid.axes.some(({ spacing }, axis) => spacing < law.grid.axes[axis].spacing);
        review.interval = Math.min(
          gotFiner ? review.interval * 0.7 : 2 * review.interval + 1,
          MOST_STEPS_UNREVIEWED,
        );
        review.due = Math.floor(review.interval);
        return next;
      });
    }
    return steps * eta;
  }

  /**
   * The span to try next. Beyond the relaxation time 1/beta, large steps forget the start in any number, so their
   * agreement would show nothing.
   */
  private spanIn(unit: number): number {
    return Math.min(this.courantNumber * unit, 1 / this.solver.mdp.beta);
  }

  /** Makes one skip, and returns its time; 0 where steps are too large for skipping to pay. */
  private skipAhead(left: number): number {
    const { solver, eta } = this;
    const V = this.critic(this.policy);
    const unit = cellTime(solver, this.policy, V);
    for (let rejections = 0; rejections < MOST_REJECTIONS; rejections++) {
      const wanted = this.spanIn(unit);
      if (wanted < LEAST_SKIP * eta) {
        this.courantNumber = Math.max(this.courantNumber, Math.min(1.05 * this.courantNumber, 10));
        return 0;
      }
      const share = left / Math.max(1, Math.ceil(left / wanted - 0.1)) || wanted;
      const span = Math.min(left, share > 1e15 * eta ? share : Math.round(share / eta) * eta);
      if (this.trySkip(V, span, unit, rejections).policy) return span;
    }
    throw new UnresolvedError('cannot resolve the run: skipping steps fails at every span tried.');
  }

  /** Makes one skip over several strides, if that pays. Returns V after all but the last. */
  private skipThrough(strides: readonly number[]): Values[] {
    const pays = (times: readonly number[]): boolean =>
      times.length > 1 && sum(Float64Array.from(times)) > 2 * LEAST_SKIP * this.eta;
    if (!pays(strides) || this.policy.every(({ grid }) => grid.axes.length === 0)) return [];
    const V = this.critic(this.policy);
    const unit = cellTime(this.solver, this.policy, V);
    for (let rejections = 0; rejections < MOST_REJECTIONS; rejections++) {
      const ends = endsWithin(strides, this.spanIn(unit));
      if (!pays(strides.slice(0, ends.length))) break;
      const span = ends[ends.length - 1];
      const { passed } = this.trySkip(V, span, unit, rejections, ends.slice(0, -1));
      if (!passed) continue;
      this.elapsed += span;
      this.roundOff += SKIP_ROUND_OFF;
      this.interpolated = Math.max(this.interpolated, passed.error);
      this.tails.advance(span, this.roundOff);
      return passed.values.map((value) => this.tails.observe(value));
    }
    return [];
  }

  /** Takes a skip if it is accurate, and sets the span of the next. V is wanted at `times` inside it. */
  private trySkip(V: Values, span: number, unit: number, rejections: number, times?: number[]): Skip {
    const { solver, eta } = this;
    this.policy = readyFor(solver, this.policy, V, span, 0.03 * rejections, this.narrowing);
    const passing = times && { times, valueOf: (policy: Policy) => this.valueOf(policy) };
    const outcome = skip(solver, this.policy, this.critic, eta, span, passing);
    const { policy, growth, narrowing = this.narrowing } = outcome;
    this.narrowing = narrowing;
    if (!policy || growth < 1 || growth * span > this.courantNumber * unit)
      this.courantNumber = (growth * span) / unit;
    if (!policy) return outcome;
    this.policy = policy;
    this.forecast = undefined;
    for (const review of this.reviews) review.due = 0;
    return outcome;
  }
}
