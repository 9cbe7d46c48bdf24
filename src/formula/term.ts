import type { Real } from './real.js';
import type { Arithmetic, SmoothFunction } from './tree.js';

export interface Constant {
  readonly kind: 'constant';
  readonly value: number;
  /** The exact number. If absent, it is the shortest decimal of `value`. */
  readonly real?: Real;
}

/**
 * A formula in one state: a smooth function of the action alone. Names are substituted and every part
 * free of the action is folded to a constant. A `let` is one shared node, so evaluators memoise by identity.
 */
export type Term =
  | Constant
  | { readonly kind: 'action'; readonly coordinate: number }
  | { readonly kind: 'unary'; readonly op: SmoothFunction | 'neg'; readonly arg: Term }
  | { readonly kind: 'binary'; readonly op: Arithmetic; readonly left: Term; readonly right: Term };

export function argumentsOf(term: Term): Term[] {
  return term.kind === 'unary' ? [term.arg] : term.kind === 'binary' ? [term.left, term.right] : [];
}

/** The argument of a logarithm, a root or a fractional power. */
export function positiveArgument(term: Term): Term | undefined {
  if (term.kind === 'unary') return term.op === 'log' || term.op === 'sqrt' ? term.arg : undefined;
  if (term.kind !== 'binary' || term.op !== '^') return undefined;
  return term.right.kind === 'constant' && Number.isInteger(term.right.value) ? undefined : term.left;
}

/** The distinct nodes of some terms, each after its arguments. */
export function nodesOf(terms: readonly Term[]): Term[] {
  const seen = new Set<Term>();
  const visit = (term: Term): void => {
    if (seen.has(term)) return;
    if (term.kind === 'unary') visit(term.arg);
    if (term.kind === 'binary') {
      visit(term.left);
      visit(term.right);
    }
    seen.add(term);
  };
  terms.forEach(visit);
  return [...seen];
}

/** The action coordinates that some terms use, ascending. */
export function coordinatesOf(terms: readonly Term[]): number[] {
  const used = new Set<number>();
  for (const node of nodesOf(terms)) if (node.kind === 'action') used.add(node.coordinate);
  return [...used].sort((a, b) => a - b);
}
