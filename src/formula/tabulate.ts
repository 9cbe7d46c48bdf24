import { Arena } from '../base/arena.js';
import { erf, ERF_SLOPE, erfc, logaddexp, logerfc, sigmoid, softplus, tailMean } from '../base/special.js';
import { argumentsOf, nodesOf, type Term } from './term.js';

/** A function of the action at some points, with its partial derivative along each listed coordinate. */
export interface Samples {
  readonly value: Float64Array;
  readonly gradient: readonly Float64Array[];
}

/** About how many arrays a formula needs at a time. */
const TYPICAL_COLUMNS = 12;

/** The samples, with each array passed through a function. */
export const mapSamples = (
  { value, gradient }: Samples,
  change: (x: Float64Array) => Float64Array,
): Samples => ({
  value: change(value),
  gradient: gradient.map(change),
});

type Unary = Extract<Term, { kind: 'unary' }>;
type Binary = Extract<Term, { kind: 'binary' }>;

/**
 * Evaluates terms, and their gradients by forward differentiation. `points[i]` holds the values of
 * `coordinates[i]`, which must include every coordinate that the terms use; with none, there is one point.
 * The arrays returned may be shared, so treat them as read-only. `along` picks the derivatives wanted.
 */
export function tabulate(
  terms: readonly Term[],
  coordinates: readonly number[],
  points: readonly Float64Array[],
  along: readonly number[] = coordinates,
): Samples[] {
  const count = points[0]?.length ?? 1;
  const arena = new Arena(TYPICAL_COLUMNS * count);
  const fresh = (): Float64Array => arena.zeros(count);
  const zero = fresh();
  const known = new Map<Term, Samples>();
  // Once a node has been used for the last time, its arrays serve the next one.
  const spare: Float64Array[] = [];
  const column = (): Float64Array => spare.pop() ?? fresh();

  // A node's slopes in its arguments, and an argument that is constant, are needed only until its own samples are made.
  const [slope, rightSlope, constant] = [fresh(), fresh(), fresh()];
  const flat = along.map(() => zero);

  /** The chain rule: the sum over the arguments of slope times gradient. */
  const chain = (value: Float64Array, left: Samples['gradient'], right: Samples['gradient']): Samples => {
    const gradient: Float64Array[] = [];
    for (let axis = 0; axis < along.length; axis++) {
      const total = left[axis] === zero && right[axis] === zero ? zero : column().fill(0);
      if (left[axis] !== zero) addProduct(total, slope, left[axis]);
      if (right[axis] !== zero) addProduct(total, rightSlope, right[axis]);
      gradient.push(total);
    }
    return { value, gradient };
  };

  const evaluate = (node: Term): Samples => {
    if (node.kind === 'constant') return { value: column().fill(node.value), gradient: flat };
    if (node.kind === 'action') {
      const gradient = along.map((c) => (c === node.coordinate ? column().fill(1) : zero));
      return { value: points[coordinates.indexOf(node.coordinate)], gradient };
    }
    const value = column();
    if (node.kind === 'unary') {
      const arg = samplesOf(node.arg);
      applyUnary(node.op, arg.value, value, slope);
      return chain(value, arg.gradient, flat);
    }
    const left = node.left.kind === 'constant' ? passing(node.left.value) : samplesOf(node.left);
    const right =
      node.right.kind === 'constant' && node.left.kind !== 'constant'
        ? passing(node.right.value)
        : samplesOf(node.right);
    applyBinary(node, left.value, right.value, value, slope, rightSlope);
    return chain(value, left.gradient, right.gradient);
  };
  const passing = (number: number): Samples => ({ value: constant.fill(number), gradient: flat });
  const samplesOf = (term: Term): Samples => known.get(term) ?? evaluate(term);

  const nodes = nodesOf(terms).filter(({ kind }) => kind !== 'constant');
  const lastUser = new Map<Term, Term>();
  for (const node of nodes) for (const arg of argumentsOf(node)) lastUser.set(arg, node);
  for (const term of terms) lastUser.delete(term);
  for (const node of nodes) {
    known.set(node, evaluate(node));
    for (const arg of argumentsOf(node)) {
      const samples = known.get(arg);
      if (!samples || lastUser.get(arg) !== node) continue;
      known.delete(arg);
      if (arg.kind !== 'action') spare.push(samples.value);
      for (const derivative of samples.gradient) if (derivative !== zero) spare.push(derivative);
    }
  }
  return terms.map(samplesOf);
}

