import * as wide from '../../base/wide.js';
import type { Wide } from '../../base/wide.js';
import type { Setting } from '../setting.js';
import { constantsAt, stepBounds, type PaperConstants } from '../paper.js';
import { bestSchedule, mainBound, simplified, type Schedule } from '../certificate.js';
import { certify as certifyInstance, type Certificate } from '../instance/certify.js';
import type { Instance } from '../instance/instance.js';
import type { Observed } from './observe.js';
import type { Slack } from './result.js';

const orderOf = (steps: Wide): number => wide.log10(wide.max(1, steps));

/** The steps once one more ingredient is replaced. Those of the last stage are the run's. */
type Stage = readonly [cause: string, change: string, steps: Wide];

function slackOf(certified: Wide, stages: readonly Stage[]): Slack {
  const orders = [certified, ...stages.map(([, , steps]) => steps)].map(orderOf);
  return {
    total: orders[0] - orders[stages.length],
    parts: stages.map(([cause, change], i) => ({ cause, change, orders: orders[i] - orders[i + 1] })),
  };
}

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
  const stages: Stage[] = [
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
  return slackOf(certify(setting, paper).steps, stages);
}

/** The same for the instance certificate. */
export function splitInstanceSlack(
  instance: Instance,
  certificate: Certificate,
  eps: number,
  run: { eta: number; steps: number },
): Slack {
  const certifyWith = (alpha: 'lo' | 'hi', otherwise: Certificate): Certificate => {
    const states = instance.states.map((state) => {
      const constants = { ...state.within(0), alpha: state.alpha[alpha] };
      return { ...state, G_p: 0, within: () => constants };
    });
    return certifyInstance({ ...instance, states }, eps) ?? otherwise;
  };
  const atOptimum = certifyWith('lo', certificate);
  const { eta, steps } = certifyWith('hi', atOptimum);
  return slackOf(certificate.steps, [
    ['range of values', 'every V_k is taken to be V*', atOptimum.steps],
    ['log-Sobolev bound', "alpha's lower bound becomes its upper bound", steps],
    ['discretisation term', 'the certified eta becomes the measured one', (steps * eta) / run.eta],
    ['rest of the rate', 'the time eta k becomes the measured one', run.steps],
  ]);
}
