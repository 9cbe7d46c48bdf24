import * as wide from '../base/wide.js';
import type { Wide } from '../base/wide.js';

/** A computed number, with what the judge must know about it. */
export interface Estimate {
  readonly value: Wide;
  /** Round-off and truncation: the error that comparing two resolutions would not reveal. */
  readonly floor: Wide;
  /** The largest of the terms that were added up to give it. */
  readonly term: Wide;
}

const ROUNDING = 2 * Number.EPSILON;

const times = (x: Wide, y: Wide): Wide => (x === 0 || y === 0 ? 0 : wide.mul(x, y));
const over = (x: Wide, y: Wide): Wide => (x === 0 ? 0 : wide.sign(y) > 0 ? wide.div(x, y) : Infinity);
export const larger = (x: Wide, y: Wide): Wide => (wide.compare(x, y) >= 0 ? x : y);

export function estimate(value: Wide, floor: Wide = 0): Estimate {
  return { value, floor, term: wide.abs(value) };
}

function rounded(value: Wide, floor: Wide, term = wide.abs(value)): Estimate {
  return { value, floor: wide.add(floor, times(ROUNDING, wide.abs(value))), term };
}

export function neg(x: Estimate): Estimate {
  return { value: wide.neg(x.value), floor: x.floor, term: x.term };
}

export function abs(x: Estimate): Estimate {
  return wide.sign(x.value) < 0 ? neg(x) : x;
}

export function add(x: Estimate, y: Estimate): Estimate {
  return rounded(wide.add(x.value, y.value), wide.add(x.floor, y.floor), larger(x.term, y.term));
}

export function sub(x: Estimate, y: Estimate): Estimate {
  return add(x, neg(y));
}

export function mul(x: Estimate, y: Estimate): Estimate {
  const reach = wide.add(wide.abs(y.value), y.floor);
  const floor = wide.add(times(x.floor, reach), times(y.floor, wide.abs(x.value)));
  return rounded(wide.mul(x.value, y.value), floor, times(x.term, y.term));
}

export function div(x: Estimate, y: Estimate): Estimate {
  const value = wide.div(x.value, y.value);
  const size = wide.abs(y.value);
  const floor = over(wide.add(x.floor, times(y.floor, wide.abs(value))), wide.sub(size, y.floor));
  return rounded(value, floor, over(x.term, size));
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

/** For functions whose slope is at most 1. */
export function gently(f: (x: number) => number): (x: Estimate) => Estimate {
  return (x) => rounded(f(wide.toNumber(x.value)), x.floor);
}

export function max(x: Estimate, y: Estimate): Estimate {
  const lead = wide.sub(x.value, y.value);
  if (Number.isNaN(lead)) return estimate(NaN);
  const [winner, loser] = wide.sign(lead) >= 0 ? [x, y] : [y, x];
  // The loser's error matters only as far as it could overtake.
  return { ...winner, floor: larger(winner.floor, wide.sub(loser.floor, wide.abs(lead))) };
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
