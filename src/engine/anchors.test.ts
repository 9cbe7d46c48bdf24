/** The Bellman solver against published optimal values of MDPs with two actions. */
import { describe, expect, it } from 'vitest';
import { compile } from '../problem/compile.js';
import { problemFromData } from '../problem/read.js';
import { Bellman } from './bellman.js';

/** Rewards are by action and state, and transitions by action, state and next state. */
const ANCHORS = [
  {
    // github.com/sawcordwell/pymdptoolbox: the docstrings of `example.forest` (data) and `mdp.PolicyIteration` (values).
    name: "pymdptoolbox's forest management",
    gamma: 0.9,
    rewards: [
      [0, 0, 4],
      [0, 1, 2],
    ],
    transitions: [
      [
        [0.1, 0.9, 0],
        [0.1, 0, 0.9],
        [0.1, 0, 0.9],
      ],
      [
        [1, 0, 0],
        [1, 0, 0],
        [1, 0, 0],
      ],
    ],
    published: [26.244, 29.484, 33.484],
  },
  {
    // Puterman, Markov Decision Processes, section 3.1, as the docstring of `DiscreteDP` in
    // github.com/QuantEcon/QuantEcon.py gives and solves it. The second state has one action, listed twice here.
    name: "Puterman's two states",
    gamma: 0.95,
    rewards: [
      [5, -1],
      [10, -1],
    ],
    transitions: [
      [
        [0.5, 0.5],
        [0, 1],
      ],
      [
        [0, 1],
        [0, 1],
      ],
    ],
    published: [-8.57142857, -20],
  },
];

type Anchor = (typeof ANCHORS)[number];

/** The published values are rounded to eight decimals. */
const ROUNDING = 5e-9;

/** The action a takes the second choice with probability sigmoid(a), and tau = beta. */
function softValues({ gamma, rewards, transitions }: Anchor, beta: number): number[] {
  const states = rewards[0].map((_, s) => `s${s}`);
  const byState = <T>(entry: (s: number) => T) =>
    Object.fromEntries(states.map((name, s) => [name, entry(s)]));
  const mixed = ([first, second]: number[]) => `(${first})*sigmoid(-a) + (${second})*sigmoid(a)`;
  const problem = problemFromData({
    states,
    gamma,
    tau: beta,
    beta,
    reward: byState((s) => mixed(rewards.map((reward) => reward[s]))),
    transitions: byState((s) => byState((next) => mixed(transitions.map((rows) => rows[s][next])))),
  });
  return [...new Bellman(compile(problem), { level: 1 }).optimalValue()];
}

/**
 * Bounds on V* - U, for the optimal value U of the discrete MDP, in which the two actions' values differ by at
 * most D. By (11) and (64), T* U is tau log Z plus the largest E[mixed action value] - tau KL(mu || rho_beta).
 * That is at most U. For mu = N(m, 1) on the better action's side it is at least
 * U - D exp(1/2 - m) - beta m^2/2, because sigmoid(-a) <= exp(-a). And T* is monotone and turns a constant c
 * into gamma c, so V* - U lies between the bounds on T* U - U, over 1 - gamma.
 */
function envelope({ gamma, rewards, transitions, published }: Anchor, beta: number): [number, number] {
  const Q = (action: number, s: number) =>
    transitions[action][s].reduce(
      (total, p, next) => total + gamma * p * published[next],
      rewards[action][s],
    );
  const D = Math.max(...published.map((_, s) => Math.abs(Q(0, s) - Q(1, s))));
  const shifts = Array.from({ length: 400 }, (_, j) => j / 10);
  const loss = Math.min(...shifts.map((m) => D * Math.exp(1 / 2 - m) + (beta * m * m) / 2));
  const bonus = (beta / 2) * Math.log(2 * Math.PI);
  return [(bonus - loss) / (1 - gamma), bonus / (1 - gamma)];
}

describe.each(ANCHORS)('$name', (anchor) => {
  it.each([1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6])('is within the derived bounds at tau = beta = %d', (beta) => {
    const [low, high] = envelope(anchor, beta);
    softValues(anchor, beta).forEach((value, s) => {
      expect(value - anchor.published[s]).toBeGreaterThanOrEqual(low - ROUNDING);
      expect(value - anchor.published[s]).toBeLessThanOrEqual(high + ROUNDING);
    });
  });

  it('is pinned by those bounds to within 0.002 at the smallest tau', () => {
    const [low, high] = envelope(anchor, 1e-6);
    expect(high - low).toBeLessThan(0.002);
  });
});
