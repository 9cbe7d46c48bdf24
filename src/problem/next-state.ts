/** A reward R(s, a, s') that depends on the next state enters the MDP as its mean under the row, r(s, a). */
import { binary, constant, unary } from '../formula/fold.js';
import { isSameSummand, summandsOf, sumOf, type Summand } from '../formula/intervals/summands.js';
import type { Term } from '../formula/term.js';
import { targetsOf, type Row } from './mdp.js';
import type { Reward } from './problem.js';
import { sumInHalves, targetOf } from './rows.js';
import type { StateScope } from './scope.js';

/**
 * The mean under a softmax, with the logarithm of its normaliser. The two halves are mixed by a sigmoid of the
 * difference of their normalisers, so that nothing overflows.
 */
function softmaxMean(logits: readonly Term[], values: readonly Term[]): { mean: Term; logTotal: Term } {
  if (logits.length === 1) return { mean: values[0], logTotal: logits[0] };
  const half = logits.length >> 1;
  const first = softmaxMean(logits.slice(0, half), values.slice(0, half));
  const second = softmaxMean(logits.slice(half), values.slice(half));
  const lead = binary('-', first.logTotal, second.logTotal);
  const gain = binary('*', unary('sigmoid', lead), binary('-', first.mean, second.mean));
  return {
    mean: binary('+', second.mean, gain),
    logTotal: binary('logaddexp', first.logTotal, second.logTotal),
  };
}

/** By parts: each rise from one bin to the next counts with the chance (1 + erf)/2 of landing beyond their edge. */
function binnedMean({ mean, std, edges }: Row & { kind: 'binned' }, values: readonly Term[]): Term {
  const width = std * Math.SQRT2;
  const scaled = binary('/', mean, constant(width));
  const rises = edges.map((edge, j) =>
    binary(
      '*',
      binary('-', values[j + 1], values[j]),
      unary('erf', binary('-', scaled, constant(edge / width))),
    ),
  );
  return binary('/', sumInHalves([values[0], values[edges.length], ...rises]), constant(2));
}

/** `values` has an entry for each of `targetsOf(row)`. */
function meanUnder(row: Row, values: readonly Term[]): Term {
  if (row.kind === 'binned') return binnedMean(row, values);
  if (row.kind === 'logits') return softmaxMean(row.terms, values).mean;
  const base = row.rest === undefined ? constant(0) : values[row.terms.length];
  const shares = row.terms.map((p, j) => binary('*', binary('-', values[j], base), p));
  return binary('+', base, sumInHalves(shares));
}

/**
 * What all outcomes share, and what is left of each. The shared part stays out of the mean, so that a cost of the
 * action keeps its form, and its coordinates are not tied to those of the row.
 */
function splitShared(outcomes: readonly Term[]): { shared: Term; own: Term[] } {
  const sums = outcomes.map(summandsOf);
  const shared: Summand[] = [];
  for (const summand of [...sums[0]]) {
    const places = sums.map((sum) => sum.findIndex((other) => isSameSummand(summand, other, Infinity)));
    if (places.includes(-1)) continue;
    sums.forEach((sum, j) => sum.splice(places[j], 1));
    shared.push(summand);
  }
  return { shared: sumOf(shared), own: sums.map(sumOf) };
}

/** R(s, a, s') for each of some next states. In a table, entries with one target add, and a missing one is 0. */
function outcomesOf(reward: Reward, successors: readonly number[], label: string, scope: StateScope): Term[] {
  if (reward.kind !== 'table') return successors.map((next) => scope.termOnArrival(reward, label, next));
  const outcomes = new Map<number | undefined, Term[]>(successors.map((next) => [next, []]));
  for (const entry of reward.entries) {
    const next = targetOf(entry, label, scope);
    outcomes.get(next)?.push(scope.termOnArrival(entry.value, label, next as number));
  }
  return successors.map((next) => sumInHalves(outcomes.get(next) as Term[]));
}

/** The mean of a reward or cost over the next state, in the state that `scope` is in. */
export function meanOverNext(reward: Reward, row: Row, label: string, scope: StateScope): Term {
  if (reward.kind !== 'table' && !scope.looksAhead(reward)) return scope.term(reward, label);
  const { shared, own } = splitShared(outcomesOf(reward, targetsOf(row), label, scope));
  return binary('+', shared, meanUnder(row, own));
}
