import * as special from '../base/special.js';
import * as wide from '../base/wide.js';
import type { Wide } from '../base/wide.js';

/** A computed number, with what the judge must know about it. */
export interface Estimate {
  readonly value: Wide;
  /** Round-off and truncation: the error that comparing two resolutions would not reveal. */
  readonly floor: Wide;
  /** Its natural size, such as tau/(1 - gamma) for a value: an error is small or large compared with this. */
  readonly unit: Wide;
  /** Set on a number that the case states, or that a closed form defines. */
  readonly isStated?: boolean;
  /** Set on a value: what a constant in the reward adds to it, and the rest. That part cancels without round-off. */
  readonly parts?: { readonly shift: Wide; readonly rest: Estimate };
}

const ROUNDING = 2 * Number.EPSILON;

const times = (x: Wide, y: Wide): Wide => (x === 0 || y === 0 ? 0 : wide.mul(x, y));
const over = (x: Wide, y: Wide): Wide => (x === 0 ? 0 : wide.sign(y) > 0 ? wide.div(x, y) : Infinity);
export const larger = (x: Wide, y: Wide): Wide => (wide.compare(x, y) >= 0 ? x : y);

export function estimate(value: Wide, floor: Wide = 0, unit = wide.abs(value)): Estimate {
  return { value, floor, unit, isStated: false, parts: undefined };
}

export function stated(value: Wide, floor: Wide = 0): Estimate {
  return { value, floor, unit: wide.abs(value), isStated: true, parts: undefined };
}

function rounded(value: Wide, floor: Wide, unit?: Wide): Estimate {
  return estimate(value, wide.add(floor, times(ROUNDING, wide.abs(value))), unit);
}

export function shifted(rest: Estimate, shift: Wide): Estimate {
  const floor = wide.add(rest.floor, times(2 * ROUNDING, wide.abs(shift)));
  const sum = rounded(wide.add(rest.value, shift), floor, rest.unit);
  return { value: sum.value, floor: sum.floor, unit: sum.unit, isStated: false, parts: { shift, rest } };
}

export const restOf = (x: Estimate): Estimate => x.parts?.rest ?? x;

export function neg(x: Estimate): Estimate {
  if (x.parts) return shifted(neg(x.parts.rest), wide.neg(x.parts.shift));
  return estimate(wide.neg(x.value), x.floor, x.unit);
}

export function abs(x: Estimate): Estimate {
  return wide.sign(x.value) < 0 ? neg(x) : x;
}

export function add(x: Estimate, y: Estimate): Estimate {
  const [p, q] = [restOf(x), restOf(y)];
  const rest = rounded(wide.add(p.value, q.value), wide.add(p.floor, q.floor), larger(p.unit, q.unit));
  if (!x.parts || !y.parts) {
    const parts = x.parts ?? y.parts;
    return parts ? shifted(rest, parts.shift) : rest;
  }
  const shift = wide.add(x.parts.shift, y.parts.shift);
  if (shift === 0) return rest;
  // Shifts that do not cancel leave their round-off behind.
  const roundOff = times(2 * ROUNDING, wide.add(wide.abs(x.parts.shift), wide.abs(y.parts.shift)));
  return shifted(estimate(rest.value, wide.add(rest.floor, roundOff), rest.unit), shift);
}

export function sub(x: Estimate, y: Estimate): Estimate {
  return add(x, neg(y));
}

export function mul(x: Estimate, y: Estimate): Estimate {
  if (y.parts && x.floor === 0) return shifted(mul(x, y.parts.rest), wide.mul(x.value, y.parts.shift));
  if (x.parts && y.floor === 0) return mul(y, x);
  const reach = wide.add(wide.abs(y.value), y.floor);
  const floor = wide.add(times(x.floor, reach), times(y.floor, wide.abs(x.value)));
  return rounded(wide.mul(x.value, y.value), floor, times(x.unit, y.unit));
}

