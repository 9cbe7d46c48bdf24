import { Arena } from '../base/arena.js';
import { addConstant, addScaled, dot, scale, supDistance, supNorm } from '../base/arrays.js';
import { UnresolvedError } from '../base/errors.js';
import { lazy } from '../base/lazy.js';
import { NO_ROW, type Partition, partitionOf, totalByState, undivided } from '../problem/blocks.js';
import type { Mdp, State } from '../problem/mdp.js';
import { type Accuracy, accuracyOf, type Resolution } from './accuracy.js';
import { formulaRoundingIn, roundOffIn, truncationIn } from './error-model.js';
import { shiftRoundingIn, sitesOf, startsAsPrevious } from './grid/family.js';
import { GibbsFits } from './grid/gibbs-fits.js';
import type { Grid, Site } from './grid/grid.js';
import { type Law, logSumExp, type Policy, type Values } from './law.js';
import { mixtureLaw } from './mixture.js';
import { meanSquare, meanSquareOf, overGaussians } from './moments.js';
import { Resolvent } from './linear/resolvent.js';
import { applyRows, type SparseRow } from './linear/sparse.js';
import { type Rounding, roundingUnder } from './grid/rounding.js';
import { resolveLaw } from './grid/spacing.js';
import { startsOf } from './tails/starts.js';
import { tailError } from './tails/tail-error.js';
import type { Workspace } from './workspace.js';
import { Budget, workOn } from './budget.js';

const MOST_NEWTON_STEPS = 200;

/** The soft Bellman operators of section 2.1, for one MDP at one resolution. */
export class Bellman {
  readonly accuracy: Accuracy;
  readonly partition: Partition;
  /** For each block. */
  readonly sites: readonly Site[];
  readonly resolvent: Resolvent;
  readonly budget: Budget;
  /** For arrays that are soon dropped. */
  private readonly arena = new Arena();
  /** The accuracy of first laws and Gibbs laws. They are few, and their errors go straight into V, so it is higher. */
  readonly sampling: Accuracy;

  private readonly terminals: readonly number[];
  private readonly gibbsFits: GibbsFits;
  /** The rounding in the constants by which like states differ. */
  private readonly shiftRounding: number;

  private optimum?: Values;
  /** The worst under the first policies and the Gibbs laws made so far. */
  private rounding: Rounding = { reward: 0, row: 0 };
  /** A bound on the error in the value of pi_0 from the mass that its grids drop. */
  private readonly firstTails = lazy(() => {
    const starts = startsOf(
      this,
      this.sites.map(({ state }) => state.init),
    );
    return tailError(starts, { eta: 0, time: 0, span: 0, misplaced: 0 }, this.accuracy, this.budget).error;
  });

  constructor(
    readonly mdp: Mdp,
    readonly resolution: Resolution,
  ) {
    this.budget = resolution.budget ?? new Budget();
    this.accuracy = accuracyOf(resolution);
    this.sampling = { ...this.accuracy, depth: 1.35 * this.accuracy.depth };
    this.resolvent = new Resolvent(
      mdp.gamma,
      resolution.pointwise ? 0 : (mdp.tau * this.accuracy.tail) / 10,
      this.arena,
    );
    const { closedForms = true, joint = !closedForms } = resolution;
    this.partition = joint ? undivided(mdp) : partitionOf(mdp);
    this.sites = sitesOf(mdp, this.partition, closedForms);
    this.gibbsFits = new GibbsFits(this.sites, this.sampling);
    this.shiftRounding = shiftRoundingIn(this.partition);
    this.terminals = [...mdp.states.keys()].filter((s) => mdp.states[s].terminal);
  }

  /** Counts passes over a grid against the budget. */
  charge(grid: Grid, passes = 1): void {
    this.budget.spend(passes * workOn(grid.axes));
  }

  initialPolicy(): Policy {
    return this.policyOf(this.sites.map(({ state }) => state.init));
  }

