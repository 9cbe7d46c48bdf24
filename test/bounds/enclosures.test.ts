import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { enclose, jetOf } from '../../src/formula/intervals/enclose.js';
import { binary, constant, unary } from '../../src/formula/fold.js';
import { evaluateWithGrowth } from '../../src/formula/intervals/growth.js';
import { magnitude, point, type Interval } from '../../src/formula/intervals/interval.js';
import { tabulate } from '../../src/formula/tabulate.js';
import { Tape } from '../../src/formula/intervals/tape.js';
import { nodesOf, type Term } from '../../src/formula/term.js';
import { SMOOTH_FUNCTIONS } from '../../src/formula/tree.js';

const AXES = [0, 1];
const RUNS = { seed: 1, numRuns: 4000 };

const decimal = fc.integer({ min: -30, max: 30 }).map((n) => n / 10);
const action = fc.constantFrom(...AXES.map((coordinate): Term => ({ kind: 'action', coordinate })));
const affine = fc
  .tuple(decimal, action, decimal)
  .map(([w, a, c]) => binary('+', binary('*', constant(w), a), constant(c)));

const term = fc
  .letrec<{ term: Term }>((tie) => ({
    term: fc.oneof(
      { maxDepth: 4 },
      fc.oneof(
        action,
        affine,
        decimal.map(constant),
        affine.map((z) => unary('exp', z)),
        fc.tuple(affine, affine).map(([y, z]) => binary('-', y, unary('exp', z))),
      ),
      fc.tuple(fc.constantFrom('neg', ...SMOOTH_FUNCTIONS), tie('term')).map(([op, x]) => unary(op, x)),
      fc
        .tuple(fc.constantFrom('+', '-', '*', '/', 'logaddexp'), tie('term'), tie('term'))
        .map(([op, x, y]) => binary(op, x, y)),
      fc
        .tuple(tie('term'), fc.constantFrom(2, 2, 3, -1, -2, 1.5))
        .map(([x, n]) => binary('^', x, constant(n))),
      fc
        .tuple(tie('term'), tie('term'))
        .map(([x, y]) => unary('exp', binary('-', y, binary('^', x, constant(2))))),
    ),
  }))
  .term.filter((whole) =>
    nodesOf([whole]).every((node) => node.kind !== 'constant' || Number.isFinite(node.value)),
  );

/** An action, and a box around it that may be unbounded. */
const placed = (scales: number[]) => {
  const reach = fc.constantFrom(0, 0.01, 0.3, 2, 50, Infinity);
  const side = fc.tuple(decimal, fc.constantFrom(...scales), reach, reach).map(([x, scale, below, above]) => {
    const at = (x + 0.0137) * scale;
    return { at, lo: at - below, hi: at + above };
  });
  return fc.tuple(side, side);
};

/** Values and gradients in plain doubles; undefined where round-off or a singularity could spoil them. */
function plainly(whole: Term, at: number[]) {
  const all = tabulate(
    nodesOf([whole]),
    AXES,
    at.map((x) => Float64Array.of(x)),
  );
  const numbers = all.map(({ value, gradient }) => [value[0], ...gradient.map(([slope]) => slope)]);
  const isTame = numbers.every(([value, ...slopes]) =>
    [value, value === 0 ? Infinity : 1 / value, ...slopes].every((x) => Math.abs(x) < 1e4),
  );
  return isTame ? numbers.at(-1) : undefined;
}

function expectWithin(x: number, { lo, hi }: Interval, slack: number) {
  expect(x).toBeGreaterThanOrEqual(lo - slack);
  expect(x).toBeLessThanOrEqual(hi + slack);
}

describe('enclosures', () => {
  it('hold the value and gradient at every action of the box', () => {
    fc.assert(
      fc.property(term, placed([1, 3]), (whole, box) => {
        const exact = plainly(
          whole,
          box.map(({ at }) => at),
        );
        fc.pre(exact !== undefined);
        const { value, gradient } = enclose([whole], AXES, 1)(box)(whole);
        [value, ...gradient].forEach((range, i) => expectWithin(exact[i], range, 1e-7));
      }),
      RUNS,
    );
  });

  it('hold the difference quotients of the gradient, by the mean value theorem', () => {
    fc.assert(
      fc.property(
        term,
        placed([1]),
        fc.constantFrom(0.001, 0.1, 1),
        (whole, [{ at: u }, { at: v }], step) => {
          const [first, second] = [plainly(whole, [u, v]), plainly(whole, [u + step, v])];
          fc.pre(first !== undefined && second !== undefined);
          const { value, gradient, hessian } = enclose([whole], AXES, 2)([{ lo: u, hi: u + step }, point(v)])(
            whole,
          );
          fc.pre([value, ...gradient, ...hessian[0]].every((range) => magnitude(range) < Infinity));
          for (const axis of AXES)
            expectWithin((second[axis + 1] - first[axis + 1]) / step, hessian[0][axis], 1e-7 / step);
        },
      ),
      RUNS,
    );
  });

  it('with orders of growth, still hold every action, however far out', () => {
    fc.assert(
      fc.property(term, placed([1, 3, 30, 1e4, 1e9]), (whole, box) => {
        const tape = new Tape();
        jetOf(tape, tape.record(whole), AXES, 2);
        const { ranges } = evaluateWithGrowth(tape, { box });
        const atAction = tape.evaluate({ box: box.map(({ at }) => point(at)) });
        fc.pre(atAction.every((range) => magnitude(range) < Infinity));
        const missed = ranges.findIndex(
          ({ lo, hi }, slot) => !(lo <= atAction[slot].hi && hi >= atAction[slot].lo),
        );
        expect(missed).toBe(-1);
      }),
      RUNS,
    );
  });
});
