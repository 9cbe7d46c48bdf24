// The runs of a user's own problem that `shrink` tries, where the user has not fixed the step or the horizon.
import { attempt, InputError } from '../../base/errors.js';
import { gateOf, type Claim } from '../../claims/claim.js';
import { ETA_NAMES, PROBLEM_NAMES } from '../../claims/names/constants.js';
import { namesIn } from '../../formula/tree.js';
import type { Case, Horizon } from '../../generate/case.js';
import { requireSteps } from '../../generate/derived.js';
import { short } from '../../generate/dice.js';
import { isCovered, usesEta } from '../../problem/algorithm.js';
import type { Problem } from '../../problem/problem.js';
import type { Statement } from '../files/conjecture.js';
import { fullRun } from '../search/full-run.js';
import { screenClaims } from '../trial.js';

export type Step = Pick<Case, 'eta' | 'etaUnit' | 'algorithm'>;

export const THEOREM_STEP: Step = { eta: 1, etaUnit: 'eta_0' };
/** Values of eta * beta, and others for when the assumptions exclude those. */
const USUAL_STEPS = [0.1, 0.25, 0.5, 0.02, 1];
const RARE_STEPS = [0.009, 1.5, 9e-4, 1.9, 9e-5, 9e-7, 9e-10];
/** Values of beta * t. */
const LATE_TIMES = Array.from({ length: 20 }, (_, j) => 16 * 4 ** j);
const SHARES_OF_ETA_0 = [0.4, 0.09, 9e-4];

/** The assumptions that speak only of the problem, the step and some more names, as a claim that is vacuous where they fail. */
function fixedGate(claim: Claim, more: readonly string[] = []): Claim {
  const isFixed = (name: string): boolean =>
    name in PROBLEM_NAMES || name in ETA_NAMES || more.includes(name);
  return gateOf(
    claim,
    claim.assume.filter(({ lhs, rhs }) => [...namesIn(lhs), ...namesIn(rhs)].every(isFixed)),
  );
}

/** The usual steps that the assumptions admit, else the first others that they do, else one to show what is missed. */
export function stepsToTry(problem: Problem, { claim, limits }: Statement): Step[] {
  const { algorithm } = claim;
  if (!usesEta(algorithm)) return [{ eta: 1 }];
  const isMirror = algorithm?.update === 'mirror';
  const gate = fixedGate(claim);
  const isAdmitted = (step: Step): boolean => {
    const drawn = { problem, ...step, algorithm, horizon: { steps: 0 } };
    return (
      !(attempt(InputError, () => requireSteps(drawn)) instanceof InputError) &&
      screenClaims([gate], drawn)[0].verdict !== 'vacuous'
    );
  };
  const sized = (steps: readonly number[]): Step[] =>
    steps.map((step) => ({ eta: isMirror ? step / problem.tau : short(step / problem.beta) }));
  const ofEta0 = (shares: readonly number[]): Step[] =>
    claim.names.has('eta_0') ? shares.map((eta) => ({ ...THEOREM_STEP, eta })) : [];
  const usual = [...ofEta0([1]), ...sized(USUAL_STEPS)];
  const ofUsual = usual.filter(isAdmitted);
  if (ofUsual.length > 0) return ofUsual;
  const [low, high] = limits.eta ?? [0, 0];
  const inRange = [high, 0.9 * high, 1.1 * low, (low + high) / 2].filter(
    (eta) => eta > 0 && eta * problem.beta < 2,
  );
  const others = [...inRange.map((eta) => ({ eta })), ...ofEta0(SHARES_OF_ETA_0), ...sized(RARE_STEPS)];
  const admitted = others.filter(isAdmitted);
  return admitted.length > 0 ? admitted.slice(0, 2) : usual.slice(0, 1);
}

/** The usual length, and as far as the assumptions on k or t reach: to their bounds, or else until they are met. */
export function horizonsToTry(
  step: Step,
  problem: Problem,
  { claim, limits: { k, t } }: Statement,
): Horizon[] {
  const { tau, beta } = problem;
  const horizons = (k || t ? [{}, { k, t }] : [{}]).map((ranges) => fullRun({ ...step, tau, beta }, ranges));
  const gate = fixedGate(claim, ['k', 't']);
  const isAdmitted = (horizon: Horizon): boolean =>
    screenClaims([gate], { problem, ...step, horizon })[0].verdict !== 'vacuous';
  if (horizons.some(isAdmitted)) return horizons;
  const later = LATE_TIMES.map((time) => ({ time: short(time / beta) })).find(isAdmitted);
  return later ? [{ time: 4 * later.time }] : horizons;
}

/** Values of beta * t at which a run may still be in a well. */
const MUCH_LATER = [1e3, 1e6];

/** For a claim that speaks of the time, and so may fail only late: a run made far longer. */
export function laterRuns({ statement }: Claim, drawn: Case): Case[] {
  const names = statement.flatMap(({ lhs, rhs }) => [...namesIn(lhs), ...namesIn(rhs)]);
  if (!isCovered(drawn.algorithm)) return [];
  if (!names.includes('t') && !names.includes('k')) return [];
  return MUCH_LATER.map((time) => ({ ...drawn, horizon: { time: short(time / drawn.problem.beta) } }));
}
