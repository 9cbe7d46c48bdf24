import { addScaled } from '../../base/arrays.js';
import { massError, positiveStep } from '../error-model.js';
import type { Law, Policy, Values } from '../law.js';
import type { Solver } from '../solver.js';
import { Chain } from './chain.js';
import { STENCIL } from './generator.js';
import { ImplicitRun, totalVariation } from './run.js';

/** About how many solves and factorings an implicit run takes, however long it is. If actions move the state, each solve factors. */
const TYPICAL = { solves: 500, factorings: 50, steeredFactorings: 1000 };
/** Explicit steps are better at a law that is still narrow or far off. So they first get this share of an implicit run's work. */
const HEAD_START = 0.05;
/** With fewer explicit steps than this, done and to do, implicit steps are not considered. */
const SHORT_RUN = 600;
const MORE_SPARE = 0.15;
const MOST_SPARE = 1;

/** Decides when a run changes from explicit steps to implicit ones, by comparing their work. Work is counted in nodes times steps. */
export class Switch {
  /** The work that explicit steps must have done before implicit ones take over. Infinite if those cannot. */
  private due = Infinity;
  private spent = 0;
  private nextAttempt = 0;
  /** By what share new grids are finer and wider than they seem to need. */
  private spare = 0;

  constructor(
    private readonly solver: Solver,
    private readonly eta: number,
  ) {}

  /** Counts some explicit steps. Returns whether it is time to `attempt` implicit ones, given the steps to go. */
  isDue(policy: Policy, steps: number, stepsLeft: number): boolean {
    const nodes = nodesOf(policy);
    this.spent += steps * nodes;
    return (
      this.spent >= this.nextAttempt &&
      this.spare <= MOST_SPARE &&
      this.spent / nodes + stepsLeft > SHORT_RUN &&
      this.eta * this.solver.mdp.beta < 2 &&
      policy.every(({ grid }) => grid.axes.length <= 1)
    );
  }

  /** An implicit run that starts one step after this policy, if that is cheaper and its grids resolve the laws. */
  attempt(policy: Policy, V: Values, stepsLeft: number): ImplicitRun | undefined {
    const { solver, eta } = this;
    this.nextAttempt = 1.5 * this.spent;
    this.due = Infinity;
    const step = positiveStep(eta, solver.mdp.beta);
    const chains = policy.map((law) => Chain.for(solver, law, V, step, this.spare));
    if (!chains.every((chain) => chain !== undefined)) return undefined;
    const cost = chains.reduce((total, chain) => {
      const factorings = chain.grid.transitions.steered ? TYPICAL.steeredFactorings : TYPICAL.factorings;
      return total + chain.grid.size * (TYPICAL.solves + factorings * chain.factoringCost(V));
    }, 0);
    this.due = HEAD_START * cost;
    if (this.spent < this.due || this.spent + stepsLeft * nodesOf(policy) < cost) return undefined;

    const start = policy.map((law, s) => solver.stepOnto(law, V, eta, chains[s].grid));
    if (start.every((law, s): law is Law => law !== undefined && this.suits(chains[s], law, V)))
      return new ImplicitRun(solver, eta, chains, start, solver.evaluate(start, V));
    // A narrow law spreads by itself, but waiting has by now cost more than a larger grid would.
    if (this.spent > cost) this.spare += MORE_SPARE;
    return undefined;
  }

  /** About how many more explicit steps come before implicit ones. */
  stepsToWait(policy: Policy): number {
    return this.spare > MOST_SPARE ? Infinity : (this.due - this.spent) / nodesOf(policy);
  }

  /** After a run has outgrown its grids, the next attempt is due at once. */
  restart({ outgrown }: ImplicitRun): void {
    this.nextAttempt = 0;
    if (outgrown === 'escaped') this.spare += MORE_SPARE;
  }

  /** Whether a chain resolves a law, and steps it as the solver does. */
  private suits(chain: Chain, law: Law, V: Values): boolean {
    const { solver, eta } = this;
    const tolerance = massError(solver.accuracy);
    const next = solver.stepOnto(law, V, eta, law.grid);
    if (!next || (!chain.resolvesKernel && roughness(law) > tolerance)) return false;
    const stepped = addScaled(law.mass.slice(), eta, chain.rate(law.mass, V));
    return totalVariation(addScaled(stepped, -1, next.mass)) <= tolerance;
  }
}

const nodesOf = (policy: Policy): number => policy.reduce((total, { grid }) => total + grid.size, 0);

/** The size of the first difference of a law that finite differences neglect. */
function roughness({ mass }: Law): number {
  const differences = mass.slice();
  for (let order = 1; order <= 2 * STENCIL; order++)
    for (let i = 0; i < mass.length - order; i++) differences[i] = (differences[i + 1] - differences[i]) / 2;
  return totalVariation(differences.subarray(0, Math.max(0, mass.length - 2 * STENCIL)));
}
