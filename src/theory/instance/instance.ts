/** Everything that the recursion of C4 knows of a problem, from enclosures alone. */
import { largest, smallest } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import { getOrAdd } from '../../base/lazy.js';
import { add, hull, mul, point, sub, sum, type Interval } from '../../formula/intervals/interval.js';
import { partitionOf } from '../../problem/blocks.js';
import { type Mdp, type Mixture, usedCoordinates } from '../../problem/mdp.js';
import { boundsOfMixture } from '../initial.js';
import { norm } from '../suprema/norms.js';
import { requireSmall, tablesOf, type Table } from './cells.js';
import { chainOf, link, type Bounds, type Chain } from './chain.js';
import { guessFor } from './guess.js';
import { boundByCurvature, boundBySize } from './hull.js';
import {
  gaussianLaw,
  gibbsLaw,
  leastMeanTilt,
  meanRow,
  softValueOfPenalty,
  widthOf,
  type CellLaw,
} from './laws.js';
import { regularityOf } from './regularity.js';
import { down, over, up } from './rounding.js';
import type { Moments, Regularity } from './step.js';
import { boundByTestMeasure } from './test-measure.js';
import { boundByTransport } from './transport.js';

export type Constants = Regularity & { readonly alpha: number };

export interface StateConstants {
  /** Encloses V*. */
  readonly optimum: Interval;
  /** Encloses the log-Sobolev constant of pi*. */
  readonly alpha: Interval;
  /** The paper's G_p and the sharpened theorem's k_P, for this state alone. */
  readonly G_p: number;
  readonly k_P: number;
  /** The least probability of staying in the state. */
  readonly stay: number;
  /** C2 and C3, for every V such that V* - V has at most this span over the state's targets. */
  within(span: number): Constants;
}

/** What is known of a policy. */
export interface Start extends Bounds {
  readonly moments: readonly Moments[];
}

export interface Instance {
  readonly mdp: Mdp;
  readonly states: readonly StateConstants[];
  /** That of pi*. */
  readonly chain: Chain;
  readonly start: Start;
}

/** Less effort makes the enclosures wider, and leaves them true. */
export interface Effort {
  /** In interval operations, for all states together. */
  readonly work: number;
  /** Constants are computed for this many spans up to the first gap, and a span is rounded up to the next. */
  readonly spans: number;
}

const FULL_EFFORT: Effort = { work: 2.5e7, spans: 32 };

/** The constants where V differs from the table's V by at most this span. */
function constantsOf(mdp: Mdp, table: Table, span: number): Constants {
  const regularity = regularityOf(mdp, table, span);
  const { used, G } = regularity;
  const gaussian = down(mdp.beta / mdp.tau);
  if (used === 0) return { ...regularity, alpha: gaussian };
  const bounds = [
    boundByCurvature(mdp, table, span),
    boundBySize(mdp, table, span, G),
    used === 1 ? boundByTransport(mdp, table, span) : 0,
  ];
  return { ...regularity, alpha: Math.min(gaussian, largest(bounds.filter((bound) => bound >= 0))) };
}

/** Those of a product. The drift's Jacobian is block diagonal, and the LSI tensorises. */
function ofProduct(factors: readonly Constants[]): Constants {
  if (factors.length === 1) return factors[0];
  const each = (name: keyof Constants): number[] => factors.map((factor) => factor[name]);
  return {
    used: each('used').reduce((x, y) => x + y),
    L_up: largest(each('L_up')),
    L_down: largest(each('L_down')),
    D: sum(each('D').map(point)).hi,
    M: largest(each('M')),
    G: norm(each('G').map(point)).hi,
    alpha: smallest(each('alpha')),
  };
}

/** An entry for each of a state's blocks and copies, its own first. */
function inState<T>(mdp: Mdp, s: number, byBlock: readonly T[]): T[] {
  return partitionOf(mdp).byState[s].flatMap(({ index, copies }) => copies.map(() => byBlock[index]));
}

/** The square root of E|A|^4, over some coordinates. */
function fourthMoment(mixture: Mixture, coordinates: readonly number[]): number {
  const ofParts = mixture.map(({ weight, mean, std }) => {
    const square = coordinates.reduce((total, c) => total + mean[c] ** 2 + std[c] ** 2, 0);
    const variance = coordinates.reduce(
      (total, c) => total + (4 * mean[c] ** 2 + 2 * std[c] ** 2) * std[c] ** 2,
      0,
    );
    return weight * (square * square + variance);
  });
  return up(Math.sqrt(ofParts.reduce((x, y) => x + y)));
}

/** pi* in one state, with the table and the law of its own block. `tiltError` bounds the oscillation of its log-density less that of `law`. */
interface Optimum {
  readonly table: Table;
  readonly law: CellLaw;
  /** tau log of the mean of exp(tilt/tau) under rho_beta. */
  readonly softMean: Interval;
  readonly tiltError: number;
}

