import { InputError, UnresolvedError } from '../base/errors.js';
import { HOOKS, requireKnownHooks } from './critic/catalogue.js';
import { hookFindings } from './critic/findings.js';
import { observePrecision, withSafeTau } from './precision.js';
import { describeProbe, type Probe } from './probes.js';
import type { Ask } from './protocol.js';
import type { Finding, Settings } from './result.js';
import { NoStep, sampler, type Sample } from './sample.js';

interface Answers {
  readonly samples: Sample[];
  readonly hooks: Map<string, Finding[]>;
  precision: number;
  step: 'complete' | 'absent' | 'crashed';
  crash?: Finding;
}

/** Sends the probes and then the hooks' inputs, until the implementation crashes. */
export async function answersOf(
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
