import type { KinkError } from '../formula/resolve.js';
import { coordinatesOf } from '../formula/term.js';
import type { Operator } from '../formula/tree.js';
import { atAction, sampleActions, valuesAt, zeroOf } from './sampled-actions.js';
import { referenceStd, type Problem } from './problem.js';

export const SMOOTHNESS =
  "The paper's smoothness assumption needs rewards and transitions with Lipschitz gradients in the action.";

const SMOOTH_STAND_INS: Partial<Record<Operator, string>> = {
  abs: 'Smooth it: for abs(z), write sqrt(z^2 + 0.01).',
  max: 'Smooth it: for max(y, z), write (y + z + sqrt((y - z)^2 + 0.01))/2; to clip z, use tanh(z).',
  min: 'Smooth it: for min(y, z), write (y + z - sqrt((y - z)^2 + 0.01))/2; to clip z, use tanh(z).',
};

/** What is not smooth, where, why that matters, and a way out. */
export function explainKink({ op, switches, message }: KinkError, problem: Problem): string {
  const sampled = sampleActions(coordinatesOf(switches), referenceStd(problem));
  const action = valuesAt(switches, sampled)
    .map((values, i) => zeroOf(switches[i], values, sampled))
    .find(Boolean);
  const standIn = SMOOTH_STAND_INS[op];
  const where = action
    ? `: it has a ${standIn ? 'kink' : 'jump'}${atAction(action, sampled, problem.actions)}`
    : '';
  return `${message}${where}. ${SMOOTHNESS} ${standIn ?? 'Smooth it: for (y > z), write sigmoid(10*(y - z)).'}`;
}
