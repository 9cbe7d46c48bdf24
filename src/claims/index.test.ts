import { describe, expect, it } from 'vitest';
import { CLAIMS } from './index.js';

/** Ids appear in users' scripts and in saved counterexamples, so none may vanish or change. */
const PAPER = `
  objective-is-value soft-bellman tpi-contraction tpi-fixed-point tstar-variational tstar-logsumexp
  tstar-contraction tstar-monotone residual-is-kl gap-contraction residual-lower objective-gap
  gibbs-admissible optimal-gibbs optimal-dominates m0-bound rbar-identity rbar-range value-upper
  vstar-range v0-lower e0-upper occupancy-def occupancy-lower penalty-needed performance-difference
  first-variation transport-variation flow-forms drift-formula gibbs-score gibbs-is-tilt tilt-bound
  dt-lsi drift-dissipative drift-lipschitz additive-noise-grad additive-noise-constants ct-resolvent
  ct-monotone ct-value-upper ct-value-lower ct-q-envelope ct-vmax ct-lsi ct-rate ref40-bound
  ref40-kappa update-density interpolation-density interpolation-fp dt-resolvent gain-is-kl-drop
  kl-step gain-lower stable-value stable-moment stable-drift-moment stable-lipschitz stable-lsi
  stable-kl-ref stable-kl-gibbs step-feasible delta-quadratic moment-bound bellman-pl chain-kl
  chain-gain chain-value chain-gap main-bound gaussian-normaliser gaussian-mgf entropy-moment
  holley-stroock smoothing-kl smoothing-kl-eta tilt-kl
`;

const OUR_OWN = `
  chain-value-local chain-gap-local sharp-drift sharp-lsi sharp-moment sharp-m0 sharp-span
  sharp-recursion sharp-bound sharp-ct-rate gap-resolvent residual-sandwich
`;

describe('the catalogue', () => {
  it('keeps every id that has been released', () => {
    const expected = `${PAPER} ${OUR_OWN}`.trim().split(/\s+/);
    expect(CLAIMS.map(({ id }) => id)).toEqual(expect.arrayContaining(expected));
  });
});
