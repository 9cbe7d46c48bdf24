/** Formulas that are easy in exact arithmetic and treacherous in doubles, against suprema known in closed form. */
import fc from 'fast-check';
import { all, create } from 'mathjs';
import { describe, expect, it } from 'vitest';
import { roundedUp } from '../../src/base/digits.js';
import { InputError } from '../../src/base/errors.js';
import { constant, realOf } from '../../src/formula/fold.js';
import { parseFormula } from '../../src/formula/parse.js';
import { PI, rangeOf } from '../../src/formula/real.js';
import { resolve } from '../../src/formula/resolve.js';
import { compile } from '../../src/problem/compile.js';
import { loadProblem, problemFromData } from '../../src/problem/read.js';
import { cheapInputs } from '../../src/theory/inputs.js';
import { Suprema } from '../../src/theory/suprema/suprema.js';
import { tightInputs } from '../../src/theory/tight-inputs.js';

const math = create(all, { number: 'BigNumber', precision: 120, relTol: 1e-110, absTol: 1e-300 });
const exactly = (text: string) => math.evaluate(text);
const inFull = (text: string): string => exactly(text).toFixed();

const mdpWith = (parts: object) =>
  compile(problemFromData({ states: 2, gamma: 0.5, tau: 1, beta: 1, reward: 0, ...parts }));

/** Each input is proved, at least its supremum, and at most `looseness` times it. */
function expectBounds(parts: object, suprema: Record<string, string>, looseness = 1.01): void {
  const mdp = mdpWith(parts);
  const [tight, cheap] = [tightInputs(mdp), cheapInputs(mdp)];
  for (const [name, formula] of Object.entries(suprema)) {
    const [truth, { value, source }] = [exactly(formula), tight[name]];
    const label = `${name} = ${value}, against ${Number(truth)}, for ${JSON.stringify(parts)}`;
    expect(source, label).toBe('proved');
    expect(truth.lte(value) && truth.lte(cheap[name].value), label).toBe(true);
    expect(value, label).toBeLessThanOrEqual(looseness * Number(truth));
  }
}

const decimals = (least: number, most: number) =>
  fc
    .tuple(fc.integer({ min: 1, max: 999 }), fc.integer({ min: least, max: most }))
    .map(([m, e]) => `${m}e${e}`);
const [height, steepness, centre] = [decimals(-3, -3), decimals(-2, 4), decimals(-1, 5)];
const RUNS = { seed: 1, numRuns: 12 };

const bump = (h: string, w: string) => ({
  R_max: `exp(${h})`,
  G_r: `exp(${h})*sqrt(2*${w}/e)`,
  L_r: `exp(${h})*2*${w}`,
});
/** Of the row (sigmoid(w a + c), rest). */
const logistic = (w: string) => ({ G_p: `${w}/2`, L_p: `(${w})^2/sqrt(27)` });

