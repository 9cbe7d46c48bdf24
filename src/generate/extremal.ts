import { apply, num, type Formula } from '../formula/tree.js';
import { REFERENCE_INIT, type Entry, type Motion, type Problem } from '../problem/problem.js';
import type { Limits } from './case.js';
import { short, type Dice } from './dice.js';
import { feature, scaled, shifted, total } from './features.js';
import { drawFrame, type Box, type Frame } from './frame.js';
import { shiftedStart } from './starts.js';

/** Families of simple problems that come close to some bound. Every claim is tried on all of them. */
interface Family {
  readonly weight: number;
  readonly box: Box;
  fill(dice: Dice, frame: Frame): Partial<Problem>;
}

const ONE_STATE: Box = { gamma: [1e-4, 0.99], tau: [0.05, 10], beta: [0.05, 20], states: [1, 1], d: [1, 1] };

const FAMILIES: Record<string, Family> = {
  /** A constant reward and a shifted rho_beta, near or very far: the rates and the log-Sobolev inequality. */
  shift: {
    weight: 4,
    box: { ...ONE_STATE, d: [1, 100] },
    fill: (dice, frame) => ({
      reward: { all: constantReward(dice, frame) },
      init: { all: shiftedStart(dice, frame, dice.chance(0.6) ? dice.scale(0.05, 5) : dice.scale(5, 5000)) },
    }),
  },
  /** A constant reward and a centred Gaussian, often rho_beta itself: the bias, and the value and moment bounds. */
  centred: {
    weight: 3,
    box: { ...ONE_STATE, beta: [0.05, 200], d: [1, 100] },
    fill: (dice, frame) => ({
      reward: { all: constantReward(dice, frame) },
      init: {
        all: dice.chance(0.5)
          ? REFERENCE_INIT
          : [{ weight: 1, mean: 0, std: short(frame.sigma * dice.scale(0.05, 3)) }],
      },
    }),
  },
  /** Fine ripples, from the optimum: all that a step does is discretisation error. */
  ripple: {
    weight: 0.6,
    box: ONE_STATE,
    fill: (dice, frame) => rippled(frame, dice.scale(0.07, 0.7), dice.scale(1, 30)),
  },
  /** The same in many coordinates, whose errors add up: the d in the discretisation error. */
  ripples: {
    weight: 0.4,
    box: { ...ONE_STATE, d: [30, 100] },
    fill: (dice, frame) => rippled(frame, dice.scale(0.1, 0.25), dice.scale(3, 15)),
  },
  /** A slope that stays constant over all the actions in play, often from near where it leads: the moment bounds. */
  push: {
    weight: 1,
    box: ONE_STATE,
    fill: (dice, { blank, sigma }) => {
      const reach = sigma * dice.scale(2, 30);
      const width = reach * dice.scale(5, 100);
      return {
        reward: { all: scaled(blank.beta * reach * width, feature('step', blank.actions[0], width)) },
        init: { all: [{ weight: 1, mean: dice.chance(0.3) ? 0 : short(reach * dice.between(0.8, 1)) }] },
      };
    },
  },
  /** A reward of +R on a narrow set and -R elsewhere, or the reverse: the initial gap, and Holley-Stroock. */
  bump: {
    weight: 1,
    box: ONE_STATE,
    fill: (dice, { blank, tau, sigma }) => {
      const height = short(dice.sign() * tau * dice.scale(1, 20), 1);
      const shape = feature(dice.pick(['bump', 'plateau']), blank.actions[0], sigma * dice.scale(0.2, 1.5));
      return { reward: { all: shifted(scaled(2 * height, shape), -height) } };
    },
  },
  /** A start beyond a drop in the reward, where rho_beta has no mass: the bounds on the KL to a tilted law. */
  cliff: {
    weight: 1,
    box: ONE_STATE,
    fill: (dice, { blank, tau, sigma }) => {
      const edge = sigma * dice.between(1.5, 4);
      const drop = feature('step', blank.actions[0], sigma * dice.scale(0.3, 1), edge);
      return {
        reward: { all: scaled(-tau * dice.scale(0.3, 3), drop) },
        init: { all: [{ weight: 1, mean: short(edge + sigma * dice.between(2, 7)) }] },
      };
    },
  },
  /** One choice between absorbing states, so that its gap comes from elsewhere: the powers of 1 - gamma. */
  fork: {
    weight: 3,
    box: { ...ONE_STATE, gamma: [0.3, 0.95], states: [2, 3] },
    fill: drawFork,
  },
  /** A fork whose branches are worth the same at first, entered leaning toward the worse: the gap's recursion. */
  decoy: {
    weight: 1,
    box: { ...ONE_STATE, gamma: [0.6, 0.97], states: [3, 3] },
    fill: drawDecoy,
  },
};

