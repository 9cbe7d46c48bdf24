import type { Init } from '../problem/problem.js';
import type { Case, Limits } from './case.js';
import { short, type Dice } from './dice.js';
import { drawFrame, type Box } from './frame.js';
import { drawStart } from './starts.js';

const ONE_LAW: Box = { gamma: [0.5, 0.5], tau: [0.01, 100], beta: [0.01, 100], states: [1, 1], d: [1, 100] };

/**
 * A law on actions, as the pi_0 of a problem with nothing else in it. Some are the Gaussian that makes the
 * entropy-moment inequality an equality, which at a share of 1/2 is (30); and a `blur` of 0 makes (96) one.
 */
export function drawMixture(dice: Dice, limits: Limits): Case {
  const frame = drawFrame(dice, ONE_LAW, limits);
  const share = dice.weighted([
    [6, dice.between(0.02, 0.98)],
    [3, 0.5],
    [1, -dice.scale(0.1, 4)],
  ]);
  const tilted: Init = [{ weight: 1, mean: 0, std: short(frame.sigma / Math.sqrt(1 - share), 4) }];
  const extremal = limits.extremal ? 0.7 : limits.plain ? 0 : 0.25;
  const init = dice.chance(extremal) ? tilted : drawStart(dice, frame, 0);
  const blur = dice.chance(extremal) ? 0 : dice.between(0, 1);
  return {
    problem: limits.problem ?? { ...frame.blank, init: { all: init } },
    eta: 0,
    horizon: { steps: 0 },
    extras: { share, blur, noise: dice.scale(0.1, 3) },
  };
}
