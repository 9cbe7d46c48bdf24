import { format } from '../base/wide.js';
import { compile } from '../problem/compile.js';
import { Field, fieldOf } from '../problem/field.js';
import type { InputName, Problem } from '../problem/problem.js';
import { constantFields, readProblem } from '../problem/read.js';
import { problemToData } from '../problem/write.js';
import { readYaml } from '../problem/yaml.js';
import { excessFinder, type FindExcess } from './excess.js';

/** Shares of a declared constant: what round-off can explain, and what rounding it to ten digits can. */
const ROUND_OFF = 1e-13;
const ROUNDING = 1e-9;

/** The declared bound, raised if it is a true one rounded down. A false one is refused at its line. */
function checkedBound(name: InputName, field: Field, findExcess: FindExcess): number {
  const declared = field.number();
  const raisedBy = (share: number): number => declared * (1 + share) + 1e-14;
  if (!findExcess(name, raisedBy(ROUND_OFF))) return declared;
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
  const root =
    typeof source === 'string'
      ? readYaml(source)
      : source instanceof Field
        ? source
        : fieldOf(problemToData(source));
  const problem = readProblem(root);
  if (!problem.constants) return problem;
  const findExcess = excessFinder(compile({ ...problem, constants: undefined }));
  const bounds = constantFields(root).map(([name, field]) => [name, checkedBound(name, field, findExcess)]);
  return { ...problem, constants: Object.fromEntries(bounds) };
}
