// Runs `falsify` with its default budget on many seeds, and prints a Markdown table. Build first.
//   node bench/falsify.mjs variants|simple|true [SEEDS = 20] [ID...]
import console from 'node:console';
import process from 'node:process';
import { falsify } from '../dist/index.js';
import { SIMPLE, TRUE, VARIANTS } from './conjectures.mjs';

const [group = 'variants', seeds = '20', ...ids] = process.argv.slice(2);
const conjectures = { variants: VARIANTS, simple: SIMPLE, true: TRUE }[group];

const cpuSeconds = () => Object.values(process.cpuUsage()).reduce((sum, part) => sum + part) / 1e6;
// The time limit is then one of CPU time, so that other work on the machine does not change the table.
Date.now = () => 1000 * cpuSeconds();

const countOf = (names = 1) => (typeof names === 'number' ? names : names.length);

/** The most significant digits of any number in a case. Pinned constants are derived, so they do not count. */
function mostDigits(text) {
  const numbers = text.match(/(?<![\w.]|\de[-+])\d+(\.\d+)?/g);
  return Math.max(...numbers.map((number) => number.replace('.', '').replace(/^0+|0+$/g, '').length));
}

function runOnce({ claim, assume }, seed) {
  const before = cpuSeconds();
  const { verdict, decisive, timedOut, counterexample } = falsify({ claim, assume }, { seed });
  const run = { verdict, decisive, timedOut, seconds: cpuSeconds() - before };
  if (!counterexample) return run;
  const { problem, eta, k, t } = counterexample;
  const text = JSON.stringify({ ...problem, constants: undefined, eta, k: k ?? t });
  return {
    ...run,
    text,
    states: countOf(problem.states),
    d: countOf(problem.actions),
    digits: mostDigits(text),
  };
}

console.log('| statement | refuted | minima | states | d | digits | CPU s, median | CPU s, most |');
console.log('|---|---|---|---|---|---|---|---|');
for (const conjecture of conjectures.filter(({ id }) => ids.length === 0 || ids.includes(id))) {
  const runs = Array.from({ length: Number(seeds) }, (_, index) => runOnce(conjecture, index + 1));
  const refuted = runs.filter(({ verdict }) => verdict === 'refuted');
  const most = (key) => (refuted.length > 0 ? Math.max(...refuted.map((run) => run[key])) : '-');
  const seconds = runs.map((run) => run.seconds).sort((a, b) => a - b);
  const cells = [
    conjecture.of ?? `\`${conjecture.claim}\``,
    `${refuted.length}/${runs.length}`,
    new Set(refuted.map(({ text }) => text)).size,
    ...['states', 'd', 'digits'].map(most),
    ...[seconds[seconds.length >> 1], seconds.at(-1)].map((value) => value.toFixed(1)),
  ];
  console.log(`| ${cells.join(' | ')} |`);
  if (process.env.VERBOSE)
    for (const run of runs) console.error(JSON.stringify({ ...run, text: undefined }), run.text ?? '');
}
