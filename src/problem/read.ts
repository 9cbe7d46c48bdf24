import { quoted } from '../base/suggest.js';
import { isName } from '../formula/parse.js';
import type { Formula } from '../formula/tree.js';
import { ProblemError } from './fault.js';
import { fieldOf, type Field } from './field.js';
import { explainTransposed } from './foreign-tables.js';
import { LIMITS } from './limits.js';
import type { Mdp } from './mdp.js';
import { INPUT_NAMES, countedActions, type InputName, type Problem } from './problem.js';
import { checkSumIsOne, readInit } from './read-init.js';
import { readLets } from './read-lets.js';
import { readMotion, type Reading } from './read-motion.js';
import { readReward } from './read-reward.js';
import { STATE_NAMES } from './scope.js';
import { StateIndex, readCount, readNames, readStates } from './states.js';
import { validate } from './validate.js';
import { parseYaml, readYaml } from './yaml.js';

/** The version of counterexample files. */
export const FORMAT = 1;

const REQUIRED = ['states', 'gamma', 'tau', 'beta'] as const;
// prettier-ignore
const OPTIONAL = ['reward', 'cost', 'actions', 'let', 'transitions', 'logits', 'dynamics', 'terminal', 'init', 'start', 'constants', 'format', 'case'] as const;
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
  loss: 'cost',
  absorbing: 'terminal',
  done: 'terminal',
  goal: 'terminal',
  terminalstates: 'terminal',
  initialstate: 'start',
  startstate: 'start',
};
/** A fixed list, so that a new function does not take a name from a stored file. A call is told by its brackets. */
// prettier-ignore
const RESERVED = new Set<string>([...STATE_NAMES, 'rest', 'exp', 'log', 'sqrt', 'sin', 'cos', 'tanh', 'atan', 'sigmoid', 'min', 'max', 'abs']);

/** Comes before all else, since a later format may have keys that this release does not know. */
function checkKindOfFile(root: Field): void {
  const table = root.table(`a table with the keys ${REQUIRED.join(', ')}, reward`);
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

function notNegative(field: Field, what: string): number {
  const value = field.number();
  return value >= 0 ? value : field.fail(`${value} is negative. Give a ${what} of 0 or more.`);
}

function readStart(field: Field, states: StateIndex): number[] {
  if (field.kind === 'scalar') {
    const only = states.find(field.text("a state's name, or a probability for each state"), field);
    return states.names.map((_, s) => Number(s === only));
  }
  const start = states.given(field).map((entry) => (entry ? notNegative(entry, 'probability') : 0));
  checkSumIsOne(field, 'probabilities', start);
  return start;
}

/** The entries of a problem's `constants`. */
export function constantFields(root: Field): [InputName, Field][] {
  const { constants } = root.keys(REQUIRED, OPTIONAL, MEANT);
  return Object.entries(constants?.keys([], INPUT_NAMES) ?? {}) as [InputName, Field][];
}

function readConstants(root: Field): Problem['constants'] {
  return Object.fromEntries(constantFields(root).map(([name, entry]) => [name, notNegative(entry, 'bound')]));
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
  const states = new StateIndex(space.states, keys.terminal);
  const names = new Set<string>(STATE_NAMES);
  const actions = readActions(keys.actions).map((name) => declare(name, keys.actions ?? root, names));
  const lets = [...(keys.let?.table('a table, as in {name: formula}') ?? [])];
  const definitions = readLets(
    new Map(lets.map(([name, field]) => [declare(name, field, names), field])),
    formula,
  );
  const reading = { states, actions, names, from, formula };
  const motion = readMotion(keys, reading);
  const tau = keys.tau.positive();
  return {
    ...space,
    actions,
    gamma: readGamma(keys.gamma),
    tau,
    beta: readBeta(keys.beta, tau),
    definitions,
    ...readReward(root, keys, reading),
    ...(motion && { motion }),
    init: readInit(keys.init, states, actions.length),
    ...(states.terminal.size > 0 && { terminal: [...states.terminal].sort((x, y) => x - y) }),
    ...(keys.start && !keys.start.is('uniform') && { start: readStart(keys.start, states) }),
    ...(keys.constants && { constants: readConstants(root) }),
  };
}

/** The problem in a problem or counterexample file. `checkedProblem` tests its `constants`; `case` has its own reader. */
export function readProblem(root: Field): Problem {
  return readCompiled(root).problem;
}

export interface Compiled {
  readonly problem: Problem;
  readonly mdp: Mdp;
}

/** The same, with its MDP. */
export function readCompiled(root: Field): Compiled {
  const origins = new Map<object, Field>();
  const problem = readParts(root, (field, part) => {
    origins.set(part, field);
    return part;
  });
  try {
    return { problem, mdp: validate(problem) };
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    throw (origins.get(error.part) ?? root).errorAtLine(explainTransposed(problem, error) ?? error.message);
  }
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
