import { rounded } from '../base/digits.js';
import { UnresolvedError } from '../base/errors.js';
import { alarms, STEP_TESTS, type Check } from './check.js';
import { HOOKS } from './critic/catalogue.js';
import { HOOK_TOLERANCE, hookFindings } from './critic/findings.js';
import { diagnose } from './diagnosis/diagnose.js';
import { FLOAT16, observePrecision, withSafeTau } from './precision.js';
import { describeProbe, drawsOf, PROBES } from './probes.js';
import type { Ask } from './protocol.js';
import type { Examination, Finding, Settings, Witness } from './result.js';
import { sampler, type Sample } from './sample.js';
import { beyondProbes, sensitivityOf } from './sensitivity.js';
import { shrink } from './shrink.js';
import { battery } from './statistics/battery.js';

/** The tests whose findings mean "no answer", not "it differs". */
export const NO_ANSWER_TESTS: readonly string[] = ['crash', 'precision'];

type Alarm = Check & { readonly sample: Sample };

function plainFinding({ test, message, sample }: Alarm): Finding {
  return { test, message: `${message} at ${describeProbe(sample.probe)}` };
}

/** Probes the step and the critic hooks, decides, and explains. */
export async function examine(ask: Ask, { level, convention, seed }: Settings): Promise<Examination> {
  const draw = sampler(ask, convention, seed);
  const samples: Sample[] = [];
  const hooks = new Map<string, Finding[]>();
  const obstacles: Finding[] = [];
  let precision = 0;
  try {
    for (const probe of PROBES) {
      samples.push(await draw(withSafeTau(probe, precision)));
      precision ||= observePrecision(samples[0].next);
    }
    for (const hook of HOOKS) {
      const findings = await hookFindings(hook, ask, seed);
      if (findings) hooks.set(hook.name, findings);
    }
  } catch (error) {
    if (!(error instanceof UnresolvedError)) throw error;
    const probe = PROBES[samples.length];
    const where = probe ? `at ${describeProbe(withSafeTau(probe, precision))}, ` : '';
    obstacles.push({ test: 'crash', message: where + error.message.trimEnd() });
  }
  const complete = samples.length === PROBES.length;
  const crashed = obstacles.length > 0;
  if (precision > FLOAT16) {
    const message = `the results are rounded to a relative ${rounded(precision, 2)}, coarser than float16: too coarse to test`;
    obstacles.push({ test: 'precision', message });
  }

  const checks = samples.flatMap((sample) => battery(sample).map((check) => ({ ...check, sample })));
  const failed = alarms(checks, level).sort((a, b) => drawsOf(a.sample.probe) - drawsOf(b.sample.probe));
  const faults: Finding[] = [];
  let smallest: Witness | null = null;
  if (failed.length > 0) {
    const notFinite = failed.find(({ test }) => test === 'finite');
    const first = notFinite ?? failed[0];
    if (complete && !notFinite) faults.push(...diagnose(samples, Math.min(precision, FLOAT16), convention));
    if (faults.length === 0) faults.push(plainFinding(first));
    if (!crashed) smallest = await shrink(first.sample, first.message, draw, level);
  }
  faults.push(...[...hooks.values()].flat());

  const verdict = faults.length > 0 ? 'differs' : obstacles.length > 0 ? 'undecided' : 'conforms';
  const absent = HOOKS.map(({ name }) => name).filter((name) => !hooks.has(name));
  return {
    verdict,
    findings: [...faults, ...obstacles],
    tested: [...(complete ? STEP_TESTS : []), ...hooks.keys()],
    notTested: [
      ...(absent.length > 0 ? [`the critic hooks ${absent.join(', ')}`] : []),
      ...(complete ? beyondProbes(samples) : ['the probes of step from the crash on']),
    ],
    draws: samples.reduce((total, { next }) => total + next.length, 0),
    precision: precision || null,
    sensitivity:
      verdict === 'conforms'
        ? { ...sensitivityOf(samples, level / checks.length), critic: rounded(HOOK_TOLERANCE, 2) }
        : null,
    smallest,
  };
}
