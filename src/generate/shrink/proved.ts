import { enclose } from '../../formula/enclose.js';
import { REALS } from '../../formula/interval.js';
import { coordinatesOf } from '../../formula/term.js';
import type { Mdp, Row } from '../../problem/mdp.js';
import { INPUT_NAMES } from '../../problem/problem.js';
import { inputsOf } from '../resolve.js';

/** Whether a row is a distribution, whatever the action. */
function isPlainlyStochastic(row: Row): boolean {
  if (row.kind !== 'probabilities') return true;
  const coordinates = coordinatesOf(row.terms);
  if (coordinates.length === 0) return true; // `compile` has checked it
  const at = enclose(row.terms, coordinates, 0)(coordinates.map(() => REALS));
  const ranges = row.terms.map((term) => at(term).value);
  const most = ranges.reduce((sum, { hi }) => sum + hi, 0);
  return row.rest !== undefined && most <= 1 && ranges.every(({ lo }) => lo >= 0);
}

/** Whether one pass of interval arithmetic proves Assumptions 1 and 2, with no help from declared constants. */
export function provesAssumptions(mdp: Mdp): boolean {
  if (Object.keys(mdp.declared).length > 0) return provesAssumptions({ ...mdp, declared: {} });
  const inputs = inputsOf(mdp);
  return (
    INPUT_NAMES.every((name) => Number.isFinite(inputs[name])) &&
    mdp.states.every(({ row }) => isPlainlyStochastic(row))
  );
}
