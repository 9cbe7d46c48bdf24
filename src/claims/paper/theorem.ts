/** The chain (43) and the main theorem (46), with the paper's own constants. */
import { defineClaim, type ClaimSpec } from '../claim.js';
import { theoremScene } from '../scenes/index.js';

export const WITHIN_ETA_0 = {
  scene: theoremScene,
  assume: 'eta <= eta_0',
  hypotheses:
    'r, its derivatives and those of p are bounded, KL(pi_0 || rho_beta) <= K_0, and 0 < eta <= eta_0.',
};

/** A geometric decay up to a bias. It says something only once it has fallen to half of the first gap. */
export function convergence(
  decay: string,
  bias: string,
): Pick<ClaimSpec, 'statement' | 'decisiveIf' | 'whenSilent'> {
  const bound = `exp(-${decay})*E_0 + ${bias}`;
  return {
    statement: `E <= ${bound}`,
    decisiveIf: [`${bound} < E_0/2`, 'E != E_0'],
    whenSilent:
      `The gap had gone from {E_0} to {E}, but the bound promised only {${bound}}, and it counts from {E_0/2} down.\n` +
      `Its geometric term had shed a share {1 - exp(-${decay})} of the first gap, and its bias was {${bias}}.`,
  };
}

export const THEOREM_CLAIMS = [
  defineClaim({
    ...WITHIN_ETA_0,
    id: 'bellman-pl',
    equation: '35',
    title: 'A Polyak-Lojasiewicz inequality for the gap',
    statement: [
      'Fisher >= 2*alpha_bar*residual/tau',
      { holds: 'residual >= (1 - gamma)*E - (E - W)', allowance: 'residual + E - W' },
    ],
    decisiveIf: 'residual > 0',
    method: 'Every state is an epsilon-maximiser of W, with epsilon = E - W.',
    tightness: 'Tight as gamma tends to 0, for r = 0 and a shifted rho_beta.',
  }),
  defineClaim({
    ...WITHIN_ETA_0,
    id: 'chain-kl',
    equation: '43.1',
    title: 'The KL contracts, with uniform constants',
    statement: 'KL_next <= (1 - c_eta)*KL + delta_bar',
    tightness: 'The sides meet as eta tends to 0.',
  }),
  defineClaim({
    ...WITHIN_ETA_0,
    id: 'chain-gain',
    equation: '43.2',
    title: 'The gain is a share of the residual',
    statement: 'gain >= c_eta*residual - tau*delta_bar',
    allowance: 'max(gain, 0) + tau*delta_bar',
  }),
  defineClaim({
    ...WITHIN_ETA_0,
    id: 'chain-value',
    equation: '43.3',
    title: 'The value improves, up to the discretisation error',
    statement: 'V_next - V >= c_eta*residual - tau*delta_bar/(1 - gamma)',
    allowance: 'max(V_next - V, 0) + tau*delta_bar/(1 - gamma)',
    tightness: 'The error term is needed: V_next >= V is false.',
    reading: 'The implication needs the line before it in all states, not only in s.',
  }),
  defineClaim({
    ...WITHIN_ETA_0,
    id: 'chain-gap',
    equation: '43.4',
    title: 'The gap contracts, up to the discretisation error',
    statement: 'E_next <= (1 - (1 - gamma)*c_eta)*E + tau*delta_bar/(1 - gamma)',
    tightness: 'The sides meet as eta tends to 0.',
  }),
  defineClaim({
    ...WITHIN_ETA_0,
    id: 'main-bound',
    equation: '46',
    title: 'The main theorem: geometric convergence up to a bias',
    ...convergence('alpha_bar*tau*(1 - gamma)*eta*k/2', '2*C_delta*eta/(alpha_bar*(1 - gamma)^2)'),
    tightness:
      'Not tight. On Gaussians the true rate is at least four times higher, and the bias is of order eta^2.',
  }),
];
