import { describe, expect, it } from 'vitest';
import { InputError } from '../base/errors.js';
import { compile } from '../problem/compile.js';
import { problemFromData } from '../problem/read.js';
import { screenAssumptions } from './assumptions.js';
import { rowDoubt, tightInputs } from './tight-inputs.js';

const mdpWith = (parts: object) =>
  compile(problemFromData({ states: ['low', 'high'], gamma: 0.9, tau: 1, beta: 1, reward: 0, ...parts }));
const inHigh = (reward: string) => ({ reward: { low: 0, high: reward } });
const actionIn = (message = '') => Number(/ at a = (\S+?),? /.exec(message)?.[1]);

describe('a broken assumption', () => {
  it.each([
    ['tanh(a) - 0.1*a^2', /bounded reward.*belongs in beta/, (a) => 0.1 * a * a > 50],
    ['log(1 + a^2)', /bounded reward/, (a) => Math.log(1 + a * a) > 20],
    ['a*sigmoid(a - 500)', /bounded reward/, (a) => a > 490],
    ['sin(a^2)', /G_r/, (a) => Math.abs(2 * a * Math.cos(a * a)) > 50],
    ['sin(a^2)/sqrt(1 + a^2)', /L_r/, (a) => Math.abs(4 * a * Math.sin(a * a)) > 50],
    ['tanh(log(60 - a))', /log of a negative/, (a) => a > 60],
    ['tanh(1/(a - 1000))', /divides by zero/, (a) => a === 1000],
    ['tanh(sqrt((a - 1000)^2))', /root of zero/, (a) => a === 1000],
  ] as [string, RegExp, (a: number) => boolean][])(
    'in the reward %s is shown at an action',
    (reward, cause, shows) => {
      const mdp = mdpWith(inHigh(reward));
      const breach = screenAssumptions(mdp);
      expect(breach).toMatch(cause);
      expect(breach).toContain('in state high');
      expect(actionIn(breach)).toSatisfy(shows);
      expect(() => tightInputs(mdp)).toThrow(InputError);
    },
  );

  it('in a probability is found however far out and narrow it is', () => {
    const breach = screenAssumptions(
      mdpWith({ transitions: { high: '0.5 + 0.6*exp(-((a - 60)/0.01)^2)', low: 'rest' } }),
    );
    expect(breach).toContain('probabilities in [0, 1]');
    expect(actionIn(breach)).toBeCloseTo(60, 2);
  });

  it.each(['sin(a^2)', 'a*sin(a)'])('in the logit %s names G_p', (logit) => {
    expect(() => tightInputs(mdpWith({ logits: { high: logit, low: 0 } }))).toThrow('G_p');
  });

  it('is not seen in a bounded formula that intervals cannot bound: its inputs are estimated', () => {
    const { R_max, G_r } = tightInputs(mdpWith(inHigh('tanh(exp(a) - exp(a - 1))')));
    expect([R_max.source, G_r.source]).toEqual(['proved', 'estimated']);
    expect(G_r.value).toBeCloseTo(0.4477, 3); // the peak of u/cosh(u)^2
  });

  it('is not seen in a late peak, beyond which the formula is all round-off', () => {
    expect(screenAssumptions(mdpWith(inHigh('a^6*(1 - tanh(a)*tanh(a + 1))')))).toBeUndefined();
  });

  it('is ruled out for rows whose terms cancel, and left in doubt where that takes an identity', () => {
    expect(rowDoubt(mdpWith({ transitions: { high: 'sigmoid(a)', low: '1 - sigmoid(a)' } }))).toBeUndefined();
    expect(rowDoubt(mdpWith({ transitions: { high: 'sin(a)^2', low: 'cos(a)^2' } }))).toBeLessThan(0.01);
  });
});

describe('a peak that is narrow, with no bound in sight', () => {
  const states = { from: -1, to: 1, count: 5 };
  const dynamics = { mean: 'x + (a - 8.03)^2', std: 0.02 };

  it('enters the estimate', () => {
    // At the last edge, where the mean has risen by 1.75, |grad p| sums to 2 * 2 sqrt(1.75) / (std sqrt(2 pi)).
    const { G_p } = tightInputs(mdpWith({ states, dynamics }));
    expect(G_p.value / ((4 * Math.sqrt(1.75)) / (0.02 * Math.sqrt(2 * Math.PI)))).toBeCloseTo(1, 2);
  });
});

it('a declared constant takes the place of the derived one', () => {
  const { G_r } = tightInputs(mdpWith({ reward: '2*tanh(3*a)', constants: { G_r: 7 } }));
  expect(G_r).toEqual({ value: 7, source: 'declared' });
});
