import { describe, expect, test } from 'vitest';
import {
  BOXED,
  OTHER_CONVENTIONS,
  RIGHT,
  variant,
  WRONG,
} from '../../fixtures/implementations/catalogue.mjs';
import { conform } from '../api/conform.js';

const DIAGNOSES = {
  'variance as std': /^variance: .*the variance is used as the standard deviation$/,
  'noise proportional to eta': /^variance: .*proportional to eta, not to sqrt\(eta\)$/,
  'factor 2 lost':
    /^variance: noise variance is 0.50 of what it should be; this fits sqrt\(tau eta\): the factor 2 is missing$/,
  'tau missing': /^variance: .*sqrt\(2 eta\): the temperature tau is missing from the noise$/,
  'no noise': /^variance: there is no noise.*$/,
  'noise 2% high': /^variance: .*standard deviation is (1\.[7-9]|2|2\.[1-3])% too large$/,
  'uniform noise': /^shape: the noise is not Gaussian: it is uniform.*$/,
  'rand for randn': /^shape: .*rand in place of randn$/,
  'Laplace noise': /^shape: .*Laplace.*$/,
  'noise clipped at 3.5': /^tails: .*clipped at 3.5 standard deviations.*$/,
  'one draw for all coordinates': /^coordinates: one draw is shared by all coordinates$/,
  'shared between particles': /^particles: the noise is shared between particles$/,
  'antithetic halves': /^particles: the noise summed over particles has .*$/,
  reseeded: /^calls: .*reseeded.*$/,
  'sign flipped': /^drift: .*the sign is flipped.*$/,
  'drift 1% high': /^drift: the drift is 1.01 times eta grad Q: 1% too large$/,
  'gradient over N': /^drift: .*divided by N.*$/,
  'gradient clipped': /^drift: the gradient is clipped to \[-100, 100\]$/,
  'gradient norm clipped': /^drift: each particle's gradient is clipped to norm 5$/,
  'weight decay': /^drift: .*extra term -0.01 eta A.*$/,
  tamed: /^drift: the drift is not a multiple of grad Q.*$/,
  'actions clipped': /^tails: the actions are clipped .*\[-10, 10\].*$/,
  'drift after noise': /^drift: the drift is taken after the noise.*$/,
  'stale critic': /^drift: the critic is stale.*$/,
  'last particle skipped': /^particles: .*do not move.*$/,
  'scale refreshed by tau alone':
    /^variance: .*stale: it is refreshed when tau changes, but not when eta does$/,
  'scale refreshed by eta alone':
    /^variance: .*stale: it is refreshed when eta changes, but not when tau does$/,
  'gradients pile up': /^drift: gradients pile up.*$/,
  'averaged gradients': /^calls: the step depends on earlier calls.*$/,
  'move clipped': /^tails: the whole move A' - A is clipped to \[-0.5, 0.5\].*$/,
  'box, unit gradient and eta/2tau': /^tails: .*--box -1,1\ndrift: .*length 1\nconvention: .*eta\/2tau$/,
  Metropolis: /^particles: .*Metropolis.*$/,
  'moves dropped at random': /^particles: [\d.]+% of the particles do not move.*$/,
  'repulsion for noise': /^variance: there is no fresh noise.*$/,
  'NaN when steep': /^finite: .*$/,
};

/** No known fault explains these, so no cause may be named. */
const ONLY_SEEN = [
  'antithetic halves',
  'tamed',
  'last particle skipped',
  'averaged gradients',
  'moves dropped at random',
  'repulsion for noise',
  'NaN when steep',
];

const diagnosisOf = ({ findings }) => findings.map(({ test, message }) => `${test}: ${message}`).join('\n');

test.each(Object.keys(RIGHT))('a correct step conforms: %s', async (name) => {
  expect(await conform({ step: RIGHT[name](1) })).toMatchObject({ verdict: 'conforms', findings: [] });
});

test.each(Object.keys(WRONG))('a fault is caught, and it alone is named: %s', async (name) => {
  const result = await conform({ step: WRONG[name](1) });
  expect(result.verdict).toBe('differs');
  expect(diagnosisOf(result)).toMatch(DIAGNOSES[name]);
  expect(result.explained).toBe(!ONLY_SEEN.includes(name));
  expect(JSON.parse(JSON.stringify(result))).toEqual(result);
});

