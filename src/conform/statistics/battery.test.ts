import { expect, test } from 'vitest';
import { RIGHT, variant } from '../../../fixtures/implementations/catalogue.mjs';
import { battery } from './battery.js';
import { alarms } from '../check.js';
import { binomialP } from './distributions.js';
import { ORDINARY } from '../probes.js';
import { askModule } from '../protocol.js';
import { sampler } from '../sample.js';

const samplerOf = (step) => sampler(askModule({ step }), 'eta', 0);

test('each check of a correct step raises no more alarms than its p-value says', async () => {
  const [runs, level] = [300, 0.05];
  const draw = samplerOf(RIGHT.float64(1));
  const counts = [];
  for (let run = 0; run < runs; run++) {
    battery(await draw({ ...ORDINARY, particles: 100 })).forEach(({ p }, i) => {
      counts[i] = (counts[i] ?? 0) + Number(!(p >= level));
    });
  }
  // Fails by chance less than once in 10,000 seeds.
  expect(binomialP(Math.max(...counts), runs, level)).toBeGreaterThan(1e-4 / counts.length);
  expect(Math.max(...counts)).toBeGreaterThanOrEqual(runs * level);
});

const rowsOf = ({ actions, normal }) => actions.map((row) => row.map(normal));

test.each([
  [
    'serial',
    (call) =>
      (
        (draws) => (i, j) =>
          draws[i % 211][j]
      )(rowsOf(call)),
  ],
  [
    'coordinates',
    (call) =>
      (
        (draws) => (i, j) =>
          draws[i][0] * Math.sign(draws[i][j])
      )(rowsOf(call)),
  ],
  [
    'input',
    ({ actions, normal }) =>
      (i, j) =>
        normal() * (Math.abs(actions[i][j]) > 1 ? 1.2 : 0.75),
  ],
])('noise with no correlation between neighbours can still fail %s', async (name, noise) => {
  const sample = await samplerOf(variant({ noise })(1))(ORDINARY);
  expect(alarms(battery(sample), 1e-6).map(({ test }) => test)).toContain(name);
});
