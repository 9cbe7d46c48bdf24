import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseHTML } from 'linkedom';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../../../test/support.js';
import { problemFromData, report, runDensities, runWpg, sweep, UnresolvedError } from '../../index.js';
import { DENSITY_FILE, densityCsv, SWEEP_FILE, sweepCsv, TRACE_FILE, traceCsv } from '../csv.js';
import { auditLatex } from '../latex.js';
import { readResult } from '../read.js';
import { densityFigure, runFigure, sweepFigure } from './figures.js';
import { FIGURE_FILE, figureSvg } from './svg.js';

const AWKWARD = '=1+<b>&"\u0001';
const problem = problemFromData({
  states: [AWKWARD, 'b'],
  gamma: 0.5,
  tau: 1,
  beta: 1,
  reward: 's/7',
  init: { mean: 3 },
});
const options = { eta: 0.1, steps: 10, show: ['-E', 'max(V, 0)'] };
const run = runWpg(problem, options);
const densities = runDensities(problem, options);
const bias = sweep(problem, { vary: { eta: [1e-6, 1e-4, 1e-2, 5] }, limit: true, show: ['V_star'] });

const textsOf = (figure) =>
  [...parseHTML(figureSvg(figure)).document.querySelectorAll('text')].map((text) => text.textContent);

describe('a figure', () => {
  it.each([
    [
      'the gap for several eta',
      sweepFigure(sweep(problem, { vary: { eta: [0.1, 0.2] }, steps: 40 }), 'gap'),
      ['η = 0.1', 'η = 0.2', 'step k'],
    ],
    ['the bias', sweepFigure(bias, 'gap'), ['fit, slope 2.00', 'step size η', '10−4']],
    [
      'the steps',
      sweepFigure(sweep(problem, { vary: { gamma: [0.5, 0.9] }, eta: 0.01, until: 0.1 }), 'steps'),
      ['1/(1 − γ)', 'steps to a gap of 0.1'],
    ],
    ['the density', densityFigure(densities[1]), ['π*', 'k = 0', 'k = 10', 'density in state b']],
    ['a formula', runFigure(run, '-E'), ['-E', '−4']],
  ])('of %s has its labels and legend, and needs no style sheet', (_, figure, labels) => {
    expect(textsOf(figure)).toEqual(expect.arrayContaining(labels));
    expect(figureSvg(figure)).not.toMatch(/<style|var\(|url\(|currentColor|NaN/);
    expect(FIGURE_FILE.isOurs(figureSvg(figure))).toBe(true);
  });

  it('tells its curves apart without colour', () => {
    const { series } = densityFigure(densities[0]);
    expect(new Set(series.map(({ line }) => line)).size).toBe(series.length);
  });

  it("escapes a user's text", () => {
    for (const figure of [densityFigure(densities[0]), runFigure(run, 'max(V, 0)')]) {
      expect(textsOf(figure).join()).toContain('=1+<b>&"\\u0001');
      expect(figureSvg(figure)).not.toContain('\u0001');
    }
  });

  it('is not drawn from values that are lost in their error', () => {
    expect(() =>
      sweepFigure(sweep(problem, { vary: { eta: [1e-9] }, time: 100, samples: 1, show: ['V - V'] }), 'V - V'),
    ).toThrow(UnresolvedError);
  });
});

describe('a table', () => {
  it.each([
    [traceCsv(run), TRACE_FILE],
    [sweepCsv(bias), SWEEP_FILE],
    [densityCsv(densities), DENSITY_FILE],
  ])('opens no text like a spreadsheet formula, and is known again: %#', (text, kind) => {
    expect(text).not.toMatch(/(^|,)"?([=+@]|-\D)/m);
    expect([kind.isOurs(text), kind.isOurs(text.replace('\n', ',mine\n'))]).toEqual([true, false]);
  });

  it('has a column for each shown value, and one for its error', () => {
    const [head, first] = traceCsv(run).split('\n');
    expect(head).toMatch(/,'-E,error\(-E\),.*,"\(max\(V, 0\)\)\(b\)","error\(max\(V, 0\)\)"$/);
    expect(first).toContain(`,${run.trace[0].shown['-E']},${run.trace[0].shownError['-E']},`);
  });

  it('of the audit is LaTeX with powers of ten, and nothing unescaped', () => {
    const audit = readResult('fixtures/results/audit.json');
    const alpha = [{ state: '[a_1]|é', lower: 0.5, upper: 0.6 }];
    const latex = auditLatex({ ...audit, instance: { ...audit.instance, alpha } });
    expect(latex).toContain(
      String.raw`\texttt{[a\_1]\textbar{}\textless{}U+E9\textgreater{}} & $0.5$ & $0.6$`,
    );
    expect(latex).toMatch(/\$\\bar\{\\alpha\}\$ & \$[\d.]+ \\times 10\^\{-\d+\}\$/);
    expect(latex.replace(/\$.*?\$/g, '')).not.toMatch(/(?<!\\)[_^|$]/);
  });
});

describe('the report', () => {
  const out = scratchFolder();
  const written = (name) => readFileSync(join(out, name), 'utf8');

  it("holds a sweep's orders, its problem and our version, and can be written again", () => {
    for (const result of [bias, JSON.parse(JSON.stringify(bias))]) report([result], { out });
    const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
    for (const part of ['Order of gap in eta: 2.00', 'reward: s/7', `wpg-verify ${version}`, 'diverges'])
      expect(written('report.html')).toContain(part);
    expect(written('report.html')).not.toContain('Errata');
  });

  it("opens a check with the paper's errata", () => {
    report(['fixtures/results/check.json'], { out });
    expect(written('report.html')).toMatch(/Errata.*with no comma.*id="result-1"/s);
    expect(written('report.md')).toContain('with no comma');
  });
});
