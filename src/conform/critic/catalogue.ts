import { InputError } from '../../base/errors.js';
import { quoted, suggestion } from '../../base/suggest.js';
import { LIST_HOOKS, type Ask } from '../protocol.js';
import type { Hook, Setting } from './hook.js';
import { SQUASHED_LOG_PROB, TARGET } from './sac.js';

const STATES = 3;

const sum = (x: readonly number[]): number => x.reduce((a, b) => a + b, 0);
const mean = (x: readonly number[]): number => sum(x) / x.length;
const times = <T>(count: number, make: () => T): T[] => Array.from({ length: count }, make);
const inner = (x: readonly number[], y: readonly number[]): number => sum(x.map((value, i) => value * y[i]));

function logSumExp(x: readonly number[]): number {
  const top = Math.max(...x);
  return top + Math.log(sum(x.map((value) => Math.exp(value - top))));
}

type Scores = { q: number[]; tau: number };
function scores({ vector, particles, offset, tau, extreme }: Setting): Scores {
  const isLow = (i: number): boolean =>
    extreme === 'few high' ? i % 3 !== 1 : extreme === 'one low' && i === 5;
  return { q: vector(particles).map((x, i) => offset + tau * (3 * x - (isLow(i) ? 2000 : 0))), tau };
}
const largest = ({ q }: Scores): number => Math.max(...q.map(Math.abs));

const NO_SHIFT = { at: ['large'], cause: 'exp overflows or underflows: subtract the maximum first' } as const;
const WRONG_SHIFT = {
  at: ['few high'],
  cause: 'exp overflows, as q is shifted by something below its maximum: subtract the maximum',
} as const;

const softMax = (q: number[], tau: number): number => tau * logSumExp(q.map((x) => x / tau));
const gibbs = (q: number[], tau: number): number[] => q.map((x) => Math.exp((x - softMax(q, tau)) / tau));

/** (12), on a finite set of actions. */
const SOFT_MAX: Hook<Scores> = {
  name: 'critic_soft_max',
  args: scores,
  shape: () => [],
  right: ({ q, tau }) => [softMax(q, tau)],
  scale: largest,
  overflows: [
    NO_SHIFT,
    WRONG_SHIFT,
    {
      at: ['few high', 'one low'],
      cause:
        'either a weight underflows and 0 log 0 gives NaN, or q is shifted by its minimum: use max + tau log sum exp((q - max)/tau)',
    },
  ],
  wrong: {
    'the temperature is missing: this is log sum exp(q)': ({ q }) => [softMax(q, 1)],
    'the temperature is missing in front of the logarithm': ({ q, tau }) => [softMax(q, tau) / tau],
    'the temperature is missing from the exponent': ({ q, tau }) => [tau * softMax(q, 1)],
    'tau is taken for an inverse temperature': ({ q, tau }) => [softMax(q, 1 / tau)],
    'this is the hard maximum': ({ q }) => [Math.max(...q)],
    'this takes the mean of exp(q/tau), not the sum': ({ q, tau }) => [
      softMax(q, tau) - tau * Math.log(q.length),
    ],
    'this is the Gibbs mean of q: the entropy is left out': ({ q, tau }) => [inner(q, gibbs(q, tau))],
  },
};

/** (13), on a finite set of actions. */
const GIBBS: Hook<Scores> = {
  name: 'critic_gibbs',
  args: scores,
  shape: ({ q }) => [q.length],
  right: ({ q, tau }) => gibbs(q, tau),
  scale: (args) => largest(args) / args.tau,
  overflows: [NO_SHIFT, WRONG_SHIFT],
  wrong: {
    'the temperature is missing: this is proportional to exp(q)': ({ q }) => gibbs(q, 1),
    'tau is taken for an inverse temperature': ({ q, tau }) => gibbs(q, 1 / tau),
    'the sign is flipped: this is proportional to exp(-q/tau)': ({ q, tau }) =>
      gibbs(
        q.map((x) => -x),
        tau,
      ),
    'the weights are not normalised': ({ q, tau }) => q.map((x) => Math.exp((x - Math.max(...q)) / tau)),
  },
};

/** -E log pi, from the log-density of each coordinate of each sampled action. */
const ENTROPY: Hook<{ log_probs: number[][] }> = {
  name: 'critic_entropy',
  args: ({ vector, particles, d }) => ({
    log_probs: times(particles, () => vector(d).map((x) => 2 * x - 1.5)),
  }),
  shape: () => [],
  right: ({ log_probs }) => [-mean(log_probs.map(sum))],
  wrong: {
    'the entropy is averaged over coordinates, not summed': ({ log_probs }) => [-mean(log_probs.map(mean))],
    'the entropy is summed over particles, not averaged': ({ log_probs }) => [-sum(log_probs.map(sum))],
    'the sign is flipped': ({ log_probs }) => [mean(log_probs.map(sum))],
    'the entropy is in bits, not nats': ({ log_probs }) => [-mean(log_probs.map(sum)) / Math.LN2],
  },
};