/** KL(pi_0 || pi*) is KL(pi_0 || rho_beta), plus the tilt's soft mean under rho_beta less its mean under pi_0, over tau. */
function startOf(mdp: Mdp, tables: readonly Table[], optima: readonly Optimum[], chain: Chain): Start {
  const laws = partitionOf(mdp).blocks.map(({ state: { init } }, block) =>
    init === 'optimal' ? [] : init.map((part) => gaussianLaw(tables[block], part)),
  );
  const meanTilts = laws.map((parts, block) =>
    sum(parts.map((part) => point(leastMeanTilt(tables[block], part)))),
  );
  const each = mdp.states.map(({ init }, s) => {
    // The moments of pi* are within the bounds that `driftMoments` allows in any case.
    if (init === 'optimal') return { kl: 0, row: chain.rows[s], moments: { second: 0, fourth: 0 } };
    const { table, softMean, tiltError } = optima[s];
    const shortfall = sub(softMean, sum(inState(mdp, s, meanTilts)));
    const { K_0, M_0 } = boundsOfMixture(init, mdp);
    return {
      kl: sum([K_0, over(shortfall, mdp.tau), point(tiltError)]).hi,
      row: meanRow(table, laws[s], optima.length),
      moments: { second: M_0.hi, fourth: fourthMoment(init, usedCoordinates(mdp.states[s])) },
    };
  });
  const kl = Float64Array.from(each, (state) => state.kl);
  const gap = kl.map(() => up((mdp.tau * largest(kl)) / (1 - mdp.gamma)));
  const own = chainOf(
    mdp,
    each.map(({ row }) => row),
    chain.targets,
  );
  return { ...link(mdp, own, { gap, kl }, () => 0), moments: each.map(({ moments }) => moments) };
}

/** Throws an UnresolvedError that says why, where the problem cannot be enclosed within `effort`. */
export function encloseInstance(mdp: Mdp, effort = FULL_EFFORT, guessAt = guessFor): Instance {
  requireSmall(mdp);
  const guess = guessAt(mdp);
  const { gamma, tau, beta } = mdp;
  const tables = tablesOf(mdp, guess, effort.work);
  const gibbs = tables.map((table) => gibbsLaw(mdp, table));
  const residuals = mdp.states.map((state, s) => {
    const idle = softValueOfPenalty(mdp, mdp.d - usedCoordinates(state).length);
    const total = sum([idle, ...inState(mdp, s, gibbs).map(({ softMaximum }) => softMaximum)]);
    return sub(total, mul(sub(point(1), point(gamma)), point(guess.value[s])));
  });
  // T* is monotone and commutes with constants up to gamma, so the residuals of any V enclose V* - V.
  const horizon = over(point(1), sub(point(1), point(gamma)));
  const offset = mul(residuals.reduce(hull), horizon);
  const doubt = widthOf(offset).hi;
  if (!(doubt < Infinity)) throw new UnresolvedError('the Gibbs laws are too sharp to enclose V*.');
  const optima = residuals.map((residual, s): Optimum => {
    const [table, { law }] = [tables[s], gibbs[s]];
    const level = sub(over(point(guess.value[s]), horizon), softValueOfPenalty(mdp, mdp.d));
    return { table, law, softMean: add(residual, level), tiltError: up((gamma * table.k_P * doubt) / tau) };
  });
  const rows = optima.map(({ table, law, tiltError }) => {
    const { shares, error } = meanRow(table, [law], optima.length);
    // A log-likelihood ratio that varies by w moves a law by w/4 at most.
    return { shares, error: Math.min(1, up(error + (table.k_P * tiltError) / 4)) };
  });
  const chain = chainOf(
    mdp,
    rows,
    optima.map(({ table: { targets } }) => [...new Set(targets)]),
  );
  const start = startOf(mdp, tables, optima, chain);

  const rung = Math.max(largest(start.gap), tau) / effort.spans;
  const ofBlocks = tables.map((table, block) => {
    const tiltError = optima[block]?.tiltError ?? 0;
    const ratio = { lo: down(Math.exp(-tiltError)), hi: up(Math.exp(tiltError)) };
    const masses = gibbs[block].law.map(({ mass }) => mul(mass, ratio));
    const tested = boundByTestMeasure(table, masses);
    // Far translates of a bounded tilt of rho_beta show that its constant is at most beta/tau.
    return {
      constants: constantsOf(mdp, table, doubt),
      tested: tested < beta / tau ? tested : up(beta / tau),
    };
  });
  const states = optima.map(({ table }, s): StateConstants => {
    const blocks = inState(mdp, s, ofBlocks);
    const [own, ...others] = blocks.map(({ constants }) => constants);
    const known = new Map<number, Constants>();
    const atOptimum = ofProduct([own, ...others]);
    const atSpan = (span: number): Constants => {
      const constants = constantsOf(mdp, table, up(doubt + span));
      const byHolleyStroock = down(own.alpha * Math.exp(-up((gamma * table.k_P * span) / tau)));
      return ofProduct([{ ...constants, alpha: Math.max(constants.alpha, byHolleyStroock) }, ...others]);
    };
    const within = (span: number): Constants => {
      if (span === 0 || table.k_P === 0) return atOptimum;
      const rungs = Math.ceil(up(span / rung));
      return getOrAdd(known, rungs, () => atSpan(up(rungs * rung)));
    };
    return {
      optimum: add(point(guess.value[s]), offset),
      alpha: { lo: atOptimum.alpha, hi: smallest(blocks.map(({ tested }) => tested)) },
      G_p: largest(table.cells.map(({ rowNorms }) => rowNorms[0])),
      k_P: table.k_P,
      stay: smallest(table.cells.map(({ stay }) => stay)),
      within,
    };
  });
  return { mdp, states, chain, start };
}
