/** What plain interval arithmetic knows of a term over all actions. It decides which rewrites are needed. */
import { memoised } from '../../base/lazy.js';
import { CURVES } from '../intervals/curves.js';
import { type Interval, mul, power, REALS } from '../intervals/interval.js';
import { rootOf } from '../intervals/reshape.js';
import { rangeOfNode } from '../intervals/rounding.js';
import { argumentsOf, positiveArgument, type Term } from '../term.js';

export const rangeOf: (term: Term) => Interval = memoised((term: Term): Interval => {
  if (term.kind === 'action') return REALS;
  const root = rootOf(term);
  if (root) return power(rangeOf(root), 2);
  if (term.kind === 'binary' && term.op === '^' && term.right.kind !== 'constant')
    return CURVES.exp[0](mul(rangeOf(term.right), CURVES.log[0](rangeOf(term.left))));
  return rangeOfNode(term, rangeOf);
});

/** 1 or -1 if a term has that sign at every action; otherwise 0. A power of an unbounded base nears 0, but keeps its sign. */
export const signOf: (term: Term) => number = memoised((term: Term): number => {
  const { lo, hi } = rangeOf(term);
  if (lo > 0 || hi < 0) return lo > 0 ? 1 : -1;
  if (term.kind !== 'binary') return 0;
  if (term.op === '^') return Math.max(0, signOf(term.left));
  return term.op === '*' || term.op === '/' ? signOf(term.left) * signOf(term.right) : 0;
});

function isDefinedAtTop(term: Term): boolean {
  const positive = positiveArgument(term);
  if (positive) return signOf(positive) > 0;
  if (term.kind !== 'binary') return true;
  const { op, left, right } = term;
  return op === '/' ? signOf(right) !== 0 : op !== '^' || signOf(right) > 0 || signOf(left) !== 0;
}

/** Whether a term is known to be defined at every action. Only such a term may be cancelled against itself. */
export const isTotal: (term: Term) => boolean = memoised(
  (term: Term): boolean => isDefinedAtTop(term) && argumentsOf(term).every(isTotal),
);
