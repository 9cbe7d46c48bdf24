import fc from 'fast-check';
import * as math from 'mathjs';
import { expect, it } from 'vitest';
import { complexRangeOf, rectangle } from './complex.js';

/** By Kummer's series. */
function erf(z) {
  let [term, total] = [z, z];
  for (let n = 1; n < 120; n++) total = math.add(total, (term = math.multiply(term, z, z, 1 / (n + 0.5))));
  return math.multiply(total, math.exp(math.multiply(-1, z, z)), 2 / Math.sqrt(Math.PI));
}

const curve = (name, f = math[name]) => [name, { op: 'curve', arg: 0, curve: name, order: 0 }, f];
const power = (n) => [`z^${n}`, { op: 'power', arg: 0, exponent: n }, (z) => math.pow(z, n)];
const number = (lo, hi) => fc.integer({ min: 1000 * lo, max: 1000 * hi }).map((x) => x / 1000);
const side = fc
  .tuple(number(-3, 3), number(0, 1), number(0, 1))
  .map(([lo, width, share]) => ({ lo, hi: lo + width, at: lo + share * width }));

it.each([
  ...['exp', 'log', 'sin', 'cos', 'tanh', 'atan', 'cosh', 'sinh', 'asinh', 'expm1'].map((name) =>
    curve(name),
  ),
  curve('log1p', (z) => math.log(math.add(1, z))),
  curve('softplus', (z) => math.evaluate(z.re > 0 ? 'z + log(1 + exp(-z))' : 'log(1 + exp(z))', { z })),
  curve('erf', erf),
  curve('erfc', (z) => math.subtract(1, erf(z))),
  curve('logerfc', (z) => {
    // The branch whose phase is continuous from the real line.
    const turn = math.complex(0, 2 * z.im * Math.max(z.re, 0));
    return math.evaluate('log((1 - erf) * exp(turn)) - turn', { erf: erf(z), turn });
  }),
  ['logaddexp(z, z)', { op: 'logaddexp', left: 0, right: 0 }, (z) => math.add(z, Math.LN2)],
  curve('sigmoid', (z) => math.evaluate('1/(1 + exp(-z))', { z })),
  curve('bump', (z) => math.evaluate('exp(-z^2)', { z })),
  ...[2, 3, 4, 5, -1, -2, 0.5, -1.5].map(power),
  ['z + z', { op: 'add', left: 0, right: 0 }, (z) => math.add(z, z)],
  ['z z', { op: 'mul', left: 0, right: 0 }, (z) => math.multiply(z, z)],
])('encloses %s on a rectangle', (name, step, f) => {
  const holds = fc.property(side, side, (re, im) => {
    const range = complexRangeOf(step, [rectangle(re, im)]);
    fc.pre(range !== undefined);
    const value = math.complex(f(math.complex(re.at, im.at)));
    const modulus = Math.hypot(value.re, value.im);
    const slack = (name.includes('erf') ? 1e-7 : 1e-11) * (1 + modulus); // for the rounding of `value`
    for (const [part, x] of Object.entries({ re: value.re, im: value.im, modulus }))
      expect(range[part].lo - slack <= x && x <= range[part].hi + slack).toBe(true);
  });
  fc.assert(holds, { seed: 1, numRuns: 200 });
});
