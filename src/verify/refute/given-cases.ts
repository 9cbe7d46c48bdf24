import * as wide from '../../base/wide.js';
import type { Claim } from '../../claims/claim.js';
import type { Case } from '../../generate/case.js';
import { lastStepOf } from '../../generate/derived.js';
import type { Tried } from './conclude.js';
import { Explorer, type Candidate } from '../search/explorer.js';
import { clarityAt, clarityOf, horizonAt } from '../failure.js';
import { DEFAULT_CASE_WORK } from '../search/meter.js';
import { byPromise, isRefuted } from '../search/climb.js';

const UNLIMITED = { caseWork: Infinity, strict: true };
/** About a second at one resolution. */
const LATER_WORK = 800;
const EARLY_STEPS = [0, 4];
/** The clarity that will do on the coarsest grid, whose errors are a thousand times the next one's. */
const PLAIN_ENOUGH = 0.05;

/** Most failures come early, so a long run is preceded by short ones. */
function lengthening(drawn: Case): Case[] {
  const early = EARLY_STEPS.filter(
    (steps) => drawn.eta !== 0 && wide.compare(4 * steps, lastStepOf(drawn)) < 0,
  );
  return [...early.map((steps) => ({ ...drawn, horizon: { steps } })), drawn];
}

/** The case cut off where a dense look finds its plainest violation, if it finds any. */
function endingAtViolation(claim: Claim, drawn: Case): Case[] {
  const { violations } = new Explorer(claim, { ...UNLIMITED, dense: true }).screen(drawn).outcome;
  const [finding] = violations.toSorted((a, b) => clarityOf(b) - clarityOf(a));
  return finding ? [{ ...drawn, horizon: horizonAt({ drawn, finding }) }] : [];
}

/** The cheapest looks first. Between its usual samples a run is looked at only if they show nothing. */
function* looksAt(claim: Claim, cases: readonly Case[]): Generator<Case> {
  yield* cases.flatMap(lengthening);
  for (const drawn of cases) yield* endingAtViolation(claim, drawn);
}

/**
 * Tries a user's own cases, however costly, until one fails. A violation that is plain on one grid is passed on as
 * it is: confirming it would cost far more than confirming what it shrinks to. `caseWork` is what it cost to find.
 * The `later` cases are tried last, and only as far as a bounded amount of work goes.
 */
export function tryGivenCases(
  claim: Claim,
  cases: readonly Case[],
  later: readonly Case[] = [],
): Tried & { readonly caseWork?: number } {
  const explorer = new Explorer(claim, UNLIMITED);
  const suspects = new Set(cases);
  for (const drawn of looksAt(claim, cases)) {
    const before = explorer.meter.work;
    const coarse = explorer.screen(drawn);
    const caseWork = Math.max(DEFAULT_CASE_WORK, explorer.meter.work - before);
    if (clarityAt(coarse.outcome) >= PLAIN_ENOUGH)
      return { explorer, best: explorer.count(coarse), needed: 1, caseWork };
    if (coarse.outcome.verdict === 'refuted') suspects.add(drawn);
  }
  const candidates: Candidate[] = [];
  for (const drawn of suspects) if (!candidates.some(isRefuted)) candidates.push(explorer.check(drawn));
  const best = candidates.sort(byPromise)[0];
  explorer.meter.caseWork = LATER_WORK;
  for (const drawn of best.outcome.verdict === 'held' ? later : []) {
    const candidate = explorer.check(drawn);
    if (isRefuted(candidate)) return { explorer, best: candidate, needed: 1, caseWork: LATER_WORK };
  }
  return { explorer, best, needed: 1 };
}
