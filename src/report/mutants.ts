import { dirname } from 'node:path';
import * as wide from '../base/wide.js';
import { CLAIMS } from '../claims/index.js';
import type { ControlResult, MutantResult, MutantsResult } from '../verify/mutants/result.js';
import { columns } from './columns.js';
import { counted, shown, whereText } from './text.js';

function counterexampleText({ counterexample }: MutantResult | ControlResult): string {
  if (!counterexample) return '';
  const { problem, lhs, rhs } = counterexample;
  const states = Array.isArray(problem.states) ? problem.states.length : Number(problem.states);
  const where = [counted(states, 'state'), whereText(counterexample)].filter(Boolean);
  return `${shown(lhs, 6)} against ${shown(rhs, 6)} (${where.join(', ')})`;
}

const fate = ({ killedBy }: MutantResult): string => (killedBy.length > 0 ? 'killed' : 'SURVIVED');

/** Algorithm mutants are numbered, and the matrix has a column for each. */
function algorithmTables(mutants: readonly MutantResult[]): string[] {
  if (mutants.length === 0) return [];
  const numbers = mutants.map((_, i) => String(i + 1).padStart(2));
  const list = mutants.map((mutant, i) => [
    numbers[i],
    mutant.id,
    fate(mutant),
    mutant.counterexample?.claim ?? '',
    counterexampleText(mutant),
  ]);
  const matrix = CLAIMS.flatMap(({ id }) => {
    const marks = mutants.map(({ killedBy }) => (killedBy.includes(id) ? ' x' : ' .'));
    return marks.includes(' x') ? [[id, marks.join(' ')]] : [];
  });
  return [
    columns([['', 'wrong algorithm', '', 'shown by', 'shrunk counterexample'], ...list]),
    columns([['x: the claim is refuted', numbers.join(' ')], ...matrix]),
  ];
}

function boundTable(mutants: readonly MutantResult[]): string[] {
  const rows = mutants.map((mutant) => [
    mutant.id,
    fate(mutant),
    mutant.of ?? '',
    counterexampleText(mutant),
  ]);
  return rows.length > 0
    ? [columns([['false bound', '', 'variant of', 'shrunk counterexample'], ...rows])]
    : [];
}

function controlTable(controls: readonly ControlResult[]): string[] {
  const rows = controls.map((control) => [
    control.id,
    !control.survived ? 'KILLED' : control.decisive > 0 ? 'survived' : 'UNTESTED',
    `${control.decisive}/${control.cases}`,
    control.bestRatio === undefined ? counterexampleText(control) : wide.format(control.bestRatio, 3),
  ]);
  return rows.length > 0 ? [columns([['control', '', 'decisive', 'closest'], ...rows], [2])] : [];
}

function coverageText({ headlines, unrefuted }: MutantsResult): string[] {
  if (headlines.length === 0) return [];
  const families = headlines.map(({ family, refutedBy }) => `${family} ${refutedBy.length || 'NONE'}`);
  return [
    `Wrong algorithms that refute each headline family: ${families.join(', ')}.`,
    `Claims that no mutant makes fail: ${unrefuted.join(', ') || 'none'}.`,
  ];
}

export function mutantsText(result: MutantsResult): string {
  const { mutants, controls, seed, seconds } = result;
  const killed = mutants.filter(({ killedBy }) => killedBy.length > 0);
  const survived = controls.filter((control) => control.survived);
  const file = killed.at(0)?.counterexample?.file;
  return [
    ...algorithmTables(mutants.filter(({ kind }) => kind === 'algorithm')),
    ...boundTable(mutants.filter(({ kind }) => kind === 'bound')),
    ...controlTable(controls),
    [
      ...coverageText(result),
      ...(file ? [`Counterexamples for \`wpg replay\`: ${dirname(file)}`] : []),
      `${killed.length} of ${mutants.length} mutants killed; ${survived.length} of ${controls.length} controls survived. Seed ${seed}, ${seconds} s.`,
    ].join('\n'),
  ].join('\n\n');
}
