import { erfc } from '../../base/special.js';
import { recordDifference } from '../../formula/intervals/collect.js';
import { CURVES } from '../../formula/intervals/curves.js';
import { jetOf, readJet, type Jet } from '../../formula/intervals/enclose.js';
import * as interval from '../../formula/intervals/interval.js';
import { add, mul, point, scale, sub, sum, type Interval } from '../../formula/intervals/interval.js';
import { ONE, Tape, ZERO } from '../../formula/intervals/tape.js';
import { coordinatesOf, type Term } from '../../formula/term.js';
import { termsOf, type Row, targetsOf } from '../../problem/mdp.js';
import type { Evaluate, Enclosure, RowQuantity } from './enclosure.js';
import { norm, operatorNorm, outerSquare } from './norms.js';

type Read = Enclosure<RowQuantity>['read'];
type RowOf<Kind> = Extract<Row, { kind: Kind }>;

const upTo = (hi: number): Interval => ({ lo: 0, hi });
const width = (x: Interval): number => sub(x, x).hi;

export function rowEnclosure(row: Row): Enclosure<RowQuantity> {
  const terms = termsOf(row);
  const coordinates = coordinatesOf(terms);
  const overhead = targetsOf(row).length * (15 + 5 * coordinates.length ** 2);
  // A row that ignores the action does not vary, however wide the enclosures of its constants are.
  const enclosure = (read: Read): Enclosure<RowQuantity> => ({
    terms,
    coordinates,
    overhead,
    read: coordinates.length > 0 ? read : (...ways) => ({ ...read(...ways), k_P: point(0) }),
  });
  if (row.kind === 'probabilities') return enclosure(probabilities(row, coordinates));
  return enclosure(row.kind === 'logits' ? softmax(row, coordinates) : binned(row, coordinates));
}

function totalDerivatives(shares: readonly Jet<Interval>[]): Record<'G_p' | 'L_p', Interval> {
  return {
    G_p: sum(shares.map((p) => norm(p.gradient))),
    L_p: sum(shares.map((p) => operatorNorm(p.hessian))),
  };
}

function probabilities(row: RowOf<'probabilities'>, coordinates: readonly number[]): Read {
  const tape = new Tape();
  const rest = recordDifference(tape, [{ kind: 'constant', value: 1 }], row.terms);
  const listed = row.terms.map((term) => tape.record(term));
  const jets = (row.rest === undefined ? listed : [...listed, rest]).map((p) =>
    jetOf(tape, p, coordinates, 2),
  );
  return (evaluate) => {
    const ranges = evaluate(tape);
    const shares = jets.map((jet) => readJet(jet, ranges));
    const clipped = shares.map(({ value }) => interval.intersect(value, upTo(1)));
    const variation = Math.min(
      sum(clipped.map((p) => point(width(p)))).hi / 2,
      sub(point(1), sum(clipped)).hi,
    );
    const missing = row.rest === undefined ? interval.abs(ranges[rest]) : point(0);
    const excess = shares.map(({ value }) => interval.neg(value)).reduce(interval.max, missing);
    return { ...totalDerivatives(shares), k_P: upTo(Math.max(0, variation)), excess };
  };
}

/** The radius of a ball that holds all the vectors: it bounds their standard deviation under any weights. */
function radius(vectors: readonly (readonly Interval[])[]): Interval {
  const centre = vectors[0].map((_, i) => {
    const { lo, hi } = vectors.map((vector) => vector[i]).reduce(interval.hull);
    return point(Number.isFinite(lo + hi) ? (lo + hi) / 2 : 0);
  });
  return vectors.map((vector) => norm(vector.map((x, i) => sub(x, centre[i])))).reduce(interval.max);
}

/**
 * With g and H the derivatives of the logits, grad p_i = p_i (g_i - E g) and
 * Hess p_i = p_i ((g_i - E g)(g_i - E g)^T - Cov g + H_i - E H). So G_p <= sd(g) and L_p <= 2 sd(g)^2 + sd(H),
 * whatever the p_i are. A log-likelihood ratio that varies by w moves a law by tanh(w/4) at most.
 */
function fromLogits(logits: readonly Jet<Interval>[]): Record<'G_p' | 'L_p' | 'k_P', Interval> {
  const slope = radius(logits.map((logit) => logit.gradient));
  const curvature = add(scale(2, mul(slope, slope)), radius(logits.map((logit) => logit.hessian.flat())));
  const [widest, next = 0] = logits.map((logit) => width(logit.value)).sort((x, y) => y - x);
  const variation = CURVES.tanh[0](scale(0.25, add(point(widest), point(next))));
  return { G_p: upTo(slope.hi), L_p: upTo(curvature.hi), k_P: upTo(widest === 0 ? 0 : variation.hi) };
}

