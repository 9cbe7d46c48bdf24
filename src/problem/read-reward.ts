import { num } from '../formula/tree.js';
import type { Field } from './field.js';
import { refuseDiscreteReward } from './foreign-tables.js';
import type { Problem, Reward } from './problem.js';
import { readRow, type Reading } from './read-motion.js';

function readEntry(field: Field | undefined, reading: Reading): Reward {
  if (!field) return num(0);
  if (field.kind === 'scalar') return reading.formula(field);
  const entries = readRow(field, reading).map((entry) => {
    const { target, value } = entry;
    if (value !== 'rest') return reading.from(field, { target, value });
    return field.fail('rest stands only for a probability. Write the amount out.');
  });
  return { kind: 'table', entries };
}

/** Whichever of `reward` and `cost` a file has. */
export function readReward(
  root: Field,
  { reward, cost }: { reward?: Field; cost?: Field },
  reading: Reading,
): Pick<Problem, 'reward' | 'isCost'> {
  if (reward) cost?.fail('it stands in place of reward, which is also given. Keep one.');
  const field = reward ?? cost ?? root.fail('the key "reward" is missing. Add it, or "cost".');
  const sign = cost && { isCost: true };
  if (field.kind === 'scalar') return { reward: { all: reading.formula(field) }, ...sign };
  refuseDiscreteReward(field, reading);
  return {
    reward: { each: reading.states.eachLive(field).map((entry) => readEntry(entry, reading)) },
    ...sign,
  };
}
