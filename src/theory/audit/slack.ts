import * as wide from '../../base/wide.js';
import type { Wide } from '../../base/wide.js';
import type { Setting } from '../setting.js';
import { constantsAt, stepBounds, type PaperConstants } from '../paper.js';
import { bestSchedule, mainBound, simplified, type Schedule } from '../certificate.js';
import type { Observed } from './observe.js';
import type { Slack } from './result.js';

const orderOf = (steps: Wide): number => wide.log10(wide.max(1, steps));

/** Replaces the ingredients of (46) by measured ones, one after another, and certifies again each time. */
export function splitSlack(
  setting: Setting,
  paper: PaperConstants,
  { E_0, eps }: { E_0: number; eps: number },
  run: Schedule,
  observed: Observed,
): Slack {
  const certify = (within: Setting, constants: Pick<PaperConstants, 'alpha_bar' | 'C_delta'>): Schedule => {
    const eta_0 = wide.min(...Object.values(stepBounds(within, constants)));
    return bestSchedule(simplified(mainBound(within, { ...constants, eta_0 })), E_0, eps);
  };
  const atMeasuredValue = constantsAt(setting, observed.V);
  const atMeasuredLsi = { ...atMeasuredValue, alpha_bar: observed.alpha ?? atMeasuredValue.alpha_bar };
  const undiscounted = certify({ ...setting, gamma: 0 }, atMeasuredLsi);
  const stages: [cause: string, change: string, steps: Wide][] = [
    ['value bound', 'V_bar becomes the measured sup |V|', certify(setting, atMeasuredValue).steps],
    ['Holley-Stroock', 'alpha_bar becomes the measured I/(2 KL)', certify(setting, atMeasuredLsi).steps],
    ['(1 - gamma) factors', 'each 1 - gamma in (46) and (61) becomes 1', undiscounted.steps],
    [
      'discretisation term',
      'the eta that C_delta allows becomes the measured one',
      wide.div(wide.mul(undiscounted.steps, undiscounted.eta), run.eta),
    ],
    ['rest of the rate', 'the time eta k becomes the measured one', run.steps],
  ];
  const orders = [certify(setting, paper).steps, ...stages.map(([, , steps]) => steps)].map(orderOf);
  return {
    total: orders[0] - orderOf(run.steps),
    parts: stages.map(([cause, change], i) => ({ cause, change, orders: orders[i] - orders[i + 1] })),
  };
}
