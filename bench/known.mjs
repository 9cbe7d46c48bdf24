// Runs `falsify` at its defaults on conjectures whose truth is known, and prints a Markdown table. Build first.
//   node bench/known.mjs [holds|fails|all] [SEEDS = 1,2,3] [ROW...]
import console from 'node:console';
import { readFileSync } from 'node:fs';
import process from 'node:process';
import { parse } from 'yaml';
import { falsify } from '../dist/index.js';

const [group = 'all', seeds = '1,2,3', ...chosen] = process.argv.slice(2);
const known = parse(readFileSync('fixtures/known/conjectures.yaml', 'utf8'));
const WRONG = { holds: 'refuted', fails: 'held' };

const rows = Object.keys(WRONG)
  .filter((truth) => group === 'all' || group === truth)
  .flatMap((truth) => known[truth].map((conjecture, index) => ({ ...conjecture, truth, row: index + 1 })))
  .filter(({ row }) => chosen.length === 0 || chosen.includes(String(row)));

console.log('| row | claim | assuming | verdicts | most seconds |\n|---|---|---|---|---|');
for (const { claim, assume, flow, truth, row } of rows) {
  const runs = seeds.split(',').map((seed) => {
    const started = Date.now();
    const { verdict } = falsify({ claim, assume, flow }, { seed: Number(seed) });
    return { verdict, seconds: (Date.now() - started) / 1000 };
  });
  const verdicts = runs.map(({ verdict }) => verdict);
  const seconds = Math.max(...runs.map((run) => run.seconds)).toFixed(1);
  console.log(`| ${truth} ${row} | ${claim} | ${assume ?? ''} | ${verdicts.join(', ')} | ${seconds} |`);
  if (verdicts.includes(WRONG[truth])) process.exitCode = 1;
}
