import { InputError, UnresolvedError } from '../../base/errors.js';
import { screenAssumptions } from '../../theory/assumptions.js';
import { mdpOf, requireSteps } from '../derived.js';
import { allows } from './decimals.js';
import { fromDraft, toDraft, type Draft } from './draft.js';
import { knobsOf, type Ranges } from './knobs.js';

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
    shares.every((share) => share > 0) &&
    (draft.start ?? []).every((share) => share >= 0) &&
    knobsOf(draft, ranges).every((knob) => allows(knob, knob.value))
  );
}

/**
 * A changed draft in normal form, if it is within the ranges and the paper's assumptions. Those stay proved if they
 * were before. For a user's formula that defeats the proof, no action may be found that breaks them.
 */
export function admit(changed: Draft, ranges: Ranges): Draft | undefined {
  try {
    if (!isWithin(changed, ranges)) return undefined;
    const drawn = fromDraft(changed);
    requireSteps(drawn);
    const draft = toDraft(drawn);
    return draft.isProved || (!changed.isProved && !screenAssumptions(mdpOf(drawn.problem)))
      ? draft
      : undefined;
  } catch (error) {
    if (error instanceof InputError || error instanceof UnresolvedError) return undefined;
    throw error;
  }
}
