import { quoted } from '../base/suggest.js';
import { printFormula } from '../formula/print.js';
import { coordinatesOf, nodesOf, type Term } from '../formula/term.js';
import { compile } from './compile.js';
import { shown } from './fault.js';
import { SMOOTHNESS } from './kink.js';
import type { Mdp, State } from './mdp.js';
import { actionAt, atAction, probeOf, valuesAt, zeroOf, type Probe } from './sampled-actions.js';
import { inState, referenceStd, type Entry, type Problem } from './problem.js';
import { ROUND_OFF, explainSum, failOutOfRange } from './rows.js';
import type { Source, StateScope } from './scope.js';

/** One state's terms at the actions of a probe. */
interface Trial {
  readonly scope: StateScope;
  readonly probe: Probe;
  values(term: Term): Float64Array;
  at(action: readonly number[]): string;
}

/** Terms this large leave round-off near SUM_TOLERANCE in their sum. */
const CANCELLATION_LIMIT = 1e4;

const POLE = 'divides by zero';
const ROOT = 'takes a root of zero';
const LOG = 'takes the log of zero';

/** The argument at whose zeros a node is not smooth, and what happens there. */
function weakSpot(node: Term): [Term, string] | undefined {
  if (node.kind === 'unary') {
    return node.op === 'sqrt' ? [node.arg, ROOT] : node.op === 'log' ? [node.arg, LOG] : undefined;
  }
  if (node.kind !== 'binary') return undefined;
  if (node.op === '/') return [node.right, POLE];
  if (node.op !== '^' || node.right.kind !== 'constant' || node.right.value >= 1) return undefined;
  return [node.left, node.right.value < 0 ? POLE : ROOT];
}

/** Terms that are 0 only where `term` is. A square never changes sign, but its base does. */
function factorsOf(term: Term, found = new Set<Term>()): Set<Term> {
  if (term.kind === 'constant' || found.has(term)) return found;
  if (term.kind === 'unary' && (term.op === 'exp' || term.op === 'sigmoid')) return found;
  if (term.kind === 'binary' && (term.op === '*' || term.op === '/' || term.op === '^')) {
    if (term.op !== '^' || (term.right.kind === 'constant' && term.right.value > 0))
      factorsOf(term.left, found);
    return term.op === '*' ? factorsOf(term.right, found) : found;
  }
  return found.add(term);
}

function failAt({ formula, label }: Source, message: string, { scope }: Trial): never {
  return scope.fail(formula, label, `${quoted(printFormula(formula))} ${message}`);
}

function checkFinite(source: Source, trial: Trial): void {
  const values = trial.values(source.term);
  for (let i = 0; i < trial.probe.near; i++) {
    if (Number.isFinite(values[i])) continue;
    const fault = `is ${Number.isNaN(values[i]) ? 'undefined' : 'infinite'}${trial.at(actionAt(trial.probe, i))}`;
    const cure =
      'Actions take any real value: keep arguments in range, as in log(1 + z^2) or sqrt(sigmoid(z)).';
    failAt(source, `${fault}. ${cure}`, trial);
  }
}

/** Finds the poles and cusps that lie between the actions tried. */
function checkSmooth(node: Term, trial: Trial): void {
  const [argument, fault] = weakSpot(node) ?? [];
  for (const factor of argument ? factorsOf(argument) : []) {
    const zero = zeroOf(factor, trial.values(factor).subarray(0, trial.probe.near), trial.probe);
    if (!zero) continue;
    const source = trial.scope.sources.find(({ term }) => nodesOf([term]).includes(node)) as Source;
    failAt(
      source,
      `${fault}${trial.at(zero)}. ${SMOOTHNESS} Keep that argument above 0, as in z^2 + 0.01.`,
      trial,
    );
  }
}

/** Checks the entries as they were written, before those with one target were added. */
function checkRow(entries: readonly Entry[], hasRest: boolean, trial: Trial): void {
  const { scope, probe } = trial;
  const terms = new Map<unknown, Term>(scope.sources.map(({ formula, term }) => [formula, term]));
  const listed = entries.filter(({ value }) => value !== 'rest');
  const columns = listed.map(({ value }) => trial.values(terms.get(value) as Term));
  const where = (i: number): string => trial.at(actionAt(probe, i));
  // Far out, only the sum is checked: a row without rest must add up to 1 as an identity.
  const count = hasRest ? probe.near : (columns[0]?.length ?? 0);
  for (let i = 0; i < count; i++) {
    let sum = 0;
    let size = 0;
    columns.forEach((column, j) => {
      if (i < probe.near && column[i] < -ROUND_OFF) {
        const cure = 'Keep it in [0, 1] for every action, with sigmoid or tanh, or use logits.';
        scope.fail(
          listed[j],
          'transitions',
          `the probability is negative, ${shown(column[i], 4)}${where(i)}. ${cure}`,
        );
      }
      sum += column[i];
      size += Math.abs(column[i]);
    });
    const isMeaningful = i < probe.near || size < CANCELLATION_LIMIT;
    if (!isMeaningful || !explainSum(sum, hasRest)) continue;
    const strayRest = sum < 1 && entries.find(({ value }) => value === 'rest');
    if (strayRest) failOutOfRange(strayRest, scope);
    scope.fail(entries, 'transitions', explainSum(sum, hasRest, where(i)) as string);
  }
}

function tryActions({ init, row }: State, scope: StateScope): void {
  const { problem, sources } = scope;
  if (sources.every(({ term }) => term.kind === 'constant')) return;
  const nodes = nodesOf(sources.map(({ term }) => term));
  const sigma = referenceStd(problem);
  const probe = probeOf(coordinatesOf(nodes), sigma, init === 'optimal' ? [] : init);
  const table = new Map(valuesAt(nodes, probe).map((values, i) => [nodes[i], values]));
  const trial: Trial = {
    scope,
    probe,
    values: (term) => table.get(term) as Float64Array,
    at: (action) => atAction(action, probe, problem.actions),
  };
  for (const source of sources) checkFinite(source, trial);
  for (const node of nodes) checkSmooth(node, trial);
  if (problem.motion?.kind === 'transitions' && row.kind === 'probabilities') {
    checkRow(inState(problem.motion.rows, scope.s), row.rest !== undefined, trial);
  }
}

/**
 * Compiles a problem and tries it at sampled actions: where a policy plainly has mass, every formula must be
 * finite and smooth and every row a distribution. Bounds over all actions are the audit's job.
 */
export function validate(problem: Problem): Mdp {
  return compile(problem, tryActions);
}