describe('proved bounds are never below the supremum', () => {
  it('for the square that was written as a product', () => {
    const { R_max } = tightInputs(compile(loadProblem('fixtures/faults/expanded-square.yaml')));
    expect(R_max.source).toBe('proved');
    expect(R_max.value).toBeGreaterThanOrEqual(Math.exp(0.9));
    expect(R_max.value).toBeLessThan(2.46);
  });

  it('for a narrow bump far out, however its square is written', () => {
    const property = fc.property(height, steepness, centre, (h, w, c) => {
      const [linear, square] = [inFull(`2*${w}*${c}`), inFull(`${w}*${c}^2 - ${h}`)];
      for (const exponent of [
        `${h} - ${w}*(a - ${c})*(a - ${c})`,
        `${h} - ${w}*(a^2 - 2*${c}*a + ${c}^2)`,
        `-${w}*a^2 + ${linear}*a - ${square}`,
        `${h} + ${w}*(a - ${c}/7)*(${c}/7 - a)`,
      ])
        expectBounds({ reward: `exp(${exponent})` }, bump(h, w));
    });
    fc.assert(property, { ...RUNS, examples: [['0.9', '1e6', '1e7']] });
  });

  it('for an expanded bump in two coordinates', () => {
    const property = fc.property(height, centre, centre, (h, c, d) => {
      const reward = `exp(${h} - 2*u^2 + 2*u*v - v^2 + 2*(${c} + ${d})*u - 2*${d}*v - ${c}^2 - ${d}^2)`;
      expectBounds({ actions: ['u', 'v'], reward }, { R_max: `exp(${h})` });
    });
    fc.assert(property, { ...RUNS, numRuns: 3 });
  });

  it('for a sigmoid far out, as a reward, a probability or a softmax', () => {
    const property = fc.property(decimals(-2, -1), centre, (w, c) => {
      const [x, y] = [`${w}*a - ${c}`, `${c} + 0.1`];
      const share = `exp(${x} + ${y})/(exp(${y} + a - a) + exp(${x} + ${y}))`;
      expectBounds({ reward: share }, { R_max: '1', G_r: `${w}/4` });
      expectBounds({ transitions: { 0: `1/(1 + exp(${c} - ${w}*a))`, 1: 'rest' } }, logistic(w));
      expectBounds({ logits: { 0: `(1e15 + ${w})*a - ${c}`, 1: '1e15*a' } }, logistic(w));
      expectBounds({ logits: { 0: `-(a - ${c})^2`, 1: `-(a - ${c} - ${w}/2)^2` } }, logistic(w));
    });
    fc.assert(property, RUNS);
  });

  it('for waves with a huge phase', () => {
    const property = fc.property(decimals(5, 20), height, (phase, shift) => {
      const reward = `sin(a + ${phase} + ${shift}) - sin(a + ${phase})`;
      const amplitude = `2*sin(${shift}/2)`;
      expectBounds({ reward }, { R_max: amplitude, G_r: amplitude, L_r: amplitude }, Infinity);
    });
    fc.assert(property, { ...RUNS, numRuns: 3 });
  });

  it.each([
    ['(1e16 + 1 - 1e16)*tanh(a)', { R_max: '1', G_r: '1' }],
    ['(1e8 + 0.1 - 1e8)*sin(a)', { R_max: '0.1', L_r: '0.1' }],
    ['(10000000000000001 - 10000000000000000)*sin(a)', { R_max: '1' }],
    ['1e20*(1.00000000000000000001 - 1)*sin(a)', { R_max: '1' }],
    ['1e300*(1e-200*1e-200*1e100)*sin(a)', { R_max: '1' }],
    ['1/(1 + a^2 - 2e8*a + 1e16)', { R_max: '1', L_r: '2' }],
    ['sigmoid(200*a - a^2 - 1e4)', { R_max: '0.5' }],
    ['0.3*tanh(a)', { R_max: '0.3', osc_r: '0.6' }],
    ['exp(0.9 - pi*(a - 1e7*pi)^2)', bump('0.9', 'pi')],
    ['sin(pi*a)*cos(2*pi*a/2)', { R_max: '0.5' }],
    ['(1 + a^2)^(-1/3)', { R_max: '1', L_r: '2/3' }],
    ['(1 + a^2)^(-pi)', { R_max: '1', L_r: '2*pi' }],
  ])('for the reward %s', (reward, suprema) => expectBounds({ reward }, suprema));

  it.each([
    ['(exp(40) + 1 - exp(40))*tanh(a)', { R_max: '1' }],
    ['1e16*sin(pi + 1e-16)*tanh(a)', { R_max: '1e16*sin(1e-16)' }],
    ['exp(400)*(exp(-800)*exp(400))*tanh(a)', { R_max: '1' }],
  ])('loosely, for the reward %s', (reward, suprema) => expectBounds({ reward }, suprema, Infinity));

  it.each([
    [{ logits: { 0: '1.000000000000005e15*a', 1: '1e15*a' } }, logistic('5')],
    [{ logits: { 0: '(1e16 + 1)*tanh(a)', 1: '1e16*tanh(a)' } }, { G_p: '0.5' }],
    [{ logits: { 0: '1e-15*a + a', 1: 'a' } }, { k_P: '1' }],
    [{ logits: { 0: '-pi*(a - 1)^2', 1: '-pi*a^2' } }, logistic('2*pi')],
    [
      { states: { from: -1, to: 1, count: 2 }, dynamics: { mean: '(1e16 + 1 - 1e16)*a', std: 0.3 } },
      { G_p: '2/(0.3*sqrt(2*pi))' },
    ],
  ])('for the row %j', (motion, suprema) => expectBounds(motion, suprema));

  it('for the start', () => {
    const property = fc.property(decimals(-3, 1), decimals(-3, -2), (mean, std) => {
      const M_0 = `${mean}^2 + ${std}^2`;
      expectBounds({ init: { mean, std } }, { M_0, K_0: `(${M_0} - 1)/2 - log(${std})` });
    });
    fc.assert(property, { ...RUNS, numRuns: 100 });
  });

  it.each([
    ['sin((0.1 + 0.2)*a)*cos(0.3*a)', 0.5],
    ['sin(a) - sin(1.000000000000001*a)', 2],
    ['sin(a) - sin((1 + 1e-30)*a)', 2],
    ['sin((pi + 1e-30)*a - pi*a)', 1],
    ['exp(1e-15*a^2 + a^2 - a*a)', Infinity],
    ['(1 + a^2)^1e-17*(1 + a^2)/(2 + a^2)', Infinity],
  ])('for %s, where the last digit decides what happens far out', (reward, supremum) => {
    const { upper } = new Suprema(mdpWith({ reward })).search('r', { tolerance: 1e-3, budget: 3e5 });
    expect(upper).toBeGreaterThanOrEqual(supremum);
    expect(upper).toBeLessThanOrEqual(1.01 * supremum);
  });
});

