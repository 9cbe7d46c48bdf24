import { areEqual } from '../base/arrays.js';
import { quoted } from '../base/suggest.js';
import { isSame } from '../formula/fold.js';
import { constantDifference } from '../formula/intervals/summands.js';
import { printFormula } from '../formula/print.js';
import { isTotal } from '../formula/stable/range.js';
import { coordinatesOf, nodesOf, type Term } from '../formula/term.js';
import { compile } from './compile.js';
import { shown } from './fault.js';
import { SMOOTHNESS } from './kink.js';
import type { Mdp, State } from './mdp.js';
import {
  actionAt,
  atAction,
  sampleActions,
  valuesAt,
  zeroOf,
  type SampledActions,
} from './sampled-actions.js';
import { inState, referenceStd, type Entry, type Problem } from './problem.js';
import { ROUND_OFF, explainSum, failOutOfRange } from './rows.js';
import type { ResolvedFormula, StateScope } from './scope.js';

/** One state's terms at the sampled actions. */
interface SampledState {
  readonly scope: StateScope;
  readonly sampled: SampledActions;
  values(term: Term): Float64Array;
  at(action: readonly number[]): string;
}

/** Terms this large leave round-off near SUM_TOLERANCE in their sum. */
const CANCELLATION_LIMIT = 1e4;

/** These are never 0, though they underflow. */
const POSITIVE_FUNCTIONS = ['exp', 'sigmoid', 'softplus', 'erfc'];

const POLE = 'divides by zero';
const ROOT = 'takes a root of zero';
const LOG = 'takes the log of zero';

/** The argument at whose zeros a node is not smooth, and what happens there. */
function singularArgument(node: Term): [Term, string] | undefined {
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
  if (term.kind === 'unary' && POSITIVE_FUNCTIONS.includes(term.op)) return found;
  if (term.kind === 'binary' && (term.op === '*' || term.op === '/' || term.op === '^')) {
    if (term.op !== '^' || (term.right.kind === 'constant' && term.right.value > 0))
      factorsOf(term.left, found);
    return term.op === '*' ? factorsOf(term.right, found) : found;
  }
  return found.add(term);
}

function failAt({ formula, label }: ResolvedFormula, message: string, { scope }: SampledState): never {
  return scope.fail(formula, label, `${quoted(printFormula(formula))} ${message}`);
}

function checkFinite(origin: ResolvedFormula, state: SampledState): void {
  const values = state.values(origin.term);
  for (let i = 0; i < state.sampled.near; i++) {
    if (Number.isFinite(values[i])) continue;
    // A let may overflow if its users do not: log(1 + w) is computed without w = exp(1000*a).
    if (origin.label.startsWith('let ') && isTotal(origin.term)) return;
    const fault = `is ${Number.isNaN(values[i]) ? 'undefined' : 'infinite'}${state.at(actionAt(state.sampled, i))}`;
    const cure =
      'Actions take any real value: keep arguments in range, as in log(1 + z^2) or sqrt(sigmoid(z)).';
    failAt(origin, `${fault}. ${cure}`, state);
  }
}

/** Finds the poles and cusps that lie between the actions tried. */
function checkSmooth(node: Term, state: SampledState): void {
  const [argument, fault] = singularArgument(node) ?? [];
  for (const factor of argument ? factorsOf(argument) : []) {
    const zero = zeroOf(factor, state.values(factor).subarray(0, state.sampled.near), state.sampled);
    if (!zero) continue;
    const origin = state.scope.resolved.find(({ term }) => nodesOf([term]).includes(node)) as ResolvedFormula;
    failAt(
      origin,
      `${fault}${state.at(zero)}. ${SMOOTHNESS} Keep that argument above 0, as in z^2 + 0.01.`,
      state,
    );
  }
}