/** Ripples in every coordinate, with a width in units of sigma and a curvature in units of beta. */
function rippled({ blank, sigma }: Frame, relativeWidth: number, stiffness: number): Partial<Problem> {
  const [width, curvature] = [sigma * relativeWidth, blank.beta * stiffness];
  const ripples = blank.actions.map((action) =>
    scaled(curvature * width ** 2, feature('ripple', action, width)),
  );
  return { reward: { all: total(ripples) }, init: { all: 'optimal' } };
}

function constantReward(dice: Dice, { tau }: Frame): Formula {
  return num(dice.chance(0.7) ? 0 : short(dice.sign() * tau * dice.scale(0.01, 3)));
}

/** State 0 goes to state 1 with this chance, and else to state 2 if there is one. All others are absorbing. */
function forking(n: number, chance: Formula): Motion {
  const choice: Entry[] = [
    { target: 1, value: chance },
    { target: n > 2 ? 2 : 0, value: 'rest' },
  ];
  const rows = Array.from({ length: n }, (_, s) => (s > 0 ? [{ target: s, value: num(1) }] : choice));
  return { kind: 'transitions', rows: { each: rows } };
}

function drawFork(dice: Dice, frame: Frame): Partial<Problem> {
  const { blank, n, tau, sigma } = frame;
  if (n === 1) return {};
  const choice = feature(
    dice.pick(['ramp', 'ramp', 'plateau']),
    blank.actions[0],
    sigma * dice.scale(0.3, 1.5),
  );
  const motion = forking(n, dice.chance(0.7) ? choice : apply('*', num(0.5), choice));
  // A start's KL costs tau * KL a step. A prize of that size hides the better branch from the current values.
  const kl = dice.scale(0.3, 10);
  const prize = short(tau * kl * dice.pick([0, 1, dice.scale(0.3, 3)]));
  const chooser = dice.chance(0.5) ? REFERENCE_INIT : shiftedStart(dice, frame, dice.scale(0.5, 15));
  return {
    reward: { each: dice.list(n, (s) => num(s === 1 ? prize : 0)) },
    motion,
    init: { each: dice.list(n, (s) => [chooser, shiftedStart(dice, frame, kl)][s] ?? REFERENCE_INIT) },
  };
}

function drawDecoy(dice: Dice, frame: Frame): Partial<Problem> {
  const { blank, n, d, sigma } = frame;
  if (n < 3) return drawFork(dice, frame);
  const choice = feature('ramp', blank.actions[0], sigma * dice.scale(0.5, 1.5));
  const shift = short((sigma * dice.between(2, 5)) / Math.sqrt(d));
  const means = [short(-shift * dice.between(1, 1.5)), shift];
  // Each reward repays what the state's shifted start costs in a step, so that V_0 is level.
  const repayment = (mean = 0): Formula => num(short((blank.beta * d * mean ** 2) / 2, 6));
  return {
    reward: { each: dice.list(n, (s) => repayment(means[s])) },
    motion: forking(n, choice),
    init: { each: dice.list(n, (s) => [{ weight: 1, mean: means[s] ?? 0 }]) },
  };
}

export const FAMILY_NAMES = Object.keys(FAMILIES);

export function drawExtremal(dice: Dice, limits: Limits): Problem {
  const family =
    FAMILIES[String(limits.extremal)] ??
    dice.weighted(Object.values(FAMILIES).map((each) => [each.weight, each] as const));
  const frame = drawFrame(dice, family.box, limits);
  return { ...frame.blank, ...family.fill(dice, frame) };
}
