import fc from 'fast-check';
import { evaluate } from 'mathjs/number';
import { describe, expect, it } from 'vitest';
import { mapValues } from '../base/records.js';
import * as wide from '../base/wide.js';
import { FORMULAS, paperConstants, stepBounds, stepConstants, valueBounds } from './paper.js';
import {
  lsiFactors,
  recursionOf,
  SHARPENED_FORMULAS,
  sharpenedConstants,
  sharpenedStepBounds,
} from './sharpened.js';

const ONES = { beta: 1, R_max: 1, G_r: 1, L_r: 1, G_p: 1, L_p: 1, K_0: 1, M_0: 1, osc_r: 2, k_P: 1 };
const MILD = { ...ONES, gamma: 0.9, tau: 1, d: 1 };
const HARSH = { ...ONES, gamma: 0.99, tau: 0.2, d: 2 };

describe("the paper's constants", () => {
  it('match values computed independently', () => {
    const { alpha_bar, C_delta, eta_0 } = paperConstants(MILD);
    expect([alpha_bar, C_delta, eta_0].map((x) => wide.format(x, 9))).toEqual([
      '1.83694895e-26',
      '1099891.72',
      '8.35058994e-35',
    ]);
  });

  it('survive far below the range of a double', () => {
    const paper = paperConstants(HARSH);
    expect(wide.log10(paper.alpha_bar)).toBeCloseTo(-1364.144855779, 8);
    expect(wide.log10(paper.eta_0)).toBeCloseTo(-1379.261750996, 8);
    const { c_eta } = stepConstants(HARSH, paper, paper.eta_0);
    expect(wide.log10(c_eta)).toBeCloseTo(-1364.144855779 - 1379.261750996 + Math.log10(0.2), 8);
  });
});

describe('the sharpened constants', () => {
  it('follow from the span: S = 2/0.1 + 10, and alpha = exp(-(2 + 0.9 S))', () => {
    const sharp = sharpenedConstants(MILD);
    expect(sharp.S).toBeCloseTo(30, 10);
    expect(wide.log(sharp.alpha)).toBeCloseTo(-29, 10);
  });

  it('keep the bias below D at eta_0', () => {
    for (const setting of [MILD, HARSH]) {
      const sharp = sharpenedConstants(setting);
      expect(wide.toNumber(recursionOf(setting, sharp, sharp.eta_0).bias)).toBeLessThanOrEqual(sharp.D);
    }
  });

  it.each([0, 0.1, 1, 3, 20])('take the best theta in the Lipschitz bound at g = %d', (g) => {
    const thetas = Array.from({ length: 99_999 }, (_, i) => (i + 1) / 1e5);
    const best = thetas.reduce(
      (top, theta) => Math.max(top, Math.log1p(-theta) - (g * g) / (2 * theta)),
      -Infinity,
    );
    expect(wide.log(lsiFactors(MILD, { O: 0, G: g, Lambda: 0, L: 1 })['Lipschitz tilt'])).toBeCloseTo(
      best,
      4,
    );
  });
});

describe('each printed formula has the value that the code computes', () => {
  const between = (low, high) => fc.nat(1000).map((n) => low * (high / low) ** (n / 1000));
  const settings = fc.record({
    ...mapValues(ONES, () => between(0.01, 3)),
    gamma: between(0.01, 0.7),
    tau: between(0.3, 3),
    d: fc.integer({ min: 1, max: 3 }),
    eta: between(0.001, 1),
  });

  /** In print, a space between two factors is a product. */
  const valueOf = (text, scope) =>
    evaluate(text.replace(/(?<=[\w)]) (?=[\w(])/g, '*'), mapValues(scope, wide.toNumber));

  function expectValues(formulas, scope, ...namedByText) {
    const printed = Object.entries(formulas).map(([name, text]) => [text, scope[name]]);
    for (const [text, value] of [...printed, ...namedByText.flatMap(Object.entries)]) {
      const expected = wide.toNumber(value);
      const roundOff = text.startsWith('1 - exp') ? Number.EPSILON : 0;
      expect(Math.abs(valueOf(text, scope) - expected), text).toBeLessThanOrEqual(
        1e-10 * Math.abs(expected) + roundOff,
      );
    }
  }

  it("among the paper's constants", () => {
    const property = fc.property(settings, (setting) => {
      const { gamma, tau, K_0, eta } = setting;
      const paper = paperConstants(setting);
      const L_0 = paper.L_star - (tau * K_0) / (1 - gamma);
      const scope = { ...setting, ...paper, ...stepConstants(setting, paper, eta), L_0 };
      expectValues(FORMULAS, scope, valueBounds(paper), stepBounds(setting, paper));
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it('among the sharpened constants', () => {
    const property = fc.property(settings, (setting) => {
      const sharp = sharpenedConstants(setting);
      expectValues(SHARPENED_FORMULAS, { ...setting, ...sharp }, sharpenedStepBounds(setting, sharp));
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });
});
