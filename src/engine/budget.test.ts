import { expect, it } from 'vitest';
import { compile } from '../problem/compile.js';
import { parseProblem } from '../problem/read.js';
import { Budget } from './budget.js';
import { stationaryVector } from './limit/gth.js';
import { Band } from './linear/band.js';
import { limitOf } from './limit/limit.js';
import { Solver } from './solver.js';
import { Tails } from './tails/tails.js';

const solverFor = (reward, budget) =>
  new Solver(compile(parseProblem(`{ states: 1, gamma: 0.04, tau: 0.2, beta: 1, reward: ${reward} }`)), {
    level: 0,
    budget,
  });

it('stops a limit whose steps throw mass between all its wells', () => {
  expect(() => limitOf(solverFor('9.5*cos(1.6*a)', new Budget(80)), 1)).toThrow(/more work than the limit/);
});

it('charges an elimination by its products, before making them', () => {
  const chain = (reach) => {
    const band = new Band(60, reach);
    band.rates.fill(1);
    return band;
  };
  const [banded, dense] = [1, 60].map((reach) => {
    const budget = new Budget();
    stationaryVector(chain(reach), 30, budget);
    return budget.spent;
  });
  expect(dense).toBeGreaterThan(500 * banded);

  const rows = chain(60);
  expect(() => stationaryVector(rows, 30, new Budget(0))).toThrow(/more work than the limit/);
  expect(rows).toEqual(chain(60));
});

it('stops a bound on the tails that has to follow the steps', () => {
  const tails = new Tails(solverFor('-exp(a)', new Budget(0.1)), 0.1);
  tails.advance(100);
  expect(() => tails.bound).toThrow(/more work than the limit/);
});
