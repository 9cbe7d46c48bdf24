import { quoted } from '../base/suggest.js';
import { isName } from '../formula/parse.js';
import { FUNCTIONS } from '../formula/spelling.js';
import type { Formula } from '../formula/tree.js';
import { ProblemError } from './fault.js';
import { fieldOf, type Field } from './field.js';
import { LIMITS } from './limits.js';
import { INPUT_NAMES, countedActions, type InputName, type Problem } from './problem.js';
import { checkSumIsOne, readInit } from './read-init.js';
import { readLets } from './read-lets.js';
import { readMotion, type Reading } from './read-motion.js';
import { STATE_NAMES } from './scope.js';
import { StateIndex, readCount, readNames, readStates } from './states.js';
import { validate } from './validate.js';
import { parseYaml, readYaml } from './yaml.js';

/** The version of counterexample files. */
export const FORMAT = 1;

const REQUIRED = ['states', 'gamma', 'tau', 'beta', 'reward'] as const;
// prettier-ignore
const OPTIONAL = ['actions', 'let', 'transitions', 'logits', 'dynamics', 'terminal', 'init', 'start', 'constants', 'format', 'case'] as const;
const MEANT = {
  discount: 'gamma',
  discountfactor: 'gamma',
  γ: 'gamma',
  temperature: 'tau',
  entropy: 'tau',
  τ: 'tau',
  penalty: 'beta',
  β: 'beta',
  r: 'reward',
  p: 'transitions',
  policy: 'init',
  initial: 'init',
  pi0: 'init',
  rho0: 'start',
  definitions: 'let',
};
const RESERVED = new Set<string>([...STATE_NAMES, ...FUNCTIONS, 'rest']);

/** Comes before all else, since a later format may have keys that this release does not know. */
function checkKindOfFile(root: Field): void {
  const table = root.table(`a table with the keys ${REQUIRED.join(', ')}`);
  for (const [key, field] of table) {
    if (key.toLowerCase() === 'format' && field.number() !== FORMAT) {
      field.fail(`this release reads format ${FORMAT}, not ${field.text()}. Upgrade wpg-verify.`);
    }
    if (key === 'claim' && !table.has('states')) {
      field.fail('this is a conjecture, not a problem. Give it to wpg falsify.');
    }
  }
}

/** Adds the name of an action or a `let` to those that formulas may use. */
function declare(written: string, field: Field, names: Set<string>): string {
  const name = written.normalize('NFC');
  if (RESERVED.has(name) || name.toLowerCase() === 'rest') {
    field.fail(`${quoted(name)} has a meaning of its own in formulas. Choose another name.`);
  }
  if (!isName(name)) {
    field.fail(
      `a formula cannot refer to ${quoted(name)}. Choose a name of letters, digits and _, a letter first.`,
    );
  }
  if (names.has(name)) field.fail(`${quoted(name)} already names an action or a let. Choose another name.`);
  names.add(name);
  return name;
}

function readActions(field: Field | undefined): string[] {
  if (!field) return ['a'];
  return field.kind === 'list'
    ? readNames(field, LIMITS.actions)
    : countedActions(readCount(field, LIMITS.actions));
}

function readGamma(field: Field): number {
  const gamma = field.number();
  if (gamma > 0 && gamma < 1) return gamma;
  field.fail(`the discount must lie strictly between 0 and 1, not ${gamma}. Use a value such as 0.9.`);
}

function readBeta(field: Field, tau: number): number {
  const beta = field.positive();
  if (tau / beta > 0 && tau / beta < Infinity) return beta;
  field.fail('the variance tau/beta is beyond the range of a double. Use other units for the action.');
}

function readStart(field: Field, states: StateIndex): number[] {
  const start = states.each(field).map((entry) => entry.positive());
  checkSumIsOne(field, 'probabilities', start);
  return start;
}

/** The entries of a problem's `constants`. */
export function constantFields(root: Field): [InputName, Field][] {
  const { constants } = root.keys(REQUIRED, OPTIONAL, MEANT);
  return Object.entries(constants?.keys([], INPUT_NAMES) ?? {}) as [InputName, Field][];
}

function readConstants(root: Field): Problem['constants'] {
  const entries = constantFields(root).map(([name, entry]) => {
    const bound = entry.number();
    return [name, bound >= 0 ? bound : entry.fail(`${bound} is negative. Give a bound of 0 or more.`)];
  });
  return Object.fromEntries(entries);
}

/** Tables repeat their formulas, so each text is parsed once. The copy lets each use keep its own line. */
function formulaReader(from: Reading['from']): Reading['formula'] {
  const parsed = new Map<unknown, Formula>();
  return (field) => {
    const formula = parsed.get(field.content) ?? field.formula();
    parsed.set(field.content, formula);
    return from(field, { ...formula });
  };
}

function readParts(root: Field, from: Reading['from']): Problem {
  checkKindOfFile(root);
  const keys = root.keys(REQUIRED, OPTIONAL, MEANT);
  const formula = formulaReader(from);
  const space = readStates(keys.states);
  const states = new StateIndex(space.states);
  const names = new Set<string>(STATE_NAMES);
  const actions = readActions(keys.actions).map((name) => declare(name, keys.actions ?? root, names));
  const lets = [...(keys.let?.table('a table, as in {name: formula}') ?? [])];
  const definitions = readLets(
    new Map(lets.map(([name, field]) => [declare(name, field, names), field])),
    formula,
  );
  const motion = readMotion(keys, { states, names, from, formula });
  const tau = keys.tau.positive();
  return {
    ...space,
    actions,
    gamma: readGamma(keys.gamma),
    tau,
    beta: readBeta(keys.beta, tau),
    definitions,
    reward:
      keys.reward.kind === 'scalar'
        ? { all: formula(keys.reward) }
        : { each: states.each(keys.reward).map(formula) },
    ...(motion && { motion }),
    init: readInit(keys.init, states, actions.length),
    ...(keys.terminal && { terminal: keys.terminal.list().map((item) => states.find(item.text(), item)) }),
    ...(keys.start && !keys.start.is('uniform') && { start: readStart(keys.start, states) }),
    ...(keys.constants && { constants: readConstants(root) }),
  };
}

/** The problem in a problem or counterexample file. `checkedProblem` tests its `constants`; `case` has its own reader. */
export function readProblem(root: Field): Problem {
  const origins = new Map<object, Field>();
  const problem = readParts(root, (field, part) => {
    origins.set(part, field);
    return part;
  });
  try {
    validate(problem);
  } catch (error) {
    throw error instanceof ProblemError
      ? (origins.get(error.part) ?? root).errorAtLine(error.message)
      : error;
  }
  return problem;
}

/** Reads a YAML or JSON problem file. An InputError names the line, the cause and the cure. */
export function loadProblem(path: string): Problem {
  return readProblem(readYaml(path));
}

/** Reads the text of a problem file; `fileName` is for messages. */
export function parseProblem(text: string, fileName = 'problem'): Problem {
  return readProblem(parseYaml(text, fileName));
}

/** Reads a problem file's content from plain data, such as parsed JSON. */
export function problemFromData(data: unknown): Problem {
  return readProblem(fieldOf(data));
}
