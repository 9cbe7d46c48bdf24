import { largest, smallest, spanOf } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import { getOrAdd } from '../../base/lazy.js';
import { format, toNumber, type Wide } from '../../base/wide.js';
import type { State } from '../../problem/mdp.js';
import { type Accuracy, accuracyOf } from '../accuracy.js';
import type { Bellman } from '../bellman.js';
import { entropyOfTail, MOST_TAIL_SHARE } from '../error-model.js';
import type { Values } from '../law.js';
import { startsOf } from './starts.js';
import { type Start, tailError, type TailError } from './tail-error.js';

const CAUSES = {
  thrown:
    'The drift is so steep there that a step throws them far out. Take a smaller eta or fewer steps, or use --flow.',
  unstable:
    'Each step overshoots there and throws them farther out. If the drift grows faster than linearly, as for -a^4, ' +
    'that happens at every eta: bound the reward, with tanh for example, or use --flow. Otherwise take a smaller eta.',
  algorithm:
    "Steps overshoot there. Take smaller ones, or bound the reward and the critic's error, with tanh for example.",
  large:
    'The reward or the penalty is huge there. Bound the reward by a moderate number, or start from a narrower policy with no light, far part.',
};

/** A step too small for a double is still not the flow: a steep drift overshoots somewhere. */
const asStep = (eta: Wide): number => (eta === 0 ? 0 : Math.max(toNumber(eta), Number.MIN_VALUE));

/** Bounds the error in V from the mass that a run's grids drop, at any time so far. */
export class Tails {
  private readonly starts: readonly Start[];
  private readonly known = new Map<string, TailError>();
  private time = 0;
  private misplaced = 0;
  private span = 0;
  private size = 0;

  /** An eta of 0 is the flow. `amplification` allows for some steps that are larger than eta. */
  constructor(
    private readonly solver: Bellman,
    private readonly eta: number,
    inits = solver.sites.map(({ state }) => state.init),
    private readonly amplification = 1,
  ) {
    this.starts = startsOf(solver, inits, (block) => solver.gibbsLaw(solver.optimalValue(), block));
  }

  /** Those of a run that has taken some time, with no V observed yet. */
  static after(solver: Bellman, eta: Wide, time: number, inits?: State['init'][]): Tails {
    const tails = new Tails(solver, asStep(eta), inits);
    tails.advance(time);
    return tails;
  }

  /** `misplaced` is the mass that round-off may have moved since the start. */
  advance(time: number, misplaced = 0): void {
    this.time += time;
    this.misplaced = misplaced;
  }

  /** Records a value along the run. Its oscillation bounds the drift, and its size is what the error is compared with. */
  observe(V: Values): Values {
    this.span = Math.max(this.span, spanOf(V));
    this.size = Math.max(this.size, Math.max(0, smallest(V), -largest(V)));
    return V;
  }

  /** The bound, which may be Infinity. */
  get bound(): number {
    return this.worst().error;
  }

  /** Whether the finest level would halve the bound. Not if it comes from mass that is too rare for any level. */
  get shrinksWithLevel(): boolean {
    return this.worst(this.eta, this.time, accuracyOf({ level: Infinity })).error < this.bound / 2;
  }

  /** The part of the bound that steps add to the flow's. The factor allows for the looseness of the two. */
  get overshoot(): number {
    return Math.max(0, this.bound - 2 * this.worst(0).error);
  }

  /** Throws an UnresolvedError if there is no bound. With no V observed, that is known before a run is spent on it. */
  assertBounded(): void {
    if (this.bound === Infinity) this.error();
  }

  /** What the bound adds to `errorFloor`. Throws an UnresolvedError unless it is small. */
  error(): number {
    const { mdp, accuracy, partition } = this.solver;
    const { error, state } = this.worst();
    const small = MOST_TAIL_SHARE * (mdp.tau / (1 - mdp.gamma) + this.size);
    if (error <= small) return Math.max(0, error - partition.widest * entropyOfTail(mdp, accuracy));
    const isDueToSteps = this.worst(0).error < error / 2;
    throw new UnresolvedError(
      `in state "${state}" actions that are too rare for a grid to hold may change V ` +
        `${error < Infinity ? `by ${format(error, 2)}` : 'without bound'}. ` +
        CAUSES[
          isDueToSteps && this.solver.resolution.critic
            ? 'algorithm'
            : isDueToSteps
              ? error < Infinity
                ? 'thrown'
                : 'unstable'
              : 'large'
        ],
    );
  }

  private worst(eta = this.eta, time = this.time, accuracy: Accuracy = this.solver.accuracy): TailError {
    const span = this.solver.mdp.gamma * this.span;
    const { budget, partition } = this.solver;
    const { error, state } = getOrAdd(this.known, [eta, time, span, accuracy.tail].join(), () =>
      tailError(this.starts, { eta, time, span, misplaced: this.misplaced }, accuracy, budget),
    );
    // Each block of a state may be as bad as the worst.
    return { error: error && partition.widest * error * (eta > 0 ? this.amplification : 1), state };
  }
}

/** The tails of a limit, which has forgotten its start: those of an endless run from pi*. */
export function limitTails(solver: Bellman, eta: Wide): Tails {
  const inits = solver.sites.map(() => 'optimal' as const);
  const tails = Tails.after(solver, eta, Infinity, inits);
  tails.observe(solver.optimalValue());
  return tails;
}
