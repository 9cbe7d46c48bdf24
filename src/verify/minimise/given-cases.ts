import * as wide from '../../base/wide.js';
import type { Claim } from '../../claims/claim.js';
import type { Case } from '../../generate/case.js';
import { lastStepOf } from '../../generate/derived.js';
import type { Tried } from './conclude.js';
import { Explorer, type Probe } from '../search/explorer.js';
import { clarityAt } from '../failure.js';
import { DEFAULT_CASE_WORK } from '../search/meter.js';
import { byPromise, isRefuted } from '../search/climb.js';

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

/**
 * Tries a user's own cases, however costly, until one fails. A violation that is plain on one grid is passed on as
 * it is: confirming it would cost far more than confirming what it shrinks to. `caseWork` is what it cost to find.
 */
export function tryGivenCases(claim: Claim, cases: readonly Case[]): Tried & { readonly caseWork?: number } {
  const explorer = new Explorer(claim, { caseWork: Infinity, strict: true });
  for (const drawn of cases.flatMap(lengthening)) {
    const before = explorer.meter.work;
    const glimpse = explorer.glance(drawn);
    const caseWork = Math.max(DEFAULT_CASE_WORK, explorer.meter.work - before);
    if (clarityAt(glimpse.outcome) >= PLAIN_ENOUGH)
      return { explorer, best: explorer.count(glimpse), needed: 1, caseWork };
  }
  const probes: Probe[] = [];
  for (const drawn of cases) if (!probes.some(isRefuted)) probes.push(explorer.check(drawn));
  return { explorer, best: probes.sort(byPromise)[0], needed: 1 };
}