test.each(Object.keys(OTHER_CONVENTIONS))(
  'the convention %s is recognised and can be declared',
  async (name) => {
    const step = OTHER_CONVENTIONS[name](1);
    expect(diagnosisOf(await conform({ step }))).toMatch(new RegExp(`^convention: .*--convention ${name}$`));
    expect((await conform({ step }, { convention: name })).verdict).toBe('conforms');
  },
);

test('errors of the size that a pass promises to catch are caught', async () => {
  const { drift, variance } = (await conform({ step: RIGHT.float64(2) })).sensitivity;
  expect(drift).toBeLessThan(0.001);
  expect(variance).toBeLessThan(0.02);
  for (const fault of [
    { drift: (g, { eta }) => (1 + drift) * eta * g },
    { std: ({ eta, tau }) => Math.sqrt((1 - variance) * 2 * tau * eta) },
  ]) {
    expect((await conform({ step: variant(fault)(2) })).verdict).toBe('differs');
  }
});

test('shrinking keeps only the dimension that the fault needs', async () => {
  const { smallest } = await conform({ step: WRONG['gradient over N'](3) });
  expect(smallest).toMatchObject({ particles: 2, calls: 2 });
});

test('the smallest probe shows the fault that is named', async () => {
  const { smallest } = await conform({ step: WRONG['tau missing'](3) });
  expect(smallest).toMatchObject({ particles: 1, message: expect.stringContaining('mean square') });
});

describe('a declared box', () => {
  const box = [-0.3, 1];

  test('conforms, at no cost in sensitivity', async () => {
    const { verdict, sensitivity } = await conform({ step: BOXED.float32(1) }, { box });
    expect(verdict).toBe('conforms');
    expect(sensitivity.drift).toBeLessThan(0.001);
  });

  test.each([
    ['that is not applied', RIGHT.float64, [-100, Infinity], /^box: .*outside the box \[-100, inf\].*$/],
    [
      'hides no fault',
      WRONG['box, unit gradient and eta/2tau'],
      [-1, 1],
      /^drift: .*length 1\nconvention: .*$/,
    ],
  ])('%s', async (_, step, box, message) => {
    expect(diagnosisOf(await conform({ step: step(1) }, { box }))).toMatch(message);
  });
});

describe('hooks', () => {
  const critic_entropy = (rows) => -rows.flat().reduce((a, b) => a + b) / rows.length;

  test('need no step', async () => {
    expect(await conform({ critic_entropy })).toMatchObject({
      verdict: 'conforms',
      tested: ['critic_entropy'],
      notTested: expect.arrayContaining(['update (16): there is no step']),
    });
    expect((await conform({ critic_entropy: () => 0 })).verdict).toBe('differs');
  });

  test.each(['critic_softmax', 'criticSoftMax'])('%s is bad input', async (name) => {
    await expect(conform({ critic_entropy, [name]: () => 0 })).rejects.toThrow(
      'Did you mean "critic_soft_max"?',
    );
  });
});

describe('no answer', () => {
  test.each([
    [(actions) => actions.slice(1), /shape \(512, 3\), but returned an array of shape \(511, 3\)/],
    [(actions) => actions.map((row) => row.map(String)), /not numbers/],
    [() => undefined, /returned nothing/],
    [variant({ after: (a) => Number(a.toFixed(2)) })(1), /^precision: /],
  ])('%#: a wrong shape or a coarse result', async (step, message) => {
    const result = await conform({ step });
    expect(result.verdict).toBe('undecided');
    expect(diagnosisOf(result)).toMatch(message);
  });

  test('the time runs out during a call', async () => {
    const result = await conform({ step: () => new Promise(() => undefined) }, { seconds: 0.01 });
    expect(result).toMatchObject({ verdict: 'undecided', stopped: 'seconds' });
  });

  test('a fault seen before a crash still counts', async () => {
    const wrong = WRONG['sign flipped'](1);
    const step = (actions, ...rest) => (actions.length === 512 ? wrong(actions, ...rest) : null);
    const result = await conform({ step });
    expect(result.verdict).toBe('differs');
    expect(result.findings.map(({ test }) => test)).toEqual(['drift', 'crash']);
  });
});

test.each([
  { level: 0 },
  { level: NaN },
  { seed: 0.5 },
  { convention: 'toString' },
  { timeout: -1 },
  { box: [1, -1] },
  { box: [0] },
  { box: [-Infinity, Infinity] },
])('refuses the option %j', async (options) => {
  await expect(conform({ step: RIGHT.float64(1) }, options)).rejects.toHaveProperty('name', 'InputError');
});
