import { largest, smallest, spanOf, supDistance, supNorm } from '../../base/arrays.js';
import { attempt, UnresolvedError } from '../../base/errors.js';
import { longest, pushOf } from '../../engine/grid/field.js';
import { driftSlopes } from '../../engine/limit/fixed-point.js';
import type { Law, Policy, Values } from '../../engine/law.js';
import { driftMoment, fisherToGibbs, klToGibbs, klToReference } from '../../engine/measures.js';
import type { Solver } from '../../engine/solver.js';
import { Trajectory } from '../../engine/trajectory.js';
import { nextCheckpoint, type Iterate } from './step-search.js';

/**
 * What the constants bound: |V| and its span; |b + beta a| and the slope of b at V*, over the grids; E|A|^2 and E|b|^2;
 * the KL to rho_beta and to the Gibbs law.
 */
const EXTREMES = ['V', 'span', 'G', 'L', 'M', 'B2', 'K', 'H'] as const;
type Extremes = Record<(typeof EXTREMES)[number], number>;

/** The largest values over the states and the iterates that were measured. */
export interface Observed extends Readonly<Extremes> {
  /** The smallest I/(2 KL). Undefined if the KL is never clear of its error. */
  readonly alpha?: number;
  /** The least C with which (40) holds at that alpha and delta = C eta^2; undefined if none is needed. */
  readonly C?: number;
  /** The last iterate that was measured, and its gap. */
  readonly steps: number;
  readonly gap: number;
}

/** An iterate is measured whenever k has grown by this share. */
const GROWTH = 0.3;

function largestPush(solver: Solver, { grid }: Law, V: Values): number {
  return longest(pushOf(solver.drift(grid, V), grid));
}

function extremesAt(solver: Solver, policy: Policy, V: Values, kl: Values): Extremes {
  const overStates = (measure: (law: Law) => number): number => largest(solver.perState(policy, measure));
  return {
    V: supNorm(V),
    span: spanOf(V),
    G: Math.sqrt(overStates((law) => largestPush(solver, law, V) ** 2)),
    L: largest(
      policy.map(({ grid, gaussians }) =>
        Math.max(...driftSlopes(solver, grid), gaussians.length > 0 ? solver.mdp.beta : 0),
      ),
    ),
    M: overStates((law) => solver.secondMoment(law)),
    B2: largest(driftMoment(solver, policy, V)),
    K: overStates((law) => klToReference(solver, law)),
    H: largest(kl),
  };
}

/** Repeats a run and measures it, as far as the solver, which must be pointwise, can follow. */
export function observe(
  solver: Solver,
  { eta, steps }: Pick<Iterate, 'eta' | 'steps'>,
): Observed | undefined {
  const { tau } = solver.mdp;
  const noise = solver.errorFloor(solver.optimalValue()) / tau;
  const checkpoints: (Extremes & Pick<Observed, 'steps' | 'gap'>)[] = [];
  const ratios: number[] = [];
  const klSteps: { before: number; after: number }[] = [];
  attempt(UnresolvedError, () => {
    const trajectory = new Trajectory(solver, eta);
    for (let k = 0; ;) {
      const { policy, value: V } = trajectory;
      const gibbs = solver.gibbs(V);
      const kl = klToGibbs(solver, policy, V, gibbs);
      fisherToGibbs(solver, policy, V).forEach(
        (fisher, s) => kl[s] > 100 * noise && ratios.push(fisher / (2 * kl[s])),
      );
      checkpoints.push({
        ...extremesAt(solver, policy, V, kl),
        steps: k,
        gap: supDistance(solver.optimalValue(), V),
      });
      if (k === steps) return;
      trajectory.advance(eta);
      klToGibbs(solver, trajectory.policy, V, gibbs).forEach((after, s) =>
        klSteps.push({ before: kl[s], after }),
      );
      const next = Math.min(steps, nextCheckpoint(k, GROWTH));
      trajectory.advance((next - k - 1) * eta);
      k = next;
    }
  });
  if (checkpoints.length === 0) return undefined;
  const last = checkpoints[checkpoints.length - 1];
  for (const name of EXTREMES) last[name] = largest(checkpoints.map((checkpoint) => checkpoint[name]));
  const alpha = ratios.length > 0 ? smallest(ratios) : undefined;
  const excess = largest(
    klSteps.map(({ before, after }) => after - Math.exp(-(alpha ?? 0) * tau * eta) * before),
  );
  return { ...last, alpha, C: excess > noise ? excess / eta ** 2 : undefined };
}
