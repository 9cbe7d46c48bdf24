import fc from 'fast-check';
import { all, create } from 'mathjs';
import { describe, expect, it } from 'vitest';
import { enclose } from '../intervals/enclose.js';
import { point } from '../intervals/interval.js';
import { parseFormula } from '../parse.js';
import { resolve } from '../resolve.js';
import { tabulate } from '../tabulate.js';

const termOf = (text) => resolve(parseFormula(text), { lookUp: () => ({ kind: 'action', coordinate: 0 }) });

function at(term, a) {
  const [{ value, gradient }] = tabulate([term], [0], [Float64Array.of(a)]);
  return [value[0], gradient[0][0]];
}

const big = create(all, { number: 'BigNumber', precision: 130, predictable: true });
big.import({
  sigmoid: (x) => big.evaluate('1/(1 + exp(-x))', { x }),
  softplus: (x) => big.evaluate('log(1 + exp(x))', { x }),
});

/** The value and the slope of a formula as it is written, in 130 digits. */
function exactly(text, a) {
  const [here, next] = ['0', '1e-20'].map((h) => big.evaluate(text, { a: big.bignumber(a).plus(h) }));
  return [here, next.minus(here).times('1e20')].map(Number);
}

describe('a formula whose parts overflow, underflow or cancel', () => {
  // Each limit is the formula's asymptote, at a = -1e6 and at a = 1e6.
  it.each([
    ['log(1 + exp(a))', 0, 1e6],
    ['log1p(2^a)', 0, 1e6 * Math.LN2],
    ['log(sigmoid(a))', -1e6, 0],
    ['log(1 - 1/(1 + exp(-a)))', 0, -1e6],
    ['log(1 - (1 - sigmoid(a))^3)', Math.log(3) - 1e6, 0],
    ['log(1 - tanh(a)^2)', Math.log(4) - 2e6, Math.log(4) - 2e6],
    ['log(cosh(a))', 1e6 - Math.LN2, 1e6 - Math.LN2],
    ['log(softplus(a))', -1e6, Math.log(1e6)],
    ['log(1 - exp(-softplus(a)))', -1e6, 0],
    ['log(a^2 + exp(a))', Math.log(1e12), 1e6],
    ['log(sigmoid(a) - sigmoid(a - 1))', Math.log(1 - 1 / Math.E) - 1e6, Math.log(Math.E - 1) - 1e6],
    ['log(a + sqrt(a^2 + 1))', -Math.log(2e6), Math.log(2e6)],
    ['log(1 - a^2/(1 + a^2))', -Math.log(1e12), -Math.log(1e12)],
    ['log(exp(-a^2) + exp(-(a - 1)^2))', -1e12, -((1e6 - 1) ** 2)],
    ['(exp(a) - exp(-a))/(exp(a) + exp(-a))', -1, 1],
    ['(a*exp(a) + 3)/(exp(a) + 1)', 3, 1e6],
    ['sqrt(1 + exp(2*a))/(1 + exp(a))', 1, 1],
    ['cosh(a)*sigmoid(-a)*sigmoid(a)', 0.5, 0.5],
    ['softplus(a) - softplus(a - 2)', 0, 2],
  ])('%s keeps its value, slope and bounds', (text, ...limits) => {
    const term = termOf(text);
    const over = enclose([term], [0], 1);
    for (const a of [-45, -0.7, 3, 45]) {
      const { value, gradient } = over([point(a)])(term);
      const found = at(term, a);
      exactly(text, a).forEach((exact, i) => {
        const { lo, hi } = [value, ...gradient][i];
        for (const x of [found[i], lo, hi])
          expect(Math.abs(x - exact)).toBeLessThan(1e-11 * (1 + Math.abs(exact)));
      });
    }
    [-1e6, 1e6].forEach((a, i) => {
      const { lo, hi } = over([point(a)])(term).value;
      for (const x of [at(term, a)[0], lo, hi])
        expect(Math.abs(x - limits[i])).toBeLessThan(1e-7 * (1 + Math.abs(limits[i])));
    });
  });

  it('keeps the tail of erf, by its asymptotic series', () => {
    const x = 40;
    const series = 1 - 1 / (2 * x ** 2) + 3 / (4 * x ** 4) - 15 / (8 * x ** 6);
    expect(at(termOf('log(1 + erf(a))'), -x)[0]).toBeCloseTo(
      -x * x + Math.log(series / x / Math.sqrt(Math.PI)),
      10,
    );
  });

  it.each([
    ['log(1 + exp(1000))', 1000],
    ['1/(1 + exp(1000))', 0],
    ['1/(exp(40) + 40 - exp(40))', 1 / 40],
    ['log(1 - sigmoid(800))', -800],
    ['max(exp(1000)/(exp(1000) + 3*exp(1000)), 0)', 0.25],
  ])('is folded where it is free of the action: %s', (text, value) => {
    expect(termOf(text).value).toBeCloseTo(value, 12);
  });

  it.each(['exp(1000)', 'log(1 - exp(1000))', 'atan(log(sinh(0)))', 'exp(1000) > exp(999)'])(
    'is refused if it is out of range: %s',
    (text) => {
      expect(() => termOf(text)).toThrow(/not a finite number/);
    },
  );
});

it('a random formula is defined where it is as written, with the same value', () => {
  const ONE_PART = [
    'exp(_)',
    'log(_)',
    'sqrt(_)',
    'sigmoid(_)',
    'softplus(_)',
    'tanh(_)',
    'cosh(_)',
    'sinh(_)',
    'expm1(_)',
    'log1p(_)',
    '(1 + _)',
    '(1 - _)',
    '(_^2)',
    '(1/_)',
  ];
  const { text } = fc.letrec((tie) => ({
    text: fc.oneof(
      { maxDepth: 4, depthSize: 'large' },
      fc.constantFrom('a', 'exp(a)', 'exp(-a)', '(0.5*a - 1)'),
      fc.tuple(fc.constantFrom(...ONE_PART), tie('text')).map(([form, x]) => form.replace('_', x)),
      fc.tuple(tie('text'), fc.constantFrom(...'+*/'), tie('text')).map((parts) => `(${parts.join(' ')})`),
    ),
  }));
  const plain = create(all, { predictable: true });
  plain.import({ sigmoid: (x) => 1 / (1 + Math.exp(-x)), softplus: (x) => Math.log1p(Math.exp(x)) });
  const same = fc.property(text, fc.constantFrom(-1.3, -0.4, 0.3, 1.1), (formula, a) => {
    const tree = plain.parse(formula);
    const parts = tree.filter((node) => !node.isSymbolNode).map((node) => Math.abs(node.evaluate({ a })));
    fc.pre(!parts.some((size) => size > 1e3 || size < 1e-3));
    const [written, [found]] = [tree.evaluate({ a }), at(termOf(formula), a)];
    if (Number.isNaN(written)) expect(found).toBeNaN();
    else expect(found / written).toBeCloseTo(1, 9);
  });
  fc.assert(same, { seed: 1, numRuns: 600 });
});
