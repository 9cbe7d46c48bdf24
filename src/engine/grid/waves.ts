// Sines hold frequencies that no single function in a formula shows: cos(a)^4 holds cos(4 a), and exp(cos(a)) all cos(n a).
import type { Term } from '../../formula/term.js';

const isSine = (node: Term): boolean => node.kind === 'unary' && (node.op === 'sin' || node.op === 'cos');

/** Of nodes that follow their arguments, those that hold a sine. */
export function wavesAmong(nodes: readonly Term[]): Set<Term> {
  const waves = new Set<Term>();
  for (const node of nodes) {
    if (node.kind === 'unary' && (isSine(node) || waves.has(node.arg))) waves.add(node);
    if (node.kind === 'binary' && (waves.has(node.left) || waves.has(node.right))) waves.add(node);
  }
  return waves;
}

/** The highest frequency of each, from a bound on the slope of each sine's argument. Frequencies add in a product. */
export function frequenciesOf(waves: Iterable<Term>, slopeOf: (arg: Term) => number): Map<Term, number> {
  const frequencies = new Map<Term, number>();
  const of = (term: Term): number => frequencies.get(term) ?? 0;
  for (const node of waves) {
    if (node.kind === 'unary') frequencies.set(node, of(node.arg) + (isSine(node) ? slopeOf(node.arg) : 0));
    if (node.kind !== 'binary') continue;
    const { op, left, right } = node;
    const power = op === '^' && right.kind === 'constant' ? Math.max(1, right.value) : 1;
    // The binomial weights of a high power's harmonics fall off like a Gaussian's.
    const harmonics = Math.min(power, 4 * Math.sqrt(power));
    frequencies.set(node, op === '*' ? of(left) + of(right) : Math.max(harmonics * of(left), of(right)));
  }
  return frequencies;
}

/**
 * The sharpness of a function of a wave, from what a straight argument of the same slope would give. At a height y
 * above the real line, a sine has moved not by its slope times y, but times sinh(frequency y) / frequency.
 */
export function bentSharpness(straight: number, frequency: number): number {
  const ratio = frequency / straight;
  return ratio > 0 && ratio < Infinity ? frequency / Math.asinh(ratio) : straight;
}
