// The affine parts of formulas, such as the u + v + w in tanh(u + v + w).
import { binary, constant, unary } from '../../formula/fold.js';
import { argumentsOf, nodesOf, type Term } from '../../formula/term.js';

/** The entries of a vector that are not 0, by coordinate. */
export type Sparse = ReadonlyMap<number, number>;

export interface Affine {
  readonly slopes: Sparse;
  readonly offset: number;
}

/** x + factor y. */
export function plus(x: Sparse, factor: number, y: Sparse): Sparse {
  const total = new Map(x);
  for (const [c, entry] of y) total.set(c, (x.get(c) ?? 0) + factor * entry);
  return total;
}

export const times = (factor: number, x: Sparse): Sparse => plus(new Map(), factor, x);

export function inner(x: Sparse, y: Sparse): number {
  let total = 0;
  for (const [c, entry] of x) total += entry * (y.get(c) ?? 0);
  return total;
}

function affineOf(term: Term, [x, y]: (Affine | undefined)[]): Affine | undefined {
  if (term.kind === 'constant') return { slopes: new Map(), offset: term.value };
  if (term.kind === 'action') return { slopes: new Map([[term.coordinate, 1]]), offset: 0 };
  const scaled = (factor: number, { slopes, offset }: Affine): Affine => ({
    slopes: times(factor, slopes),
    offset: factor * offset,
  });
  if (x && term.op === 'neg') return scaled(-1, x);
  if (!x || !y) return undefined;
  if (term.op === '*' && x.slopes.size === 0) return scaled(x.offset, y);
  if (term.op === '*' && y.slopes.size === 0) return scaled(y.offset, x);
  if (term.op === '/' && y.slopes.size === 0) return scaled(1 / y.offset, x);
  if (term.op !== '+' && term.op !== '-') return undefined;
  const sign = term.op === '+' ? 1 : -1;
  return { slopes: plus(x.slopes, sign, y.slopes), offset: x.offset + sign * y.offset };
}

/** The largest affine parts of some terms, constants aside. Those that are only added to something come last. */
export function affinePartsOf(terms: readonly Term[]): Map<Term, Affine> {
  const known = new Map<Term, Affine | undefined>();
  const [inside, added]: Term[][] = [[], [...terms]];
  for (const node of nodesOf(terms)) {
    const args = argumentsOf(node);
    known.set(
      node,
      affineOf(
        node,
        args.map((arg) => known.get(arg)),
      ),
    );
    if (!known.get(node))
      (node.kind === 'binary' && ['+', '-'].includes(node.op) ? added : inside).push(...args);
  }
  const size = (term: Term): number => known.get(term)?.slopes.size ?? 0;
  const parts = [inside, added].flatMap((some) => some.filter(size).sort((x, y) => size(x) - size(y)));
  return new Map(parts.map((part) => [part, known.get(part) as Affine]));
}

export function termOf({ slopes, offset }: Affine): Term {
  const summands = Array.from(slopes, ([coordinate, slope]) =>
    binary('*', constant(slope), { kind: 'action', coordinate }),
  );
  return [...summands, constant(offset)].reduce((total, summand) => binary('+', total, summand));
}

/** Some terms, with some of their nodes replaced. What was shared stays shared. */
export function replaced(terms: readonly Term[], replacements: ReadonlyMap<Term, Term>): Term[] {
  const known = new Map(replacements);
  const now = (term: Term): Term => known.get(term) ?? term;
  for (const node of nodesOf(terms)) {
    if (known.has(node) || !argumentsOf(node).some((arg) => known.has(arg))) continue;
    if (node.kind === 'unary') known.set(node, unary(node.op, now(node.arg)));
    if (node.kind === 'binary') known.set(node, binary(node.op, now(node.left), now(node.right)));
  }
  return terms.map(now);
}
