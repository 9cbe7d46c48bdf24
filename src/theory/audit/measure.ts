import { supDistance } from '../../base/arrays.js';
import { rounded } from '../../base/digits.js';
import { attempt, UnresolvedError } from '../../base/errors.js';
import * as wide from '../../base/wide.js';
import type { Mdp } from '../../problem/mdp.js';
import type { Resolution } from '../../engine/accuracy.js';
import { limitGaps } from '../../engine/limit/limit.js';
import { Solver } from '../../engine/solver.js';
import { OUT_OF_TIME, type Clock } from './clock.js';
import { observe, type Observed } from './observe.js';
import { StepSizeSearch, type Iterate } from './step-search.js';

/** What the solver finds before any step. */
export interface Start {
  readonly optimum: readonly number[];
  readonly E_0: number;
  /** A bound on the numerical error of a gap. */
  readonly error: number;
  /** The limit of E_limit/eta^2 as eta tends to 0. */
  readonly curvature: number;
}

/** The solver that runs, and a finer one that checks it. */
export interface Solvers {
  readonly coarse: Solver;
  readonly fine: Solver;
}

export interface Measurement {
  /** Absent if no solver is accurate enough for the gap. */
  readonly solvers?: Solvers;
  readonly start?: Start;
  /** The run that reached the gap first, or else the one that came closest. */
  readonly best?: Iterate & {
    readonly hasReached: boolean;
    readonly error: number;
    readonly aPosteriori?: number;
  };
  readonly observed?: Observed;
  /** The gap as k tends to infinity, at the best eta and below. */
  readonly floors: readonly { readonly eta: number; readonly gap: number }[];
  /** Why anything is missing. */
  readonly notes: readonly string[];
}

/** A gap is measured only if it is this many times the solver's error. */
const CLEARANCE = 100;
const LEVELS = [0, 1, 2];
/** The share of the time left that each phase may take. The rest is for the runs at certified step sizes. */
const SHARES = { search: 0.7, observation: 0.5, floors: 0.5 };
/** The likeliest step size runs alone for up to this many relaxation times, 1/(eta beta) steps each. */
const HEAD_START = 50;

function floorAt(solver: Solver, eta: number): wide.Wide {
  return wide.max(...limitGaps(solver, eta));
}

function startOf(coarse: Solver, fine: Solver): Start {
  const { mdp } = fine;
  const optimum = fine.optimalValue();
  const policy = fine.initialPolicy();
  const gaps = [fine.evaluate(policy), coarse.evaluate(coarse.initialPolicy())];
  const error =
    supDistance(gaps[0], gaps[1]) + supDistance(optimum, coarse.optimalValue()) + coarse.errorFloor(optimum);
  const tiny = 1e-30 / mdp.beta;
  const curvature = wide.toNumber(wide.div(floorAt(coarse, tiny), wide.mul(tiny, tiny)));
  return { optimum: [...optimum], E_0: supDistance(optimum, gaps[0]), error, curvature };
}

/** Step sizes 1, 2 and 5 times a power of ten, downward from the edge of stability, eta beta = 2. */
function stepSizes(beta: number, least: number): number[] {
  const etas: number[] = [];
  for (let power = Math.ceil(Math.log10(2 / beta)); ; power--)
    for (const mantissa of [5, 2, 1]) {
      const eta = Number(`${mantissa}e${power}`);
      if (eta < least && etas.length >= 5) return etas;
      if (eta * beta < 1.9) etas.push(eta);
    }
}

/**
 * The bias's leading term equals eps at `critical`. The best eta is usually a little below that, so it runs first.
 * Where it proves too large, the next smaller one takes its place.
 */
