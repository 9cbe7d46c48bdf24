import { describe, expect, it } from 'vitest';
import { supDistance } from '../base/arrays.js';
import { InputError } from '../base/errors.js';
import { compile } from '../problem/compile.js';
import { loadProblem, problemFromData } from '../problem/read.js';
import { auditText } from '../report/audit.js';
import { Solver } from '../engine/solver.js';
import { audit } from './audit.js';

const MACHINE = 'fixtures/problems/machine.yaml';
const problemWith = (parts: object) =>
  problemFromData({ states: 1, gamma: 0.5, tau: 1, beta: 1, reward: 0, ...parts });

describe('the audit of machine.yaml', () => {
  const result = audit(MACHINE);

  it('certifies 1e243 steps where a dozen do', () => {
    expect(result.paper.certificate!.log10Steps).toBeCloseTo(243, 0);
    expect(result.paper.recursion.certificate!.log10Steps).toBeLessThan(result.paper.certificate!.log10Steps);
    expect(result.sharpened.certificate!.log10Steps).toBeLessThan(100);
    expect(result.measured.steps).toBeLessThanOrEqual(15);
  });

  it('leads with a certificate that one could use, above its real run', () => {
    const { certificate, checkpoint, alpha, slack } = result.instance;
    expect(certificate!.steps).toBeLessThan(100 * result.measured.steps!);
    expect(checkpoint!.steps).toBeLessThan(certificate!.steps);
    expect(certificate!.run.at(-1)!.k).toBe(certificate!.steps);
    for (const { k, gap } of certificate!.run)
      expect(gap).toBeLessThanOrEqual(certificate!.envelope.findLast((point) => point.k <= k)!.gap);
    expect(alpha.map(({ lower, upper }) => lower > 0.2 && lower <= upper)).toEqual([true, true, true]);
    expect(slack!.total).toBeCloseTo(Math.log10(certificate!.steps / result.measured.steps!), 8);
    expect(auditText(result).split('\n\n')[1]).toMatch(/^Certified: .*\nIf the solver's error is at most/);
  });

  it('reports the first step at which a plain run reaches the gap', () => {
    const solver = new Solver(compile(loadProblem(MACHINE)), { level: 2 });
    let [policy, k] = [solver.initialPolicy(), 0];
    for (; supDistance(solver.optimalValue(), solver.evaluate(policy)) > 0.01 && k < 100; k++)
      policy = solver.step(policy, solver.evaluate(policy), result.measured.eta!);
    expect(k).toBe(result.measured.steps);
    expect(result.measured.aPosteriori).toBeGreaterThan(result.measured.bestGap!);
  });

  it('splits the whole slack, and finds a bias of second order', () => {
    const total = result.paper.certificate!.log10Steps - Math.log10(result.measured.steps!);
    expect(result.slack!.parts.reduce((sum, { orders }) => sum + orders, 0)).toBeCloseTo(total, 8);
    expect(result.measured.bias!.order).toBeCloseTo(2, 0);
  });
});

describe('a certificate', () => {
  it.each([1, 0.1, 1e-3])('for eps = %d meets (46), and no other eta does with fewer steps', (eps) => {
    const { paper, initialGap } = audit(problemWith({ gamma: 0.05, init: { mean: 2 } }), { eps });
    const [alpha, C, eta_0] = ['alpha_bar', 'C_delta', 'eta_0'].map((name) => 10 ** paper.log10[name]!);
    const bound = (eta: number, k: number) =>
      Math.exp((-alpha * 0.95 * eta * k) / 2) * initialGap + (2 * C * eta) / (alpha * 0.95 ** 2);
    const { eta, steps } = paper.certificate as { eta: number; steps: number };
    expect(eta).toBeLessThanOrEqual(eta_0 * (1 + 1e-12));
    expect(bound(eta, steps)).toBeLessThanOrEqual(eps);
    const others = Array.from({ length: 2000 }, (_, i) => bound(eta_0 * 0.995 ** i, steps - 1));
    expect(Math.min(...others)).toBeGreaterThan(eps);
  });

  it('is not given on an estimate', () => {
    const result = audit(problemWith({ reward: 'tanh(exp(a) - exp(a - 1))' }));
    expect([
      result.paper.certificate,
      result.paper.recursion.certificate,
      result.sharpened.certificate,
    ]).toEqual([null, null, null]);
    expect(auditText(result)).toContain('nothing is certified');
  });

  it('of the sharpened theorem ignores a shift of the reward', () => {
    const [plain, shifted] = ['tanh(a)', 'tanh(a) + 50'].map((reward) => audit(problemWith({ reward })));
    expect(shifted.sharpened.certificate!.log10Steps).toBeCloseTo(plain.sharpened.certificate!.log10Steps, 6);
    expect(shifted.paper.certificate!.log10Steps).toBeGreaterThan(plain.paper.certificate!.log10Steps + 50);
  });
});

describe('the audit', () => {
  it('prints no underflowed 0, Infinity or NaN where the constants leave the range of a double', () => {
    const constants = { R_max: 1, G_r: 1, L_r: 1, G_p: 1, L_p: 1, K_0: 1, M_0: 1 };
    const result = audit(problemWith({ gamma: 0.99, tau: 0.2, actions: 2, init: { mean: 0.3 }, constants }));
    expect(result.paper.log10.eta_0).toBeCloseTo(-1379.261750996, 8);
    expect(JSON.parse(JSON.stringify(result))).toEqual(result);
    expect(result.paper.constants.filter(({ value, ratio }) => value === 0 || ratio === 0)).toEqual([]);
    expect(auditText(result)).not.toMatch(/NaN|Infinity/);
  });

  it('keeps the logarithm of a constant that is 0 in its place, as null', () => {
    expect(audit(problemWith({ reward: 0 })).paper.log10.G_bar).toBeNull();
  });

  it('gives the best gap where no step size reaches eps', () => {
    const reward = 'exp(-(a - 3)^2) + 0.6*exp(-(a + 3)^2)';
    const trapped = problemWith({ tau: 0.02, beta: 0.02, reward, init: { mean: -3, std: 0.1 } });
    const result = audit(trapped, { seconds: 0.5 });
    expect(result.measured).toMatchObject({ eta: null, steps: null });
    expect(result.measured.bestGap).toBeGreaterThan(0.01);
    expect(auditText(result)).toContain('No step size reached the gap');
  });

  it('certifies what no grid can measure', () => {
    const result = audit(problemWith({ actions: 4, reward: 'tanh(a1 + a2 + a3 + a4)' }));
    expect(result.inputs.G_r.value).toBeCloseTo(2, 10);
    expect(result.initialGap).toBeCloseTo(4, 10); // E0_bar
    expect(result.notes.join()).toContain('Nothing was measured');
    expect(result.instance).toEqual({ certificate: null, checkpoint: null, alpha: [], slack: null });
    expect(result.notes.join()).toContain('more than three action coordinates');
  });

  it('drops step sizes that diverge, and goes on to smaller ones', () => {
    expect(audit('fixtures/faults/job-search.yaml').measured.steps).toBeLessThanOrEqual(60);
  });

  it('says so where a third derivative has no bound, and certifies with (40)', () => {
    const { instance, notes } = audit(problemWith({ reward: '0.05*sin(a^2)/(1 + a^2)', init: { mean: 1 } }), {
      seconds: 0.2,
    });
    expect(instance.certificate!.steps).toBeGreaterThan(0);
    expect(notes.join()).toContain('third derivative');
  });

  it('checks a declared K_0 against an optimal start', () => {
    expect(() =>
      audit(problemWith({ reward: 'tanh(a)', init: 'optimal', constants: { K_0: 0.01 } })),
    ).toThrow('K_0');
  });

  it.each([0, -1, NaN, Infinity])('refuses eps = %d', (eps) => {
    expect(() => audit(MACHINE, { eps })).toThrow(InputError);
  });
});
