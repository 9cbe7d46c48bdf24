import { mapValues } from '../../base/records.js';
import { quoted, suggestion } from '../../base/suggest.js';
import * as wide from '../../base/wide.js';
import type { Wide } from '../../base/wide.js';
import { defineClaim, type Claim } from '../../claims/claim.js';
import type { Scene } from '../../claims/scene.js';
import { SCENES } from '../../claims/index.js';
import { printFormula } from '../../formula/print.js';
import type { Case, Horizon } from '../../generate/case.js';
import { requireSteps } from '../../generate/derived.js';
import { Dice } from '../../generate/dice.js';
import { algorithmField, isCovered, isDefault, usesEta, type Algorithm } from '../../problem/algorithm.js';
import type { Field } from '../../problem/field.js';
import type { Problem } from '../../problem/problem.js';
import { algorithmFields, readAlgorithm } from '../../problem/read-algorithm.js';
import { readInit } from '../../problem/read-init.js';
import { FORMAT } from '../../problem/read.js';
import { StateIndex } from '../../problem/states.js';
import { problemToData, type ProblemData } from '../../problem/write.js';
import { readYaml } from '../../problem/yaml.js';
import { checkedProblem } from '../../theory/checked-problem.js';
import { horizonAt, toDigits, type Failure } from '../failure.js';
import type { WrongSolver } from '../wrong-solvers/wrong-solver.js';
import { ALGORITHM_MUTANTS, UNMUTATED } from '../wrong-solvers/catalogue.js';
import { checkLets, definitionsOf, readLets, readRelations } from './read-relations.js';
import type { Finding } from '../findings.js';
import { reportedFindingOf } from '../tally.js';

/** The content of a counterexample file: a problem file with `format` and a `case` block. */
export function counterexampleData(claim: Claim, failure: Failure): ProblemData {
  const { problem, algorithm, extras, values, policies } = failure.drawn;
  const {
    relation: statement,
    eta,
    label,
    state,
    lhs,
    rhs,
    ratio,
  } = reportedFindingOf(failure.finding, failure.drawn);
  const horizon = horizonAt(failure);
  const error = wide.toJson(toDigits(failure.finding.error, 2));
  const allowance = claim.statement.find(({ text }) => text === statement)?.allowance;
  const isWitness = wide.compare(failure.finding.margin, wide.neg(failure.finding.error)) >= 0;
  const block = {
    id: claim.id,
    scene: claim.scene.id,
    ...(failure.mutant !== undefined && { mutant: failure.mutant }),
    ...algorithmField(algorithm, problem.states),
    ...(claim.let && { let: claim.let }),
    claim: statement,
    ...(claim.assume.length > 0 && { assume: claim.assume.map(({ text }) => text) }),
    ...(eta !== undefined && { eta }),
    ...('steps' in horizon ? { k: wide.toJson(horizon.steps) } : { t: horizon.time }),
    ...(label !== undefined && { label }),
    ...(state !== undefined && { state }),
    ...{ lhs, rhs, error },
    ...(isWitness && { ...(allowance && { allowance: printFormula(allowance) }), ratio }),
    ...(extras && { extras }),
    ...(values && { values }),
    ...(policies && {
      policies: mapValues(policies, (init) => problemToData({ ...problem, init }).init ?? { mean: 0 }),
    }),
  };
  return { format: FORMAT, ...problemToData(problem), case: block };
}

/** What a counterexample file says. Its claim is rebuilt from the file's own text, not looked up by id. */
export interface Stored {
  readonly path: string;
  readonly claim: Claim;
  readonly drawn: Case;
  /** The wrong solver under which the claim fails, in a file from `wpg mutants`. */
  readonly mutant?: WrongSolver;
  /** The point that the file names, by its state's index, and the sides that were seen there. */
  readonly recorded: Partial<Pick<Finding, 'state' | 'lhs' | 'rhs'>> & { readonly label?: string };
}

function readWide(field: Field): Wide {
  const value = wide.parse(field.text('a number'));
  return Number.isNaN(value) ? field.number() : value;
}

function readSize(field: Field): Wide {
  const value = readWide(field);
  return wide.sign(value) >= 0 ? value : field.fail(`${field.text()} is negative. Use 0 or more.`);
}

function readHorizon(block: Field, eta: Wide, k?: Field, t?: Field): Horizon {
  if (k && t) t.fail('both k and t are given. Keep one.');
  if (t) return { time: wide.sign(readSize(t)) > 0 ? t.positive() : 0 };
  const steps = readSize(k ?? block.fail(`the key "${eta === 0 ? 't' : 'k'}" is missing. Add it.`));
  if (wide.compare(steps, wide.round(steps)) !== 0) k?.fail('it counts steps. Use a whole number.');
  return { steps };
}

function readNamed<T extends { id: string }>(
  what: string,
  known: readonly T[],
  id: string,
  field?: Field,
): T {
  const ids = known.map((each) => each.id);
  return known[ids.indexOf(id)] ?? field?.fail(`there is no ${what} ${quoted(id)}. ${suggestion(id, ids)}`);
}

function readEach<T>(field: Field, read: (entry: Field) => T): Record<string, T> {
  return Object.fromEntries(Array.from(field.table(), ([key, entry]) => [key, read(entry)]));
}