function tryStepSizes(search: StepSizeSearch, beta: number, critical: number): void {
  const largestBelow = (limit: number): number =>
    stepSizes(beta, limit / 8).find((eta) => eta <= limit) as number;
  let likeliest = largestBelow(Math.min(0.9 * critical, 1 / beta));
  for (; ; likeliest = largestBelow(0.9 * likeliest)) {
    search.compare([likeliest], HEAD_START / (likeliest * beta));
    if (!search.isTooLarge(likeliest)) break;
    critical = likeliest;
  }
  const etas = stepSizes(beta, critical / 8);
  search.compare(
    etas.toSorted((x, y) => Math.abs(Math.log(x / likeliest)) - Math.abs(Math.log(y / likeliest))),
  );
  for (const factors of [
    [1.25, 1.5, 1.8, 0.7],
    [1.1, 0.9],
  ]) {
    const { best, hasReached } = search;
    if (!best || !hasReached) return;
    search.compare(factors.map((factor) => rounded(factor * best.eta, 2)).filter((eta) => eta * beta < 2));
  }
}

/** Finds the best step size for a gap, and measures its run, within the clock's time. */
export function measure(mdp: Mdp, eps: number, clock: Clock): Measurement {
  const solverAt = (resolution: Resolution): Solver => new Solver(mdp, { ...resolution, budget: clock });
  const notes: string[] = [];
  const orNote = <T>(what: string, compute: () => T): T | undefined => {
    const outcome = attempt(UnresolvedError, compute);
    if (!(outcome instanceof UnresolvedError)) return outcome;
    notes.push(`${what}: ${outcome.message}`);
    return undefined;
  };

  const solvers = orNote('Nothing was measured', () => {
    const candidates = LEVELS.map((level) => solverAt({ level }));
    const optimum = candidates[0].optimalValue();
    const sufficient = candidates.find((solver) => CLEARANCE * solver.errorFloor(optimum) < eps);
    const coarse = sufficient ?? candidates[0];
    const fine = solverAt({ level: coarse.resolution.level + 1, pointwise: true });
    return { coarse, fine, start: startOf(coarse, fine), isSufficient: sufficient !== undefined };
  });
  if (!solvers) return { floors: [], notes };
  const { coarse, fine, start, isSufficient } = solvers;
  if (!isSufficient)
    return {
      start,
      floors: [],
      notes: [`No run was measured: a gap of ${wide.format(eps)} is too close to round-off.`],
    };

  const search = new StepSizeSearch(coarse, clock, eps - start.error);
  clock.allow(SHARES.search);
  attempt(UnresolvedError, () => tryStepSizes(search, mdp.beta, Math.sqrt(eps / start.curvature)));
  const iterate = search.best;
  if (!iterate) return { start, floors: [], notes: [`No run was measured: ${OUT_OF_TIME}`] };
  if (clock.isOut) notes.push(`Not every step size was tried in full: ${OUT_OF_TIME}`);

  clock.allow(SHARES.observation);
  const aPosteriori = orNote(
    'There is no a-posteriori bound',
    () => supDistance(coarse.applyTstar(iterate.value), iterate.value) / (1 - mdp.gamma),
  );
  const observed = observe(fine, iterate);
  const isRepeated = observed?.steps === iterate.steps;
  if (!isRepeated)
    notes.push(
      `The run was repeated on a finer grid, and its constants measured, only up to k = ${observed?.steps ?? 0}.`,
    );
  const discrepancy = isRepeated
    ? Math.abs(observed.gap - iterate.gap) + coarse.errorFloor(iterate.value)
    : 0;

  clock.allow(SHARES.floors);
  const floors: { eta: number; gap: number }[] = [];
  orNote('Some bias floors are missing', () => {
    for (const eta of [1, 0.5, 0.25].map((share) => rounded(share * iterate.eta, 2)))
      floors.push({ eta, gap: wide.toNumber(floorAt(coarse, eta)) });
  });
  const best = {
    ...iterate,
    hasReached: search.hasReached,
    error: Math.max(start.error, discrepancy),
    aPosteriori,
  };
  return { solvers, start, best, observed, floors, notes };
}
