/** The language of conjectures, suites of them, and best constants. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder, wpgIn } from '../../test/support.js';
import { evaluate } from '../claims/evaluate.js';
import { defineClaim } from '../claims/claim.js';
import { runScene } from '../claims/scenes/index.js';
import { parseFormula } from '../formula/parse.js';
import { loadProblem, parseProblem } from '../problem/read.js';
import { parseYaml } from '../problem/yaml.js';
import { readConjecture } from '../verify/files/conjecture.js';
import { checkCase, snapshotsOf } from '../verify/trial.js';
import { falsify } from './falsify.js';
import { replay } from './replay.js';
import { report } from './report.js';
import { tighten } from './tighten.js';

const scratch = scratchFolder();
const claimOf = (statement, assume?) => defineClaim({ id: 'test', scene: runScene, statement, assume });

describe('next, first and sum_k', () => {
  // With r = 0 and tau = beta = 1, a step takes N(m, v) to N((1 - eta) m, (1 - eta)^2 v + 2 eta).
  const problem = parseProblem('{states: 2, gamma: 0.5, tau: 1, beta: 1, reward: 0, init: {mean: 2}}');
  const moment = (k) => (k === 0 ? 5 : 0.81 * moment(k - 1) + 0.2);
  const total = (k) => (k < 0 ? 0 : total(k - 1) + moment(k));

  it.each([
    ['next(next(moment))', moment(202)],
    ['next(first(next(moment)))', moment(1)],
    ['sum_k(moment)', total(200)],
    ['next(sum_k(moment)) - sum_k(next(moment))', moment(0)],
    ['sum(sum_k(k)) + mean(next(t))', 200 * 201 + 20.1],
  ])('give %s its closed form, within its error', (text, expected) => {
    const last = snapshotsOf(claimOf(`${text} >= 0`), { problem, eta: 0.1, horizon: { steps: 200 } }).at(-1);
    const [{ value, floor }] = evaluate(parseFormula(text), last);
    expect(Math.abs(Number(value) - expected)).toBeLessThanOrEqual(Number(floor) + 1e-13 * expected);
    expect(floor).toBeLessThan(1e-8);
  });

  it('telescope on a grid', () => {
    const drawn = {
      problem: loadProblem('fixtures/problems/machine.yaml'),
      eta: 0.5,
      horizon: { steps: 12 },
    };
    expect(checkCase(claimOf('sum_k(next(J) - J) == next(J) - first(J)'), drawn).verdict).toBe('held');
    expect(checkCase(claimOf('sum_k(next(J) - J) == J - first(J)'), drawn).verdict).toBe('refuted');
  });

  it('keep a hypothesis from holding by construction at the wrong step', () => {
    const drawn = {
      problem: parseProblem('{states: 1, gamma: 0.5, tau: 1, beta: 1, reward: 0}'),
      eta: 1e-9,
      horizon: { steps: 2 },
    };
    const verdictIf = (assume) => checkCase(claimOf('k <= -1', assume), drawn).verdict;
    expect(['next(KL) == 0', 'next(V) == V', 'sum_k(E) == 0 and k >= 1'].map(verdictIf)).toEqual(
      Array(3).fill('vacuous'),
    );
    expect(verdictIf('first(sum(KL)) == 0 and k >= 1')).toBe('refuted');
  });

  it('are stored with their lets, confirmed by the reference, and replayed', () => {
    const out = join(scratch, 'phi.yaml');
    const conjecture = { let: { Phi: 'sum(d_star*KL_star)' }, claim: 'sum_k(next(Phi) - Phi) <= first(Phi)' };
    const { counterexample } = falsify(conjecture, { out, seconds: 100 });
    expect(counterexample.confirmations[0]).toEqual({ method: 'the reference', verdict: 'refuted' });
    expect(counterexample.quantities['sum_k(next(Phi) - Phi)']).toBeCloseTo((1 - Math.LN2) / 2, 9);
    expect(replay(out).files).toMatchObject([{ verdict: 'refuted', asRecorded: true }]);
  });
});

describe('a mistake in a conjecture gets its line and its cure', () => {
  it.each([
    ['let:\n  A: B + 1\n  B: 2*A\nclaim: A <= 1', /c.yaml:2: .*cycle: A -> B -> A\. Define/],
    ['let:\n  A: 1\n  B: TVV_star\nclaim: A <= B', /c.yaml:3: .*Unknown name "TVV_star"/],
    ['let:\n  V: 1\nclaim: V <= 1', /c.yaml:2: .*already has a meaning/],
    ['flow: true\nclaim: next(E) <= E', /c.yaml:2: .*flow takes none\. Use dV_dt/],
    ['claim: E <= 1\nexpect: maybe', /c.yaml:2: .*held or refuted/],
    [
      `let:\n  x0: E\n${Array.from({ length: 40 }, (_, i) => `  x${i + 1}: x${i} + x${i}\n`).join('')}claim: x40 <= 1`,
      /limit of 10000 terms/,
    ],
  ])('%j', (text, message) => expect(() => readConjecture(parseYaml(text, 'c.yaml'))).toThrow(message));

  it('and a function of claims is refused in a problem', () => {
    expect(() => parseProblem('{states: 1, gamma: 0.5, tau: 1, beta: 1, reward: sum(1)}')).toThrow(
      /belongs in a claim/,
    );
  });
});

describe('a folder of lemmas', () => {
  mkdirSync(join(scratch, 'lemmas'));
  writeFileSync(
    join(scratch, 'lemmas', 'a.yaml'),
    'name: "J <rises>"\nexpect: refuted\nclaim: next(J) >= J\n---\nexpect: refuted\nclaim: KL <= KL_ref\n',
  );
  const run = (...args) => {
    const { status, stdout } = wpgIn(scratch, 'falsify', 'lemmas', '--json', ...args);
    return { status, result: JSON.parse(stdout) };
  };

  it('gives the same results on any number of workers, and then passes on what it stored', () => {
    const [one, two] = ['1', '2'].map((workers) => run('--workers', workers, '--no-stored'));
    expect(two).toEqual(one);
    expect(one).toMatchObject({
      status: 0,
      result: { conjectures: [{ name: 'J <rises>' }, { name: 'lemmas/a.yaml:5' }] },
    });
    expect(run().result.conjectures).toMatchObject(Array(2).fill({ origin: 'stored', cases: 1 }));
    expect(report([one.result]).report).toMatchObject({
      verdict: 'held',
      sections: [{ title: 'J <rises>' }, {}],
    });
  });

  it('fails, in JUnit too, on a verdict that was not expected', () => {
    mkdirSync(join(scratch, 'more', 'deeper'), { recursive: true });
    writeFileSync(join(scratch, 'more', 'deeper', 'wrong.yaml'), 'claim: E_next <= E');
    expect(run('more', 'reports/counterexamples', '--junit', 'out.xml').status).toBe(1);
    expect(readFileSync(join(scratch, 'out.xml'), 'utf8')).toMatch(
      /tests="3" failures="1" errors="0"[^]*J &lt;rises>/,
    );
  });
});

describe('tighten --best', () => {
  const best = (claim, assume?) => tighten({ claim, assume, best: 'C', effort: 0.3 });

  it('finds that the gap needs 1/(1 - gamma) residuals', async () => {
    const result = await best('E <= C*max(residual)');
    expect(result.best).toMatchObject({ bound: 'lower', growsWith: 'gamma' });
    expect(result.best.growth.order).toBeCloseTo(1, 1);
    expect(report([result]).report.sections[0].headline).toContain('No constant suffices');
  });

  it('finds the rate of the Ornstein-Uhlenbeck flow, from above', async () => {
    const { value, bound, growsWith } = (await best('E <= E_0*exp(-C*beta*t)', 'G_r == 0 and G_p == 0')).best;
    expect([bound, growsWith]).toEqual(['upper', null]);
    expect(value).toBeGreaterThan(2);
    expect(value).toBeLessThan(2.01);
  });

  it('does not take growth that ends for growth without end', async () => {
    expect((await best('min(d, 300) <= C')).best).toMatchObject({ value: 299.9, growsWith: null });
  });

  it('says so where one case defeats every constant', async () => {
    expect((await best('E_next <= C*E')).best.growsWith).toBe('nothing');
  });

  it.each([
    ['V <= C*V_star', /not monotone in C/],
    ['E <= 1', /"C" does not occur/],
  ])('refuses %s', (claim, message) => expect(best(claim)).rejects.toThrow(message));
});
