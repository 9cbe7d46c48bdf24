import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../../test/support.js';
import { InputError } from '../base/errors.js';
import { finish } from '../base/steps.js';
import { loadProblem, parseProblem } from '../problem/read.js';
import { falsifyText, replayText, shrinkText } from '../report/falsify.js';
import { conjectureFrom } from '../verify/files/conjecture.js';
import { searchConjecture } from '../verify/search/conjecture.js';
import { check } from './check.js';
import { falsify } from './falsify.js';
import { replay } from './replay.js';
import { shrink } from './shrink.js';

const scratch = scratchFolder();

const TRIVIAL = { states: 1, gamma: 0.5, tau: 1, beta: 1, reward: 0 };
const MONOTONE = { claim: 'E_next <= E' };
/** The clock must not decide a test. */
const PATIENT = { seconds: 150 };

describe('falsify', () => {
  it('refutes exact monotonicity with one state and round numbers, and says what matters', () => {
    const result = falsify(MONOTONE, PATIENT);
    const { counterexample } = result;
    expect(counterexample).toMatchObject({ problem: TRIVIAL, eta: 1, k: 0 });
    expect(counterexample.lhs).toBeCloseTo(1 - Math.LN2, 12);
    expect(counterexample.confirmations.map(({ verdict }) => verdict)).toEqual([
      'refuted',
      'refuted',
      'refuted',
    ]);
    const matters = counterexample.dependence.filter(({ free }) => !free).map(({ name }) => name);
    expect(matters).toEqual(['init: mean', 'init: std']);
    expect(JSON.parse(JSON.stringify(result))).toEqual(result);
    expect(falsifyText(result)).toContain('left 0.306853, right 0,');
  });

  it('reaches one minimum from different seeds where a second state is needed', () => {
    const [first, second] = [1, 2].map((seed) =>
      falsify({ claim: 'residual >= (1 - gamma)*W' }, { ...PATIENT, seed }),
    );
    expect(first.counterexample.problem.states).toBe(2);
    expect(second.counterexample).toEqual(first.counterexample);
  });

  it('meets eta <= eta_0, and pins the constants that this needs', () => {
    const { counterexample } = falsify({ claim: 'V_next >= V', assume: 'eta <= eta_0' }, PATIENT);
    expect(counterexample.eta).toBeLessThanOrEqual(counterexample.quantities.eta_0);
    expect(counterexample.problem.constants).toMatchObject({ R_max: 0, K_0: 0 });
  });

  it('keeps to the ranges', () => {
    const over = { gamma: [0.6, 0.8], states: [2, 3], d: 2, eta: [0.02, 0.04], k: [3, 9] };
    const { problem, eta, k } = falsify({ ...MONOTONE, over }, PATIENT).counterexample;
    expect({ ...problem, eta, k }).toMatchObject({ gamma: 0.8, states: 2, actions: 2, eta: 0.02, k: 3 });
  });

  it('refutes a claim about the flow', () => {
    const result = falsify({ claim: 'E <= exp(-3*beta*t)*E_0' }, PATIENT);
    expect(result).toMatchObject({
      along: 'flow',
      counterexample: { eta: 0, t: 1, problem: { init: { mean: 1 } } },
    });
  });

  it.each(['residual <= E', 'residual == tau*KL', 'M_0 <= (4*tau/beta)*(K_0 + (d/2)*log(2))'])(
    'does not refute %s',
    (claim) => {
      const options = { seed: 1, deadline: Infinity, work: 2500, stored: [] };
      const search = searchConjecture(conjectureFrom({ claim }), options);
      finish(search.run());
      const { best, explorer } = search;
      expect(best.outcome.verdict).toBe('held');
      expect(explorer.decisive).toBeGreaterThan(100);
      expect(explorer.nontrivial).toBeGreaterThan(0);
    },
  );

  it('is undecided, and says why, if nearly every case has an undefined side', () => {
    const { verdict, unresolved } = falsify({ claim: '1/k <= 1' }, { seconds: 3 });
    expect([verdict, unresolved]).toEqual(['undecided', expect.stringContaining('infinite at k = 0')]);
  });

  it('is vacuous if no case meets the assumptions', () => {
    const result = falsify({ ...MONOTONE, assume: 'gamma >= 2' }, { seconds: 0.3 });
    expect(result).toMatchObject({ verdict: 'vacuous', decisive: 0, counterexample: null, timedOut: true });
  });

  it.each([{ seconds: 0 }, { seed: 1.5 }, { out: scratch }])('refuses the options %j', (options) => {
    expect(() => falsify(MONOTONE, options)).toThrow(InputError);
  });
});

