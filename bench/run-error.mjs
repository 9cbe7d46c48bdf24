// The error that `wpg run` reports, against the reference: node bench/run-error.mjs [PROBLEMS] [SEED], after a build.
import process, { argv, stdout } from 'node:process';
import { runWpg } from '../dist/api/run.js';
import { largest, supDistance } from '../dist/base/arrays.js';
import { attempt, UnresolvedError } from '../dist/base/errors.js';
import { mdpOf } from '../dist/generate/derived.js';
import { comparableCase } from '../dist/verify/second-opinion/agreement.js';
import { resolve } from '../dist/verify/second-opinion/resolve.js';

const [count = 2000, seed = 1] = argv.slice(2).map(Number);
/** In one coordinate the runs are up to this many times as long as those of reference.mjs, so that grids settle. */
const LONGER = 8;
const say = (line) => stdout.write(`${line}\n`);
const shares = [];

for (let index = 0; index < count; index++) {
  const { problem, eta, horizon } = comparableCase(seed, index);
  const steps = horizon.steps * (problem.actions.length === 1 ? 1 + (index % LONGER) : 1);
  const share = attempt(UnresolvedError, () => {
    const { trace, optimalValue, error } = runWpg(problem, { eta, steps });
    const question = { eta, names: ['V', 'V_star'], steps: trace.map(({ k }) => k), budget: 2e9 };
    const distances = resolve(mdpOf(problem), question).map(({ V, V_star }, i) =>
      Math.max(
        supDistance(V.values, trace[i].value) - V.error,
        supDistance(V_star.values, optimalValue) - V_star.error,
      ),
    );
    return largest(distances) / error;
  });
  if (share instanceof UnresolvedError) say(`problem ${index}: ${share.message}`);
  else if (shares.push(share) && !(share <= 1))
    say(`problem ${index}: the distance is ${share} times the error`);
}

const beyond = shares.filter((share) => !(share <= 1)).length;
say(`${shares.length} of ${count} problems compared, seed ${seed}: ${beyond} lie beyond their error.`);
say(
  `Less the reference's own error, the distance is at most ${largest(shares).toPrecision(2)} times the error.`,
);
process.exitCode = beyond > 0 ? 1 : 0;
