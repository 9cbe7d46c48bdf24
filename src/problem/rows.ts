import { quoted } from '../base/suggest.js';
import { binary, constant } from '../formula/fold.js';
import { plainNumber } from '../formula/parse.js';
import { printFormula } from '../formula/print.js';
import type { Term } from '../formula/term.js';
import { isNearOne, ProblemError, SUM_TOLERANCE, shown } from './fault.js';
import { LIMITS } from './limits.js';
import type { Row } from './mdp.js';
import { inState, type Entry, type Motion } from './problem.js';
import type { StateScope } from './scope.js';

/** Probabilities may fall this far below 0 by round-off, as 1 - 0.9 - 0.1 does. */
export const ROUND_OFF = 1e-12;

const byTarget = ([first]: [number, Term], [second]: [number, Term]): number => first - second;

function columns(pairs: [number, Term][]): { targets: number[]; terms: Term[] } {
  pairs.sort(byTarget);
  return { targets: pairs.map(([target]) => target), terms: pairs.map(([, term]) => term) };
}

/** The index that an entry leads to in this state; undefined if it is out of range. */
export function targetOf({ target }: Entry, label: string, scope: StateScope): number | undefined {
  if (typeof target === 'number') return target;
  const term = scope.term(target, label);
  const fail = (message: string): never =>
    scope.fail(target, label, `the target ${quoted(printFormula(target))} ${message}`);
  if (term.kind !== 'constant') return fail('depends on the action. Let the action set probabilities only.');
  const index = Math.round(term.value) + 0;
  if (Math.abs(term.value - index) > SUM_TOLERANCE) fail(`is ${shown(term.value)}. Make it a whole number.`);
  return index >= 0 && index < scope.problem.states.length ? index : undefined;
}

export function failOutOfRange(entry: Entry, scope: StateScope): never {
  const { target } = entry;
  const written = typeof target === 'number' ? String(target) : printFormula(target);
  const last = scope.problem.states.length - 1;
  const clamp = `clamp the target: "min(max(${written}, 0), ${last})"`;
  const cure =
    typeof target === 'number' || target.kind === 'number'
      ? 'Name a state, or give its index from 0.'
      : entry.value === 'rest'
        ? `Give rest to another target, or ${clamp}.`
        : `Multiply its probability by (s != ${scope.s}), or ${clamp}.`;
  scope.fail(
    entry,
    'transitions',
    `the target ${quoted(written)} is out of range (0 to ${last}), so it must have probability 0. ${cure}`,
  );
}

/** What is wrong with the sum of a row's listed probabilities, if anything. */
export function explainSum(sum: number, hasRest: boolean, where = ''): string | undefined {
  if (isNearOne(sum) || (hasRest && sum < 1)) return undefined;
  if (sum === 0 && !where)
    return 'the probabilities sum to 0, not 1. If the episode ends there, name the state under terminal.';
  return hasRest
    ? `the probabilities beside rest sum to ${shown(sum)}${where}, which leaves rest negative. Lower them.`
    : `the probabilities sum to ${shown(sum)}${where}, not 1. Correct them, or write rest for one of them.`;
}

/** Sums in halves, so that many shares of one target make a shallow term. */
export function sumInHalves(terms: readonly Term[]): Term {
  if (terms.length <= 1) return terms[0] ?? constant(0);
  const half = terms.length >> 1;
  return binary('+', sumInHalves(terms.slice(0, half)), sumInHalves(terms.slice(half)));
}

