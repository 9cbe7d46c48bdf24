/** What a valid problem says that its author may not mean. */
import { channel } from 'node:diagnostics_channel';
import { quoted } from '../base/suggest.js';
import { targetsOf, type Mdp } from './mdp.js';
import { rewardKey, type Problem, type Reward } from './problem.js';

/** Each note on a file that a command opens is published here, as text. */
export const NOTES = channel('wpg-verify:note');

const MOST_NAMED = 5;

/** States that can be entered but never left, and where the action changes nothing. */
function apparentEnds({ states }: Mdp): string[] {
  // Under `dynamics` every state leads to every other.
  if (states[0].row.kind === 'binned') return [];
  const exits = states.map(({ row }, s) => targetsOf(row).filter((next) => next !== s));
  const entered = new Set(exits.flat());
  return states
    .filter(
      ({ terminal, reward }, s) =>
        !terminal && reward.kind === 'constant' && exits[s].length === 0 && entered.has(s),
    )
    .map(({ name }) => name);
}

function endlessNote(names: readonly string[]): string {
  const list = names
    .slice(0, MOST_NAMED)
    .map((name) => (/^[\p{L}\p{N}_]+$/u.test(name) ? name : JSON.stringify(name)));
  if (names.length > MOST_NAMED) list.push('...');
  const subject =
    names.length > 1
      ? `${names.length} states look like ends`
      : `state ${quoted(names[0])} looks like an end`;
  return (
    `${subject}: absorbing, with a constant reward. Such a state earns that reward and the entropy bonus for ever, ` +
    `which can reverse the policy. If the episode ends there, write terminal: [${list.join(', ')}].`
  );
}

const isZero = (reward: Reward): boolean =>
  reward.kind === 'table'
    ? reward.entries.every(({ value }) => isZero(value))
    : reward.kind === 'number' && reward.value === 0;

function unpaidNotes(problem: Problem): string[] {
  const { reward, states, terminal = [] } = problem;
  const s = terminal.find((end) => 'each' in reward && !isZero(reward.each[end]));
  if (s === undefined) return [];
  return [
    `state ${quoted(states[s])} is terminal, so its ${rewardKey(problem)} is never counted. ` +
      `To count it on arrival, add a multiple of (s_next == ${s}) to the ${rewardKey(problem)} of the other states.`,
  ];
}

export function notesOn(problem: Problem, mdp: Mdp): string[] {
  const ends = apparentEnds(mdp);
  return [...(ends.length > 0 ? [endlessNote(ends)] : []), ...unpaidNotes(problem)];
}
