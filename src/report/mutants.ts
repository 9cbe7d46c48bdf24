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

export const SOURCE_NAMES = {
  random: 'plain random cases',
  extremal: 'an extremal family',
  search: 'the search',
};

/** For each kind of mutant, a sentence on what it took to kill them. Older results do not say. */
export function sourcesText(mutants: readonly MutantResult[]): string[] {
  return Object.entries({ algorithm: 'Wrong algorithms', bound: 'False bounds' }).flatMap(([kind, title]) => {
    const counts = Object.entries(SOURCE_NAMES).flatMap(([source, name]) => {
      const { length } = mutants.filter((mutant) => mutant.kind === kind && mutant.foundBy === source);
      return length > 0 ? `${length} ${source === 'random' ? 'killed by' : 'needed'} ${name}` : [];
    });
    return counts.length > 0 ? `${title}: ${counts.join(', ')}.` : [];
  });
}

function markOf({ killedBy, neededExtremal = [] }: MutantResult, claim: string): string {
  return neededExtremal.includes(claim) ? ' e' : killedBy.includes(claim) ? ' x' : ' .';
}

/** Algorithm mutants are numbered, and the matrix has a column for each. */
function algorithmTables(mutants: readonly MutantResult[]): string[] {
  if (mutants.length === 0) return [];
  const numbers = mutants.map((_, i) => String(i + 1).padStart(2));
  const list = mutants.map((mutant, i) => [
    numbers[i],
    mutant.id,
    fate(mutant),
    mutant.foundBy ?? '',
    mutant.counterexample?.claim ?? '',
    counterexampleText(mutant),
  ]);
  const matrix = CLAIMS.flatMap(({ id }) => {
    const marks = mutants.map((mutant) => markOf(mutant, id));
    return marks.some((mark) => mark !== ' .') ? [[id, marks.join(' ')]] : [];
  });
  return [
    columns([['', 'wrong algorithm', '', 'found by', 'shown by', 'shrunk counterexample'], ...list]),
    columns([['claim', numbers.join(' ')], ...matrix]),
    'x: a plain random case refuted the claim. e: only a case from an extremal family did.',
  ];
}

function boundTable(mutants: readonly MutantResult[]): string[] {
  const rows = mutants.map((mutant) => [
    mutant.id,
    fate(mutant),
    mutant.foundBy ?? '',
    mutant.of ?? '',
    counterexampleText(mutant),
  ]);
  return rows.length > 0
    ? [columns([['false bound', '', 'found by', 'variant of', 'shrunk counterexample'], ...rows])]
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
      ...sourcesText(mutants),
      ...coverageText(result),
      ...(file ? [`Counterexamples for \`wpg replay\`: ${dirname(file)}`] : []),
      `${killed.length} of ${mutants.length} mutants killed; ${survived.length} of ${controls.length} controls survived. Seed ${seed}, ${seconds} s.`,
    ].join('\n'),
  ].join('\n\n');
}
