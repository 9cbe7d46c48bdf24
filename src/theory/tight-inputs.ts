import { InputError } from '../base/errors.js';
import { memoised } from '../base/lazy.js';
import { SUM_TOLERANCE } from '../problem/fault.js';
import type { Mdp } from '../problem/mdp.js';
import { findBreach, searchExcess } from './assumptions.js';
import { inputsFrom } from './inputs.js';
import type { Input, Inputs } from './setting.js';
import { blockwise, supremaOf } from './suprema/by-block.js';
import { outwardRays, samplesAlong } from './suprema/rays.js';
import { Suprema, type Quantity } from './suprema/suprema.js';

const TOLERANCE = 1e-3;
/** With one coordinate the search nearly always meets its tolerance first. With more, ridges often prevent that. */
const BUDGET = { line: 6e6, space: 1.5e6 };
/** Sampling stops at the state where it has cost this much. */
const ESTIMATE_BUDGET = 1e7;

function supremumOf(suprema: Suprema, quantity: Quantity, share: number): Input {
  if (quantity === 'k_P') return { value: suprema.firstBound(quantity), source: 'proved' };
  const evaluators = suprema.evaluators(quantity);
  const budget = evaluators.every(({ enclosure }) => enclosure.coordinates.length <= 1)
    ? BUDGET.line
    : BUDGET.space;
  const { upper, witness } = suprema.searchForWitness(quantity, {
    tolerance: TOLERANCE,
    budget: share * budget,
  });
  if (upper < Infinity) return { value: upper, source: 'proved' };

  let value = witness?.value ?? -Infinity;
  let spent = 0;
  for (const evaluator of evaluators) {
    const before = evaluator.work;
    for (const ray of outwardRays(evaluator.enclosure.coordinates.map(() => 0)))
      for (const sample of samplesAlong(evaluator, quantity, ray)) value = Math.max(value, sample.value);
    if ((spent += evaluator.work - before) > share * ESTIMATE_BUDGET) break;
  }
  return { value, source: 'estimated' };
}

/**
 * The inputs, by subdivision over all of R^d; always finite. Throws an InputError, with an action that shows it,
 * if the problem breaks an assumption.
 */
export const tightInputs = memoised((mdp: Mdp): Inputs => {
  const breach = findBreach(new Suprema(blockwise(mdp)), BUDGET.space);
  if (breach) throw new InputError(breach);
  return inputsFrom(mdp, supremaOf(mdp, supremumOf));
});

/** How far a row might be from a probability vector, if interval arithmetic cannot show that it is one. */
export function rowDoubt(mdp: Mdp): number | undefined {
  const { upper } = searchExcess(new Suprema(blockwise(mdp)), BUDGET.space);
  return upper > SUM_TOLERANCE ? upper : undefined;
}
