/** Valid Langevin steps whose `eta` means something else: each is (16) with the step factor eta tau^power. */
export const CONVENTIONS = {
  eta: { factor: 1, power: 0, update: 'A + eta grad Q + sqrt(2 tau eta) xi' },
  'eta/2': { factor: 0.5, power: 0, update: 'A + (eta/2) grad Q + sqrt(tau eta) xi' },
  '2eta': { factor: 2, power: 0, update: 'A + 2 eta grad Q + sqrt(4 tau eta) xi' },
  'eta/tau': { factor: 1, power: -1, update: 'A + (eta/tau) grad Q + sqrt(2 eta) xi' },
  'eta/2tau': { factor: 0.5, power: -1, update: 'A + eta/(2 tau) grad Q + sqrt(eta) xi' },
} as const;

export type Convention = keyof typeof CONVENTIONS;

/** The `eta` to pass to an implementation so that it takes the paper's step of size eta. */
export function etaToSend(convention: Convention, eta: number, tau: number): number {
  const { factor, power } = CONVENTIONS[convention];
  return eta / (factor * tau ** power);
}
