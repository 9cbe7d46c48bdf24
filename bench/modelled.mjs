// Random problems of the kind that people model, as a file would state them. Unlike those of `wpg check`, they are
// not drawn in the theory's natural units, nor kept cheap.
import seedrandom from 'seedrandom';

/** The same for the same seed: its kind, its data, and a step size that a user might try first. */
export function modelledProblem(seed) {
  const uniform = seedrandom(seed);
  const pick = (...choices) => choices[Math.floor(uniform() * choices.length)];
  const between = (lo, hi) => Number((lo + (hi - lo) * uniform()).toPrecision(2));
  const line = (a = 'a') => `${between(0.5, 2.5) * pick(-1, 1)}*${a} + ${between(-1, 1)}`;
  const shape = (a) =>
    pick(`exp(-(${line(a)})^2)`, `sigmoid(${line(a)})`, `cos(${line(a)})`, `tanh(${line(a)})`);
  const list = (count, entry) => Array.from({ length: count }, (_, i) => entry(i));

  const KINDS = {
    bandit: () => ({ states: 1, reward: `${between(0.5, 4)}*${shape()} + ${between(0, 2)}*${shape()}` }),
    'few states': (states = pick(2, 3, 4, 6)) => ({
      states,
      reward: list(states, () => `${between(-2, 2)} + ${between(0.5, 4)}*${shape()}`),
      transitions: list(states, (s) => ({
        [(s + 1) % states]: `${between(0.1, 0.9)}*sigmoid(${line()})`,
        [s]: 'rest',
      })),
    }),
    queue: (states = pick(10, 30, 100, 500)) => ({
      states,
      reward: `-${between(0.5, 3)}*s/${states} - ${between(0.1, 1)}*sigmoid(a)`,
      transitions: {
        's+1': `${between(0.1, 0.4)}*(s < ${states - 1})`,
        's-1': `${between(0.3, 0.6)}*sigmoid(a)*(s > 0)`,
        s: 'rest',
      },
    }),
    control: () => ({
      states: { from: -2, to: 2, count: pick(11, 21, 41, 101) },
      reward: `-${between(0.2, 1)}*x^2 - ${between(0.05, 0.5)}*tanh(a)^2`,
      dynamics: { mean: `${between(0.7, 1)}*x + ${between(0.2, 1)}*tanh(a)`, std: between(0.2, 0.5) },
    }),
    episode: (states = pick(4, 8, 20)) => ({
      states,
      terminal: [states - 1],
      cost: `${between(0.1, 1)} + ${between(0.1, 1)}*sigmoid(a)`,
      transitions: { 's+1': `${between(0.3, 0.9)}*sigmoid(${line()})`, s: 'rest' },
    }),
    'two actions': () => ({
      states: 2,
      actions: ['u', 'v'],
      reward: [`${shape('u')}*${shape('v')}`, `${between(0.5, 2)}*${shape('(u - v)')}`],
      transitions: { '1 - s': `${between(0.1, 0.9)}*sigmoid(${line('u')})`, s: 'rest' },
    }),
    'many actions': (actions = pick(3, 10, 30)) => ({
      states: 2,
      actions,
      reward: list(actions, (c) => `${shape(`a${c + 1}`)}/${actions}`).join(' + '),
      transitions: { '1 - s': `${between(0.1, 0.9)}*sigmoid(${line('a1')})`, s: 'rest' },
    }),
  };
  const kind = pick(...Object.keys(KINDS));
  const [gamma, tau, beta] = [pick(0.5, 0.9, 0.95, 0.99), pick(0.03, 0.1, 0.3, 1), pick(0.1, 0.3, 1)];
  return { kind, problem: { gamma, tau, beta, ...KINDS[kind]() }, eta: pick(0.02, 0.05, 0.1) };
}
