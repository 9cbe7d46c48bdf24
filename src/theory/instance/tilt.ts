/** The tilt r + gamma P (V - V(s)) of one state, and its row p(. | s, a), enclosed to third order. */
import { recordDifference } from '../../formula/intervals/collect.js';
import { CURVES } from '../../formula/intervals/curves.js';
import { jetOf, readJet, type Jet } from '../../formula/intervals/enclose.js';
import { evaluateWithGrowth } from '../../formula/intervals/growth.js';
import * as interval from '../../formula/intervals/interval.js';
import { mul, point, sub, sum, type Interval } from '../../formula/intervals/interval.js';
import { ONE, rangeOf, Tape, ZERO, type Slot } from '../../formula/intervals/tape.js';
import { usedCoordinates, type Mdp, type Row } from '../../problem/mdp.js';
import { norm, operatorNorm } from '../suprema/norms.js';
import { around, normalTail, over, up } from './rounding.js';

type Ranges = readonly Interval[];
type RowOf<Kind> = Extract<Row, { kind: Kind }>;

/** Upper bounds on the norms of a first, a second and a third derivative. */
export type Norms = readonly [number, number, number];

/** A tape that also holds quantities which no formula gives: each has a rule for its range and its derivatives. */
class RuleTape extends Tape {
  private readonly rules = new Map<Slot, { range(ranges: Ranges): Interval; slope(c: number): Slot }>();

  constructor(private readonly d: number) {
    super();
  }

  /** The quantity is recorded as one more coordinate, which `run` fills in. */
  define(range: (ranges: Ranges) => Interval, slope: (c: number) => Slot = () => ZERO): Slot {
    const slot = this.record({ kind: 'action', coordinate: this.d + this.rules.size });
    this.rules.set(slot, { range, slope });
    return slot;
  }

  override derivative(slot: Slot, coordinate: number): Slot {
    return this.rules.get(slot)?.slope(coordinate) ?? super.derivative(slot, coordinate);
  }

  total(slots: readonly Slot[]): Slot {
    return slots.reduce((x, y) => this.add(x, y), ZERO);
  }

  /** The ranges of the first `count` slots. */
  run(box: Interval[], count = this.instructions.length): Interval[] {
    const [ranges, domain] = [[] as Interval[], { box }];
    for (let slot = 0; slot < count; slot++) {
      const step = this.instructions[slot];
      const rule = step.op === 'action' && this.rules.get(slot);
      if (rule) box[step.coordinate] = rule.range(ranges);
      ranges.push(rangeOf(step, ranges, domain));
    }
    return ranges;
  }
}

/** Records a slot's derivatives. The result reads their norms; that of the third is the Frobenius norm. */
function recordNorms(tape: Tape, slot: Slot, coordinates: readonly number[]): (ranges: Ranges) => Norms {
  const jet = jetOf(tape, slot, coordinates, 2);
  const third = coordinates
    .flatMap((a) => coordinates.flatMap((b) => coordinates.map((c) => [a, b, c].sort((x, y) => x - y))))
    .map((order) => order.reduce((inner, c) => tape.derivative(inner, c), slot));
  return (ranges) => {
    const { gradient, hessian } = readJet(jet, ranges);
    return [norm(gradient).hi, operatorNorm(hessian).hi, norm(third.map((entry) => ranges[entry])).hi];
  };
}

interface RecordedRow {
  readonly targets: readonly number[];
  readonly shares: readonly Slot[];
  /** The mean under the row of a function of the next state. */
  readonly mean: Slot;
  /** Records the derivatives. The result reads their norms, summed over the targets. */
  recordNorms(coordinates: readonly number[]): (ranges: Ranges) => Norms;
}

type Values = (target: number) => Interval;

function listed(tape: RuleTape, targets: readonly number[], shares: Slot[], V: Values): RecordedRow {
  const weights = targets.map(V).map((value) => tape.define(() => value));
  return {
    targets,
    shares,
    mean: tape.total(shares.map((share, j) => tape.mul(share, weights[j]))),
    recordNorms(coordinates) {
      const readers = shares.map((share) => recordNorms(tape, share, coordinates));
      return (ranges) => {
        const each = readers.map((read) => read(ranges));
        const total = (order: number): number => sum(each.map((norms) => point(norms[order]))).hi;
        return [total(0), total(1), total(2)];
      };
    },
  };
}

function probabilities(
  tape: RuleTape,
  { targets, terms, rest }: RowOf<'probabilities'>,
  V: Values,
): RecordedRow {
  const shares = terms.map((term) => tape.record(term));
  if (rest === undefined) return listed(tape, targets, shares, V);
  const remainder = recordDifference(tape, [{ kind: 'constant', value: 1 }], terms);
  return listed(tape, [...targets, rest], [...shares, remainder], V);
}

