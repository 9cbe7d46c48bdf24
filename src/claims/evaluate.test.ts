import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as wide from '../base/wide.js';
import { calculate } from '../formula/calculate.js';
import { parseFormula } from '../formula/parse.js';
import { SMOOTH_FUNCTIONS } from '../formula/tree.js';
import { evaluate, given, measured } from './evaluate.js';

const run = (text, names) => evaluate(parseFormula(text), { states: 3, read: (name) => names[name] });
const values = (text, names) => run(text, names).map(({ value }) => value);

describe('evaluate', () => {
  it('goes state by state, and over the states for min and max of one argument', () => {
    const names = { V: measured([1, -3, 2], 0), c: given(2) };
    expect(values('c*V + 1', names)).toEqual([3, -5, 5]);
    expect(values('max(V, 0)', names)).toEqual([1, 0, 2]);
    expect(values('max(abs(V)) - min(V)', names)).toEqual([6]);
    expect(values('sum(c) + mean(V^2)*3', names)).toEqual([20]);
  });

  it('keeps 1 - exp(-x) and its quotients at x = 1e-1365', () => {
    const [{ value, floor }] = run('(1 - exp(-2*x))/x', { x: given(wide.parse('1e-1365')) });
    expect(value).toBeCloseTo(2, 12);
    expect(floor).toBeLessThan(1e-12);
  });

  it('gives each function the value that it has in a problem', () => {
    for (const op of [...SMOOTH_FUNCTIONS, 'logaddexp'])
      for (const x of op.startsWith('log') || op === 'sqrt' ? [0.3, 4] : [-2, 0.3, 4]) {
        const [value] = values(op === 'logaddexp' ? 'logaddexp(x, 1)' : `${op}(x)`, { x: given(x) });
        expect(value / calculate(op, [x, 1])).toBeCloseTo(1, 13);
      }
  });

  it('remembers the largest term of a difference', () => {
    expect(run('2*(x - y)', { x: given(100), y: given(99) })[0]).toMatchObject({ value: 2, unit: 200 });
  });

  it('gives a floor that covers any change of the inputs within theirs', () => {
    const formulas = [
      'x*y - x/y',
      'exp(x)*sqrt(y)',
      'x^3 + y^x',
      'log(y) - max(x, y)',
      '1 - exp(-x*y)',
      'tanh(x) + (x < y)',
      ...['softplus', 'cosh', 'sinh', 'erf', 'erfc', 'logerfc', 'asinh', 'expm1'].map((f) => `${f}(x - y)`),
      'log1p(x) + logaddexp(x, y)',
    ];
    const number = fc.integer({ min: 5, max: 40 }).map((tenths) => tenths / 10);
    const nudge = fc.constantFrom(-1e-6, 0, 1e-6);
    const property = fc.property(
      fc.constantFrom(...formulas),
      number,
      number,
      nudge,
      nudge,
      (text, x, y, dx, dy) => {
        const [{ value, floor }] = run(text, { x: measured(x, 1e-6), y: measured(y, 1e-6) });
        const [moved] = values(text, { x: given(x + dx), y: given(y + dy) });
        expect(Math.abs(Number(moved) - Number(value))).toBeLessThanOrEqual(Number(floor) * 1.001);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
