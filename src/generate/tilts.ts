import { apply, num, type Formula } from '../formula/tree.js';
import type { Entry, Problem } from '../problem/problem.js';
import type { Case, Limits } from './case.js';
import { short, type Dice } from './dice.js';
import { drawExtremal } from './extremal.js';
import { feature, scaled, shifted } from './features.js';
import { drawFrame, type Box, type Frame } from './frame.js';
import { drawProblem } from './problems.js';
import { drawStart } from './starts.js';

/** A problem with any value function, which together make a tilt psi = (r + gamma P V)/tau. */
interface Tilt {
  readonly problem: Problem;
  readonly V: readonly number[];
}

const TWO_STATES: Box = { gamma: [0.1, 0.95], tau: [0.05, 10], beta: [0.05, 20], states: [2, 2], d: [1, 1] };

/** Every state goes to the last one with this chance, and else to the first. V is +v there and -v elsewhere. */
function betweenLevels(dice: Dice, frame: Frame, reward: Formula, chance: Formula, v: number): Tilt {
  const { blank, n } = frame;
  const row: Entry[] = [
    { target: n - 1, value: chance },
    { target: 0, value: 'rest' },
  ];
  return {
    problem: {
      ...blank,
      reward: { all: reward },
      ...(n > 1 && { motion: { kind: 'transitions', rows: { all: row } } }),
      init: { all: drawStart(dice, frame, 0) },
    },
    V: dice.list(n, (s) => short(s === n - 1 ? v : -v)),
  };
}

/** psi is -C in a valley and +C on both sides, through r, through P V or through both: the log-Sobolev constants. */
function drawValley(dice: Dice, limits: Limits): Tilt {
  const frame = drawFrame(dice, TWO_STATES, limits);
  const { blank, tau, sigma } = frame;
  const valley = feature('plateau', blank.actions[0], sigma * dice.between(0.6, 1.2));
  const [depth, share] = [tau * dice.scale(1, 6), dice.pick([0, 0.5, 1])];
  const height = short(share * depth, 1);
  const reward = height === 0 ? num(0) : shifted(scaled(-2 * height, valley), height);
  return betweenLevels(dice, frame, reward, valley, ((share - 1) * depth) / blank.gamma);
}

/** r and P V are one wave, so that their derivatives peak together: the bounds on the drift. */
function drawAligned(dice: Dice, limits: Limits): Tilt {
  const frame = drawFrame(dice, TWO_STATES, limits);
  const { blank, tau, sigma } = frame;
  const wave = feature('wave', blank.actions[0], sigma * dice.scale(0.7, 3));
  const chance = apply('+', num(0.5), scaled(0.5, wave));
  return betweenLevels(
    dice,
    frame,
    scaled(tau * dice.scale(0.03, 3), wave),
    chance,
    tau * dice.scale(0.3, 10),
  );
}

/** psi drops from +C to -C far out, and pi_0 lies beyond the drop: the 2 C of (98). */
function drawDrop(dice: Dice, limits: Limits): Tilt {
  const frame = drawFrame(dice, TWO_STATES, limits);
  const { blank, tau, sigma } = frame;
  const [edge, width] = [sigma * dice.between(2.5, 4.5), sigma * dice.scale(0.3, 0.6)];
  const beyond = feature('step', blank.actions[0], width, edge);
  const chance = apply('-', num(0.5), scaled(0.5, beyond));
  const [height, v] = dice.list(2, () => tau * dice.scale(0.1, 1.5));
  const { problem, V } = betweenLevels(dice, frame, scaled(-height, beyond), chance, v);
  const init = [{ weight: 1, mean: short(edge + sigma * dice.between(3, 6)) }];
  return { problem: { ...problem, init: { all: init } }, V };
}

/** With V = 0 the reward is the whole tilt, and (37) has no slack from V. */
function drawRewardOnly(dice: Dice, limits: Limits): Tilt {
  const problem = drawExtremal(dice, limits);
  return { problem, V: problem.states.map(() => 0) };
}

function drawAny(dice: Dice, limits: Limits): Tilt {
  const problem = drawProblem(dice, limits, { ordinary: 80, rough: 19, coupled: 1 });
  const size = problem.tau * dice.scale(0.05, 5);
  return { problem, V: problem.states.map(() => short(size * dice.between(-1, 1))) };
}

export function drawTilt(dice: Dice, limits: Limits): Case {
  const extremal = limits.problem || limits.plain ? 0 : 1;
  const { problem, V } = dice.weighted([
    [limits.extremal && extremal ? 0 : 64, drawAny],
    [14 * extremal, drawRewardOnly],
    [4 * extremal, drawDrop],
    [11 * extremal, drawValley],
    [7 * extremal, drawAligned],
  ])(dice, limits);
  return { problem, eta: 0, horizon: { steps: 0 }, values: { V } };
}
