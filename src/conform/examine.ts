import { rounded } from '../base/digits.js';
import { answersOf } from './answers.js';
import { alarms, STEP_TESTS, type Check } from './check.js';
import { acrossBox, countClipped, insideBox, type Clip } from './clipping.js';
import { HOOKS } from './critic/catalogue.js';
import { HOOK_TOLERANCE } from './critic/findings.js';
import { diagnose } from './diagnosis/diagnose.js';
import { uniforms } from './numbers.js';
import { FLOAT16, roundoffOf } from './precision.js';
import { probesFor, WALLS } from './probes.js';
import type { Session } from './protocol.js';
import type { Examination, Settings } from './result.js';
import { sampler, type Sample } from './sample.js';
import { beyondProbes, sensitivityOf } from './sensitivity.js';
import { smallestProbe } from './shrink.js';
import { stepChecks } from './step-checks.js';

/** The tests whose findings mean "no answer", not "it differs". */
export const NO_ANSWER_TESTS: readonly string[] = ['crash', 'precision'];

/** Probes the step and the critic hooks, decides, and explains. */
export async function examine(session: Session, settings: Settings): Promise<Examination> {
  const { level, convention, seed, box: bounds } = settings;
  const box: Clip | undefined = bounds && {
    of: 'actions',
    low: bounds[0] ?? -Infinity,
    high: bounds[1] ?? Infinity,
  };
  const free = probesFor(convention);
  const probes = box ? [...free.map((probe) => insideBox(probe, box)), acrossBox(WALLS, box)] : free;
  const uniform = uniforms(`${seed} box`);

  const { samples, hooks, precision, step, crash, checksOf, checks, failed, diagnosis } = await session(
    async (ask) => {
      const answers = await answersOf(ask, probes, settings);
      const { samples, precision, step } = answers;
      const checksOf = (sample: Sample): Check[] => stepChecks(sample, box, roundoffOf(precision), uniform);
      const checks = samples.flatMap((sample) => checksOf(sample).map((check) => ({ ...check, sample })));
      const failed = alarms(checks, level);
      const draw = step === 'complete' ? sampler(ask, convention, seed) : undefined;
      const diagnosis =
        failed.length > 0 ? await diagnose({ samples, failed, precision, convention, box, draw }) : undefined;
      return { ...answers, checksOf, checks, failed, diagnosis };
    },
  );

  const obstacles = crash ? [crash] : [];
  const clear = samples.filter(
    (sample) => !box || countClipped(sample, box, roundoffOf(precision)).reached === 0,
  );
  if (precision > FLOAT16 || (step === 'complete' && clear.length === 0 && !diagnosis)) {
    const beside = precision > FLOAT16 ? 'coarser than float16' : 'in a box this narrow';
    const message = `the results are rounded to a relative ${rounded(precision, 2)}, ${beside}: too coarse to test`;
    obstacles.push({ test: 'precision', message });
  }
  const faults = [...(diagnosis?.findings ?? []), ...[...hooks.values()].flat()];
  const verdict = faults.length > 0 ? 'differs' : obstacles.length > 0 ? 'undecided' : 'conforms';
  const absent = HOOKS.map(({ name }) => name).filter((name) => !hooks.has(name));
  const untestedStep = {
    absent: 'update (16): there is no step',
    crashed: 'the probes of step from the crash on',
  };
  return {
    verdict,
    findings: [...faults, ...obstacles],
    ...(diagnosis && { explained: diagnosis.explained }),
    tested: [...(step === 'complete' ? [...STEP_TESTS, ...(box ? ['box'] : [])] : []), ...hooks.keys()],
    notTested: [
      ...(absent.length > 0 ? [`the critic hooks ${absent.join(', ')}`] : []),
      ...HOOKS.flatMap(({ name, allowance }) => (allowance && hooks.has(name) ? allowance.untested : [])),
      ...(step === 'complete' ? beyondProbes(samples) : [untestedStep[step]]),
    ],
    draws: samples.reduce((total, { next }) => total + next.length, 0),
    precision: precision || null,
    sensitivity:
      verdict === 'conforms'
        ? {
            ...(step === 'complete' && sensitivityOf(clear, level / checks.length)),
            critic: rounded(HOOK_TOLERANCE, 2),
          }
        : null,
    smallest:
      diagnosis && !crash
        ? await smallestProbe({ samples, failed, shownBy: diagnosis.shownBy, checksOf }, session, settings)
        : null,
  };
}