/** Checks the entries as they were written, before those with one target were added. */
function checkRow(entries: readonly Entry[], { probabilities, hasRest }: Checked, state: SampledState): void {
  const { scope, sampled } = state;
  const listed = entries.filter(({ value }) => value !== 'rest');
  const columns = probabilities.map((term) => state.values(term));
  const where = (i: number): string => state.at(actionAt(sampled, i));
  // Far out, only the sum is checked: a row without rest must add up to 1 as an identity.
  const count = hasRest ? sampled.near : (columns[0]?.length ?? 0);
  for (let i = 0; i < count; i++) {
    let sum = 0;
    let size = 0;
    columns.forEach((column, j) => {
      if (i < sampled.near && column[i] < -ROUND_OFF) {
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
    const isMeaningful = i < sampled.near || size < CANCELLATION_LIMIT;
    if (!isMeaningful || !explainSum(sum, hasRest)) continue;
    const strayRest = sum < 1 && entries.find(({ value }) => value === 'rest');
    if (strayRest) failOutOfRange(strayRest, scope);
    scope.fail(entries, 'transitions', explainSum(sum, hasRest, where(i)) as string);
  }
}

/** Checks that all that a state has resolved is finite and smooth. Undefined if none of it uses the action. */
export function checkFormulas(scope: StateScope, init: State['init'] = []): SampledState | undefined {
  const { problem, resolved } = scope;
  if (resolved.every(({ term }) => term.kind === 'constant')) return undefined;
  const nodes = nodesOf(resolved.map(({ term }) => term));
  const sigma = referenceStd(problem);
  const sampled = sampleActions(coordinatesOf(nodes), sigma, init === 'optimal' ? [] : init);
  const table = new Map(valuesAt(nodes, sampled).map((values, i) => [nodes[i], values]));
  const state: SampledState = {
    scope,
    sampled,
    values: (term) => table.get(term) as Float64Array,
    at: (action) => atAction(action, sampled, problem.actions),
  };
  for (const origin of resolved) checkFinite(origin, state);
  for (const node of nodes) checkSmooth(node, state);
  return state;
}

/** What the checks of one state read. */
interface Checked {
  readonly init: State['init'];
  readonly terms: readonly Term[];
  readonly probabilities: readonly Term[];
  readonly hasRest: boolean;
}

/** Less than the spacing of the largest doubles, so that adding it makes nothing overflow. */
const HARMLESS = 1e290;

/** A harmless constant that is added to a formula changes no check, unless the formula is a probability. */
const checksAlike = (x: Checked, y: Checked): boolean =>
  x.init === y.init &&
  x.hasRest === y.hasRest &&
  areEqual(x.probabilities, y.probabilities, isSame) &&
  areEqual(
    x.terms,
    y.terms,
    (term, other) => Math.abs(constantDifference(term, other)?.value ?? Infinity) < HARMLESS,
  );

/** Tries one state after another, but not those that are like the last that passed. */
function actionTrier(): (state: State, scope: StateScope) => void {
  let passed: Checked | undefined;
  return ({ init, row }, scope) => {
    const {
      problem: { motion },
      resolved,
    } = scope;
    const entries = motion?.kind === 'transitions' ? inState(motion.rows, scope.s) : [];
    const termOf = new Map<unknown, Term>(resolved.map(({ formula, term }) => [formula, term]));
    const checked = {
      init,
      terms: resolved.map(({ term }) => term).filter(({ kind }) => kind !== 'constant'),
      probabilities: entries
        .filter(({ value }) => value !== 'rest')
        .map(({ value }) => termOf.get(value) as Term),
      hasRest: row.kind === 'probabilities' && row.rest !== undefined,
    };
    if (passed && checksAlike(checked, passed)) return;
    const state = checkFormulas(scope, init);
    if (state && entries.length > 0) checkRow(entries, checked, state);
    passed = checked;
  };
}

/**
 * Compiles a problem and tries it at sampled actions: where a policy plainly has mass, every formula must be
 * finite and smooth and every row a distribution. Bounds over all actions are the audit's job.
 */
export function validate(problem: Problem): Mdp {
  return compile(problem, actionTrier());
}
