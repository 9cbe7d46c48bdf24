import { memoised } from '../../base/lazy.js';
import { mapValues } from '../../base/records.js';
import type { Wide } from '../../base/wide.js';
import { inputsOf, paperOf, sharpenedOf } from '../../generate/derived.js';
import type { Mdp } from '../../problem/mdp.js';
import { FORMULAS, stepConstants } from '../../theory/paper.js';
import { SHARPENED_FORMULAS } from '../../theory/sharpened.js';
import { closedForm, given } from '../evaluate.js';
import type { Quantities } from '../scene.js';

interface ProblemView {
  readonly mdp: Mdp;
}

/** Names for fields of `source`, each with its meaning. */
function fields<View, Field extends string>(
  source: (view: View) => Record<NoInfer<Field>, Wide>,
  meanings: Record<Field, string>,
  { reading = closedForm, suffix = '', usesInputs = true } = {},
): Quantities<View> {
  const entries = (Object.keys(meanings) as Field[]).map((field) => [
    field + suffix,
    { meaning: meanings[field], usesInputs, read: (view: View) => reading(source(view)[field]) },
  ]);
  return Object.fromEntries(entries);
}

/** In a claim, the sharpened theorem's constants have the suffix _sharp. */
const SHARP = mapValues(SHARPENED_FORMULAS, (text) => text.replace(/\b(D|S|G|L|M|B2|alpha)\b/g, '$1_sharp'));

/** The problem's parameters, the theorems' inputs, and the constants that are free of eta. */
export const PROBLEM_NAMES: Quantities<ProblemView> = {
  pi: { meaning: '3.14159...', read: () => closedForm(Math.PI) },
  states: { meaning: 'the number of states', read: ({ mdp }) => given(mdp.states.length) },
  terminal: {
    meaning: '1 in a state where the episode ends, and otherwise 0',
    read: ({ mdp }) => mdp.states.flatMap(({ terminal = false }) => given(Number(terminal))),
  },
  ...fields(
    ({ mdp }: ProblemView) => mdp,
    {
      gamma: 'the discount factor',
      tau: 'the temperature',
      beta: 'the weight of the penalty beta/2 |a|^2',
      d: 'the number of action coordinates',
    },
    { reading: given, usesInputs: false },
  ),
  ...fields(({ mdp }: ProblemView) => inputsOf(mdp), {
    R_max: 'a bound on |r|',
    G_r: 'a bound on |grad r|',
    L_r: 'a Lipschitz constant of grad r',
    G_p: 'a bound on the sum of |grad p| over the next states',
    L_p: 'a Lipschitz constant of grad p, summed over the next states',
    K_0: 'a bound on KL(pi_0 || rho_beta) in every state',
    M_0: 'a bound on E|A_0|^2 in every state',
    osc_r: 'a bound on sup r - inf r',
    k_P: 'a bound on the total variation between the transitions of two actions in one state',
  }),
  log_Z: { meaning: `${FORMULAS.log_Z}, from (5)`, read: ({ mdp }) => closedForm(paperOf(mdp).log_Z) },
  ...fields(({ mdp }: ProblemView) => paperOf(mdp), {
    U: FORMULAS.U,
    L_star: FORMULAS.L_star,
    E0_bar: FORMULAS.E0_bar,
    V_bar: `${FORMULAS.V_bar}, the value bound (55)`,
    L_bar: FORMULAS.L_bar,
    G_bar: FORMULAS.G_bar,
    M_bar: FORMULAS.M_bar,
    B2_bar: FORMULAS.B2_bar,
    alpha_bar: `${FORMULAS.alpha_bar}, from (37)`,
    C_delta: `${FORMULAS.C_delta}, from (60)`,
    eta_0: `${FORMULAS.eta_0}, from (61)`,
    V_max: `${FORMULAS.V_max}, the value bound along the flow`,
    alpha_ct: `${FORMULAS.alpha_ct}, the LSI constant along the flow`,
  }),
  L_0: { meaning: 'the lower bound on V_0', formula: 'L_star - tau*K_0/(1 - gamma)' },
  ...fields(
    ({ mdp }: ProblemView) => sharpenedOf(mdp),
    {
      D: `${SHARP.D}, the room that the sharpened theorem gives the bias`,
      S: `${SHARP.S}, its bound on the span of V`,
      G: SHARP.G,
      L: SHARP.L,
      M: SHARP.M,
      B2: SHARP.B2,
      alpha: 'the LSI constant of S2 at the span S_sharp',
      eta_0: SHARP.eta_0,
      alpha_ct: 'the LSI constant of S2 at the span (osc_r + tau K_0)/(1 - gamma)',
    },
    { suffix: '_sharp' },
  ),
};

export interface Stepping extends ProblemView {
  readonly eta: Wide;
  /** The size on which a schedule builds. */
  readonly drawn?: Wide;
}

const barred = memoised(({ mdp, eta }: Stepping) => stepConstants(inputsOf(mdp), paperOf(mdp), eta));

/** The step size, and the constants that depend on it. */
export const ETA_NAMES: Quantities<{ readonly stepping: Stepping }> = {
  eta: { meaning: 'the size of the step from k to k + 1', read: ({ stepping }) => closedForm(stepping.eta) },
  eta_drawn: {
    meaning: "the size that was drawn, which a schedule's formula calls eta",
    read: ({ stepping }) => closedForm(stepping.drawn ?? stepping.eta),
  },
  ...fields(({ stepping }: { readonly stepping: Stepping }) => barred(stepping), {
    c_eta: FORMULAS.c_eta,
    M_inf: `${FORMULAS.M_inf}, from (67)`,
    B2_eta: `${FORMULAS.B2_eta}, the B^2 of section 8.1`,
    delta_bar: `${FORMULAS.delta_bar}, from (56)`,
    K_bar: `${FORMULAS.K_bar}, from (57)`,
    H_bar: `${FORMULAS.H_bar}, from (58)`,
  }),
  c_sharp: { meaning: 'c for the sharpened theorem', formula: '1 - exp(-alpha_sharp*tau*eta)' },
  bias_sharp: {
    meaning: "the sharpened theorem's bias",
    formula: 'tau*L_sharp^2*(d*eta^2/2 + B2_sharp*eta^3/(6*tau))/((1 - gamma)^2*c_sharp)',
  },
};
