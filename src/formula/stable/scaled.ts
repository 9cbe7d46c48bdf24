/**
 * A term as factor * exp(exponent), where neither part is exponentially large or small: floating point, on formulas.
 * Logarithms, powers, quotients and products then act on the exponent, as in the log-sum-exp trick.
 */
import { memoised } from '../../base/lazy.js';
import { binary, constant, isSame, unary } from '../fold.js';
import { isAffine, quadraticOf } from '../intervals/quadratic.js';
import { summandsOf, sumOf, type Summand } from '../intervals/summands.js';
import { decimal, div, equal, mul, neg, operate, PI } from '../real.js';
import { coordinatesOf, type Term } from '../term.js';
import { uncancelled } from './gaps.js';
import { isTotal, rangeOf, signOf } from './range.js';
import { difference, negated, scaled, simplified } from './sums.js';

export interface Scaled {
  readonly factor: Term;
  readonly exponent: Term;
}

/** An exponent within this of 0 is left in the factor. */
export const MODERATE = 30;
/** exp(-70) is 4e-31, far below the rounding of one operation. */
const NEGLIGIBLE = 70;
/** Weighing n summands of mixed signs against each other takes n^2 terms. */
const MOST_SHARES = 30;

const [ZERO, ONE, HALF] = [constant(0), constant(1), constant(0.5)];

export const overflows = ({ exponent }: Scaled): boolean => !(rangeOf(exponent).hi <= MODERATE);
export const underflows = ({ exponent }: Scaled): boolean => !(rangeOf(exponent).lo >= -MODERATE);
export const isExtreme = (x: Scaled): boolean => overflows(x) || underflows(x);

const plain = (factor: Term): Scaled => ({ factor, exponent: ZERO });
const exponential = (exponent: Term, factor: Term = ONE): Scaled => ({ factor, exponent });
const logSigmoid = (u: Term): Term => unary('neg', unary('softplus', negated(u)));

/** x/y, which is a constant if they are multiples of one sum. */
function ratio(x: Term, y: Term): Term {
  const [above, below] = [summandsOf(x), summandsOf(y)];
  const multiple = div(above[0].weight, below[0].weight);
  const isMultiple = ({ weight, term }: Summand, i: number): boolean =>
    isSame(term, below[i].term) && equal(weight, mul(multiple, below[i].weight));
  const cancels = above.length === below.length && above.every(isMultiple) && signOf(y) !== 0 && isTotal(y);
  return cancels ? constant(multiple) : binary('/', x, y);
}

export function combine(op: '*' | '/', x: Scaled, y: Scaled): Scaled {
  const exponent =
    op === '*' ? simplified(binary('+', x.exponent, y.exponent)) : difference(x.exponent, y.exponent);
  return { factor: op === '*' ? binary(op, x.factor, y.factor) : ratio(x.factor, y.factor), exponent };
}

export function raise({ factor, exponent }: Scaled, power: Term): Scaled {
  return { factor: binary('^', factor, power), exponent: simplified(binary('*', power, exponent)) };
}

/** factor * exp(exponent) as one term, with sigmoid(-u) for each exp(-softplus(u)) that it can be split into. */
export function termOf({ factor, exponent }: Scaled): Term {
  const parts = summandsOf(exponent);
  const isSigmoid = parts.map(
    ({ weight, term }) =>
      term.kind === 'unary' &&
      term.op === 'softplus' &&
      weight.value < 0 &&
      !weight.unit &&
      weight.ratio.n % weight.ratio.d === 0n,
  );
  const rest = sumOf(parts.filter((_, i) => !isSigmoid[i]));
  if (overflows(exponential(rest))) return binary('*', factor, unary('exp', exponent));
  return parts.reduce(
    (product, { weight, term }, i) =>
      isSigmoid[i] && term.kind === 'unary'
        ? binary('*', product, binary('^', unary('sigmoid', negated(term.arg)), constant(neg(weight))))
        : product,
    binary('*', factor, unary('exp', rest)),
  );
}

/** Whether some terms are affine in one and the same coordinate. */
const areOnOneLine = (terms: readonly Term[]): boolean =>
  terms.every((term) => isAffine(quadraticOf(term))) && coordinatesOf(terms).length <= 1;

/** log(sum exp(x)). As x + softplus(y - x) it can cancel against other terms, but intervals see x twice. */
function logSumExp(exponents: readonly Term[]): Term {
  if (exponents.length === 1) return exponents[0];
  const cut = exponents[0].kind === 'constant' ? 1 : exponents.length >> 1;
  const [x, y] = [logSumExp(exponents.slice(0, cut)), logSumExp(exponents.slice(cut))];
  const gap = difference(y, x);
  const isPlain = x.kind === 'constant' || gap.kind === 'constant' || areOnOneLine([x, y]);
  return isPlain ? simplified(binary('+', x, unary('softplus', gap))) : binary('logaddexp', x, y);
}