  /** The policy with these laws, by block. A terminal state has no other law than its own. */
  policyOf(inits: readonly State['init'][]): Policy {
    const policy: Law[] = [];
    for (const [block, { state, coordinates }] of this.partition.blocks.entries()) {
      const [site, init] = [this.sites[block], state.terminal ? state.init : inits[block]];
      if (init === 'optimal') policy.push(this.gibbsLaw(this.optimalValue(), block));
      else if (startsAsPrevious(this.sites, this.partition, inits, block))
        policy.push(policy[block - 1].in(site));
      else policy.push(this.noteRounding(mixtureLaw(site, coordinates, init, this.sampling)));
    }
    return policy;
  }

  /** For each state, a quantity that adds up over independent blocks, such as an entropy or a KL. */
  perState(policy: Policy, measure: (law: Law, block: number) => number): Values {
    const values = this.arena.zeros(policy.length);
    for (let block = 0; block < policy.length; block++) values[block] = measure(policy[block], block);
    return totalByState(this.partition, values);
  }

  /** The logarithm of the volume that a node stands for. A density is a node's mass over that volume. */
  logCell(grid: Grid): number {
    return grid.logCell;
  }

  /** -int pi log pi. */
  entropy(law: Law): number {
    return (
      this.logCell(law.grid) -
      law.meanLogMass +
      overGaussians(law, ({ variance }) => Math.log(2 * Math.PI * Math.E * variance) / 2)
    );
  }

  /** E |A|^2. */
  secondMoment(law: Law): number {
    return meanSquareOf(law.mass, law.grid.points) + overGaussians(law, meanSquare);
  }

  /** rbar of (64): E[r - beta |A|^2 / 2 - tau log pi]. */
  regularisedReward(law: Law): number {
    const { tau, beta } = this.mdp;
    if (law.grid.state.terminal) return 0;
    return (
      dot(law.mass, law.grid.penalised.value) +
      law.grid.shift -
      (beta / 2) * overGaussians(law, meanSquare) +
      tau * this.entropy(law)
    );
  }

  /** The rows of P^pi. */
  transitions(policy: Policy): SparseRow[] {
    return this.mdp.states.map((_, s) => policy[s].grid.transitions.average(policy[s].mass, this.arena));
  }

  /** T^pi V, (10). */
  applyTpi(policy: Policy, V: Values): Values {
    return addScaled(this.rewards(policy), this.mdp.gamma, applyRows(this.transitions(policy), V));
  }

  /** V^pi, the fixed point of (10). A `guess` only saves time. */
  evaluate(policy: Policy, guess?: Values): Values {
    const value = this.resolvent.values(this.transitions(policy), this.rewards(policy), guess);
    if (!Number.isFinite(supNorm(value)))
      throw new UnresolvedError('the run diverges: its values overflow. Try a smaller eta.');
    return this.zeroAtEnds(value);
  }

  /** Q_V of (8) at the nodes, without the penalty on coordinates in closed form. For a block, its part of Q. */
  actionValue(grid: Grid, V: Values): Float64Array {
    this.charge(grid);
    const { state, transitions, penalised, shift } = grid;
    const Q =
      state.row === NO_ROW
        ? this.arena.copy(penalised.value)
        : transitions.value(V, this.mdp.gamma, penalised.value, this.arena.zeros(grid.size));
    return addConstant(Q, shift);
  }

  /** grad_a Q_V of (31) at the nodes, along each axis. Read-only. If it is needed only briefly, it may go `into` a workspace. */
  drift({ penalised, transitions, size }: Grid, V: Values, into?: Workspace): readonly Float64Array[] {
    if (!transitions.steered) return penalised.gradient;
    const drift: Float64Array[] = [];
    for (let axis = 0; axis < penalised.gradient.length; axis++) {
      const out = into ? into.array(axis, size) : this.arena.zeros(size);
      drift.push(transitions.slope(V, this.mdp.gamma, penalised.gradient[axis], axis, out));
    }
    return drift;
  }

  /** tau log int exp(Q/tau), over a grid's coordinates. */
  softMaximum(Q: Float64Array, grid: Grid): number {
    return this.mdp.tau * (logSumExp(scale(this.arena.copy(Q), 1 / this.mdp.tau)) + this.logCell(grid));
  }

  /** log G[V] at the nodes, up to a constant. */
  gibbsLogDensity(grid: Grid, V: Values): Float64Array {
    return scale(this.actionValue(grid, V), 1 / this.mdp.tau);
  }

