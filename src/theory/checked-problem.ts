import { format } from '../base/wide.js';
import { Field, fieldOf } from '../problem/field.js';
import type { Mdp } from '../problem/mdp.js';
import { NOTES, notesOn } from '../problem/notes.js';
import type { InputName, Problem } from '../problem/problem.js';
import { type Compiled, constantFields, readCompiled } from '../problem/read.js';
import { problemToData } from '../problem/write.js';
import { readYaml } from '../problem/yaml.js';
import { excessFinder, type FindExcess } from './excess.js';
import { cheapInputs } from './inputs.js';
import type { Inputs } from './setting.js';

/** Shares of a declared constant: what round-off can explain, and what rounding it to ten digits can. */
const ROUND_OFF = 1e-13;
const ROUNDING = 1e-9;

/** A user's bounds need not cover the reward and the policy that stand for the end of an episode. */
function terminalInputs(mdp: Mdp): Inputs | undefined {
  const end = mdp.states.find(({ terminal }) => terminal);
  const row = { kind: 'probabilities', targets: [], terms: [], rest: 0 } as const;
  return end && cheapInputs({ ...mdp, states: [{ ...end, row }], start: [1], declared: {} });
}

/** The declared bound, raised to `least` or if it is a true one rounded down. A false one is refused at its line. */
function checkedBound(name: InputName, field: Field, least: number, findExcess: FindExcess): number {
  const declared = field.number();
  const bound = Math.max(declared, least);
  const raisedBy = (share: number): number => bound * (1 + share) + 1e-14;
  if (!findExcess(name, raisedBy(ROUND_OFF))) return bound;
  const excess = findExcess(name, raisedBy(ROUNDING));
  if (!excess) return raisedBy(ROUNDING);
  throw field.errorAtLine(
    `constants: ${name} = ${declared} is too small: ${excess.what} is at least ${format(excess.value, 10)}. ` +
      'Raise it, or remove it and wpg will derive a bound.',
  );
}

/**
 * How a user's problem enters every command: as a path, a parsed file, or a Problem that a program built or edited.
 * Throws an InputError if it is malformed, or if a constant that it declares is shown to be false.
 */
export function checkedProblem(source: string | Field | Problem): Problem {
  return checkedAndCompiled(source).problem;
}

/** The same, with its MDP. */
export function checkedAndCompiled(source: string | Field | Problem): Compiled {
  const root =
    typeof source === 'string'
      ? readYaml(source)
      : source instanceof Field
        ? source
        : fieldOf(problemToData(source));
  const { problem, mdp } = readCompiled(root);
  if (typeof source === 'string')
    for (const note of notesOn(problem, mdp)) NOTES.publish(`${source}: ${note}`);
  if (!problem.constants) return { problem, mdp };
  const findExcess = excessFinder({ ...mdp, declared: {} });
  const ofEnds = terminalInputs(mdp);
  const bounds = constantFields(root).map(([name, field]) => [
    name,
    checkedBound(name, field, ofEnds?.[name].value ?? 0, findExcess),
  ]);
  const constants = Object.fromEntries(bounds);
  return { problem: { ...problem, constants }, mdp: { ...mdp, declared: constants } };
}
