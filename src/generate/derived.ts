import { UnresolvedError } from '../base/errors.js';
import { memoised } from '../base/lazy.js';
import * as wide from '../base/wide.js';
import type { Wide } from '../base/wide.js';
import { isCovered } from '../problem/algorithm.js';
import { compileAlgorithm } from '../problem/compile-algorithm.js';
import { compile } from '../problem/compile.js';
import type { Mdp } from '../problem/mdp.js';
import { INPUT_NAMES, type Problem } from '../problem/problem.js';
import { MOST_STEPS, StepSizes } from '../problem/step-sizes.js';
import { cheapInputs } from '../theory/inputs.js';
import { settingOf, type Inputs } from '../theory/setting.js';
import { paperConstants } from '../theory/paper.js';
import { sharpenedConstants } from '../theory/sharpened.js';
import { tightInputs } from '../theory/tight-inputs.js';
import type { Case, EtaUnit } from './case.js';

/** A case's problem, compiled once however many resolutions and claims look at it. */
export const mdpOf = memoised(compile);

/** A sampled maximum may be too small, and would then refute a true claim. */
function boundedInputs(mdp: Mdp): Inputs {
  const inputs = tightInputs(mdp);
  const estimated = INPUT_NAMES.filter((name) => inputs[name].source === 'estimated');
  if (estimated.length === 0) return inputs;
  throw new UnresolvedError(
    `interval arithmetic found no bound for ${estimated.join(', ')}, and claims need true bounds. ` +
      'Declare them under `constants`; `wpg audit` shows the largest values sampled.',
  );
}

/** The theorems' inputs and constants, from declared bounds, else from cheap ones if those are finite. */
export const inputsOf = memoised((mdp: Mdp) => {
  const cheap = cheapInputs(mdp);
  return settingOf(
    mdp,
    Object.values(cheap).every(({ value }) => value < Infinity) ? cheap : boundedInputs(mdp),
  );
});
export const paperOf = memoised((mdp: Mdp) => paperConstants(inputsOf(mdp)));
export const sharpenedOf = memoised((mdp: Mdp) => sharpenedConstants(inputsOf(mdp)));

/** A user's problem, with the audit's bounds as its constants. Throws InputError if it breaks an assumption. */
export function withTightConstants(problem: Problem): Problem {
  const inputs = boundedInputs(mdpOf(problem));
  return { ...problem, constants: Object.fromEntries(INPUT_NAMES.map((name) => [name, inputs[name].value])) };
}

export function largestStep(mdp: Mdp, unit: EtaUnit): Wide {
  return (unit === 'eta_0' ? paperOf(mdp) : sharpenedOf(mdp)).eta_0;
}

/** The step size itself, or that on which an algorithm's formula builds. */
export function etaOf({ problem, eta, etaUnit }: Case): Wide {
  return etaUnit ? wide.mul(eta, largestStep(mdpOf(problem), etaUnit)) : eta;
}

/** The same case, with its step size spelled out. */
export function withAbsoluteEta(drawn: Case): Case {
  return { ...drawn, eta: etaOf(drawn), etaUnit: undefined };
}

/** The size of the first step. */
export function firstStepOf(drawn: Case): Wide {
  const { algorithm, problem } = drawn;
  return algorithm?.eta ? new StepSizes(algorithm, wide.toNumber(etaOf(drawn)), problem).at(0) : etaOf(drawn);
}

/** A case's algorithm on its problem; undefined for the paper's. */
export const algorithmOf = memoised((drawn: Case) =>
  drawn.algorithm && !isCovered(drawn.algorithm)
    ? compileAlgorithm(drawn.algorithm, drawn.problem, wide.toNumber(etaOf(drawn)))
    : undefined,
);

/** No other algorithm skips steps, and a schedule may never reach a time. So a horizon in time ends after this many. */
const MOST_STEPS_BY_TIME = 100;

/** The last k that a case looks at. */
export function lastStepOf(drawn: Case): Wide {
  const { horizon } = drawn;
  if ('steps' in horizon) return horizon.steps;
  return (
    algorithmOf(drawn)?.sizes.stepsTo(horizon.time, MOST_STEPS_BY_TIME) ??
    wide.round(wide.div(horizon.time, firstStepOf(drawn)))
  );
}

/** Throws InputError for a step that a case's algorithm cannot take, and UnresolvedError if there are too many. */
export function requireSteps(drawn: Case): void {
  const algorithm = algorithmOf(drawn);
  firstStepOf(drawn);
  if (!algorithm) return;
  const last = wide.toNumber(lastStepOf(drawn));
  if (last > MOST_STEPS)
    throw new UnresolvedError(
      `this algorithm takes its steps one by one, and at most ${MOST_STEPS} of them.`,
    );
  algorithm.sizes.at(Math.max(0, last - 1));
}