function probabilityRow(entries: readonly Entry[], scope: StateScope): Row {
  const [restEntry, secondRest] = entries.filter(({ value }) => value === 'rest');
  if (secondRest) scope.fail(secondRest, 'transitions', 'rest stands twice in the row. Keep one.');
  const shares = new Map<number, Term[]>();
  let [fixedSum, isFixed] = [0, true];
  for (const entry of entries) {
    if (entry.value === 'rest') continue;
    const term = scope.term(entry.value, 'transitions');
    const target = targetOf(entry, 'transitions', scope);
    if (term.kind === 'constant') {
      if (term.value < -ROUND_OFF) {
        scope.fail(
          entry,
          'transitions',
          `the probability ${shown(term.value)} is negative. Keep it in [0, 1].`,
        );
      }
      if (term.value <= (target === undefined ? ROUND_OFF : 0)) continue;
      fixedSum += term.value;
    } else isFixed = false;
    if (target === undefined) failOutOfRange(entry, scope);
    if (!shares.get(target)?.push(term)) shares.set(target, [term]);
  }
  const fault = isFixed && explainSum(fixedSum, restEntry !== undefined);
  if (fault) scope.fail(entries, 'transitions', fault);
  const rest = restEntry && targetOf(restEntry, 'transitions', scope);
  if (restEntry && rest === undefined && isFixed && explainSum(fixedSum, false))
    failOutOfRange(restEntry, scope);
  if (rest !== undefined) shares.delete(rest);
  const listed = columns(Array.from(shares, ([target, terms]) => [target, sumInHalves(terms)]));
  return { kind: 'probabilities', ...listed, ...(rest !== undefined && { rest }) };
}

function logitRow(entries: readonly Entry[], scope: StateScope): Row {
  const pairs: [number, Term][] = [];
  for (const entry of entries) {
    if (entry.value === 'rest')
      scope.fail(entry, 'logits', 'a softmax has no rest. Write a logit, such as 0.');
    const target = targetOf(entry, 'logits', scope);
    if (target !== undefined) pairs.push([target, scope.term(entry.value, 'logits')]);
  }
  if (pairs.length === 0) scope.fail(entries, 'logits', 'no target is in range. Add one, such as s.');
  return { kind: 'logits', ...columns(pairs) };
}

function binnedRows(motion: Extract<Motion, { kind: 'dynamics' }>, scope: StateScope): () => Row {
  const { problem, values = [] } = scope;
  if (!problem.range) {
    throw new ProblemError(
      motion,
      'dynamics: it needs states with values. Give states as {from, to, count}.',
    );
  }
  if (values.length > LIMITS.binnedStates) {
    throw new ProblemError(
      motion,
      `dynamics: it has a limit of ${LIMITS.binnedStates} states. Lower the count.`,
    );
  }
  const edges = values.slice(1).map((value, j) => (values[j] + value) / 2);
  return () => {
    const std = scope.term(motion.std, 'dynamics.std');
    const fail = (message: string): never => scope.fail(motion.std, 'dynamics.std', message);
    if (std.kind !== 'constant') return fail('it depends on the action. Let the action move the mean only.');
    if (std.value <= 0) fail(`${shown(std.value)} is not positive. Use a number above 0.`);
    return { kind: 'binned', mean: scope.term(motion.mean, 'dynamics.mean'), std: std.value, edges };
  };
}

/** Where state "2" is not at index 2, the target s + 1 could mean either. */
export function checkTargetsAreClear(
  rows: readonly (readonly Entry[])[],
  label: string,
  states: readonly string[],
): void {
  const target = rows.flat().find((entry) => typeof entry.target !== 'number')?.target;
  if (typeof target !== 'object') return;
  const s = states.findIndex((name, index) => (plainNumber(name) ?? index) !== index);
  if (s >= 0) {
    throw new ProblemError(
      target,
      `${label}: the target ${quoted(printFormula(target))} is not a state, and as a formula it is ambiguous: ` +
        `state ${quoted(states[s])} has the index ${s}. Name the target, or number the states from 0.`,
    );
  }
}

/** A function that gives p(. | s, a) for the state that `scope` is in. */
export function rowCompiler(scope: StateScope): () => Row {
  const { motion, states } = scope.problem;
  if (!motion) return () => ({ kind: 'probabilities', targets: [scope.s], terms: [constant(1)] });
  if (motion.kind === 'dynamics') return binnedRows(motion, scope);
  const { kind, rows } = motion;
  checkTargetsAreClear('all' in rows ? [rows.all] : rows.each, kind, states);
  return () => (kind === 'logits' ? logitRow : probabilityRow)(inState(rows, scope.s), scope);
}
