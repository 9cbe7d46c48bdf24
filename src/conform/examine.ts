import { rounded } from '../base/digits.js';
import { InputError, UnresolvedError } from '../base/errors.js';
import { alarms, STEP_TESTS, type Check } from './check.js';
import { acrossBox, countClipped, insideBox, type Clip } from './clipping.js';
import { HOOKS, requireKnownHooks } from './critic/catalogue.js';
import { HOOK_TOLERANCE, hookFindings } from './critic/findings.js';
import { diagnose, type Diagnosis } from './diagnosis/diagnose.js';
import { uniforms } from './numbers.js';
import { FLOAT16, observePrecision, roundoffOf, withSafeTau } from './precision.js';
import { describeProbe, probesFor, WALLS, type Probe } from './probes.js';
import type { Ask, Session } from './protocol.js';
import type { Examination, Finding, Settings } from './result.js';
import { NoStep, sampler, type Sample } from './sample.js';
import { beyondProbes, sensitivityOf } from './sensitivity.js';
import { smallestProbe } from './shrink.js';
import { stepChecks } from './step-checks.js';

/** The tests whose findings mean "no answer", not "it differs". */
export const NO_ANSWER_TESTS: readonly string[] = ['crash', 'precision'];

interface Answers {
  readonly samples: Sample[];
  readonly hooks: Map<string, Finding[]>;
  precision: number;
  step: 'complete' | 'absent' | 'crashed';
  crash?: Finding;
}

/** Sends the probes and then the hooks' inputs, until the implementation crashes. */
async function answersOf(
  ask: Ask,
  probes: readonly Probe[],
  { convention, seed }: Settings,
): Promise<Answers> {
  const answers: Answers = { samples: [], hooks: new Map(), precision: 0, step: 'crashed' };
  const draw = sampler(ask, convention, seed);
  let where = '';
  try {
    try {
      for (const given of probes) {
        const probe = withSafeTau(given, answers.precision);
        where = `at ${describeProbe(probe)}, `;
        answers.samples.push(await draw(probe));
        answers.precision ||= observePrecision(answers.samples[0].next);
      }
      answers.step = 'complete';
    } catch (error) {
      if (!(error instanceof NoStep) || answers.samples.length > 0) throw error;
      answers.step = 'absent';
    }
    where = '';
    await requireKnownHooks(ask);
    for (const hook of HOOKS) {
      const findings = await hookFindings(hook, ask, seed);
      if (findings) answers.hooks.set(hook.name, findings);
    }
  } catch (error) {
    if (!(error instanceof UnresolvedError)) throw error;
    return { ...answers, crash: { test: 'crash', message: where + error.message.trimEnd() } };
  }
  if (answers.step === 'absent' && answers.hooks.size === 0) {
    throw new InputError(
      'The implementation has no step and no critic hook. Define (and export) step(actions, grad_q, eta, tau).',
    );
  }
  return answers;
}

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
      const diagnosis: Diagnosis | undefined =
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
