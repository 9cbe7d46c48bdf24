import { enclose } from '../../formula/intervals/enclose.js';
import { REALS } from '../../formula/intervals/interval.js';
import { coordinatesOf } from '../../formula/term.js';
import type { Mdp, Row } from '../../problem/mdp.js';
import { cheapInputs } from '../../theory/inputs.js';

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
  const inputs = Object.values(cheapInputs({ ...mdp, declared: {} }));
  return (
    inputs.every(({ value }) => value < Infinity) && mdp.states.every(({ row }) => isPlainlyStochastic(row))
  );
}
