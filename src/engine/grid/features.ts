import { abs, magnitude, type Interval, mul, point } from '../../formula/intervals/interval.js';
import { argumentsOf, type Term } from '../../formula/term.js';

/** The range of each term over some box of actions. */
export type Ranges = (term: Term) => Interval;

/** A node's argument, and how far in the complex plane it is from trouble. */
export interface Feature {
  readonly arg: Term;
  distance(here: Ranges): number;
}

/** A sine has no singularity. This distance leaves room for the first harmonics of its exponential. */
export const WAVE_DISTANCE = 7;
/** Nor has an exponential. This one gives a Gaussian bump its bandwidth, down to exp(-DEPTH) of its height. */
const [EXP_DISTANCE, DEPTH] = [16, 24];
/** Powers up to this are about as sharp as their base. */
const LOW_POWER = 4;
const MOST_LOG = Math.log(Number.MAX_VALUE);

const toPole = (height: number, u: Interval): number => Math.hypot(height, abs(u).lo);

/** The first-order distance to a zero is short of the true one for the usual 1 + exp(.) and 1 + x^n. */
const toZero = (u: Interval): number => 1.5 * abs(u).lo;

const logOf = (u: Interval): Interval => ({ lo: Math.log(abs(u).lo), hi: Math.log(abs(u).hi) });

/** Whether a bump, known by its logarithm, has died away. A low one may be multiplied up, so its own peak is the measure. */
function fading(logIn: (ranges: Ranges) => Interval, everywhere: Ranges): (here: Ranges) => boolean {
  const least = Math.min(0, logIn(everywhere).hi || 0) - DEPTH;
  return (here) => logIn(here).hi < least;
}

/** u^p is exp(p log u). Where it has died away, u may underflow, which is no branch point. */
function featuresOfPower(u: Term, p: Term, everywhere: Ranges): Feature[] {
  const isWhole = p.kind === 'constant' && Number.isInteger(p.value) && p.value >= 0;
  if (isWhole && p.value <= LOW_POWER) return [];
  const exponentIn = (ranges: Ranges): Interval => (p.kind === 'constant' ? point(p.value) : ranges(p));
  const hasFaded = fading((ranges) => mul(exponentIn(ranges), logOf(ranges(u))), everywhere);
  // A high power narrows a bump as an exponential does, but near u = 0 it is only flat.
  const flatBelow = Math.min(1, magnitude(everywhere(u))) / 2;
  function ofBase(here: Ranges): number {
    if (hasFaded(here)) return Infinity;
    const power = magnitude(exponentIn(here));
    const narrowed =
      power > LOW_POWER ? (EXP_DISTANCE * Math.max(abs(here(u)).lo, flatBelow)) / power : Infinity;
    return isWhole ? narrowed : Math.min(narrowed, toZero(here(u)));
  }
  const ofExponent = (here: Ranges): number =>
    toPole(4 / Math.max(1, Math.min(magnitude(logOf(here(u))), MOST_LOG)), here(p));
  return [{ arg: u, distance: ofBase }, ...(p.kind === 'constant' ? [] : [{ arg: p, distance: ofExponent }])];
}

/** An argument is curved unless it is a low polynomial. It may level off, and its slope then understates a bump's bandwidth. */
function featuresOf(node: Term, isOfCurved: boolean, everywhere: Ranges): Feature[] {
  if (node.kind === 'binary') {
    const { op, left, right } = node;
    if (op === '/' && right.kind !== 'constant')
      return [{ arg: right, distance: (here) => toZero(here(right)) }];
    return op === '^' ? featuresOfPower(left, right, everywhere) : [];
  }
  if (node.kind !== 'unary' || node.op === 'neg') return [];
  const { op, arg } = node;
  if (op === 'sqrt') return featuresOfPower(arg, { kind: 'constant', value: 1 / 2 }, everywhere);
  if (op === 'sin' || op === 'cos') return [{ arg, distance: () => WAVE_DISTANCE }];
  if (op === 'log') return [{ arg, distance: (here) => toZero(here(arg)) }];
  if (op === 'exp') {
    const hasFaded = fading((ranges) => ranges(arg), everywhere);
    return [
      { arg, distance: (here) => (hasFaded(here) ? Infinity : isOfCurved ? WAVE_DISTANCE : EXP_DISTANCE) },
    ];
  }
  const height = { tanh: Math.PI / 2, atan: 1, sigmoid: Math.PI }[op];
  return [{ arg, distance: (here) => toPole(height, here(arg)) }];
}

/** Of nodes that follow their arguments. `everywhere` gives their ranges over all actions. */
export function featuresAmong(nodes: readonly Term[], everywhere: Ranges): Feature[] {
  const curved = new Set<Term>();
  return nodes.flatMap((node) => {
    const isOfCurved = argumentsOf(node).some((arg) => curved.has(arg));
    const features = featuresOf(node, isOfCurved, everywhere);
    if (isOfCurved || features.length > 0) curved.add(node);
    return features;
  });
}
