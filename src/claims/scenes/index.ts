import { drawOperands } from '../../generate/operands.js';
import { drawAdmissibleStep, drawFlow, drawRun, drawStep, drawWithinLimit } from '../../generate/runs.js';
import { equalitiesAt } from '../equalities.js';
import { withRewardShift } from '../reward-shift.js';
import { defineScene } from '../scene.js';
import { FLOW_NAMES, flowViews } from './flow.js';
import { OPERATOR_NAMES, operatorViews } from './operators.js';
import { RUN_NAMES, runViews } from './run.js';

/** The scenes that take steps share their names, and differ in the cases that they draw. */
const STEPPING = { quantities: withRewardShift(RUN_NAMES), equalities: equalitiesAt, views: runViews };

export const runScene = defineScene({
  ...STEPPING,
  id: 'run',
  about:
    'A random MDP, run for two to five relaxation times 1/beta with eta beta <= 1, and sampled on the way.',
  draw: drawRun,
});

export const stepScene = defineScene({
  ...STEPPING,
  id: 'step',
  about: 'A random MDP, and one or two steps with eta beta from 1e-4 to 5.',
  draw: drawStep,
  extras: {
    share: { meaning: 'any number from 0 to 1', range: [0, 1] },
    theta: { meaning: 'any number from 0.05 to 1', range: [0.05, 1] },
  },
});

export const theoremScene = defineScene({
  ...STEPPING,
  id: 'theorem',
  about:
    'A run with eta <= eta_0. Most problems have a small gamma and a weak reward, for only there can (46) promise to halve the gap.',
  draw: (dice, limits) => drawWithinLimit(dice, limits, 'eta_0'),
});

export const sharpScene = defineScene({
  ...STEPPING,
  id: 'sharp',
  about:
    'A run with eta <= eta_0_sharp, mostly on problems where the sharpened theorem can promise to halve the gap.',
  draw: (dice, limits) => drawWithinLimit(dice, limits, 'eta_0_sharp'),
});

export const constantsScene = defineScene({
  ...STEPPING,
  id: 'constants',
  about: 'The constants of a random MDP, at a step up to eta_0 or up to min(1, 1/(4 beta)). Nothing is run.',
  draw: drawAdmissibleStep,
});

export const flowScene = defineScene({
  id: 'flow',
  about: 'A random MDP under the flow (15), for up to four relaxation times 1/beta, and sampled on the way.',
  draw: drawFlow,
  quantities: withRewardShift(FLOW_NAMES),
  equalities: equalitiesAt,
  views: flowViews,
});

export const operatorScene = defineScene({
  id: 'operators',
  about: 'A random MDP with its policy pi_0, and two random functions of the state.',
  draw: drawOperands,
  quantities: OPERATOR_NAMES,
  views: operatorViews,
});
