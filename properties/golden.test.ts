import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { supDistance } from '../src/base/arrays.js';
import { loadProblem, problemFromData, runWpg } from '../src/index.js';

const rowsOf = (file) => JSON.parse(readFileSync(`fixtures/${file}`, 'utf8'));

/** Within 1e-8 max(1, |V|), and within the reported error, less the reference's own. */
function expectMatch(result, row) {
  for (const key of ['value', 'optimalValue'].filter((key) => key in row)) {
    row[key].forEach((V, s) =>
      expect(Math.abs(result[key][s] - V)).toBeLessThan(1e-8 * Math.max(1, Math.abs(V))),
    );
    expect(supDistance(result[key], row[key])).toBeLessThanOrEqual(result.error + row.agreement);
  }
}

describe('independently computed values', () => {
  const rows = rowsOf('golden.json');

  for (const row of rows) {
    const { problem, eta, steps, flow, time } = row;
    it(`${problem}, ${flow ? `the flow to time ${time}` : `${steps} steps of ${eta}`}`, () => {
      const result = runWpg(loadProblem(`fixtures/${problem}`), { eta, steps, flow, time });
      expectMatch(result, row);
      expect(Math.abs(result.objective - row.objective)).toBeLessThanOrEqual(result.error + row.agreement);
      expect(Math.abs(Number(result.gap) - row.gap)).toBeLessThanOrEqual(
        Number(result.gapError) + row.agreement,
      );
    });
  }

  it.each(['1e-14', '1e-400'])('eta = %s reproduces the flow', (eta) => {
    for (const row of rows.filter(({ flow }) => flow))
      expectMatch(runWpg(loadProblem(`fixtures/${row.problem}`), { eta, time: row.time }), row);
  });

  it('the limit of four-state.yaml at eta = 0.02 is 4.2894289e-4', () => {
    const { gap } = runWpg(loadProblem('fixtures/problems/four-state.yaml'), { eta: 0.02, limit: true });
    expect(Number(gap) / 4.2894289e-4).toBeCloseTo(1, 6);
  });
});

describe('awkward problems, against a plain kernel on one very fine grid', () => {
  for (const row of rowsOf('awkward.json'))
    it(row.name, () =>
      expectMatch(runWpg(problemFromData(row.problem), { eta: row.eta, steps: row.steps }), row),
    );
});
