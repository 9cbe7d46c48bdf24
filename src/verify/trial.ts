import { UnresolvedError } from '../base/errors.js';
import { lazy } from '../base/lazy.js';
import type { Claim } from '../claims/claim.js';
import type { Context, Snapshot } from '../claims/scene.js';
import type { Case } from '../generate/case.js';
import { mdpOf } from '../generate/derived.js';
import type { Mdp } from '../problem/mdp.js';
import type { Resolution } from '../engine/accuracy.js';
import { Budget } from '../engine/budget.js';
import { solverOf } from '../engine/algorithm/run.js';
import type { Solver } from '../engine/solver.js';
import { judgeSnapshot, type Finding, type Sample, type Evidence } from './findings.js';
import { SAFETY } from './judge.js';
import type { Verdict } from './verdict.js';

/** What one case says about one claim. It is decisive if the verdict is held or refuted. */
export interface Outcome {
  /** Vacuous: the case misses the hypotheses, or the claim says nothing about it. */
  readonly verdict: Verdict;
  /** Where the claim used most of its allowance, among the violations if there are any. */
  readonly closest?: Finding;
  /** Those that survived a finer grid, earliest first. */
  readonly violations: readonly Finding[];
  /** For a vacuous case: the condition that it missed, where it came nearest to meeting it. */
  readonly shortfall?: Finding;
  /** The first and the last time at which a point counted. */
  readonly times?: Evidence['times'];
  /** Why the numerics gave no answer. */
  readonly unresolved?: string;
}

export type SolverFactory = (mdp: Mdp, resolution: Resolution) => Solver;

export interface TrialOptions {
  /** In place of the fast solver: a mutant, or the same one without closed forms. */
  readonly solver?: SolverFactory;
  /** The coarser of the two resolutions that are compared. Default 0. */
  readonly level?: number;
  /** The work after which a solver gives up and the case is undecided; see `Budget`. */
  readonly budget?: number;
  /** Look at many more points of a run; see `Context`. */
  readonly dense?: boolean;
}

export const fastSolver: SolverFactory = solverOf;

/** Checks one claim on one case. Throws InputError if the case's problem is not a valid one. */
export function checkCase(claim: Claim, drawn: Case, options: TrialOptions = {}): Outcome {
  return checkClaims([claim], drawn, options)[0];
}

/** Checks claims of one scene on one case, computing each quantity once for all of them. */
export function checkClaims(claims: readonly Claim[], drawn: Case, options: TrialOptions = {}): Outcome[] {
  return claims.map(trialOf(claims, drawn, options));
}

/** A judge of claims on one case. They may use the names that `claims` do. */
export function trialOf(
  claims: readonly Claim[],
  drawn: Case,
  options: TrialOptions,
): (claim: Claim) => Outcome {
  const [coarse, fine, finer] = [0, 1, 2].map((step) => opener(claims, drawn, options, step));
  return (claim) => {
    const first = judgeCase(claim, coarse, fine, SAFETY.suspect);
    if (first.violations.length === 0) return outcomeOf(first);
    const second = judgeCase(claim, fine, finer, SAFETY.confirmed);
    const violations = second.violations.filter((again) => first.violations.some((v) => samePoint(v, again)));
    if (second.violations.length > violations.length) second.seen.add('undecided');
    return outcomeOf({ ...second, violations });
  };
}

/**
 * A look at one resolution, at a third of the cost, for steering a search. Its errors are floors alone, so a
 * violation here is only a candidate for `checkCase`.
 */
export function screenClaims(claims: readonly Claim[], drawn: Case, options: TrialOptions = {}): Outcome[] {
  const only = opener(claims, drawn, options, 0);
  return claims.map((claim) => outcomeOf(judgeCase(claim, only, only, SAFETY.confirmed)));
}

/** Every point of a case that meets the hypotheses, judged at two resolutions but not confirmed at a third. */
export function samplesOf(claim: Claim, drawn: Case, options: TrialOptions = {}): Sample[] {
  const samples: Sample[] = [];
  judgeCase(
    claim,
    opener([claim], drawn, options, 0),
    opener([claim], drawn, options, 1),
    SAFETY.suspect,
    samples,
  );
  return samples;
}

/** The snapshots of a case, from which the names that a claim uses can be read. */
export function snapshotsOf(claim: Claim, drawn: Case): readonly Snapshot[] {
  return opener([claim], drawn, {}, 1)();
}

type Opener = () => readonly Snapshot[];

/** What a scene computes with, at so many levels above the coarsest. */
export function contextOf(
  drawn: Case,
  wanted: ReadonlySet<string>,
  options: TrialOptions,
  step: number,
): Context {
  const { solver = fastSolver, budget, dense } = options;
  const level = (options.level ?? 0) + step;
  return {
    mdp: mdpOf(drawn.problem),
    level,
    dense,
    wanted,
    solver: (mdp, resolution) =>
      solver(mdp, { ...resolution, level, budget: budget ? new Budget(budget) : undefined }),
  };
}

function opener(claims: readonly Claim[], drawn: Case, options: TrialOptions, step: number): Opener {
  const wanted = new Set(claims.flatMap((claim) => [...claim.names]));
  return lazy(() => claims[0].scene.open(drawn, contextOf(drawn, wanted, options, step)));
}

/** A run that diverges halfway keeps what it found before that. */
function judgeCase(claim: Claim, coarse: Opener, fine: Opener, safety: number, samples?: Sample[]): Evidence {
  const found: Evidence = { violations: [], seen: new Set(), samples };
  try {
    fine().forEach((snapshot, index) => judgeSnapshot(claim, coarse()[index], snapshot, found, safety));
  } catch (error) {
    if (!(error instanceof UnresolvedError)) throw error;
    found.unresolved = error.message;
  }
  return found;
}

export function samePoint(a: Finding, b: Finding): boolean {
  return (
    a.relation === b.relation && a.state === b.state && JSON.stringify(a.place) === JSON.stringify(b.place)
  );
}

const VANISHING =
  'the sides differ by less than their numerical error, so nothing shows which is the larger.';

function outcomeOf({ violations, seen, times, closest, shortfall, unresolved }: Evidence): Outcome {
  if (violations.length > 0) {
    const worst = violations.reduce((best, found) => (found.ratio > best.ratio ? found : best));
    return { verdict: 'refuted', closest: worst, violations, times };
  }
  if (seen.has('undecided') || unresolved !== undefined)
    return { verdict: 'undecided', closest, violations, unresolved };
  if (seen.has('silent') && !seen.has('held'))
    return { verdict: 'undecided', violations, unresolved: VANISHING };
  if (seen.has('held') || seen.has('exact')) return { verdict: 'held', closest, violations, times };
  return { verdict: 'vacuous', violations, shortfall };
}
