import { num } from '../formula/tree.js';
import { countedActions, REFERENCE_INIT, referenceStd, type Problem } from '../problem/problem.js';
import type { Limits, Range } from './case.js';
import { short, type Dice } from './dice.js';

/** The ranges from which a family of problems likes its parameters. */
export interface Box {
  readonly gamma: Range;
  readonly tau: Range;
  readonly beta: Range;
  readonly states: Range;
  readonly d: Range;
}

/** A problem before it has a reward, transitions or a start. */
export interface Frame {
  readonly blank: Problem;
  readonly n: number;
  readonly d: number;
  readonly tau: number;
  /** sqrt(tau/beta), the spread of rho_beta: the natural unit of actions, as tau is that of rewards. */
  readonly sigma: number;
}

/** A caller's limit wins. Where it overlaps the preferred range, half of the draws stay in both. */
export function rangeWithin(dice: Dice, preferred: Range, limit?: Range): Range {
  if (!limit) return preferred;
  const [low, high] = [Math.max(preferred[0], limit[0]), Math.min(preferred[1], limit[1])];
  return low <= high && dice.chance(0.5) ? [low, high] : limit;
}

/** Logarithmic. A range that starts at 0 is covered over four decades. */
export function drawScale(dice: Dice, [low, high]: Range): number {
  return dice.scale(low > 0 ? low : high / 1e4, high);
}

/** Small counts are the likeliest; the logarithm's share of large ones falls off quadratically. */
function drawCount(dice: Dice, [low, high]: Range, lean: number): number {
  const [first, last] = [Math.ceil(low), Math.floor(high)];
  return Math.floor(first * ((last + 1) / first) ** (dice.uniform() ** lean));
}

/** Uniform in the log-odds, so that both ends of (0, 1) are visited. */
function drawGamma(dice: Dice, range: Range): number {
  const [low, high] = [
    range[0] > 0 ? range[0] : range[1] / 1e4,
    range[1] < 1 ? range[1] : 1 - (1 - range[0]) / 1e3,
  ];
  const odds = dice.scale(low / (1 - low), high / (1 - high));
  const gamma = odds < 1 ? short(odds / (1 + odds)) : short(1 - short(1 / (1 + odds), odds < 9 ? 2 : 1), 12);
  return Math.min(high, Math.max(low, gamma));
}

export function drawFrame(dice: Dice, box: Box, limits: Limits): Frame {
  const range = (key: keyof Box): Range => rangeWithin(dice, box[key], limits[key]);
  const gamma = drawGamma(dice, range('gamma'));
  const [tau, beta] = [drawScale(dice, range('tau')), drawScale(dice, range('beta'))];
  const [n, d] = [drawCount(dice, range('states'), 1.5), drawCount(dice, range('d'), 4)];
  const blank: Problem = {
    states: dice.list(n, (s) => `s${s}`),
    actions: d === 1 ? ['a'] : countedActions(d),
    gamma,
    tau,
    beta,
    definitions: [],
    reward: { all: num(0) },
    init: { all: REFERENCE_INIT },
  };
  return { blank, n, d, tau, sigma: referenceStd(blank) };
}
