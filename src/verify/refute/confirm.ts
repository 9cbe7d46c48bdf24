import { roundedUp } from '../../base/digits.js';
import * as wide from '../../base/wide.js';
import type { Claim } from '../../claims/claim.js';
import type { Case } from '../../generate/case.js';
import { inputsOf, mdpOf, withAbsoluteEta } from '../../generate/derived.js';
import { usedCoordinates } from '../../problem/mdp.js';
import { INPUT_NAMES } from '../../problem/problem.js';
import { clarityOf, type Failure } from '../failure.js';
import type { Finding } from '../findings.js';
import { secondOpinion } from '../second-opinion/opinion.js';
import type { Confirmation } from '../result.js';
import { checkCase, fastSolver, samePoint, type TrialOptions } from '../trial.js';

/** The case with its seven inputs declared, so that later releases, whose bounds may be tighter, judge it alike. */
export function withPinnedInputs(claim: Claim, drawn: Case, digits?: number): Case {
  if (![...claim.names].some((name) => claim.scene.names[name].usesInputs)) return drawn;
  const inputs = inputsOf(mdpOf(drawn.problem));
  const bounds = INPUT_NAMES.map((name) => [name, digits ? roundedUp(inputs[name], digits) : inputs[name]]);
  return { ...withAbsoluteEta(drawn), problem: { ...drawn.problem, constants: Object.fromEntries(bounds) } };
}

const sameViolation = (
  claim: Claim,
  { drawn, finding }: Failure,
  options: TrialOptions,
): Finding | undefined =>
  checkCase(claim, drawn, options).violations.find((again) => samePoint(again, finding));

/** Pins the inputs, rounded up to as few digits as leave the violation about as large, and as plain. */
export function pinned(claim: Claim, failure: Failure, options: TrialOptions = {}): Failure {
  for (const digits of [2, 3, 4, 6, undefined]) {
    const drawn = withPinnedInputs(claim, failure.drawn, digits);
    if (drawn === failure.drawn) break;
    const finding = sameViolation(claim, { ...failure, drawn }, options);
    const kept = finding && wide.toNumber(wide.div(finding.margin, failure.finding.margin));
    if (kept && kept > 0.1 && kept < 1.1 && clarityOf(finding) >= Math.min(1, clarityOf(failure.finding) / 2))
      return { drawn, finding };
  }
  return failure;
}

/** Quadrature over more coordinates than this takes too long. */
const MOST_COORDINATES = 2;

/** Asks the reference, finer grids and, where some action coordinate was computed in closed form, quadrature. */
export function confirmationsOf(claim: Claim, failure: Failure, options: TrialOptions = {}): Confirmation[] {
  const verdictWith = (changes: TrialOptions): Confirmation['verdict'] => {
    const { verdict } = checkCase(claim, failure.drawn, { ...options, ...changes });
    return verdict === 'vacuous' ? 'undecided' : verdict;
  };
  const { states, d } = mdpOf(failure.drawn.problem);
  const hasClosedForm = states.some((state) => usedCoordinates(state).length < d);
  const build = options.solver ?? fastSolver;
  const confirmations: Confirmation[] = [
    ...secondOpinion(claim, failure, options),
    { method: 'finer grids', verdict: verdictWith({ level: 1 }) },
  ];
  if (hasClosedForm && d <= MOST_COORDINATES) {
    const verdict = verdictWith({
      solver: (mdp, resolution) => build(mdp, { ...resolution, closedForms: false }),
    });
    confirmations.push({ method: 'quadrature in place of closed forms', verdict });
  }
  return confirmations;
}
