import { spanOf } from '../../base/arrays.js';
import { lazy } from '../../base/lazy.js';
import type { CompiledAlgorithm } from '../../problem/compile-algorithm.js';
import { ROUND_OFF, roundOffAlong } from '../error-model.js';
import type { Policy, Values } from '../law.js';
import { Tails } from '../tails/tails.js';
import { mirrorLaw, type Tilt, tiltAfter } from './mirror.js';
import type { CriticSolver } from './solver.js';
import { Spreading } from './tails.js';

/** What the steps so far hand on to the next. */
interface Past {
  readonly k: number;
  readonly policy: () => Policy;
  /** The last V^, and the one with the largest span. */
  readonly critic: Values;
  readonly widest: Values;
  readonly tilt: Tilt;
  /** Absent under mirror descent. Its iterates are sampled afresh, so they lack only the tails of their own grids. */
  readonly spreading?: Spreading;
}

/** The work of a step, beside that on its grids, for each state. */
const STEP_WORK = 0.005;

/** One iterate of an algorithm other than (16). The shortcuts of `Trajectory` assume (16), so it takes every step. */
export class Iteration {
  private readonly known = {
    value: lazy(() => this.solver.evaluate(this.policy, this.past.k > 0 ? this.past.critic : undefined)),
    critic: lazy(() =>
      this.past.k % (this.algorithm.every ?? 1) === 0
        ? this.solver.refresh(this.policy, () => this.value, this.past.critic)
        : this.past.critic,
    ),
    tails: lazy(() => {
      const { solver, past } = this;
      const tails = past.spreading?.tails() ?? new Tails(solver, 0);
      for (const V of [this.value, past.widest]) tails.observe(V);
      return tails;
    }),
  };

  private constructor(
    readonly solver: CriticSolver,
    readonly algorithm: CompiledAlgorithm,
    private readonly first: Policy,
    private readonly past: Past,
  ) {}

  /** `zero` is what this solver calls a V^ of 0, if a constant was taken from its rewards. */
  static start(
    solver: CriticSolver,
    algorithm: CompiledAlgorithm,
    first = solver.initialPolicy(),
    zero = 0,
  ): Iteration {
    const critic = new Float64Array(solver.mdp.states.length).fill(zero);
    const past = {
      k: 0,
      policy: () => first,
      critic,
      widest: new Float64Array(critic.length),
      tilt: { logWeight: 0, critic },
      spreading: algorithm.update === 'mirror' ? undefined : Spreading.start(solver, algorithm.sizes),
    };
    return new Iteration(solver, algorithm, first, past);
  }

  get k(): number {
    return this.past.k;
  }

  get policy(): Policy {
    return this.past.policy();
  }

  /** V^pi. */
  get value(): Values {
    return this.known.value();
  }

  /** V^, which drives the step from here. */
  get critic(): Values {
    return this.known.critic();
  }

  /** The largest span of a V^ that drove a step so far. */
  get widestCritic(): number {
    return spanOf(this.past.widest);
  }

  /** Under mirror descent, the logarithm of the power of pi_0 in the policy. */
  get logWeight(): number {
    return this.past.tilt.logWeight;
  }

  get tails(): Tails {
    return this.known.tails();
  }

  /** The error in `value` that has built up along the run, and that a finer grid would not remove. */
  get builtUpError(): number {
    const { mdp, partition } = this.solver;
    return roundOffAlong(mdp, partition.widest, this.value, ROUND_OFF * this.k) + this.tails.error();
  }

  /** The iterate after one more step. */
  next(): Iteration {
    const { solver, algorithm, first, past } = this;
    solver.budget.spend(STEP_WORK * solver.mdp.states.length);
    const eta = algorithm.sizes.at(past.k);
    // Where no action moves the state, any critic gives the same step. An exact one is then not computed.
    const isNeeded =
      algorithm.backups !== undefined ||
      algorithm.every !== undefined ||
      first.some(({ grid }) => grid.transitions.steered);
    const critic = isNeeded ? this.critic : past.critic;
    const widest = spanOf(critic) > spanOf(past.widest) ? critic : past.widest;
    const later = { ...past, k: past.k + 1, critic, widest, spreading: past.spreading?.after(eta) };
    if (eta > 0 && algorithm.update === 'mirror') {
      later.tilt = tiltAfter(past.tilt, critic, eta * solver.mdp.tau);
      later.policy = mirrorPolicy(solver, first, later.tilt);
    } else if (eta > 0) later.policy = holding(solver.step(this.policy, critic, eta));
    return new Iteration(solver, algorithm, first, later);
  }

  /** The iterate after some more steps. */
  after(steps: number): Iteration {
    let later = steps > 0 ? this.next() : this;
    for (let j = 1; j < steps; j++) later = later.next();
    return later;
  }
}

// These stand apart from `next`, so that no iterate keeps the one before it alive.
const holding = (policy: Policy) => (): Policy => policy;
const mirrorPolicy = (solver: CriticSolver, first: Policy, tilt: Tilt): (() => Policy) =>
  lazy(() => first.map((law) => mirrorLaw(solver, law, tilt)));