function addProduct(total: Float64Array, slope: Float64Array, gradient: Float64Array): void {
  // A saturated function of an overflowed argument, as in tanh(exp(a)), is flat, not 0 * Infinity.
  for (let i = 0; i < total.length; i++) if (slope[i] !== 0) total[i] += slope[i] * gradient[i];
}

function applyUnary(op: Unary['op'], arg: Float64Array, value: Float64Array, slope: Float64Array): void {
  for (let i = 0; i < arg.length; i++) {
    const u = arg[i];
    switch (op) {
      case 'neg':
        value[i] = -u;
        slope[i] = -1;
        break;
      case 'exp':
        value[i] = slope[i] = Math.exp(u);
        break;
      case 'log':
        value[i] = Math.log(u);
        slope[i] = 1 / u;
        break;
      case 'sqrt':
        value[i] = Math.sqrt(u);
        slope[i] = 0.5 / value[i];
        break;
      case 'sin':
        value[i] = Math.sin(u);
        slope[i] = Math.cos(u);
        break;
      case 'cos':
        value[i] = Math.cos(u);
        slope[i] = -Math.sin(u);
        break;
      case 'tanh':
        value[i] = Math.tanh(u);
        slope[i] = 1 - value[i] * value[i];
        break;
      case 'atan':
        value[i] = Math.atan(u);
        slope[i] = 1 / (1 + u * u);
        break;
      case 'sigmoid':
        value[i] = sigmoid(u);
        slope[i] = value[i] * (1 - value[i]);
        break;
      case 'softplus':
        value[i] = softplus(u);
        slope[i] = sigmoid(u);
        break;
      case 'cosh':
        value[i] = Math.cosh(u);
        slope[i] = Math.sinh(u);
        break;
      case 'sinh':
        value[i] = Math.sinh(u);
        slope[i] = Math.cosh(u);
        break;
      case 'log1p':
        value[i] = Math.log1p(u);
        slope[i] = 1 / (1 + u);
        break;
      case 'expm1':
        value[i] = Math.expm1(u);
        slope[i] = Math.exp(u);
        break;
      case 'asinh':
        value[i] = Math.asinh(u);
        slope[i] = 1 / Math.hypot(1, u);
        break;
      case 'erf':
        value[i] = erf(u);
        slope[i] = ERF_SLOPE * Math.exp(-u * u);
        break;
      case 'erfc':
        value[i] = erfc(u);
        slope[i] = -ERF_SLOPE * Math.exp(-u * u);
        break;
      case 'logerfc':
        value[i] = logerfc(u);
        slope[i] = -2 * tailMean(u).mean;
    }
  }
}

function applyBinary(
  { op, right: exponent }: Binary,
  left: Float64Array,
  right: Float64Array,
  value: Float64Array,
  leftSlope: Float64Array,
  rightSlope: Float64Array,
): void {
  for (let i = 0; i < left.length; i++) {
    const u = left[i];
    const v = right[i];
    switch (op) {
      case '+':
      case '-':
        leftSlope[i] = 1;
        rightSlope[i] = op === '+' ? 1 : -1;
        value[i] = u + rightSlope[i] * v;
        break;
      case '*':
        value[i] = u * v;
        leftSlope[i] = v;
        rightSlope[i] = u;
        break;
      case '/':
        value[i] = u / v;
        leftSlope[i] = 1 / v;
        rightSlope[i] = -value[i] / v;
        break;
      case 'logaddexp':
        value[i] = logaddexp(u, v);
        leftSlope[i] = sigmoid(u - v);
        rightSlope[i] = sigmoid(v - u);
        break;
      case '^':
        value[i] = v === 2 ? u * u : u ** v;
        leftSlope[i] = v === 2 ? 2 * u : v === 0 ? 0 : v * u ** (v - 1);
        if (exponent.kind !== 'constant') rightSlope[i] = value[i] * Math.log(u);
    }
  }
}
