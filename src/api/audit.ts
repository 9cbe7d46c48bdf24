import { inFile, InputError, UnresolvedError } from '../base/errors.js';
import { requireSeconds } from '../base/options.js';
import { type Report, type StopOptions, stoppable } from '../base/stoppable.js';
import { format, log10 } from '../base/wide.js';
import { mostCoupled } from '../problem/blocks.js';
import type { Mdp } from '../problem/mdp.js';
import type { Problem } from '../problem/problem.js';
import { problemText } from '../problem/write.js';
import { checkedAndCompiled } from '../theory/checked-problem.js';
import { Clock } from '../theory/audit/clock.js';
import { auditInstance, proveInstance } from '../theory/audit/instance.js';
import { measure, type Measurement } from '../theory/audit/measure.js';
import type { AuditResult, Measured } from '../theory/audit/result.js';
import { splitSlack } from '../theory/audit/slack.js';
import { auditTheorems } from '../theory/audit/theorems.js';
import { settingOf, type Inputs } from '../theory/setting.js';
import { paperConstants } from '../theory/paper.js';
import { rowDoubt, tightInputs } from '../theory/tight-inputs.js';

export interface AuditOptions extends Pick<StopOptions, 'interruptible'> {
  /** The gap to reach. Default 0.01. */
  readonly eps?: number;
  /** The CPU time for measuring. Default 5, or 40 where a state's formulas couple several coordinates. */
  readonly seconds?: number;
}

/** Beyond this, the exponent of a wide number is no longer exact. */
const MOST_ORDERS = 1e14;

function defaultSeconds(mdp: Mdp): number {
  return mostCoupled(mdp) > 1 ? 40 : 5;
}

function summarise({ start, best, floors }: Measurement): Measured {
  const slopes = floors.map(({ eta, gap }, i) => {
    const before = i > 0 ? floors[i - 1] : undefined;
    return { eta, gap, order: before ? Math.log(before.gap / gap) / Math.log(before.eta / eta) : null };
  });
  return {
    eta: best?.hasReached ? best.eta : null,
    steps: best?.hasReached ? best.steps : null,
    bestGap: best?.gap ?? null,
    bestEta: best?.eta ?? null,
    bestSteps: best?.steps ?? null,
    error: best?.error ?? null,
    aPosteriori: best?.aPosteriori ?? null,
    bias: start
      ? { coefficient: start.curvature, order: slopes.at(-1)?.order ?? null, floors: slopes }
      : null,
  };
}

function caveats(mdp: Mdp, inputs: Inputs): string[] {
  const named = (source: string): string =>
    Object.entries(inputs)
      .flatMap(([name, input]) => (input.source === source ? name : []))
      .join(', ');
  const [estimated, declared, doubt] = [named('estimated'), named('declared'), rowDoubt(mdp)];
  return [
    estimated &&
      `Interval arithmetic found no bound for ${estimated}; the largest values sampled stand in, so nothing is certified from these inputs. ` +
        'If you know true bounds, declare them under `constants`.',
    declared && `The certificates take ${declared} on trust: no action tried contradicts the file.`,
    doubt === undefined
      ? ''
      : `The rows were probability vectors at every action tried, but for all actions that is ${doubt < 1 ? `proved only to within ${format(doubt, 2)}` : 'not proved'}.`,
  ].filter(Boolean);
}

function auditMdp(
  mdp: Mdp,
  file: string | null,
  eps: number,
  seconds: number,
  report: Report<AuditResult>,
): AuditResult {
  const inputs = tightInputs(mdp);
  const setting = settingOf(mdp, inputs);
  const paper = paperConstants(setting);
  if (!(log10(paper.eta_0) > -MOST_ORDERS))
    throw new UnresolvedError(
      `eta_0 is below 10^-${format(MOST_ORDERS)}, too small to compute with: the values dwarf tau.`,
    );
  const proved = proveInstance(mdp, eps);
  const resultOf = (measurement: Measurement, clock: Clock): AuditResult => {
    const { notes, ...instance } = auditInstance(proved, measurement, clock);
    const { start, best, observed } = measurement;
    const E_0 = Math.min(paper.E0_bar, start ? start.E_0 + start.error : Infinity);
    const goal = { E_0, eps, isEstimate: Object.values(inputs).some(({ source }) => source === 'estimated') };
    const { states, d, gamma, tau, beta } = mdp;
    return {
      command: 'audit',
      problem: { file, states: states.length, d, gamma, tau, beta },
      eps,
      instance,
      inputs,
      initialGap: E_0,
      ...auditTheorems(setting, paper, goal, measurement),
      measured: summarise(measurement),
      slack:
        best?.hasReached && best.steps > 0 && observed
          ? splitSlack(setting, paper, goal, best, observed)
          : null,
      notes: [...caveats(mdp, inputs), ...notes, ...measurement.notes],
    };
  };
  report(0, 1, () => resultOf({ floors: [], notes: ['Nothing was measured: interrupted.'] }, new Clock(0)));
  const clock = new Clock(seconds);
  return resultOf(measure(mdp, eps, clock), clock);
}

/**
 * A step size and a count that are certified to reach a gap, for a problem given as a file's path or a `Problem`. Beside
 * them, the theorem's constants: the paper's, the sharpened and the measured. Throws an InputError if the problem breaks one of the theorem's assumptions.
 */
export function audit(
  source: string | Problem,
  { eps = 0.01, seconds, interruptible }: AuditOptions = {},
): AuditResult {
  if (!(eps >= 1e-300 && eps < Infinity))
    throw new InputError('The gap eps must be a positive number, such as 0.01.');
  requireSeconds(seconds);
  const file = typeof source === 'string' ? source : null;
  const { problem, mdp } = checkedAndCompiled(source);
  const result = stoppable<AuditResult>({ interruptible }, (report) =>
    inFile(file, () => auditMdp(mdp, file, eps, seconds ?? defaultSeconds(mdp), report)),
  );
  return { ...result, definition: problemText(problem) };
}
