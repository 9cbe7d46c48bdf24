import { readFileSync, readdirSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../src/base/errors.js';
import { calculate } from '../src/formula/calculate.js';
import { parseFormula } from '../src/formula/parse.js';
import { printFormula } from '../src/formula/print.js';
import { resolve } from '../src/formula/resolve.js';
import { tabulate } from '../src/formula/tabulate.js';
import { COMPARISONS, SMOOTH_FUNCTIONS, apply, name, num } from '../src/formula/tree.js';
import type { Formula, Operator } from '../src/formula/tree.js';
import { compile } from '../src/problem/compile.js';
import type { Problem } from '../src/problem/problem.js';
import { parseProblem, problemFromData } from '../src/problem/read.js';
import { problemToData } from '../src/problem/write.js';
import { toYaml } from '../src/problem/yaml.js';

/** WPG_FUZZ_RUNS=50000 makes this a long fuzzing run. */
const RUNS = { seed: 1, numRuns: Number(process.env.WPG_FUZZ_RUNS ?? 300) };

const ARITHMETIC = ['+', '-', '*', '/', '^'] as const;
const SAMPLES = ['fixtures/problems', 'fixtures/textbook'].flatMap((folder) =>
  readdirSync(folder).map((file) => readFileSync(`${folder}/${file}`, 'utf8')),
);
const PIECES = [
  ...'a s x s_next pi u rest optimal mean std np. e and in max abs log sqrt exp null __proto__ 温 ² − 0 1 2.5 1e308 -1'.split(
    ' ',
  ),
  ...'+ - * / ^ ** ( ) , . < <= == = % : [ ] { } " \' # &x *x ! | > ? << --- \\'.split(' '),
  ...[' ', ': ', '\n', '\n  ', '\t', '\r', '\0'],
];

function trees(leaf: fc.Arbitrary<Formula>, unary: readonly Operator[], binary: readonly Operator[]) {
  return fc.letrec<{ tree: Formula }>((tie) => ({
    tree: fc.oneof(
      { maxDepth: 5, depthSize: 'max' },
      leaf,
      fc.tuple(fc.constantFrom(...unary), tie('tree')).map((parts) => apply(...parts)),
      fc.tuple(fc.constantFrom(...binary), tie('tree'), tie('tree')).map((parts) => apply(...parts)),
    ),
  })).tree;
}

/** The result, or undefined after a clear refusal. Any other error fails the test. */
function unlessRefused<T>(read: () => T, message = /./): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError && message.test(error.message)) return undefined;
    throw error;
  }
}

function expectRoundTrip(problem: Problem) {
  const data = problemToData(problem);
  expect(compile(problemFromData(JSON.parse(JSON.stringify(data))))).toEqual(compile(problem));
  expect(compile(parseProblem(toYaml(data)))).toEqual(compile(problem));
}

describe('formulas', () => {
  it('print as text that parses to the same tree', () => {
    const leaf = fc.oneof(
      fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => num(value + 0)),
      fc.constantFrom('a', 'E', 'e', 'V_next', 'in', '温度').map(name),
    );
    const tree = trees(leaf, ['neg', 'abs', 'exp', 'max'], [...ARITHMETIC, ...COMPARISONS, 'and', 'min']);
    fc.assert(
      fc.property(tree, (formula) => void expect(parseFormula(printFormula(formula))).toEqual(formula)),
      RUNS,
    );
  });

  it('keep their value when folded', () => {
    const leaf = fc.constantFrom(num(0), num(1), num(-1), num(2), name('a'), parseFormula('1 + exp(a)'));
    const valueOf = (formula: Formula, a: number): number => {
      if (formula.kind !== 'apply') return formula.kind === 'number' ? formula.value : a;
      const args = formula.args.map((arg) => valueOf(arg, a));
      // Only moderate values are compared, since sin(1e9) magnifies the last bit.
      return args.every((arg) => Math.abs(arg) < 1e3) ? calculate(formula.op, args) : NaN;
    };
    const tree = trees(leaf, ['neg', ...SMOOTH_FUNCTIONS], ARITHMETIC);
    const folding = fc.property(tree, fc.constantFrom(-1.3, 0.7), (formula, a) => {
      const expected = valueOf(formula, a);
      fc.pre(Number.isFinite(expected));
      const term = resolve(formula, { lookUp: () => ({ kind: 'action', coordinate: 0 }) });
      const [{ value }] = tabulate([term], [0], [Float64Array.of(a)]);
      expect(Math.abs(value[0] - expected)).toBeLessThanOrEqual(1e-9 * Math.max(1, Math.abs(expected)));
    });
    fc.assert(folding, RUNS);
  });

  it('of any text give a tree or a clear error', () => {
    const pieces = fc.array(fc.constantFrom(...PIECES.slice(0, 38)), { maxLength: 8 });
    const text = fc.oneof(
      pieces.map((parts) => parts.join('')),
      fc.string({ unit: 'binary' }),
    );
    const reading = fc.property(text, (written) => {
      const formula = unlessRefused(() => parseFormula(written));
      if (formula) expect(parseFormula(printFormula(formula))).toEqual(formula);
    });
    fc.assert(reading, { ...RUNS, numRuns: 5 * RUNS.numRuns });
  });
});

