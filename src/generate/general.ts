import { apply, num, type Formula } from '../formula/tree.js';
import {
  inState,
  REFERENCE_INIT,
  type Entry,
  type Motion,
  type PerState,
  type Problem,
} from '../problem/problem.js';
import type { Limits, Range } from './case.js';
import { short, type Dice } from './dice.js';
import { drawFeature, scaled, shifted, total } from './features.js';
import { drawFrame, type Box } from './frame.js';
import { drawPolicy, shiftedStart } from './starts.js';

/** A kind of random MDP. Rewards are in units of tau, and widths in units of sqrt(tau/beta). */
export interface Regime extends Box {
  /** The height of a reward feature. */
  readonly height: Range;
  readonly widths: Range;
  /** How far the action can move a transition's logit, or its probability. */
  readonly control: Range;
  /** If given, every state starts from rho_beta shifted to this KL. Otherwise starts are of every kind. */
  readonly startKl?: Range;
  /** Whether one state's reward couples two coordinates, which costs a hundred times more. */
  readonly coupled?: boolean;
  /** Whether an absorbing state with a constant reward ends the episode. */
  readonly episodic?: boolean;
}

const ANY: Box = { gamma: [0.01, 0.99], tau: [0.03, 10], beta: [0.03, 10], states: [2, 8], d: [1, 100] };

export const REGIMES = {
  /** Non-concave rewards of moderate strength, at any scale. */
  ordinary: { ...ANY, height: [0.1, 1.5], widths: [0.7, 2.5], control: [0.2, 1.5], episodic: true },
  /** Many peaks, deep wells and sharp transitions. */
  rough: { ...ANY, states: [1, 4], height: [0.5, 4], widths: [0.35, 1], control: [0.5, 3], episodic: true },
  coupled: {
    ...ANY,
    states: [2, 2],
    d: [2, 4],
    height: [0.1, 1],
    widths: [1, 2.5],
    control: [0.2, 1],
    coupled: true,
  },
  /** Where (46) halves the gap within some tens of steps. */
  fastDecay: {
    gamma: [0.01, 0.1],
    tau: [0.7, 2],
    beta: [0.1, 1],
    states: [2, 4],
    d: [1, 2],
    height: [0.005, 0.04],
    widths: [1, 2.5],
    control: [0.05, 0.5],
    startKl: [1.5, 4],
  },
  /** Where it needs thousands. Beyond gamma = 0.92 it needs more than 1e5 on every problem. */
  slowDecay: {
    gamma: [0.05, 0.4],
    tau: [2, 5],
    beta: [1, 10],
    states: [2, 3],
    d: [1, 2],
    height: [0.005, 0.03],
    widths: [1, 2.5],
    control: [0.02, 0.2],
    startKl: [0.4, 1.2],
  },
} satisfies Record<string, Regime>;

/** A random MDP that meets the paper's assumptions by construction. */
export function drawGeneral(dice: Dice, regime: Regime, limits: Limits): Problem {
  const frame = drawFrame(dice, regime, limits);
  const { blank, n, d, tau, sigma } = frame;
  const coordinates = dice.list(n, () => (dice.chance(0.5) ? 0 : dice.integer(0, d - 1)));
  const featureOf = (coordinate: number): Formula =>
    drawFeature(dice, blank.actions[coordinate], sigma, regime.widths);
  const height = (): number => dice.sign() * tau * dice.scale(...regime.height);

  const rewards = coordinates.map((coordinate, s) => {
    const terms = dice.list(dice.integer(s === 0 ? 1 : 0, 2), () => scaled(height(), featureOf(coordinate)));
    if (regime.coupled && s === 0 && d > 1)
      terms.push(apply('*', scaled(height(), featureOf(coordinate)), featureOf((coordinate + 1) % d)));
    if (dice.chance(0.5)) return total(terms);
    return terms.length === 0 ? num(short(height())) : shifted(total(terms), height());
  });
  const { startKl } = regime;
  const problem: Problem = {
    ...blank,
    reward: { each: rewards },
    ...(n > 1 && { motion: drawMotion(dice, n, regime.control, (s) => featureOf(coordinates[s])) }),
    init: startKl
      ? { each: dice.list(n, () => shiftedStart(dice, frame, dice.scale(...startKl))) }
      : drawPolicy(dice, frame, coordinates),
    ...(n > 1 && dice.chance(0.5) && { start: dice.shares(n) }),
  };
  return regime.episodic && !limits.endless ? withEnds(problem) : problem;
}

/** The problem with its absorbing states of constant reward made terminal. */
function withEnds(problem: Problem): Problem {
  const { states, reward, init, motion } = problem;
  if (!motion || motion.kind === 'dynamics') return problem;
  const terminal = [...states.keys()].filter(
    (s) => inState(motion.rows, s).length === 1 && inState(reward, s).kind === 'number',
  );
  if (terminal.length === 0) return problem;
  const cleared = <T>(table: PerState<T>, blank: T): PerState<T> =>
    'all' in table ? table : { each: table.each.map((entry, s) => (terminal.includes(s) ? blank : entry)) };
  return {
    ...problem,
    terminal,
    reward: cleared(reward, num(0)),
    motion: { ...motion, rows: cleared(motion.rows, []) },
    init: cleared(init, REFERENCE_INIT),
  };
}

/** Dense or sparse rows, some of them absorbing or blind to the action. State 0 always has a choice. */
function drawMotion(dice: Dice, n: number, control: Range, featureIn: (s: number) => Formula): Motion {
  const kind = dice.chance(0.5) ? 'logits' : 'transitions';
  const widest = dice.chance(0.3) ? n : Math.min(n, 3);
  const rows = dice.list(n, (s): Entry[] => {
    if (s > 0 && dice.chance(0.12)) return [{ target: s, value: num(kind === 'logits' ? 0 : 1) }];
    const unused = dice.list(n, (target) => target);
    const targets = dice.list(
      dice.integer(2, widest),
      () => unused.splice(dice.integer(0, unused.length - 1), 1)[0],
    );
    const steered = s === 0 ? dice.integer(1, 2) : dice.integer(0, 2);
    const shares = dice.shares(targets.length);
    return targets.map((target, j) => {
      if (j === targets.length - 1) return { target, value: kind === 'logits' ? num(0) : 'rest' };
      if (j >= steered) return { target, value: num(kind === 'logits' ? dice.between(-1, 1) : shares[j]) };
      const sway = scaled(dice.sign() * dice.scale(...control), featureIn(s));
      if (kind === 'logits')
        return { target, value: shifted(sway, dice.chance(0.5) ? 0 : dice.between(-1, 1)) };
      return { target, value: apply('*', num(shares[j]), apply('sigmoid', sway)) };
    });
  });
  return { kind, rows: { each: rows } };
}