describe('counterexample files', () => {
  it('are stored once, tried first, and open as problems', () => {
    const store = join(scratch, 'store');
    const [first, second, third] = [true, true, false].map((stored) =>
      falsify(MONOTONE, { ...PATIENT, store, stored }),
    );
    expect([first.origin, second.origin, third.origin]).toEqual(['enumerated', 'stored', 'enumerated']);
    expect(readdirSync(store)).toHaveLength(1);
    expect(loadProblem(first.file).gamma).toBe(0.5);
    expect(replay(store)).toMatchObject({ verdict: 'refuted', files: [{ asRecorded: true }] });
  });

  it('refute nothing outside the ranges of a conjecture', () => {
    const [claim, store] = ['gamma >= 0.8', join(scratch, 'ranges')];
    expect(falsify({ claim }, { ...PATIENT, store }).counterexample.problem.gamma).toBe(0.5);
    const narrower = falsify({ claim, over: { gamma: [0.85, 0.95] } }, { seconds: 0.5, store });
    expect(narrower.counterexample).toBeNull();
  });

  it("replace no file of the user's unless forced", () => {
    const out = join(scratch, 'notes.json');
    writeFileSync(out, 'my notes');
    expect(() => falsify(MONOTONE, { out })).toThrow(/--force/);
    expect(readFileSync(out, 'utf8')).toBe('my notes');
    falsify(MONOTONE, { ...PATIENT, out, force: true });
    expect(JSON.parse(readFileSync(out, 'utf8'))).toMatchObject({
      format: 1,
      case: { claim: 'E_next <= E' },
    });
    expect(falsify(MONOTONE, { ...PATIENT, out }).file).toBe(out);
  });

  it('are still returned if they cannot be written', () => {
    writeFileSync(join(scratch, 'file'), '');
    const result = falsify(MONOTONE, { ...PATIENT, store: join(scratch, 'file', 'store') });
    expect(result).toMatchObject({
      unsaved: expect.stringContaining('Cannot write'),
      counterexample: { k: 0 },
    });
  });

  it('are computed afresh on replay', () => {
    const path = join(scratch, 'edited.yaml');
    const clean = readFileSync('fixtures/counterexamples/monotone-gap.yaml', 'utf8');
    writeFileSync(path, clean.replace('reward: 0', 'reward: 0\ninit: {mean: 3}'));
    expect(replay(path)).toMatchObject({ verdict: 'held', files: [{ asRecorded: false }] });
    expect(replayText(replay(path))).toContain('differ from those in the file');
    writeFileSync(path, clean.replace('format: 1', 'format: 2'));
    expect(() => replay(path)).toThrow(/Upgrade/);
    expect(() => replay('fixtures/problems/gentle.yaml')).toThrow(/no "case" block/);
  });
});