describe('problem files', () => {
  it('are written so that they read back the same, whatever the states are called', () => {
    const awkward = [
      '__proto__',
      'no',
      'null',
      '~',
      '0',
      '1',
      '1.0',
      'rest',
      'mean',
      'std',
      'optimal',
      's',
      '(s)',
      '<<',
      'f(',
      '\u00a0:\u00a0',
      'a, b',
    ];
    const word = fc.oneof(
      fc.constantFrom(...awkward),
      fc.string({ unit: 'binary', minLength: 1 }),
      fc.string({ minLength: 1 }),
    );
    const row = fc.array(fc.option(fc.nat()), { minLength: 1, maxLength: 4 });
    const names = fc.uniqueArray(word, { minLength: 1, maxLength: 4 });
    const writing = fc.property(names, row, fc.boolean(), (states, targets, isShared) => {
      const value = parseFormula('max(s, 1)*sin(a)');
      const entries = targets.map((j) => ({ target: j === null ? name('s') : j % states.length, value }));
      const problem: Problem = {
        ...parseProblem('{states: 1, gamma: 1/3, tau: 1e-7, beta: 2, reward: 0}'),
        states,
        reward: { each: states.map((_, s) => (s % 2 ? value : num(-s - 1))) },
        motion: { kind: 'logits', rows: isShared ? { all: entries } : { each: states.map(() => entries) } },
        init: { each: states.map((_, s) => (s % 2 ? 'optimal' : [{ weight: 1, mean: [s], std: 2 }])) },
        start: states.map(() => 1 / states.length),
      };
      fc.pre(unlessRefused(() => compile(problem), /ambiguous/) !== undefined);
      expectRoundTrip(problem);
    });
    fc.assert(writing, RUNS);
  });

  it('with slips give a problem or an error with the line', () => {
    const slip = fc.tuple(fc.noBias(fc.nat()), fc.nat(3), fc.constantFrom('', ...PIECES));
    const slips = fc.array(slip, { maxLength: 3 });
    const reading = fc.property(fc.constantFrom(...SAMPLES), slips, (sample, edits) => {
      const text = edits.reduce(
        (old, [at, cut, piece]) => old.slice(0, at % old.length) + piece + old.slice((at % old.length) + cut),
        sample,
      );
      const problem = unlessRefused(() => parseProblem(text, 'f.yaml'), /^f\.yaml:[1-9]\d*: /);
      if (problem && problem.states.length < 100) expectRoundTrip(problem);
    });
    fc.assert(reading, RUNS);
  });

  it('with any value under any key give a problem or a clear error', () => {
    const keys =
      'states actions gamma let reward transitions logits dynamics init start constants format'.split(' ');
    const key = fc.constantFrom(
      '0',
      '1',
      's',
      's + 1',
      'mean',
      'std',
      'weight',
      'from',
      'to',
      'count',
      'G_r',
    );
    const values = [fc.constantFrom(0, 0.5, 1, 2, NaN, null, true, '', 'a', 'rest', 'optimal', 'sigmoid(a)')];
    const reading = fc.property(
      fc.constantFrom(...keys),
      fc.anything({ key, values, maxKeys: 3 }),
      (at, value) => {
        const data = {
          states: { from: 0, to: 1, count: 2 },
          gamma: 0.5,
          tau: 1,
          beta: 1,
          reward: 0,
          [at]: value,
        };
        const problem = unlessRefused(() => problemFromData(data));
        if (problem) expectRoundTrip(problem);
      },
    );
    fc.assert(reading, RUNS);
  });
});
