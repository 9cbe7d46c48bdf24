import * as wide from '../base/wide.js';
import type { Wide } from '../base/wide.js';
import type { Case, Horizon } from '../generate/case.js';
import type { Finding } from './findings.js';
import type { Outcome } from './trial.js';

/** A case that refutes a claim, and where it does so. */
export interface Failure {
  readonly drawn: Case;
  readonly finding: Finding;
  /** The id of the wrong solver under which it fails, if that is not the reference one. */
  readonly mutant?: string;
}

/** A plain violation is this many times its numerical error, and shows in the first five digits of the sides. */
const PLAIN_ERRORS = 1e4;
const PLAIN_SHARE = 1e-5;

/** 1 or more for a plain violation. */
export function clarityOf({ margin, error, lhs, rhs }: Finding): number {
  const size = wide.max(wide.abs(lhs), wide.abs(rhs));
  const blur = wide.max(wide.mul(PLAIN_ERRORS, error), wide.mul(PLAIN_SHARE, size));
  return wide.toNumber(wide.div(wide.neg(margin), blur));
}

export function clarityAt({ violations }: Outcome): number {
  return Math.max(0, ...violations.map(clarityOf));
}

/** The horizon that ends where a finding was made. Scenes without steps or time keep their own. */
export function horizonAt({ drawn, finding: { place } }: Failure): Horizon {
  if (place.k !== undefined && drawn.eta !== 0) return { steps: place.k };
  return place.t === undefined ? drawn.horizon : { time: wide.toNumber(place.t) };
}

const lengthOf = (horizon: Horizon): Wide => ('steps' in horizon ? horizon.steps : horizon.time);

export function isAtEnd(failure: Failure): boolean {
  return wide.compare(lengthOf(horizonAt(failure)), lengthOf(failure.drawn.horizon)) === 0;
}

export const toDigits = (x: Wide, digits: number): Wide => wide.parse(wide.format(x, digits));
