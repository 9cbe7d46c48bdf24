// The instance certificate against real runs, on generated problems: node bench/certificates.mjs [COUNT] [SEED],
// after a build. It prints a line for each problem, and then a summary. The exit status is 1 if any bound failed.
import process from 'node:process';
import { supDistance } from '../dist/base/arrays.js';
import { attempt, UnresolvedError } from '../dist/base/errors.js';
import { Solver } from '../dist/engine/solver.js';
import { Trajectory } from '../dist/engine/trajectory.js';
import { Dice } from '../dist/generate/dice.js';
import { drawProblem } from '../dist/generate/problems.js';
import { compile } from '../dist/problem/compile.js';
import { Clock } from '../dist/theory/audit/clock.js';
import { proveInstance } from '../dist/theory/audit/instance.js';
import { measure } from '../dist/theory/audit/measure.js';

const [count = 500, seed = 1] = process.argv.slice(2).map(Number);
const EPS = 0.01;
/** CPU seconds for the best run, and for the run at the certified step. */
const SECONDS = { best: 1, certified: 2 };
const LOOKS = 40;

/** The largest share of the envelope that the run uses, at steps where the envelope drops and after its end. */
function followEnvelope(mdp, { eta, steps, envelope }) {
  const stride = Math.ceil(envelope.length / LOOKS);
  const points = envelope.filter((_, i) => i % stride === 0 || i === envelope.length - 1);
  const later = [2, 10].map((factor) => ({ k: factor * (steps + 1), gap: EPS }));
  let share = 0;
  const failure = attempt(UnresolvedError, () => {
    const solver = new Solver(mdp, { level: 1, budget: new Clock(SECONDS.certified) });
    const run = new Trajectory(solver, eta);
    let taken = 0;
    for (const { k, gap } of [...points, ...later]) {
      run.advance((k - taken) * eta);
      taken = k;
      const error = solver.errorFloor(run.value) + run.builtUpError;
      share = Math.max(share, (supDistance(solver.optimalValue(), run.value) - error) / gap);
    }
  });
  return { share, isFollowed: failure === undefined };
}

function examine(index) {
  const mdp = compile(drawProblem(Dice.of(seed, 'certificates', index)));
  const proved = proveInstance(mdp, EPS);
  if (proved instanceof UnresolvedError) return { index, notEnclosed: proved.message };
  const { instance, certificate } = proved;
  const isOrdered = instance.states.every(({ alpha }) => alpha.lo <= alpha.hi);
  if (!certificate) return { index, isOrdered };
  const { best } = measure(mdp, EPS, new Clock(SECONDS.best));
  const ratio = best?.hasReached && best.steps > 0 ? certificate.steps / best.steps : undefined;
  return { index, isOrdered, steps: certificate.steps, ratio, ...followEnvelope(mdp, certificate) };
}

const print = (line) => process.stdout.write(`${JSON.stringify(line)}\n`);
const rows = Array.from({ length: count }, (_, index) => {
  const row = examine(index);
  print(row);
  return row;
});
const howMany = (test) => rows.filter(test).length;
const ratios = rows.flatMap(({ ratio }) => ratio ?? []).sort((x, y) => x - y);
const quantile = (share) => ratios[Math.round(share * (ratios.length - 1))];
const summary = {
  problems: count,
  enclosed: howMany(({ notEnclosed }) => !notEnclosed),
  certified: howMany(({ steps }) => steps !== undefined),
  followedToTheEnd: howMany(({ isFollowed }) => isFollowed),
  aboveTheEnvelope: howMany(({ share }) => share > 1),
  alphaOutOfOrder: howMany(({ isOrdered }) => isOrdered === false),
  ratios: { count: ratios.length, median: quantile(0.5), ninthDecile: quantile(0.9), worst: quantile(1) },
};
print(summary);
process.exitCode = Number(summary.aboveTheEnvelope + summary.alphaOutOfOrder > 0);
