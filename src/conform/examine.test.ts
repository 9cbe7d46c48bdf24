import { describe, expect, test } from 'vitest';
import { OTHER_CONVENTIONS, RIGHT, variant, WRONG } from '../../fixtures/implementations/catalogue.mjs';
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
  'rand for randn': /^variance: .*\nmean: .*\nshape: .*uniform.*$/,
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
  'NaN when steep': /^finite: .*$/,
};

const diagnosisOf = ({ findings }) => findings.map(({ test, message }) => `${test}: ${message}`).join('\n');

test.each(Object.keys(RIGHT))('a correct step conforms: %s', async (name) => {
  expect(await conform({ step: RIGHT[name](1) })).toMatchObject({ verdict: 'conforms', findings: [] });
});

test.each(Object.keys(WRONG))('a fault is caught, and it alone is named: %s', async (name) => {
  const result = await conform({ step: WRONG[name](1) });
  expect(result.verdict).toBe('differs');
  expect(diagnosisOf(result)).toMatch(DIAGNOSES[name]);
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

  test('a fault seen before a crash still counts', async () => {
    const wrong = WRONG['sign flipped'](1);
    const step = (actions, ...rest) => (actions.length === 512 ? wrong(actions, ...rest) : null);
    const result = await conform({ step });
    expect(result.verdict).toBe('differs');
    expect(result.findings.map(({ test }) => test)).toEqual(['drift', 'crash']);
  });
});

test.each([{ level: 0 }, { level: NaN }, { seed: 0.5 }, { convention: 'toString' }, { timeout: -1 }])(
  'refuses the option %j',
  async (options) => {
    await expect(conform({ step: RIGHT.float64(1) }, options)).rejects.toHaveProperty('name', 'InputError');
  },
);
