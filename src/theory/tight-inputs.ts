import { InputError } from '../base/errors.js';
import { memoised } from '../base/lazy.js';
import { SUM_TOLERANCE } from '../problem/fault.js';
import type { Mdp } from '../problem/mdp.js';
import { findBreach, searchExcess } from './assumptions.js';
import { inputsFrom } from './inputs.js';
import type { Input, Inputs } from './setting.js';
import { outwardRays, samplesAlong } from './suprema/rays.js';
import { Survey, type Quantity } from './suprema/survey.js';

const TOLERANCE = 1e-3;
/** With one coordinate the search nearly always meets its tolerance first. With more, ridges often prevent that. */
const BUDGET = { line: 6e6, space: 1.5e6 };
/** Sampling stops at the state where it has cost this much. */
const ESTIMATE_BUDGET = 1e7;

function supremumOf(survey: Survey, quantity: Quantity): Input {
  if (quantity === 'k_P') return { value: survey.firstBound(quantity), source: 'proved' };
  const surveyors = survey.surveyors(quantity);
  const budget = surveyors.every(({ gauge }) => gauge.coordinates.length <= 1) ? BUDGET.line : BUDGET.space;
  const { upper, witness } = survey.searchForWitness(quantity, { tolerance: TOLERANCE, budget });
  if (upper < Infinity) return { value: upper, source: 'proved' };

  let value = witness?.value ?? -Infinity;
  let spent = 0;
  for (const surveyor of surveyors) {
    const before = surveyor.work;
    for (const ray of outwardRays(surveyor.gauge.coordinates.map(() => 0)))
      for (const sample of samplesAlong(surveyor, quantity, ray)) value = Math.max(value, sample.value);
    if ((spent += surveyor.work - before) > ESTIMATE_BUDGET) break;
  }
  return { value, source: 'estimated' };
}

/**
 * The inputs, by subdivision over all of R^d; always finite. Throws an InputError, with an action that shows it,
 * if the problem breaks an assumption.
 */
export const tightInputs = memoised((mdp: Mdp): Inputs => {
  const survey = new Survey(mdp);
  const breach = findBreach(survey, BUDGET.space);
  if (breach) throw new InputError(breach);
  return inputsFrom(mdp, (quantity) => supremumOf(survey, quantity));
});

/** How far a row might be from a probability vector, if that could not be ruled out: an identity, say, makes it one. */
export function rowDoubt(mdp: Mdp): number | undefined {
  const { upper } = searchExcess(new Survey(mdp), BUDGET.space);
  return upper > SUM_TOLERANCE ? upper : undefined;
}
