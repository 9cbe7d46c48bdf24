// The hooks of soft actor-critic: its critic's target, and the log-density of its squashed Gaussian policy.
import type { Hook } from './hook.js';

type Transitions = {
  reward: number[];
  done: number[];
  next_q: number[];
  next_log_prob: number[];
  gamma: number;
  tau: number;
};

/** reward + value Q' - entropy tau log pi', with the two weights given by gamma and by 1 - done. */
const target =
  (weights: (gamma: number, live: number, tau: number) => [value: number, entropy: number]) =>
  ({ reward, done, next_q, next_log_prob, gamma, tau }: Transitions): number[] =>
    reward.map((r, i) => {
      const [value, entropy] = weights(gamma, 1 - done[i], tau);
      return r + value * next_q[i] - entropy * tau * next_log_prob[i];
    });
const rightTarget = target((gamma, live) => [gamma * live, gamma * live]);

export const TARGET: Hook<Transitions> = {
  name: 'critic_target',
  args: ({ vector, particles, offset, gamma, tau }) => ({
    reward: vector(particles).map((x) => 2 * x - 1),
    done: Array.from({ length: particles }, (_, i) => Number(i % 3 === 1)),
    next_q: vector(particles).map((x) => offset + 4 * x),
    next_log_prob: vector(particles).map((x) => 3 * x - 1),
    gamma,
    tau,
  }),
  shape: ({ reward }) => [reward.length],
  right: rightTarget,
  scale: ({ next_q }) => Math.max(...next_q.map(Math.abs)),
  wrong: {
    'the entropy is outside the discount': target((gamma, live) => [gamma * live, live]),
    'the entropy is outside the terminal mask': target((gamma, live) => [gamma * live, gamma]),
    'the entropy is outside the discount and the terminal mask': target((gamma, live) => [gamma * live, 1]),
    'the terminal mask is missing': target((gamma) => [gamma, gamma]),
    'the terminal mask is inverted: done stands for 1 - done': target((gamma, live) => [
      gamma * (1 - live),
      gamma * (1 - live),
    ]),
    'the terminal mask covers the reward too': (args) =>
      rightTarget(args).map((y, i) => (1 - args.done[i]) * y),
    'the entropy is left out': target((gamma, live) => [gamma * live, 0]),
    'the entropy has the wrong sign': target((gamma, live) => [gamma * live, -gamma * live]),
    'the entropy has weight 1, not tau': target((gamma, live, tau) => [gamma * live, (gamma * live) / tau]),
    'gamma is missing': target((_, live) => [live, live]),
  },
  terms: {
    'the entropy': (args) =>
      rightTarget({ ...args, reward: args.reward.map(() => 0), next_q: args.next_q.map(() => 0) }),
    'the reward': ({ reward }) => reward,
  },
};

type Draws = { raw: number[][]; mean: number[][]; std: number[][]; scale: number[] };
type Coordinate = { raw: number; mean: number; std: number; scale: number };

const summed =
  (term: (coordinate: Coordinate) => number) =>
  ({ raw, mean, std, scale }: Draws): number[] =>
    raw.map((row, i) =>
      row.reduce((sum, u, j) => sum + term({ raw: u, mean: mean[i][j], std: std[i][j], scale: scale[j] }), 0),
    );

const LOG_ROOT_2PI = Math.log(2 * Math.PI) / 2;
const gaussian = ({ raw, mean, std }: Coordinate): number =>
  -(((raw - mean) / std) ** 2) / 2 - Math.log(std) - LOG_ROOT_2PI;
/** log(1 - tanh(u)^2), without cancellation. */
const logSlope = (u: number): number => -2 * Math.log(Math.cosh(u));
const logJacobian = ({ raw, scale }: Coordinate): number => Math.log(scale) + logSlope(raw);
const logDensity = summed((x) => gaussian(x) - logJacobian(x));

/** The usual guard, 1e-6 added inside the logarithm, and as much again for float32's rounding of 1 - tanh^2. */
const GUARD = 2e-6;

export const SQUASHED_LOG_PROB: Hook<Draws> = {
  name: 'critic_squashed_log_prob',
  args({ vector, particles, d, extreme }) {
    const matrix = (entry: (x: number) => number): number[][] =>
      Array.from({ length: particles }, () => vector(d).map(entry));
    const mean = matrix((x) => (extreme === 'saturated' ? x + 25 * Math.sign(x) : x));
    const std = matrix((x) => 0.6 * 2 ** x);
    const raw = matrix((x) => 1.5 * x).map((row, i) => row.map((xi, j) => mean[i][j] + std[i][j] * xi));
    return { raw, mean, std, scale: vector(d).map((x, j) => (j % 2 ? 0.5 : 2.5) + 0.2 * x) };
  },
  shape: ({ raw }) => [raw.length],
  right: logDensity,
  scale: ({ scale }) => scale.length,
  allowance: {
    size: summed(({ raw, scale }) => Math.log1p((GUARD * Math.cosh(raw) ** 2) / Math.min(scale, 1))),
    untested:
      'the accuracy of critic_squashed_log_prob where tanh saturates: 1e-6 may be added inside its logarithm',
  },
  overflows: [
    {
      at: ['saturated'],
      cause: '1 - tanh(raw)^2 rounds to 0: write its logarithm as 2 (log 2 - raw - softplus(-2 raw))',
    },
  ],
  wrong: {
    'the scale is forgotten: log(scale) is not subtracted': summed((x) => gaussian(x) - logSlope(x.raw)),
    'the squash is applied twice: the correction takes tanh of tanh(raw)': summed(
      (x) => gaussian(x) - logJacobian({ ...x, raw: Math.tanh(x.raw) }),
    ),
    'the squash is applied twice: the correction takes tanh of the action, scale tanh(raw)': summed(
      (x) => gaussian(x) - logJacobian({ ...x, raw: x.scale * Math.tanh(x.raw) }),
    ),
    'the squash is applied twice, and the scale is forgotten': summed(
      (x) => gaussian(x) - logSlope(Math.tanh(x.raw)),
    ),
    'the correction for the squash is applied twice': summed(
      (x) => gaussian(x) - logJacobian(x) - logSlope(x.raw),
    ),
    'the correction for the squash and the scale is applied twice': summed(
      (x) => gaussian(x) - 2 * logJacobian(x),
    ),
    'the correction for the squash is missing': summed((x) => gaussian(x) - Math.log(x.scale)),
    'the corrections for the squash and the scale are missing': summed(gaussian),
    'the correction for the squash has the wrong sign': summed((x) => gaussian(x) + logJacobian(x)),
    'the Gaussian density is taken at tanh(raw), not at raw': summed(
      (x) => gaussian({ ...x, raw: Math.tanh(x.raw) }) - logJacobian(x),
    ),
    'the log-density is averaged over coordinates, not summed': (args) =>
      logDensity(args).map((x) => x / args.scale.length),
  },
  terms: {
    'the correction for the squash': summed(({ raw }) => -logSlope(raw)),
    'log(scale)': summed(({ scale }) => -Math.log(scale)),
    'the constant log(2 pi)/2': summed(() => -LOG_ROOT_2PI),
  },
};