type Backup = {
  reward: number[];
  log_prob: number[];
  p: number[][];
  v: number[];
  gamma: number;
  tau: number;
};
const backup = ({ reward, log_prob, p, v, gamma, tau }: Backup): number[] => [
  mean(reward.map((r, i) => r + gamma * inner(p[i], v) - tau * log_prob[i])),
];

/** (10), as a mean over sampled actions. */
const BACKUP: Hook<Backup> = {
  name: 'critic_backup',
  args: ({ vector, particles, offset, gamma, tau }) => ({
    reward: vector(particles).map((x) => 2 * x - 1),
    log_prob: vector(particles).map((x) => x - 2),
    p: times(particles, () => gibbs(vector(STATES), 1)),
    v: vector(STATES).map((x) => offset + 4 * x),
    gamma,
    tau,
  }),
  shape: () => [],
  right: backup,
  scale: ({ v }) => Math.max(...v.map(Math.abs)),
  wrong: {
    'the entropy is left out': (args) => backup({ ...args, tau: 0 }),
    'the entropy has weight 1, not tau': (args) => backup({ ...args, tau: 1 }),
    'the entropy has weight 1/tau, not tau': (args) => backup({ ...args, tau: 1 / args.tau }),
    "the entropy is discounted by gamma; (10) takes the current action's, and SAC's target, which takes the next action's, belongs in critic_target":
      (args) => backup({ ...args, tau: args.gamma * args.tau }),
    'the entropy has the wrong sign': (args) => backup({ ...args, tau: -args.tau }),
    'gamma is missing': (args) => backup({ ...args, gamma: 1 }),
  },
  terms: {
    'the entropy': ({ log_prob, tau }) => [-tau * mean(log_prob)],
    'the reward': ({ reward }) => [mean(reward)],
    'the next value': ({ p, v, gamma }) => [gamma * mean(p.map((row) => inner(row, v)))],
  },
};

type Slopes = {
  actions: number[][];
  grad_r: number[][];
  grad_p: number[][][];
  v: number[];
  gamma: number;
  beta: number;
};
const slopeOfQ = ({ actions, grad_r, grad_p, v, gamma, beta }: Slopes): number[] =>
  actions.flatMap((action, i) =>
    action.map(
      (a, j) =>
        grad_r[i][j] -
        beta * a +
        gamma *
          inner(
            grad_p[i].map((row) => row[j]),
            v,
          ),
    ),
  );

/** The action gradient of (8). */
const GRADIENT: Hook<Slopes> = {
  name: 'critic_gradient',
  args: ({ vector, particles, d, gamma, beta }) => ({
    actions: times(particles, () => vector(d)),
    grad_r: times(particles, () => vector(d)),
    // Probabilities sum to 1, so their gradients sum to 0.
    grad_p: times(particles, () => {
      const free = times(STATES - 1, () => vector(d));
      return [...free, free[0].map((_, j) => -sum(free.map((row) => row[j])))];
    }),
    v: vector(STATES).map((x) => 4 * x),
    gamma,
    beta,
  }),
  shape: ({ actions }) => [actions.length, actions[0].length],
  right: slopeOfQ,
  scale: ({ v }) => Math.max(...v.map(Math.abs)),
  wrong: {
    'the transition term gamma sum v grad p is missing': (args) => slopeOfQ({ ...args, gamma: 0 }),
    'gamma is missing': (args) => slopeOfQ({ ...args, gamma: 1 }),
    'the penalty -beta a is missing': (args) => slopeOfQ({ ...args, beta: 0 }),
    'the sign is flipped': (args) => slopeOfQ(args).map((x) => -x),
  },
  terms: {
    'the penalty': ({ actions, beta }) => actions.flat().map((a) => -beta * a),
    'the reward': ({ grad_r }) => grad_r.flat(),
  },
};

export const HOOKS: readonly Hook<Record<string, unknown>>[] = [
  BACKUP,
  SOFT_MAX,
  GIBBS,
  ENTROPY,
  GRADIENT,
  TARGET,
  SQUASHED_LOG_PROB,
];

/** A misspelt hook would go untested, and its file would conform. So it is bad input. */
export async function requireKnownHooks(ask: Ask): Promise<void> {
  const reply = await ask({ call: LIST_HOOKS, args: {} });
  const given = 'result' in reply && Array.isArray(reply.result) ? reply.result.map(String) : [];
  const known = HOOKS.map(({ name }) => name);
  const letters = (name: string): string => name.toLowerCase().replaceAll('_', '');
  const unknown = given.find(
    (name) =>
      !known.includes(name) && (name.startsWith('critic_') || known.map(letters).includes(letters(name))),
  );
  if (unknown === undefined) return;
  throw new InputError(
    `There is no hook ${quoted(unknown)}. ${suggestion(unknown, known)} If it is not meant as a hook, start its name with _.`,
  );
}
