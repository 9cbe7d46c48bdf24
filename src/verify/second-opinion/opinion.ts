// What the reference makes of a violation that the fast solver found.
import { attempt, UnresolvedError } from '../../base/errors.js';
import { lazy } from '../../base/lazy.js';
import * as wide from '../../base/wide.js';
import type { Wide } from '../../base/wide.js';
import type { Claim } from '../../claims/claim.js';
import { entry, evaluate, type Reading } from '../../claims/evaluate.js';
import { ETA_NAMES, PROBLEM_NAMES } from '../../claims/names/constants.js';
import { namesBehind, type Place, type Scene, type Snapshot } from '../../claims/scene.js';
import {
  constantsScene,
  flowScene,
  runScene,
  sharpScene,
  stepScene,
  theoremScene,
} from '../../claims/scenes/index.js';
import type { Case } from '../../generate/case.js';
import type { Failure } from '../failure.js';
import type { Confirmation } from '../result.js';
import { fastSnapshots, REFERENCE_NAMES, referenceReadings, sharesOfError } from './readings.js';
import { checkCase, samePoint, samplesOf, type Outcome, type TrialOptions } from '../trial.js';

type Opinion = Omit<Confirmation, 'method'>;

const SCENES_OF_RUNS = [runScene, stepScene, theoremScene, sharpScene, constantsScene, flowScene];
/** The reference's work on one grid: about half a second. */
const BUDGET = 5e8;

/** Numbers of the case and constants of the theorems, which the reference takes as they are. */
function isGiven({ names, extras }: Scene, name: string): boolean {
  const { formula, usesInputs } = names[name];
  const isListed = [PROBLEM_NAMES, ETA_NAMES, extras].some((table) => name in table);
  return isListed || ['k', 't', 'rho_0'].includes(name) || formula !== undefined || usesInputs === true;
}

/** Empty where there is nothing to ask: the claim measures no run, or it is about a solver that is wrong on purpose. */
export function secondOpinion(claim: Claim, failure: Failure, options: TrialOptions = {}): Confirmation[] {
  if (options.solver || !SCENES_OF_RUNS.includes(claim.scene)) return [];
  const statement = claim.statement
    .filter(({ text }) => text === failure.finding.relation)
    .map((relation) => ({ ...relation, allowance: undefined }));
  const formulas = [...statement, ...claim.assume].flatMap(({ lhs, rhs }) => [lhs, rhs]);
  const measured = [...namesBehind(claim.scene, formulas)].filter((name) => !isGiven(claim.scene, name));
  if (measured.length === 0) return [];
  const opinion = attempt(UnresolvedError, () =>
    opinionOn({ ...claim, statement, decisiveIf: [] }, failure, measured, options),
  );
  const method = 'the reference';
  if (opinion instanceof UnresolvedError) return [{ method, verdict: 'undecided', reason: opinion.message }];
  return [{ method, ...opinion }];
}

