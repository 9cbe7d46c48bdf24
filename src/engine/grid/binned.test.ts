import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Arena } from '../../base/arena.js';
import { dot, scale, sum, supDistance } from '../../base/arrays.js';
import { tabulate } from '../../formula/tabulate.js';
import { compile } from '../../problem/compile.js';
import { problemFromData } from '../../problem/read.js';
import { accuracyOf } from '../accuracy.js';
import { PanelTransitions, suitsPanels } from './binned.js';
import { TabulatedTransitions } from './transitions.js';
import { gridOn } from './grid.js';
import { sharesOf } from './table.js';

const MEANS = ['0.8*x + 0.6*tanh(u)', 'x + u', '3*sin(2*u) - x*v', '40 + u*v', '-x + 1e-3*v', 'x - u^3'];
const COUNT = 41;

const vectors = (length, min, max) =>
  fc
    .array(fc.integer({ min: 100 * min, max: 100 * max }), { minLength: length, maxLength: length })
    .map((hundredths) => Float64Array.from(hundredths, (x) => x / 100));

const dense = ({ targets, probabilities }) =>
  targets.reduce((row, target, j) => ((row[target] += probabilities[j]), row), new Float64Array(COUNT));

it('gives binned dynamics the same sums in panels as bin by bin', () => {
  const nodes = fc
    .integer({ min: 1, max: 30 })
    .chain((size) =>
      fc.record({ u: vectors(size, -4, 4), v: vectors(size, -4, 4), weights: vectors(size, 0.01, 1) }),
    );
  const cases = fc.record({
    mean: fc.constantFrom(...MEANS),
    std: fc.constantFrom(0.16, 0.4, 1.3, 20),
    s: fc.nat(COUNT - 1),
    negligible: fc.constantFrom(1e-9, 1e-13),
    V: vectors(COUNT, -1, 1),
    nodes,
  });
  const property = fc.property(cases, ({ mean, std, s, negligible, V, nodes: { u, v, weights } }) => {
    const states = { from: -3, to: 3, count: COUNT };
    const data = {
      states,
      actions: ['u', 'v'],
      gamma: 0.9,
      tau: 1,
      beta: 1,
      reward: 0,
      dynamics: { mean, std },
    };
    const mdp = compile(problemFromData(data));
    const { row } = mdp.states[s];
    if (!suitsPanels(row)) throw new Error('This row would not be put in panels.');
    const samples = tabulate([row.mean], [0, 1], [u, v]);
    const [panels, bins] = [
      new PanelTransitions(mdp, row, samples[0], negligible),
      TabulatedTransitions.of(
        sharesOf(row, samples, (place) => place),
        row,
        2,
      ),
    ];
    const mass = scale(weights, 1 / sum(weights));
    const average = panels.average(mass, new Arena());

    expect(supDistance(dense(average), dense(bins.average(mass, new Arena())))).toBeLessThan(negligible);
    expect(Math.abs(sum(average.probabilities) - 1)).toBeLessThan(1e-14);
    expect(Math.abs(average.meanOf(V) - dot(dense(average), V))).toBeLessThan(1e-14);
    expect(supDistance(panels.value(V, 0.9, u), bins.value(V, 0.9, u))).toBeLessThan(negligible);
    for (const axis of [0, 1]) {
      const [ours, theirs] = [panels, bins].map((form) => form.slope(V, 0.9, u, axis));
      // By Markov's inequality a derivative errs by up to the square of the degree, in a panel's units.
      const allowed = samples[0].gradient[axis].map((slope) => (200 * negligible * Math.abs(slope)) / std);
      ours.forEach((slope, i) => expect(Math.abs(slope - theirs[i])).toBeLessThanOrEqual(allowed[i] + 1e-15));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it('refuses panels that would pass the memory limit on the smallest grid already, and only those', () => {
  const tinyGrid = (std) => {
    const [states, dynamics] = [
      { from: -3, to: 3, count: 1500 },
      { mean: '0.8*x + 0.6*tanh(a)', std },
    ];
    const mdp = compile(problemFromData({ states, gamma: 0.9, tau: 1, beta: 1, reward: 0, dynamics }));
    const site = { mdp, state: mdp.states[0], coordinates: [0] };
    return gridOn(site, [{ first: 0, spacing: 1, count: 2 }], accuracyOf({ level: 0 }));
  };
  expect(() => tinyGrid('0.4 + 0.01*x')).toThrow(/fewer states/);
  for (const std of [0.4, '0.01 + 0.001*x']) expect(tinyGrid(std).size).toBe(2);
});
