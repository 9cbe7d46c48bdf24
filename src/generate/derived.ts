import { UnresolvedError } from '../base/errors.js';
import { memoised } from '../base/lazy.js';
import * as wide from '../base/wide.js';
import type { Wide } from '../base/wide.js';
import { compile } from '../problem/compile.js';
import type { Mdp } from '../problem/mdp.js';
import { INPUT_NAMES, type Problem } from '../problem/problem.js';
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

/** The step size itself. */
export function etaOf({ problem, eta, etaUnit }: Case): Wide {
  return etaUnit ? wide.mul(eta, largestStep(mdpOf(problem), etaUnit)) : eta;
}

/** The same case, with its step size spelled out. */
export function withAbsoluteEta(drawn: Case): Case {
  return { ...drawn, eta: etaOf(drawn), etaUnit: undefined };
}

/** The last k that a case looks at. */
export function lastStepOf(drawn: Case): Wide {
  return 'steps' in drawn.horizon
    ? drawn.horizon.steps
    : wide.round(wide.div(drawn.horizon.time, etaOf(drawn)));
}
