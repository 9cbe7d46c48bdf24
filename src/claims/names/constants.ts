import { memoised } from '../../base/lazy.js';
import type { Wide } from '../../base/wide.js';
import { inputsOf, paperOf, sharpenedOf } from '../../generate/derived.js';
import type { Mdp } from '../../problem/mdp.js';
import { FORMULAS, stepConstants } from '../../theory/paper.js';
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

/** The problem's parameters, the theorems' inputs, and the constants that are free of eta. */
export const PROBLEM_NAMES: Quantities<ProblemView> = {
  pi: { meaning: '3.14159...', read: () => closedForm(Math.PI) },
  states: { meaning: 'the number of states', read: ({ mdp }) => given(mdp.states.length) },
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
    eta_0: 'min(1, 1/(4 beta), 1/(alpha_bar tau), alpha_bar (1 - gamma)^2/(2 C_delta)), from (61)',
    V_max: 'max(U, -L_0), the value bound along the flow',
    alpha_ct: '(beta/tau) exp(-2 (R_max + gamma V_max)/tau), the LSI constant along the flow',
  }),
  L_0: { meaning: 'the lower bound on V_0', formula: 'L_star - tau*K_0/(1 - gamma)' },
  ...fields(
    ({ mdp }: ProblemView) => sharpenedOf(mdp),
    {
      D: 'max(tau K_0/(1 - gamma), 1), the room that the sharpened theorem gives the bias',
      S: 'osc_r/(1 - gamma) + D_sharp, its bound on the span of V',
      G: 'G_r + gamma G_p S_sharp/2',
      L: 'beta + L_r + gamma L_p S_sharp/2',
      M: 'max(M_0, G_sharp^2/beta^2 + 2 tau d/beta)',
      B2: '(beta sqrt(M_sharp) + G_sharp)^2',
      alpha: 'the LSI constant of S2 at the span S_sharp',
      eta_0: 'min(1/(4 beta), 3 tau d/B2_sharp, 0.88 alpha_sharp (1 - gamma)^2 D_sharp/(L_sharp^2 d))',
      alpha_ct: 'the LSI constant of S2 at the span (osc_r + tau K_0)/(1 - gamma)',
    },
    { suffix: '_sharp' },
  ),
};

export interface Stepping extends ProblemView {
  readonly eta: Wide;
}

const barred = memoised(({ mdp, eta }: Stepping) => stepConstants(inputsOf(mdp), paperOf(mdp), eta));

/** The step size, and the constants that depend on it. */
export const ETA_NAMES: Quantities<{ readonly stepping: Stepping }> = {
  eta: { meaning: 'the step size', read: ({ stepping }) => closedForm(stepping.eta) },
  ...fields(({ stepping }: { readonly stepping: Stepping }) => barred(stepping), {
    c_eta: '1 - exp(-alpha_bar tau eta)',
    M_inf: '(2/beta) (G_bar^2/beta + 2 tau d) + 4 G_bar^2 eta/beta, from (67)',
    B2_eta: '2 beta^2 max(M_0, M_inf) + 2 G_bar^2, the B^2 of section 8.1',
    delta_bar: 'L_bar^2 d eta^2/2 + L_bar^2 B2_eta eta^3/(6 tau), from (56)',
    K_bar: 'max(K_0, 0, beta M_inf/(2 tau) + log_Z - (d/2) log(4 pi e tau eta)), from (57)',
    H_bar: 'K_bar + 2 (R_max + gamma V_bar)/tau, from (58)',
  }),
  c_sharp: { meaning: 'c for the sharpened theorem', formula: '1 - exp(-alpha_sharp*tau*eta)' },
  bias_sharp: {
    meaning: "the sharpened theorem's bias",
    formula: 'tau*L_sharp^2*(d*eta^2/2 + B2_sharp*eta^3/(6*tau))/((1 - gamma)^2*c_sharp)',
  },
};