/** The sum of some scaled terms. */
export function total(unordered: readonly Scaled[]): Scaled {
  if (unordered.length === 1) return unordered[0];
  const parts = unordered.toSorted(
    (x, y) => Number(y.exponent.kind === 'constant') - Number(x.exponent.kind === 'constant'),
  );
  const [{ factor: first }] = parts;
  if (parts.every((part) => signOf(part.factor) * signOf(first) > 0)) {
    const isCommon =
      first.kind === 'constant' || parts.every((part) => ratio(part.factor, first).kind === 'constant');
    const factor = isCommon ? first : constant(signOf(first));
    const logs = parts.map((part) => binary('+', part.exponent, unary('log', ratio(part.factor, factor))));
    return { factor, exponent: logSumExp(logs) };
  }
  if (parts.length > MOST_SHARES) return plain(parts.map(termOf).reduce((x, y) => binary('+', x, y)));
  const weights = parts.map(({ exponent }) => exponential(exponent));
  const shares = parts.map((part) => termOf(share(part, weights)));
  return { factor: shares.reduce((x, y) => binary('+', x, y)), exponent: total(weights).exponent };
}

/** x/sum(y), with the exponent of x taken from each y first, so that nothing large is left to cancel. */
export function share(x: Scaled, ys: readonly Scaled[]): Scaled {
  return combine('/', plain(x.factor), total(ys.map((y) => combine('/', y, exponential(x.exponent)))));
}

/**
 * f(x), for an f that is near x times its slope where x is small: (f(x) + e) x/(x + e/slope), for e = exp(-70). This is
 * the one rewrite that is not exact. Its relative error, and that of its derivatives, is of the order of e.
 */
function vanishing(f: Term, x: Scaled, slope: Term = ONE): Scaled {
  const sign = signOf(x.factor);
  if (sign === 0 || !underflows(x)) return plain(f);
  const floor = constant(operate('exp', [decimal(-NEGLIGIBLE)]));
  const log = binary('+', unary('log', scaled(decimal(sign), binary('*', slope, x.factor))), x.exponent);
  return {
    factor: binary('+', f, scaled(decimal(sign), floor)),
    exponent: logSigmoid(binary('+', log, constant(NEGLIGIBLE))),
  };
}

function partsOfFunction(term: Extract<Term, { kind: 'unary' }>): Scaled[] {
  const { op, arg } = term;
  const by = (odd: Term, parts: Scaled[]): Scaled[] => parts.map((part) => combine('*', scaledOf(odd), part));
  const halves = (): Scaled[] => [exponential(arg, HALF), exponential(negated(arg), HALF)];
  switch (op) {
    case 'exp':
      return [exponential(arg)];
    case 'sigmoid':
      return [exponential(logSigmoid(arg))];
    case 'erfc':
      return [exponential(unary('logerfc', arg))];
    case 'cosh':
      return halves();
    case 'sinh':
      return by(unary('tanh', arg), halves());
    case 'expm1':
      return by(unary('tanh', binary('*', HALF, arg)), partsOf(binary('+', ONE, unary('exp', arg))));
    case 'sqrt':
      return partsOfPower(term, arg, HALF);
    case 'softplus':
      return [vanishing(term, exponential(arg))];
    case 'erf':
      return [vanishing(term, scaledOf(arg), binary('/', constant(2), unary('sqrt', constant(PI))))];
    case 'tanh':
    case 'atan':
    case 'asinh':
    case 'log1p':
      return [vanishing(term, scaledOf(arg))];
    default:
      return [plain(term)];
  }
}

function partsOfPower(term: Term, base: Term, power: Term): Scaled[] {
  const x = scaledOf(base);
  if (power.kind !== 'constant' && signOf(x.factor) > 0)
    return [exponential(binary('*', power, simplified(binary('+', unary('log', x.factor), x.exponent))))];
  const isWhole = power.kind === 'constant' && Number.isInteger(power.value);
  return [isExtreme(x) && (isWhole || signOf(x.factor) >= 0) ? raise(x, power) : plain(term)];
}

function partsOfNode(term: Term): Scaled[] {
  if (term.kind === 'unary') return partsOfFunction(term);
  if (term.kind !== 'binary') return [plain(term)];
  if (term.op === '^') return partsOfPower(term, term.left, term.right);
  const { op, left, right } = term;
  return [op === '*' || op === '/' ? combine(op, scaledOf(left), scaledOf(right)) : plain(term)];
}

/** A term as a sum of scaled terms. Those that are too small to matter beside a moderate one are part of its factor. */
export const partsOf: (term: Term) => Scaled[] = memoised((given: Term): Scaled[] => {
  const term = uncancelled(given);
  const summands = summandsOf(term).map((summand) => ({
    ...summand,
    parts: partsOfNode(summand.term).map(({ factor, exponent }) => ({
      factor: scaled(summand.weight, factor),
      exponent,
    })),
  }));
  const small = summands.filter(({ parts }) => !parts.some(overflows));
  if (small.every(({ parts }) => parts.every(underflows))) return summands.flatMap(({ parts }) => parts);
  if (small.length === summands.length) return [plain(term)];
  return [plain(sumOf(small)), ...summands.flatMap(({ parts }) => (parts.some(overflows) ? parts : []))];
});

export const scaledOf: (term: Term) => Scaled = memoised((term: Term) => total(partsOf(term)));