export function div(x: Estimate, y: Estimate): Estimate {
  if (x.parts && y.floor === 0) return shifted(div(x.parts.rest, y), wide.div(x.parts.shift, y.value));
  const value = wide.div(x.value, y.value);
  const size = wide.abs(y.value);
  const floor = over(wide.add(x.floor, times(y.floor, wide.abs(value))), wide.sub(size, y.floor));
  return rounded(value, floor, over(x.unit, size));
}

export function pow(x: Estimate, y: Estimate): Estimate {
  const value = wide.pow(x.value, y.value);
  if (x.value === 0 && x.floor === 0) return estimate(value);
  const size = wide.abs(x.value);
  const share = wide.toNumber(over(x.floor, size));
  if (share > 1 / 2 && wide.compare(y.value, y.floor) > 0) {
    // Near 0 a relative error says nothing, but a positive power is at most that of the far end.
    const top = pow(estimate(wide.add(size, x.floor)), y);
    return rounded(value, wide.add(wide.add(top.value, top.floor), wide.abs(value)));
  }
  const logSize = Math.abs(wide.log(size));
  const relative = -Math.log1p(-Math.min(share, 1)) + ROUNDING * logSize;
  const logFloor = wide.add(times(wide.abs(y.value), relative), times(logSize, y.floor));
  return rounded(value, times(wide.abs(value), wide.expm1(logFloor)));
}

export function exp(x: Estimate): Estimate {
  const value = wide.exp(x.value);
  const logFloor = wide.add(x.floor, times(ROUNDING, wide.abs(x.value)));
  return rounded(value, times(value, wide.expm1(logFloor)));
}

/** 1 - exp(x), without cancellation. */
export function oneMinusExp(x: Estimate): Estimate {
  return rounded(wide.neg(wide.expm1(x.value)), times(wide.exp(x.value), wide.expm1(x.floor)));
}

export function log(x: Estimate): Estimate {
  return rounded(wide.log(x.value), over(x.floor, wide.sub(x.value, x.floor)));
}

/** log(1 + x), without cancellation. */
export function log1p(x: Estimate): Estimate {
  const [plain, sum] = [wide.toNumber(x.value), wide.add(1, x.value)];
  const value = Math.abs(plain) < 1e-17 ? x.value : plain < 1 ? Math.log1p(plain) : wide.log(sum);
  return rounded(value, over(x.floor, wide.sub(sum, x.floor)));
}

/** Its slope is less than 2 max(x, 0) + 1.2 in size. */
export function logerfc(x: Estimate): Estimate {
  const value = special.logerfc(wide.toNumber(x.value));
  const slope = 2 * Math.max(0, wide.toNumber(wide.add(x.value, x.floor))) + 1.2;
  return rounded(value, wide.add(times(slope, x.floor), 10 * ROUNDING * Math.abs(value)));
}

/** For functions whose slope is bounded. */
export function gently(f: (x: number) => number, slope = 1): (x: Estimate) => Estimate {
  return (x) => rounded(f(wide.toNumber(x.value)), times(slope, x.floor));
}

export function max(x: Estimate, y: Estimate): Estimate {
  if (x.parts && x.parts.shift === y.parts?.shift)
    return shifted(max(x.parts.rest, y.parts.rest), x.parts.shift);
  const lead = wide.sub(x.value, y.value);
  if (Number.isNaN(lead)) return estimate(NaN);
  const [winner, loser] = wide.sign(lead) >= 0 ? [x, y] : [y, x];
  // The loser's error matters only as far as it could overtake.
  return estimate(winner.value, larger(winner.floor, wide.sub(loser.floor, wide.abs(lead))), winner.unit);
}

export function min(x: Estimate, y: Estimate): Estimate {
  return neg(max(neg(x), neg(y)));
}

/** 1 or 0, as `accept` takes the sign of x - y; uncertain by 1 where the floors leave that sign open. */
export function compared(accept: (sign: number) => boolean): (x: Estimate, y: Estimate) => Estimate {
  return (x, y) => {
    const { value, floor } = sub(x, y);
    const open = floor !== 0 && wide.compare(wide.abs(value), floor) <= 0;
    return estimate(Number.isNaN(value) ? NaN : Number(accept(wide.sign(value))), Number(open));
  };
}