function softmax(row: RowOf<'logits'>, coordinates: readonly number[]): Read {
  const tape = new Tape();
  const logits = row.terms.map((term) => jetOf(tape, tape.record(term), coordinates, 2));
  const forms: ((evaluate: Evaluate) => ReturnType<Read>)[] = [];
  return (evaluate, locate) => {
    if (row.terms.length === 2) return (forms[0] ??= relativeTo(row.terms[0], row, coordinates))(evaluate);
    const ranges = (locate ?? evaluate)(tape);
    if (!locate) return { ...fromLogits(logits.map((jet) => readJet(jet, ranges))), excess: point(0) };
    const heights = logits.map((jet) => ranges[jet.value].lo);
    const pivot = heights.indexOf(Math.max(...heights));
    return (forms[pivot] ??= relativeTo(row.terms[pivot], row, coordinates))(evaluate);
  };
}

/** The softmax with one logit subtracted from all. Where that one is the largest, no exponential overflows. */
function relativeTo(pivot: Term, row: RowOf<'logits'>, coordinates: readonly number[]): Read {
  const tape = new Tape();
  const gaps = row.terms.map((term) => recordDifference(tape, [term], [pivot]));
  const weights = gaps.map((gap) => (gap === ZERO ? ONE : tape.curve('exp', gap)));
  const inverse = tape.power(
    weights.reduce((x, y) => tape.add(x, y)),
    -1,
  );
  const byTarget = new Map<number, number>();
  row.targets.forEach((target, i) => {
    const share =
      gaps.length === 2
        ? tape.curve('sigmoid', tape.sub(gaps[i], gaps[1 - i]))
        : tape.mul(weights[i], inverse);
    byTarget.set(target, tape.add(byTarget.get(target) ?? ZERO, share));
  });
  const shares = (byTarget.size > 1 ? [...byTarget.values()] : []).map((p) => jetOf(tape, p, coordinates, 2));
  const logits = gaps.map((gap) => jetOf(tape, gap, coordinates, 2));
  return (evaluate) => {
    const ranges = evaluate(tape);
    const direct = totalDerivatives(shares.map((jet) => readJet(jet, ranges)));
    const { G_p, L_p, k_P } = fromLogits(logits.map((jet) => readJet(jet, ranges)));
    return {
      G_p: interval.intersect(direct.G_p, G_p),
      L_p: interval.intersect(direct.L_p, L_p),
      k_P,
      excess: point(0),
    };
  };
}

const around = (x: number): Interval => scale(x, interval.outward(1, 1));

/** Section 4.1 bounds a binned Gaussian by the L1 norms of its density's derivatives; binning can only lower those. */
function binned({ mean, std, edges }: RowOf<'binned'>, coordinates: readonly number[]): Read {
  const tape = new Tape();
  const slots = jetOf(tape, tape.record(mean), coordinates, 2);
  const peak = around(1 / (std * Math.sqrt(2 * Math.PI)));
  const rate = around(Math.SQRT1_2 / std);
  const N1 = scale(2, peak);
  const N2 = mul(peak, around((4 * Math.exp(-0.5)) / std));
  return (evaluate, locate) => {
    const { value, gradient, hessian } = readJet(slots, evaluate(tape));
    const slope = norm(gradient);
    const G_p = upTo(mul(N1, slope).hi);
    const L_p = upTo(add(mul(N1, operatorNorm(hessian)), mul(N2, mul(slope, slope))).hi);
    const k_P = upTo(
      slope.hi === 0 ? 0 : Math.min(1, 1 + 1e-14 - erfc(width(value) / (2 * Math.SQRT2 * std))),
    );
    if (!locate) return { G_p, L_p, k_P, excess: point(0) };

    // A bin's probability changes with the mean by the density's fall across the bin.
    const distances = edges.map((edge) => mul(rate, sub(point(edge), value)));
    const falls = (order: 0 | 1, factor: Interval): Interval[] => {
      const atEdges = [point(0), ...distances.map(CURVES.bump[order]), point(0)];
      return atEdges.slice(1).map((upper, j) => mul(factor, sub(atEdges[j], upper)));
    };
    const [first, second] = [falls(0, peak), falls(1, interval.neg(mul(peak, rate)))];
    const square = outerSquare(gradient);
    const curvatures = first.map((_, bin) =>
      operatorNorm(
        hessian.map((line, i) => line.map((h, j) => add(mul(first[bin], h), mul(second[bin], square[i][j])))),
      ),
    );
    return {
      G_p: interval.intersect(G_p, mul(slope, sum(first.map(interval.abs)))),
      L_p: interval.intersect(L_p, sum(curvatures)),
      k_P,
      excess: point(0),
    };
  };
}
