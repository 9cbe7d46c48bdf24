// The fast solver against the reference: node bench/reference.mjs [PROBLEMS] [SEED] [algorithms], after a build.
import process, { argv, cpuUsage, stdout } from 'node:process';
import {
  comparableCase,
  comparablePair,
  compareWithReference,
} from '../dist/verify/second-opinion/agreement.js';

const [count = 2000, seed = 1] = argv.slice(2).map(Number);
const draw = argv[4] === 'algorithms' ? comparablePair : comparableCase;
const say = (line) => stdout.write(`${line}\n`);
const worst = new Map();
const unresolved = { 'the reference': 0, 'the fast solver': 0 };
let disagreements = 0;

for (let index = 0; index < count; index++) {
  const { shares = {}, unresolvedBy, reason } = compareWithReference(draw(seed, index));
  if (unresolvedBy) {
    unresolved[unresolvedBy]++;
    say(`problem ${index}: not resolved by ${unresolvedBy}: ${reason}`);
  }
  const apart = Object.keys(shares).filter((name) => !(shares[name] <= 1));
  if (apart.length > 0) {
    disagreements++;
    say(`problem ${index}: DISAGREEMENT on ${apart.join(', ')}`);
  }
  for (const [name, share] of Object.entries(shares))
    if (!(share <= worst.get(name)?.share)) worst.set(name, { share, index });
}

say('\nThe worst share of the two reported errors in use:');
for (const [name, { share, index }] of [...worst].sort(([, a], [, b]) => b.share - a.share))
  say(`${name.padEnd(14)}${share.toPrecision(2).padEnd(10)}problem ${index}`);
say(
  `\n${count} problems, seed ${seed}, ${(cpuUsage().user / 1e6).toFixed(0)} CPU-seconds: ${disagreements} disagreements.`,
);
for (const [solver, times] of Object.entries(unresolved)) say(`Not resolved by ${solver}: ${times}.`);
process.exitCode = disagreements > 0 ? 1 : 0;