  /** G[V], (13). */
  gibbs(V: Values): Policy {
    return this.sites.map((_, block) => this.gibbsLaw(V, block));
  }

  /** G[V] in one block. */
  gibbsLaw(V: Values, block: number): Law {
    const { tau, beta } = this.mdp;
    const site = this.sites[block];
    const { grid, isNew } = this.gibbsFits.covering(block, V, (on) => ({
      value: this.actionValue(on, V),
      gradient: this.drift(on, V),
    }));
    const free = this.partition.blocks[block].coordinates.filter((c) => !site.coordinates.includes(c));
    const gaussians =
      free.length > 0
        ? [{ coordinates: free, mean: 0, variance: tau / beta, isFrozen: site.state.terminal }]
        : [];
    const law = resolveLaw(grid, (on) => this.gibbsLogDensity(on, V), gaussians, this.sampling);
    if (law.grid !== grid) this.gibbsFits.refine(block, law.grid);
    return isNew ? this.noteRounding(law) : law;
  }

  /** T* V, (12). Pass G[V] if it is at hand: its grids are those of the integral. */
  applyTstar(V: Values, gibbs: Policy = this.gibbs(V)): Values {
    const { tau, beta, gamma } = this.mdp;
    const perGaussian = (tau / 2) * Math.log((2 * Math.PI * tau) / beta);
    const image = this.perState(
      gibbs,
      (law) =>
        this.softMaximum(this.actionValue(law.grid, V), law.grid) + overGaussians(law, () => perGaussian),
    );
    for (const s of this.terminals) image[s] = gamma * V[s];
    return image;
  }

  /** V*, by soft policy iteration. That is Newton's method on V = T* V, so a few solves do for any gamma, and fewer from a `guess`. */
  optimalValue(guess?: Values): Values {
    if (this.optimum) return this.optimum;
    let V = guess ?? new Float64Array(this.mdp.states.length);
    for (let iteration = 0; !this.optimum; iteration++) {
      if (iteration === MOST_NEWTON_STEPS)
        throw new UnresolvedError('soft policy iteration did not converge to V*.');
      const gibbs = this.gibbs(V);
      const residual = addScaled(this.applyTstar(V, gibbs), -1, V);
      const next = this.zeroAtEnds(addScaled(this.resolvent.solve(this.transitions(gibbs), residual), 1, V));
      // Convergence is quadratic, with tau as the scale on which the Gibbs law changes.
      const change = supDistance(next, V);
      if (
        Math.min(change, (change * change) / (this.mdp.tau * (1 - this.mdp.gamma))) <
        roundOffIn(this.mdp, next) / 10
      )
        this.optimum = next;
      V = next;
    }
    return this.optimum;
  }

  /** The error in values near V that two resolutions may share, so that comparing them does not show it. */
  errorFloor(V: Values): number {
    return this.errorFloorWith(V, this.firstTails());
  }

  /** The same, given a bound on the error from the tails of any one block. For a Gibbs law that is 0. */
  errorFloorWith(V: Values, tails = 0): number {
    const { mdp, accuracy, sites } = this;
    const onGrid = tails > 0 || sites.some(({ coordinates }) => coordinates.length > 0);
    const { widest } = this.partition;
    const rounding = { ...this.rounding, reward: widest * (this.rounding.reward + this.shiftRounding) };
    const roundOff = roundOffIn(mdp, V) + formulaRoundingIn(mdp, V, rounding);
    return roundOff + (onGrid ? truncationIn(mdp, accuracy, V, tails, widest) : 0);
  }

  private rewards(policy: Policy): Values {
    return this.perState(policy, (law) => this.regularisedReward(law));
  }

  /** Removes the round-off that a linear solve leaves in terminal states. */
  private zeroAtEnds(V: Values): Values {
    for (const s of this.terminals) V[s] = 0;
    return V;
  }

  private noteRounding(law: Law): Law {
    const { reward, row } = roundingUnder(law);
    this.rounding = { reward: Math.max(reward, this.rounding.reward), row: Math.max(row, this.rounding.row) };
    return law;
  }
}
