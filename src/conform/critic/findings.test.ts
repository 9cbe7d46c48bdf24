import { expect, test } from 'vitest';
import { hookFindings } from './findings.js';
import { HOOKS } from './catalogue.js';
import { askModule } from '../protocol.js';

const sum = (x) => x.reduce((a, b) => a + b);
const findingsOf = (name, hook) =>
  hookFindings(
    HOOKS.find((h) => h.name === name),
    askModule({ [name]: hook }),
    0,
  );

const softMax = (q, tau, top = Math.max(...q)) =>
  top + tau * Math.log(sum(q.map((x) => Math.exp((x - top) / tau))));
const gibbs = (q, tau, top = Math.max(...q)) => {
  const weights = q.map((x) => Math.exp((x - top) / tau));
  return weights.map((w) => w / sum(weights));
};
const entropy = (logProbs) => -sum(logProbs.flat()) / logProbs.length;
const backup = (reward, logProb, p, v, gamma, tau) =>
  (sum(reward) - tau * sum(logProb) + gamma * sum(p.flatMap((row) => row.map((x, s) => x * v[s])))) /
  reward.length;
const gradient = (actions, gradR, gradP, v, gamma, beta) =>
  gradR.map((row, i) =>
    row.map((g, j) => g - beta * actions[i][j] + gamma * sum(v.map((x, s) => x * gradP[i][s][j]))),
  );

const targetWith = (entropyWeight) => (reward, done, q, logProb, gamma, tau) =>
  reward.map(
    (r, i) => r + (done[i] ? 0 : gamma * q[i]) - entropyWeight(gamma, 1 - done[i]) * tau * logProb[i],
  );
const squashedWith = (logJacobian) => (raw, mean, std, scale) =>
  raw.map((row, i) =>
    sum(
      row.map((u, j) => {
        const density =
          Math.exp(-(((u - mean[i][j]) / std[i][j]) ** 2) / 2) / (std[i][j] * Math.sqrt(2 * Math.PI));
        return Math.log(density) - logJacobian(u, scale[j]);
      }),
    ),
  );
const guarded = (u, scale) => Math.log(scale * (1 - Math.fround(Math.tanh(u)) ** 2) + 1e-6);
const squashed = squashedWith((u, scale) => Math.log((4 * scale) / (Math.exp(u) + Math.exp(-u)) ** 2));

/** The hook with one argument changed. */
const altered =
  (hook, index, change) =>
  (...args) =>
    hook(...args.with(index, change(args[index])));
const toFloat32 = (x) => (Array.isArray(x) ? x.map(toFloat32) : Math.fround(x));

test.each(
  Object.entries({
    critic_soft_max: softMax,
    critic_gibbs: gibbs,
    critic_entropy: entropy,
    critic_backup: backup,
    critic_gradient: gradient,
    critic_target: targetWith((gamma, live) => gamma * live),
    critic_squashed_log_prob: squashed,
  }),
)('a correct %s passes, in float32 too', async (name, hook) => {
  expect(await findingsOf(name, hook)).toEqual([]);
  expect(await findingsOf(name, (...args) => toFloat32(hook(...toFloat32(args))))).toEqual([]);
  expect(await findingsOf(name, undefined)).toBeUndefined();
});

test('the customary 1e-6 inside the logarithm passes', async () => {
  expect(await findingsOf('critic_squashed_log_prob', squashedWith(guarded))).toEqual([]);
});

test.each([
  ['critic_soft_max', 'shifted by something below its maximum', (q, tau) => softMax(q, tau, q[0])],
  ['critic_gibbs', 'shifted by something below its maximum', (q, tau) => gibbs(q, tau, sum(q) / q.length)],
  [
    'critic_soft_max',
    '0 log 0',
    (q, tau) => sum(gibbs(q, tau).map((w, i) => w * (q[i] - tau * Math.log(w)))),
  ],
  ['critic_soft_max', 'front of the logarithm; and it is not finite', (q, tau) => softMax(q, tau, 0) / tau],
  ['critic_target', 'outside the discount (', targetWith((_, live) => live)],
  ['critic_target', 'outside the terminal mask', targetWith((gamma) => gamma)],
  ['critic_target', 'outside the discount and the terminal mask', targetWith(() => 1)],
  ['critic_squashed_log_prob', 'the scale is forgotten', squashedWith((u) => guarded(u, 1))],
  [
    'critic_squashed_log_prob',
    'squash is applied twice',
    squashedWith((u, scale) => guarded(Math.tanh(u), scale)),
  ],
  [
    'critic_squashed_log_prob',
    'rounds to 0',
    squashedWith((u, scale) => Math.log(scale * (1 - Math.tanh(u) ** 2))),
  ],
  [
    'critic_backup',
    'belongs in critic_target',
    (r, logProb, p, v, gamma, tau) => backup(r, logProb, p, v, gamma, gamma * tau),
  ],
  ['critic_soft_max', 'temperature is missing', (q) => softMax(q, 1)],
  ['critic_soft_max', 'subtract the maximum', (q, tau) => softMax(q, tau, 0)],
  ['critic_gibbs', 'temperature is missing', (q) => gibbs(q, 1)],
  ['critic_gibbs', 'subtract the maximum', (q, tau) => gibbs(q, tau, 0)],
  ['critic_entropy', 'averaged over coordinates', (logProbs) => entropy(logProbs) / logProbs[0].length],
  ['critic_backup', 'entropy is left out', altered(backup, 5, () => 0)],
  ['critic_backup', 'the entropy has 0.5 times its proper weight', altered(backup, 5, (tau) => tau / 2)],
  ['critic_backup', 'gamma is missing', altered(backup, 4, () => 1)],
  ['critic_backup', 'off by the constant 0.01', (...args) => backup(...args) + 0.01],
  ['critic_backup', 'the result is wrong', (...args) => backup(...args) ** 3],
  ['critic_gradient', 'transition term', altered(gradient, 4, () => 0)],
  ['critic_gradient', 'penalty -beta a is missing', altered(gradient, 5, () => 0)],
  ['critic_gradient', 'the penalty has 2 times', altered(gradient, 5, (beta) => 2 * beta)],
])('%s: %s', async (name, message, hook) => {
  expect(await findingsOf(name, hook)).toEqual([{ test: name, message: expect.stringContaining(message) }]);
});
