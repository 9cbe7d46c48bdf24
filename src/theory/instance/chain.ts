/** The links of C4: from the KL to pi* to the gap W, through S6, W = tau kappa + gamma P^pi W. */
import { inverse, Matrix } from 'ml-matrix';
import { dot, largest } from '../../base/arrays.js';
import { magnitude, mul, point, scale, sub, sum } from '../../formula/intervals/interval.js';
import type { Mdp } from '../../problem/mdp.js';
import type { MeanRow } from './laws.js';
import { down, up } from './rounding.js';

/** Upper bounds, one for each state. */
export interface Bounds {
  /** On W = V* - V. */
  readonly gap: Float64Array;
  /** On kappa = KL(pi || pi*). */
  readonly kl: Float64Array;
}

/** A transition matrix P near that of some policy, with its resolvent R = (I - gamma P)^-1. */
export interface Chain {
  readonly rows: readonly MeanRow[];
  /** For each state, the states that it may lead to. */
  readonly targets: readonly (readonly number[])[];
  /** At least R, entry by entry. */
  readonly resolvent: readonly Float64Array[];
  /** Over each state's targets, the span of R u is at most this times the span of u. */
  readonly spanFactors: readonly number[];
}

export function chainOf({ gamma }: Mdp, rows: readonly MeanRow[], targets: Chain['targets']): Chain {
  const P = new Matrix(rows.map(({ shares }) => [...shares]));
  const R = inverse(Matrix.eye(rows.length).sub(P.mul(gamma))).to2DArray();
  // The exact resolvent is within |I - (I - gamma P) R|/(1 - gamma) of the computed one, in the norm of row sums.
  const residuals = rows.map(({ shares }, i) =>
    R[i].reduce((total, entry, j) => {
      const next = sum(targets[i].map((l) => mul(point(shares[l]), point(R[l][j]))));
      return total + magnitude(sub(sub(point(entry), point(Number(i === j))), scale(gamma, next)));
    }, 0),
  );
  const error = up(largest(residuals) / (1 - gamma));
  const distances = R.map((x) =>
    R.map((y) => x.reduce((total, entry, l) => total + Math.abs(entry - y[l]), 0)),
  );
  return {
    rows,
    targets,
    resolvent: R.map((row) => Float64Array.from(row, (entry) => up(Math.abs(entry) + error))),
    spanFactors: targets.map((own) =>
      up(largest(own.map((i) => largest(own.map((j) => distances[i][j])))) / 2 + error),
    ),
  };
}

/** For each state, the largest value among its targets. As W >= 0, that bounds the span of W over them. */
export function overTargets({ targets }: Chain, gap: Float64Array): Float64Array {
  const most = new Float64Array(gap.length);
  for (let s = 0; s < gap.length; s++) {
    let highest = 0;
    for (const j of targets[s]) highest = Math.max(highest, gap[j]);
    most[s] = highest;
  }
  return most;
}

/** Each pass feeds the last one's bounds back in. */
const PASSES = 3;

/**
 * Tightens the bounds against each other, and bounds the span of W over each state's targets. The policy's rows must
 * be within `distances` of those that the chain encloses. Then W = R u, for u = tau kappa + gamma (P^pi - P) W.
 */
export function link(
  { gamma, tau }: Mdp,
  chain: Chain,
  bounds: Bounds,
  distance: (kl: number, s: number) => number,
): Bounds & { readonly span: Float64Array } {
  let { gap, kl } = bounds;
  let span = overTargets(chain, gap);
  for (let pass = 0; pass < PASSES; pass++) {
    kl = kl.map((y, s) => Math.min(y, up(gap[s] / tau)));
    const slack = kl.map((y, s) => gamma * Math.min(1, chain.rows[s].error + distance(y, s)) * span[s]);
    const source = kl.map((y, s) => up(tau * y + slack[s]));
    const ceiling = up((tau * largest(kl)) / down(1 - gamma));
    gap = gap.map((x, s) => Math.min(x, ceiling, up(dot(chain.resolvent[s], source))));
    const sourceSpan = largest(source) + largest(slack);
    span = overTargets(chain, gap).map((x, s) => Math.min(x, span[s], up(chain.spanFactors[s] * sourceSpan)));
  }
  return { gap, kl, span };
}