/** grad p_i = p_i sum_j p_j grad (l_i - l_j), which stays bounded where the logits l do not. */
function softmax(tape: RuleTape, { targets, terms }: RowOf<'logits'>, V: Values): RecordedRow {
  const leads = terms.map((own) => terms.map((other) => recordDifference(tape, [own], [other])));
  const shares: Slot[] = leads.map((lead, i) =>
    tape.define(
      (ranges) => interval.power(sum(lead.map((gap) => CURVES.exp[0](interval.neg(ranges[gap])))), -1),
      (c) =>
        tape.mul(shares[i], tape.total(lead.map((gap, j) => tape.mul(shares[j], tape.derivative(gap, c))))),
    ),
  );
  return listed(tape, targets, shares, V);
}

/** The L1 norms of the first three derivatives of the standard normal density, rounded up. */
const [N1, N2, N3] = [0.7979, 0.9679, 1.5101];

/** The mean is summed by parts, over the probabilities of passing each edge. The norms are those of section 4.1. */
function binned(tape: RuleTape, { mean, std, edges }: RowOf<'binned'>, V: Values): RecordedRow {
  const constant = (value: Interval): Slot => tape.define(() => value);
  const centre = tape.record(mean);
  const [rate, peak] = [Math.SQRT1_2 / std, 1 / (std * Math.sqrt(2 * Math.PI))].map(around).map(constant);
  const passes = edges.map((edge) => {
    const distance = tape.sub(constant(point(edge)), centre);
    return tape.define(
      (ranges) => normalTail(over(ranges[distance], std)),
      (c) =>
        tape.mul(tape.curve('bump', tape.mul(rate, distance)), tape.mul(peak, tape.derivative(centre, c))),
    );
  });
  const shares = [ONE, ...passes].map((passed, j) => tape.sub(passed, passes[j] ?? ZERO));
  const rises = passes.map((passed, j) => tape.mul(passed, constant(sub(V(j + 1), V(j)))));
  return {
    targets: [...shares.keys()],
    shares,
    mean: tape.total([constant(V(0)), ...rises]),
    recordNorms(coordinates) {
      const read = recordNorms(tape, centre, coordinates);
      return (ranges) => {
        const [a, b, c] = read(ranges).map((size) => size / std);
        return [up(N1 * a), up(N1 * b + N2 * a * a), up(N1 * c + 3 * N2 * a * b + N3 * a ** 3)];
      };
    },
  };
}

/** The tilt and the row, over a box of actions. */
export interface TiltOverBox extends Jet<Interval> {
  readonly norms: Norms;
  /** Summed over the targets. */
  readonly rowNorms: Norms;
  /** A lower bound on the probability of staying in the state. */
  readonly stay: number;
}

export interface Tilt {
  readonly coordinates: readonly number[];
  /** A target may repeat. */
  readonly targets: readonly number[];
  /** The interval operations that one box takes, roughly. */
  readonly cost: number;
  /** The tilt at one action, and a lower bound on the probability of each target. */
  at(action: readonly number[]): { value: Interval; row: number[] };
  over(sides: readonly Interval[]): TiltOverBox & { work: number };
}

export function recordTilt({ states, d, gamma }: Mdp, s: number, V: ArrayLike<number>): Tilt {
  const { reward, row } = states[s];
  const coordinates = usedCoordinates(states[s]);
  const tape = new RuleTape(d);
  const discounted: Values = (target) =>
    mul(point(gamma), target === s ? point(0) : sub(point(V[target]), point(V[s])));
  const { targets, shares, mean, ...recorded } =
    row.kind === 'probabilities'
      ? probabilities(tape, row, discounted)
      : row.kind === 'logits'
        ? softmax(tape, row, discounted)
        : binned(tape, row, discounted);
  const tilt = tape.add(tape.record(reward), mean);
  const valueSlots = tape.instructions.length;
  const jet = jetOf(tape, tilt, coordinates, 2);
  const [norms, rowNorms] = [recordNorms(tape, tilt, coordinates), recorded.recordNorms(coordinates)];
  const own = shares.filter((_, j) => targets[j] === s);
  const boxOf = (sides: readonly Interval[]): Interval[] => {
    const box: Interval[] = [];
    coordinates.forEach((c, i) => (box[c] = sides[i]));
    return box;
  };
  return {
    coordinates,
    targets,
    cost: tape.instructions.length + valueSlots,
    at(action) {
      const ranges = tape.run(boxOf(action.map(point)), valueSlots);
      return { value: ranges[tilt], row: shares.map((share) => Math.max(0, ranges[share].lo)) };
    },
    over(sides) {
      const box = boxOf(sides);
      const plain = tape.run(box);
      const { ranges, work } = sides.every(interval.isBounded)
        ? { ranges: plain, work: plain.length }
        : evaluateWithGrowth(tape, { box });
      const stay = Math.max(0, sum(own.map((share) => ranges[share])).lo);
      return { ...readJet(jet, ranges), norms: norms(ranges), rowNorms: rowNorms(ranges), stay, work };
    },
  };
}