it('a folded constant encloses its exact value', () => {
  const { text } = fc.letrec<{ text: string }>((tie) => ({
    text: fc.oneof(
      { maxDepth: 4 },
      fc.oneof(decimals(-18, 16), fc.constantFrom('0', '1', '2', '0.1', '1e16', 'pi')),
      fc.tuple(tie('text'), fc.constantFrom(...'+-*/'), tie('text')).map((parts) => `(${parts.join(' ')})`),
      fc.tuple(tie('text'), tie('text')).map(([x, y]) => `(${x} + ${y} - ${x})`),
      fc.tuple(tie('text'), fc.constantFrom('2', '3', '-1', '(1/3)')).map(([x, n]) => `(abs(${x})^${n})`),
      fc.tuple(fc.constantFrom('sqrt', 'log'), tie('text')).map(([f, x]) => `${f}(1 + abs(${x}))`),
      fc
        .tuple(fc.constantFrom('exp', 'sin', 'tanh'), tie('text'))
        .map(([f, x]) => `${f}(min(abs(${x}), 40))`),
    ),
  }));
  const property = fc.property(text, (written) => {
    let term;
    try {
      term = resolve(parseFormula(written), { lookUp: () => constant(PI) });
    } catch (error) {
      fc.pre(!(error instanceof InputError)); // not finite in doubles
      throw error;
    }
    const { lo, hi } = rangeOf(realOf(term));
    const truth = exactly(written);
    fc.pre(truth.isFinite());
    // In full binary digits, and with room for the reference's own rounding.
    const [low, high] = [lo, hi].map((end) => math.bignumber(end.toPrecision(100)));
    expect(truth.plus(1e-50).gte(low) && truth.minus(1e-50).lte(high)).toBe(true);
  });
  fc.assert(property, { ...RUNS, numRuns: 400 });
});

it.each(['tanh(a)/sin(pi)', 'log(sin(pi))', '1/(pi^35 + 40 - pi^35)'])('%s is refused', (reward) => {
  expect(() => mdpWith({ reward })).toThrow('within rounding error of 0');
});

it('a bound is shown and pinned rounded up', () => {
  const property = fc.property(fc.double({ min: 1e-200, max: 1e200, noNaN: true }), fc.nat(5), (x, more) => {
    const shown = roundedUp(x, more + 1);
    expect(shown).toBeGreaterThanOrEqual(x);
    expect(shown).toBeLessThanOrEqual(x * (1 + 1.000001 * 10 ** -more));
  });
  fc.assert(property, { ...RUNS, numRuns: 2000 });
  expect([0, 0.25, 2.4501, 9.991].map((x) => roundedUp(x, 3))).toEqual([0, 0.25, 2.46, 10]);
});
