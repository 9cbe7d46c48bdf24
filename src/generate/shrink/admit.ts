import { InputError, UnresolvedError } from '../../base/errors.js';
import { enclose } from '../../formula/enclose.js';
import { REALS } from '../../formula/interval.js';
import { coordinatesOf } from '../../formula/term.js';
import type { Row } from '../../problem/mdp.js';
import type { Problem } from '../../problem/problem.js';
import { validate } from '../../problem/validate.js';
import { suprema } from '../../theory/inputs.js';
import { mdpOf } from '../resolve.js';
import { allows } from './decimals.js';
import { fromDraft, toDraft, type Draft } from './draft.js';
import { knobsOf, type Ranges } from './knobs.js';

/** Whether interval arithmetic alone shows a row to be a distribution, whatever the action. */
function isPlainlyStochastic(row: Row): boolean {
  if (row.kind !== 'probabilities') return true;
  const coordinates = coordinatesOf(row.terms);
  if (coordinates.length === 0) return true; // `compile` has checked it
  const at = enclose(row.terms, coordinates, 0)(coordinates.map(() => REALS));
  const ranges = row.terms.map((term) => at(term).value);
  const most = ranges.reduce((sum, { hi }) => sum + hi, 0);
  return row.rest !== undefined && most <= 1 && ranges.every(({ lo }) => lo >= 0);
}

/** Assumptions 1 and 2: rewards and derivatives with proved bounds, and rows that are distributions. */
function meetsAssumptions(problem: Problem): boolean {
  const mdp = mdpOf(problem);
  if (!Object.values(suprema(mdp)).every(({ value }) => Number.isFinite(value))) return false;
  if (!mdp.states.every(({ row }) => isPlainlyStochastic(row))) validate(problem);
  return true;
}

function isWithin(draft: Draft, ranges: Ranges): boolean {
  const counts = { states: draft.states.length, d: draft.actions.length };
  const isCounted = Object.entries(counts).every(([key, count]) => {
    const [least, most] = ranges[key] ?? [1, Infinity];
    return count >= least && count <= most;
  });
  const shares = draft.states.flatMap(({ init, policies }) =>
    [init, ...Object.values(policies)].flatMap((law) =>
      law === 'optimal' ? [] : law.map((part) => part.weight),
    ),
  );
  return (
    isCounted &&
    [...shares, ...(draft.start ?? [])].every((share) => share > 0) &&
    knobsOf(draft, ranges).every((knob) => allows(knob, knob.value))
  );
}

/** A changed draft in normal form, if it is within the ranges and the paper's assumptions. */
export function admit(changed: Draft, ranges: Ranges): Draft | undefined {
  try {
    if (!isWithin(changed, ranges)) return undefined;
    const drawn = fromDraft(changed);
    return meetsAssumptions(drawn.problem) ? toDraft(drawn) : undefined;
  } catch (error) {
    if (error instanceof InputError || error instanceof UnresolvedError) return undefined;
    throw error;
  }
}