function opinionOn(
  claim: Claim,
  { drawn, finding }: Failure,
  measured: readonly string[],
  options: TrialOptions,
): Opinion {
  const unknown = measured.find((name) => !REFERENCE_NAMES.includes(name));
  if (unknown) throw new UnresolvedError(`it does not measure ${unknown}`);
  const fast = fastSnapshots(claim.scene, drawn, claim.names, options).find(
    ({ place }) => JSON.stringify(place) === JSON.stringify(finding.place),
  );
  if (!fast) throw new RangeError('The violation is at no snapshot of its case.');

  const known = new Map<string, Record<string, Reading>>();
  let dissent: Opinion | undefined;

  /** The reference's readings at a place. It takes some steps on the way in the same run. */
  function readingsAt(place: Place, onTheWay: readonly Place[] = []): Record<string, Reading> {
    const keyOf = ({ k, t }: Place): string => wide.format(k ?? t ?? 0, 15);
    if (!known.has(keyOf(place))) {
      const places = [...onTheWay, place];
      referenceReadings(drawn, places, measured, BUDGET).forEach((readings, j) =>
        known.set(keyOf(places[j]), readings),
      );
    }
    return known.get(keyOf(place)) ?? {};
  }

  /** A snapshot whose measured names come from the reference. Each is compared with the fast solver's as it is read. */
  function byReference(own: Snapshot): Snapshot {
    const snapshot: Snapshot = {
      ...own,
      read(name) {
        const formula = claim.scene.definitionOf(name);
        if (formula) return evaluate(formula, snapshot);
        if (!measured.includes(name)) return own.read(name);
        const reading = readingsAt(own.place)[name];
        const s = sharesOfError(own.read(name), reading).findIndex((share) => share > 1);
        const subject = reading.length > 1 ? `${name} in state ${drawn.problem.states[s]}` : name;
        if (s >= 0) dissent ??= contradiction(subject, entry(own.read(name), s), reading[s]);
        return reading;
      },
      first: () => first(),
      next: lazy(() => byReference(own.next())),
      *everyStep() {
        const last = wide.toNumber(finding.place.k ?? 0);
        known.clear();
        readingsAt(
          finding.place,
          Array.from({ length: last }, (_, k) => ({ k })),
        );
        for (const step of own.everyStep()) yield byReference(step);
      },
    };
    return snapshot;
  }

  const first = lazy(() => byReference(fast.first()));
  const snapshot = byReference(fast);
  // Here, unlike in a trial, a case that the reference cannot resolve is an error.
  for (const { lhs, rhs } of [...claim.statement, ...claim.assume])
    for (const side of [lhs, rhs]) evaluate(side, snapshot);
  if (dissent) return dissent;

  const scene = { ...claim.scene, open: () => [snapshot] };
  const again = samplesOf({ ...claim, scene }, drawn).find((sample) => samePoint(sample, finding));
  if (again?.verdict === 'refuted') return { verdict: 'refuted' };
  if (
    again &&
    wide.compare(wide.sub(again.margin, finding.margin), wide.add(again.error, finding.error)) > 0
  ) {
    const [first, second] = [finding, again].map(({ margin, error }) => ({ value: margin, floor: error }));
    return contradiction(`the margin of ${finding.relation}`, first, second);
  }
  return { verdict: 'undecided', reason: 'its error is too large to tell' };
}

type Uncertain = { readonly value: Wide; readonly floor: Wide };

function contradiction(subject: string, fast: Uncertain, reference: Uncertain): Opinion {
  const shown = ({ value, floor }: Uncertain): string =>
    `${wide.format(value, 13)} ± ${wide.format(floor, 1)}`;
  return {
    verdict: 'held',
    reason: `${subject} is ${shown(fast)} by the fast solver, but ${shown(reference)} by the reference`,
  };
}

/** Why a violation cannot be reported, if some method contradicts it. */
export function dissentIn(confirmations: readonly Confirmation[]): string | undefined {
  const dissent = confirmations.find(({ verdict }) => verdict === 'held');
  return (
    dissent &&
    `an apparent violation was contradicted by ${dissent.method}${dissent.reason ? `: ${dissent.reason}` : ''}.`
  );
}

export interface ConfirmedOutcome extends Outcome {
  /** For a violation: what confirmed it, or contradicted it. */
  readonly confirmations?: readonly Confirmation[];
}

/** Checks one claim on one case. A violation that the reference contradicts leaves the case undecided. */
export function checkAndConfirm(claim: Claim, drawn: Case, options: TrialOptions = {}): ConfirmedOutcome {
  const outcome = checkCase(claim, drawn, options);
  if (outcome.verdict !== 'refuted' || !outcome.closest) return outcome;
  const confirmations: Confirmation[] = [
    ...secondOpinion(claim, { drawn, finding: outcome.closest }, options),
    // `checkCase` has repeated the comparison on a third grid.
    { method: 'finer grids', verdict: 'refuted' },
  ];
  const unresolved = dissentIn(confirmations);
  return unresolved
    ? { verdict: 'undecided', violations: [], unresolved, confirmations }
    : { ...outcome, confirmations };
}
