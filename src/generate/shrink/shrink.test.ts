import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parseFormula } from '../../formula/parse.js';
import { printFormula } from '../../formula/print.js';
import { loadProblem, parseProblem, problemFromData } from '../../problem/read.js';
import { problemToData } from '../../problem/write.js';
import { cheapInputs } from '../../theory/inputs.js';
import { Dice } from '../dice.js';
import { drawProblem, isNontrivial } from '../problems.js';
import { mdpOf } from '../derived.js';
import { ladder } from '../draft/decimals.js';
import { fromDraft, toDraft } from '../draft/draft.js';
import { shrinkCase } from './index.js';
import { normalise } from '../draft/linear.js';
import { isSimpler, rankOf } from './order.js';

const caseOf = (problem) => ({ problem, eta: 0.037, horizon: { steps: 9 } });
const drawn = (seed) => caseOf(drawProblem(Dice.of('shrink', seed)));

/** Takes the first simpler case that still fails, as fast-check does. */
function minimum(start, fails, ranges = {}) {
  for (const simpler of shrinkCase(start, ranges)) if (fails(simpler)) return minimum(simpler, fails, ranges);
  return start;
}

const TRIVIAL = { states: 1, gamma: 0.5, tau: 1, beta: 1, reward: 0 };

describe('normal form', () => {
  it.each([
    ['0.1*(3*tanh(a)) + 0', '0.3*tanh(a)'],
    ['2*(a - 1) - a + 2', 'a'],
    ['exp(-(a - 1)^2/0.5)', 'exp(-2*(a - 1)^2)'],
    ['tanh(a) - 2*cos(a) - tanh(a)', '-2*cos(a)'],
    ['(2*sin(u))*(3*cos(v))', '6*(sin(u)*cos(v))'],
  ])('writes %s as %s', (text, expected) => {
    expect(printFormula(normalise(parseFormula(text)))).toBe(printFormula(parseFormula(expected)));
  });

  it('spells out lets, s and formula targets without changing the bounds of the MDP', () => {
    const problem = loadProblem('fixtures/problems/machine.yaml');
    const spelt = fromDraft(toDraft(caseOf(problem))).problem;
    expect(spelt.definitions).toEqual([]);
    expect(spelt.states).toEqual(problem.states);
    for (const name of ['R_max', 'G_r', 'L_r'])
      expect(cheapInputs(mdpOf(spelt))[name].value).toBeCloseTo(cheapInputs(mdpOf(problem))[name].value, 9);
  });
});

describe('round numbers', () => {
  it('come in the order of their ease of reading', () => {
    const first = (domain, simplest) => ladder({ label: '', value: 7, domain, simplest }).slice(0, 5);
    expect(first('positive', 1)).toEqual([1, 2, 0.5, 10, 0.1]);
    expect(first('share', 0.5).slice(0, 3)).toEqual([0.5, 0.1, 0.9]);
    expect(first('real', 0).slice(0, 3)).toEqual([0, 1, -1]);
  });
});

describe('shrinkCase', () => {
  it('offers only simpler cases that load as problem files and have finite bounds', () => {
    const starts = [0, 1, 2].map(drawn).filter((start) => toDraft(start).isProved);
    expect(starts.length).toBeGreaterThan(1);
    for (const start of starts) {
      const changed = [...shrinkCase(start)].filter(({ problem }) => problem !== start.problem);
      expect(changed.length).toBeGreaterThan(3);
      for (const simpler of changed.filter((_, i) => i % 5 === 0)) {
        expect(isSimpler(rankOf(toDraft(simpler)), rankOf(toDraft(start)))).toBe(true);
        const inputs = cheapInputs(mdpOf(problemFromData(problemToData(simpler.problem))));
        expect(Object.values(inputs).every(({ value }) => Number.isFinite(value))).toBe(true);
      }
    }
  });

  it.each(readdirSync('fixtures/problems'))('takes %s down to nothing if everything fails', (file) => {
    const end = minimum(caseOf(loadProblem(`fixtures/problems/${file}`)), () => true);
    const { states, actions, ...rest } = problemToData(end.problem);
    expect({ ...rest, states: 1 }).toEqual(TRIVIAL);
    expect([end.problem.states.length, end.problem.actions.length], `${states} ${actions}`).toEqual([1, 1]);
    expect(end).toMatchObject({ eta: 1, horizon: { steps: 0 } });
  });

  it('keeps what the failure needs, and no more', () => {
    const fails = ({ problem }) => isNontrivial(mdpOf(problem));
    const starts = Array.from({ length: 6 }, (_, seed) => drawn(seed)).filter(fails);
    expect(starts.length).toBeGreaterThan(2);
    for (const start of starts) {
      const { states, d, gamma, tau, beta } = mdpOf(minimum(start, fails).problem);
      expect([states.length, d, gamma, tau, beta]).toEqual([2, 1, 0.5, 1, 1]);
    }
  });

  it('does not slide to a threshold', () => {
    const start = caseOf(parseProblem('{states: 1, gamma: 0.97312, tau: 0.3, beta: 41.37, reward: 0}'));
    const { problem } = minimum(start, ({ problem }) => problem.gamma > 0.8123 && problem.beta > 3.14159);
    expect(problem).toMatchObject({ gamma: 0.9, tau: 1, beta: 10 });
  });

  it('stays within ranges, and keeps values by state in step with the states', () => {
    const start = {
      ...caseOf(loadProblem('fixtures/problems/queue.yaml')),
      values: { f: [0, 0, 0, 7, 0, 0] },
    };
    const end = minimum(start, ({ values }) => values.f.includes(7), { states: [2, 8], gamma: [0.6, 0.99] });
    expect(end.problem.gamma).toBe(0.9);
    expect(end.values.f.toSorted()).toEqual([0, 7]);
  });
});
