import { supNorm } from '../../base/arrays.js';
import { lazy } from '../../base/lazy.js';
import { inputsOf } from '../../generate/derived.js';
import { drawTilt } from '../../generate/tilts.js';
import { localConstants } from '../../theory/sharpened.js';
import { ROUND_OFF } from '../../engine/error-model.js';
import { closedForm, measured } from '../evaluate.js';
import { PROBLEM_NAMES } from '../names/constants.js';
import { LOG_SOBOLEV_NAMES } from '../names/log-sobolev.js';
import { POLICY_NAMES } from '../names/policy.js';
import { EXTREME_NAMES } from '../names/extremes.js';
import { defineScene } from '../scene.js';
import { iterateOf, stageOf, type PolicyView } from '../views.js';

const { span, KL, KL_ref, Fisher, alpha, L, G } = POLICY_NAMES;

export const tiltScene = defineScene<PolicyView>({
  id: 'tilt',
  about:
    'A random MDP with any function V of the state in place of V^pi, which covers every iterate. Its Gibbs law is G[V], and pi_0 is a test measure.',
  draw: drawTilt,
  views({ values }, context) {
    const stage = stageOf(context);
    const V = Float64Array.from(stage.mdp.states, (_, s) => values?.V?.[s] ?? 0);
    const now = lazy(() => {
      const iterate = iterateOf(stage.solver(), stage.solver().initialPolicy(), V);
      // This V may be far smaller than Q, whose round-off enters the Gibbs law.
      return { ...iterate, slack: ROUND_OFF * supNorm(stage.solver().applyTstar(V, iterate.gibbs())) };
    });
    return [{ ...stage, now }];
  },
  quantities: {
    ...PROBLEM_NAMES,
    ...EXTREME_NAMES,
    ...LOG_SOBOLEV_NAMES,
    ...{ span, KL, KL_ref, Fisher, alpha, L, G },
    V: { meaning: 'any function of the state', read: ({ now }) => measured(now().value, 0) },
    v: { meaning: 'the least V_max that the lemmas allow', formula: 'max(abs(V))' },
    psi_low: { meaning: 'the least psi of (36) that was sampled', formula: 'Q_low/tau' },
    psi_high: { meaning: 'the largest psi that was sampled', formula: 'Q_high/tau' },
    C: { meaning: "the paper's bound on |psi|", formula: '(R_max + gamma*v)/tau' },
    osc_psi: {
      meaning: 'a closer bound on the oscillation of psi',
      formula: '(osc_r + gamma*k_P*span)/tau',
    },
    alpha_v: { meaning: 'the log-Sobolev constant (37)', formula: '(beta/tau)*exp(-2*C)' },
    alpha_reward: {
      meaning: 'a proved log-Sobolev constant of rho_beta tilted by the reward alone, from S2',
      usesInputs: true,
      read: ({ mdp }) => closedForm(localConstants(inputsOf(mdp), 0).alpha),
    },
  },
});