describe('shrink', () => {
  it('takes eight states and two coupled coordinates down to what the failure needs', () => {
    const result = shrink('fixtures/failing/conveyor.yaml', {
      ...PATIENT,
      claim: 'KL <= KL_ref',
      eta: 0.2,
      steps: 100,
    });
    expect(result.original).toEqual({ states: 8, d: 2 });
    expect(result.counterexample.problem).toMatchObject({
      ...TRIVIAL,
      reward: expect.stringMatching(/^tanh\(\w\)$/),
    });
    expect(shrinkText(result)).toContain('Shrunk from 8 states');
  });

  it('shrinks binned dynamics, and formulas that one interval pass cannot bound', () => {
    const odd = parseProblem(
      '{states: [x1, x2], gamma: 0.83, tau: 0.37, beta: 0.6, reward: "a*exp(-a^2)/(1.5 + s + sin(a))"}',
    );
    for (const source of ['fixtures/problems/thermostat.yaml', odd])
      expect(shrink(source, { ...PATIENT, claim: 'E <= residual' }).counterexample.problem).toEqual(TRIVIAL);
  });

  it('has nothing to shrink where the claim holds', () => {
    const result = shrink('fixtures/problems/gentle.yaml', { claim: 'V <= U', eta: 'eta0', steps: 3 });
    expect(result).toMatchObject({ verdict: 'held', decisive: 1, counterexample: null });
  });

  it.each([
    ['k >= 500', { eta: 0.1 }],
    ['k == 7', { eta: 0.1 }],
    ['beta*t >= 100', { eta: 0.1 }],
    ['beta*t >= 100', {}],
    ['eta <= 0.01', { steps: 3 }],
    ['eta < 0.01', { steps: 3 }],
    ['eta == 0.37', { steps: 3 }],
    ['eta*beta > 1.2', { steps: 3 }],
    ['eta <= eta_0/2', { steps: 3 }],
  ])('runs as far and as finely as the assumption %s asks', (assume, options) => {
    expect(shrink('fixtures/problems/gentle.yaml', { claim: 'E <= 100', assume, ...options }).verdict).toBe(
      'held',
    );
  });

  it.each([
    ['at one step', { claim: 'abs(k - 37) >= 0.5', eta: 0.1, steps: 300 }],
    ['at odd steps of a long run', { claim: 'cos(pi*k) >= 0', assume: 'k >= 1500', eta: 0.1, steps: 6400 }],
    ['early, under a far bound on t', { claim: 'abs(t - 3) >= 0.1', flow: true, assume: 't <= 1000' }],
    ['for a while along the flow', { claim: 'abs(t - 2.6) >= 0.1', flow: true, time: 4 }],
  ])('finds a claim that fails only %s', (_, options) => {
    expect(shrink(parseProblem(JSON.stringify(TRIVIAL)), { ...PATIENT, ...options }).verdict).toBe('refuted');
  });

  it('decides a power of a gap that is 0 within its error', () => {
    const problem = parseProblem(
      JSON.stringify({ ...TRIVIAL, reward: '1 + sin(a)*cos(a)', init: 'optimal' }),
    );
    expect(shrink(problem, { claim: 'E^2 <= 1', eta: 0.05, steps: 3 }).verdict).toBe('held');
  });

  it('pins the inputs behind any name that is computed from them', () => {
    const options = { ...PATIENT, claim: 'log_q >= 0', eta: 0.1, steps: 0 };
    expect(shrink('fixtures/problems/gentle.yaml', options).counterexample.problem).toHaveProperty(
      'constants',
    );
  });

  it('does not pass over a part of a counterexample file, or an option that contradicts it', () => {
    const mutated = join(scratch, 'mutated.json');
    const block = { claim: 'V <= U', eta: 0.1, k: 1, mutant: 'backup-no-gamma' };
    writeFileSync(mutated, JSON.stringify({ ...TRIVIAL, case: block }));
    expect(() => shrink(mutated)).toThrow(/only under the wrong solver "backup-no-gamma"/);
    expect(() => shrink('fixtures/counterexamples/flow-rate.yaml', { eta: 0.1 })).toThrow(/Leave out --eta/);
    expect(() => shrink('fixtures/counterexamples/monotone-gap.yaml', { flow: true })).toThrow(
      /Leave out --flow/,
    );
  });

  it.each([
    {},
    { ...MONOTONE, eta: -1 },
    { ...MONOTONE, eta: '1e400' },
    { ...MONOTONE, steps: 1.5 },
    { ...MONOTONE, steps: 1, time: 1 },
  ])('refuses the options %j', (options) =>
    expect(() => shrink('fixtures/problems/gentle.yaml', options)).toThrow(InputError),
  );
});

describe('a constant that is not a true bound refutes nothing', () => {
  const saved = (name, data) => {
    writeFileSync(join(scratch, name), JSON.stringify(data));
    return join(scratch, name);
  };

  it('if it is declared, since an action contradicts it', () => {
    const file = saved('declared.json', {
      ...TRIVIAL,
      reward: '3*tanh(a)',
      constants: { R_max: 0.001 },
      case: { claim: 'V <= U', eta: 0.1, k: 20 },
    });
    const message = /declared.json:\d+: constants: R_max = 0.001 is too small/;
    expect(() => replay(file)).toThrow(message);
    expect(() => shrink(file)).toThrow(message);
  });

  it('if it is only the largest value sampled', async () => {
    // One of the actions behind `push` lies nearer the steepest point than any that the estimate of G_r tries.
    const problem = { ...TRIVIAL, tau: 0.48, reward: 'sqrt(sigmoid(a)) + 1e-9*tanh(exp(a) - exp(a - 1))' };
    const options = { claims: ['drift-dissipative'], runs: 1, problem: saved('sampled.json', problem) };
    await expect(check(options)).rejects.toThrow(/no bound for G_r/);
    expect(shrink(options.problem, { claim: 'push <= G_r', eta: 0.1, steps: 0 }).verdict).toBe('undecided');
    saved('sampled.json', { ...problem, constants: { G_r: 0.2, L_r: 0.1 } });
    expect((await check(options)).verdict).toBe('held');
  });
});