/** A case must give each function and policy that its scene draws, and keep its extras in range. */
function checkFurtherInputs(
  block: Field,
  scene: Scene,
  given: Partial<Record<'extras' | 'values' | 'policies', Field>>,
): void {
  const sample = scene.draw(Dice.of(scene.id), {});
  for (const kind of ['values', 'policies'] as const) {
    const missing = Object.keys(sample[kind] ?? {}).find((key) => !given[kind]?.table().has(key));
    if (missing)
      (given[kind] ?? block).fail(`the scene ${scene.id} needs ${quoted(missing)} under ${kind}. Add it.`);
  }
  for (const [key, field] of Object.entries(given.extras?.keys([], Object.keys(scene.extras)) ?? {})) {
    const [low, high] = scene.extras[key];
    if (field && !(field.number() >= low && field.number() <= high))
      field.fail(`use a number from ${low} to ${high}.`);
  }
}

const OPTIONAL = [
  'id',
  'scene',
  'mutant',
  'algorithm',
  'let',
  'assume',
  'allowance',
  'eta',
  'k',
  't',
  'label',
  'state',
] as const;
const RECORDED = ['lhs', 'rhs', 'error', 'ratio', 'extras', 'values', 'policies'] as const;

/** An error for each state was a search's choice, and must follow the states as they are shrunk. */
function shrinkable(algorithm: Algorithm): Algorithm {
  return algorithm.error && 'each' in algorithm.error ? { ...algorithm, free: { error: true } } : algorithm;
}

function readCase(block: Field, problem: Problem): Stored {
  const keys = block.keys(['claim'], [...OPTIONAL, ...RECORDED], { steps: 'k', time: 't' });
  const states = new StateIndex(problem.states);
  const algorithm = readAlgorithm(algorithmFields(keys.algorithm), states);
  const eta = keys.eta ? readSize(keys.eta) : Number(!usesEta(algorithm));
  if (!keys.eta && eta === 0 && (algorithm || (!keys.t && !keys.scene)))
    block.fail('the key "eta" is missing. Add it.');
  const scene = readNamed('scene', SCENES, keys.scene?.text() ?? (eta === 0 ? 'flow' : 'run'), keys.scene);
  if ((eta === 0 && 'eta' in scene.names && 'k' in scene.names) || (eta !== 0 && scene.id === 'flow'))
    (keys.eta ?? block).fail('eta must be above 0 for a run, and 0 for the flow. Correct it, or the scene.');
  if (!isCovered(algorithm)) keys.t?.fail('under an algorithm, give the step k in place of the time.');
  if (scene.id === 'flow') keys.k?.fail('the flow takes no steps. Give the time t, or eta for a run.');
  if (algorithm && (keys.mutant || !Object.hasOwn(scene.names, 'drift_error') || scene.id === 'instance'))
    keys.algorithm?.fail('only a run of steps, by the unmutated solver, can follow an algorithm. Remove it.');
  checkFurtherInputs(block, scene, keys);
  const lets = readLets(keys.let);
  checkLets(lets, scene);
  const spec = {
    id: keys.id?.text() ?? 'conjecture',
    scene,
    algorithm: isDefault(algorithm) ? undefined : algorithm,
    let: definitionsOf(lets),
    statement: readRelations(keys.claim, scene, 'statement', lets),
    assume: keys.assume ? readRelations(keys.assume, scene, 'assume', lets) : [],
    allowance: keys.allowance?.text(),
    decisiveIf: [],
  };
  const byState = (entry: Field): number[] =>
    entry.list().length === problem.states.length
      ? entry.list().map((value) => value.number())
      : entry.fail(`give ${problem.states.length} numbers, one for each state.`);
  const state = keys.state && problem.states.indexOf(keys.state.text());
  if (state === -1)
    keys.state?.fail(`there is no such state. ${suggestion(keys.state.text(), problem.states)}`);
  const stored: Stored = {
    path: block.place.file ?? '',
    claim: (keys.allowance ?? keys.claim).locate(() => defineClaim(spec)),
    drawn: {
      problem,
      eta,
      ...(algorithm && { algorithm: shrinkable(algorithm) }),
      horizon: readHorizon(block, eta, keys.k, keys.t),
      ...(keys.extras && { extras: readEach(keys.extras, (entry) => entry.number()) }),
      ...(keys.values && { values: readEach(keys.values, byState) }),
      ...(keys.policies && {
        policies: readEach(keys.policies, (entry) => readInit(entry, states, problem.actions.length)),
      }),
    },
    mutant:
      keys.mutant && readNamed('mutant', [...ALGORITHM_MUTANTS, UNMUTATED], keys.mutant.text(), keys.mutant),
    recorded: {
      state,
      label: keys.label?.text(),
      lhs: keys.lhs && readWide(keys.lhs),
      rhs: keys.rhs && readWide(keys.rhs),
    },
  };
  keys.algorithm?.locate(() => requireSteps(stored.drawn));
  return stored;
}

/** The `case` block of a file, if it has one. */
export function caseBlockOf(root: Field): Field | undefined {
  return [...root.table()].find(([key]) => key.toLowerCase() === 'case')?.[1];
}

export function readCounterexample(root: Field): Stored {
  const problem = checkedProblem(root);
  const cure = 'To test a claim on a problem, use wpg shrink FILE --claim TEXT.';
  const block =
    caseBlockOf(root) ?? root.fail(`it has no "case" block, so it is not a counterexample. ${cure}`);
  return readCase(block, problem);
}

export function loadCounterexample(path: string): Stored {
  return readCounterexample(readYaml(path));
}
