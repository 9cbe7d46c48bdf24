/** Problems as people write them. Each V* is from soft value iteration in numpy, on the outcomes listed one by one. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as wpg from '../src/index.js';
import { fromDraft, toDraft } from '../src/generate/draft/draft.js';
import { shrinkCase } from '../src/generate/shrink/index.js';
import { scratchFolder, wpgIn } from './support.js';

const EPISODE = 'fixtures/faults/episode.yaml';
const optimumOf = (problem) => wpg.runWpg(problem, { eta: 0.1, steps: 0 }).optimalValue;
const near = (values, digits = 7) => values.map((value) => expect.closeTo(value, digits));

describe('V* of', () => {
  // prettier-ignore
  it.each([
    ['faults/episode.yaml', [0.7446987212, 0]],
    ['faults/next-state-reward.yaml', [27.7287729028, 24.2943999234]],
    ['faults/float32-rows.json', [6.9862834252, 6.1808474342, 7.9261873419, 4.7398356658]],
    ['textbook/gamblers-ruin.yaml', [0, 0.062191902, 0.1242673703, 0.1888701336, 0.2589870859, 0.338044509, 0.4299667718, 0.539177659, 0.6705312532, 0.829179229, 0]],
    ['textbook/house-selling.yaml', [2.5863095912, 2.6451116074, 3.8865614563, 0]],
    ['textbook/gridworld.yaml', [2.4899449538, 2.4021488629, 2.1475798813, 0, 2.4910902176, 2.3991891765, 2.0908900562, 0, 2.4971371931, 2.4192295563, 2.2167102629, 1.7177591451]],
    ['textbook/stock.yaml', [-26.9427990598, -20.4088619694, -18.0047397313, -16.9186072623, -16.68457091, -16.972899972]],
  ])('%s', (file, expected) => {
    const problem = wpg.loadProblem(`fixtures/${file}`);
    expect(optimumOf(problem)).toEqual(near(expected));
    expect(wpg.problemFromData(wpg.problemToData(problem))).toEqual(problem);
  });

  it('textbook/regulator.yaml', () => {
    const values = optimumOf('fixtures/textbook/regulator.yaml');
    expect([values[0], values[10], values[20]]).toEqual(near([-2.7302796168, -1.5036970685, -1.0948131749]));
  });

  it.each([
    ['discrete', [26.2060398437, 29.4451306225, 33.44468264]],
    ['three', [15.0580068387]],
    ['bounded', [0, 3.5666403442, 6.4883184885, 8.8972947043]],
    ['positive', [4.0285793298, 0]],
  ])("the manual's recipe %s.yaml", (name, expected) => {
    const [, after] = readFileSync('docs/recipes.md', 'utf8').split(`# ${name}.yaml`);
    expect(optimumOf(wpg.parseProblem(after.split('```')[0]))).toEqual(near(expected));
    expect(/V\\\* is \(?([\d., ]+\d)/.exec(after)?.[1]).toBe(
      expected.map((x) => x && x.toPrecision(4)).join(', '),
    );
  });
});

describe('a terminal state', () => {
  const folder = scratchFolder();
  const options = { eta: 1, steps: 10 };
  const dense = wpg.runWpg(EPISODE, options);

  it('keeps V = 0 and rho_beta, in steps, the flow and the limit', () => {
    for (const run of [options, { eta: 1e-4, time: 10 }, { flow: true, time: 10 }, { eta: 1, limit: true }]) {
      const { value, policy, trace } = wpg.runWpg(EPISODE, run);
      expect([value, ...trace.map((point) => point.value)].filter((V) => V[1] !== 0)).toEqual([]);
      expect(policy[1].std).toEqual(near([Math.sqrt(5)], 12));
      expect(policy[0].mean[0]).toBeLessThan(-0.5);
    }
  });

  it('is the same to the reference and to particles', () => {
    const reference = wpg.runReference(EPISODE, options);
    expect([...reference.value, reference.plainReturn]).toEqual(near([...dense.value, dense.plainReturn]));
    const particles = wpg.runParticles(EPISODE, options);
    expect(particles.value[1]).toBe(0);
    expect(Math.abs(particles.value[0] - dense.value[0])).toBeLessThan(particles.error);
    expect(particles.plainReturn).toBeCloseTo(dense.plainReturn, 1);
  });

  it('adds nothing to the plain return', () => {
    const once = {
      states: 2,
      gamma: 0.9,
      tau: 1,
      beta: 1,
      cost: 3,
      transitions: { 1: 1 },
      terminal: 1,
      start: 0,
    };
    const { plainReturn, objective } = wpg.runWpg(wpg.problemFromData(once), { eta: 1, steps: 0 });
    expect([plainReturn, objective]).toEqual(near([-3, -3 + Math.log(2 * Math.PI) / 2], 12));
  });

  it('leaves the claims unrefuted, and the problem certified', async () => {
    const { claims } = await wpg.check({ problem: EPISODE, runs: 2, workers: 1 });
    expect(claims.filter(({ verdict }) => verdict === 'refuted')).toEqual([]);
    const { eta, steps } = wpg.audit(EPISODE, { seconds: 0.1 }).instance.certificate;
    expect(wpg.runWpg(EPISODE, { eta, steps }).gap).toBeLessThan(0.01);
  });

  it('is drawn, and survives the shrinker unless it is cut', () => {
    const drawn = fc.sample(wpg.problems(), { seed: 1, numRuns: 100 }).filter(({ terminal }) => terminal);
    expect(drawn.length).toBeGreaterThan(1);
    const problem = wpg.loadProblem('fixtures/textbook/house-selling.yaml');
    const run = { problem, eta: 0.1, horizon: { steps: 1 } };
    expect(optimumOf(fromDraft(toDraft(run)).problem)).toEqual(near(optimumOf(problem)));
    const ends = new Set();
    for (const simpler of shrinkCase(run)) {
      expect(() => wpg.problemFromData(wpg.problemToData(simpler.problem))).not.toThrow();
      if (ends.add(String(simpler.problem.terminal)).size === 4) break;
    }
    expect(ends).toContain('undefined');
    expect(ends.size).toBe(4);
  });

  it('is suggested for a state that looks like an end', () => {
    const text = readFileSync(EPISODE, 'utf8');
    const notesOn = (content) => {
      writeFileSync(join(folder, 'mine.yaml'), content);
      return wpgIn(folder, 'run', 'mine.yaml', '--eta', '1', '--steps', '1').stderr;
    };
    expect(notesOn(text.replace('terminal: [done]', ''))).toMatch(
      /mine\.yaml: state "done" .*terminal: \[done\]/,
    );
    expect(notesOn(text)).toBe('');
  });
});

it('a start without full support makes the claims that need it vacuous', async () => {
  const needing = ['occupancy-lower', 'ref40-bound', 'ref40-kappa'];
  const problem = 'fixtures/textbook/stock.yaml';
  const { claims } = await wpg.check({
    problem,
    claims: [...needing, 'first-variation'],
    runs: 1,
    workers: 1,
  });
  expect(Object.fromEntries(claims.map(({ id, verdict }) => [id, verdict]))).toEqual({
    ...Object.fromEntries(needing.map((id) => [id, 'vacuous'])),
    'first-variation': 'held',
  });
});
