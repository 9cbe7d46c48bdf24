import { abs, magnitude, type Interval, mul, point } from '../../formula/intervals/interval.js';
import { argumentsOf, type Term } from '../../formula/term.js';

/** A node's argument, and how far in the complex plane it is from trouble, given the ranges of terms over a box. */
export interface Feature {
  readonly arg: Term;
  distance(range: Interval, rangeOf: (term: Term) => Interval): number;
}

/** A sine has no singularity. This distance leaves room for the first harmonics of its exponential. */
export const WAVE_DISTANCE = 7;
/** Nor has an exponential. This one gives a Gaussian bump its bandwidth, down to a height of exp(NEGLIGIBLE). */
const [EXP_DISTANCE, NEGLIGIBLE] = [16, -24];
/** Powers up to this are about as sharp as their base. */
const LOW_POWER = 4;
const MOST_LOG = Math.log(Number.MAX_VALUE);

const poleAt =
  (height: number) =>
  (u: Interval): number =>
    Math.hypot(height, abs(u).lo);

/** The first-order distance to a zero is short of the true one for the usual 1 + exp(.) and 1 + x^n. */
const toZero = (u: Interval): number => 1.5 * abs(u).lo;

const logOf = (u: Interval): Interval => ({ lo: Math.log(abs(u).lo), hi: Math.log(abs(u).hi) });

const isNegligible = (u: Interval, p: Interval): boolean => mul(p, logOf(u)).hi < NEGLIGIBLE;

/** Where u^p has died away its base may underflow, which is no branch point. */
const toBranch = (u: Interval, p: Interval): number => (isNegligible(u, p) ? Infinity : toZero(u));

/** u^p is exp(p log u), so a high power narrows a bump as an exponential does. Near u = 0 it is only flat. */
function highPower(u: Interval, p: Interval): number {
  if (magnitude(p) <= LOW_POWER || isNegligible(u, p)) return Infinity;
  return (EXP_DISTANCE * Math.max(abs(u).lo, 1 / 2)) / magnitude(p);
}

/** The exponent's distance shrinks with the logarithm of the base. */
function exponentOf(u: Interval, p: Interval): number {
  return poleAt(4 / Math.max(1, Math.min(magnitude(logOf(u)), MOST_LOG)))(p);
}

/** Of nodes that follow their arguments. */
export function featuresAmong(nodes: readonly Term[]): Feature[] {
  const curved = new Set<Term>();
  return nodes.flatMap((node) => {
    const isOfCurved = argumentsOf(node).some((arg) => curved.has(arg));
    const features = featuresOf(node, isOfCurved);
    if (isOfCurved || features.length > 0) curved.add(node);
    return features;
  });
}

/** An argument is curved unless it is a low polynomial. It may level off, and its slope then understates a bump's bandwidth. */
function featuresOf(node: Term, isOfCurved: boolean): Feature[] {
  if (node.kind === 'binary') {
    const { op, left, right } = node;
    if (op === '/') return [{ arg: right, distance: toZero }];
    if (op !== '^') return [];
    const power: Feature = { arg: left, distance: (u, rangeOf) => highPower(u, rangeOf(right)) };
    if (right.kind === 'constant' && Number.isInteger(right.value) && right.value >= 0)
      return right.value > LOW_POWER ? [power] : [];
    return [
      power,
      { arg: left, distance: (u, rangeOf) => toBranch(u, rangeOf(right)) },
      { arg: right, distance: (p, rangeOf) => exponentOf(rangeOf(left), p) },
    ];
  }
  if (node.kind !== 'unary' || node.op === 'neg') return [];
  const wave = (): number => WAVE_DISTANCE;
  const distances = {
    exp: (u: Interval): number => (u.hi < NEGLIGIBLE ? Infinity : isOfCurved ? WAVE_DISTANCE : EXP_DISTANCE),
    log: toZero,
    sqrt: (u: Interval): number => toBranch(u, point(1 / 2)),
    sin: wave,
    cos: wave,
    tanh: poleAt(Math.PI / 2),
    atan: poleAt(1),
    sigmoid: poleAt(Math.PI),
  };
  return [{ arg: node.arg, distance: distances[node.op] }];
}
