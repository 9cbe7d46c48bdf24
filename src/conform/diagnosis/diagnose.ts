import type { Alarm } from '../check.js';
import { boundsText, countClipped, type Clip } from '../clipping.js';
import type { Convention } from '../conventions.js';
import { roundoffOf } from '../precision.js';
import { BULK, describeProbe, drawsOf, probesFor, STEEP } from '../probes.js';
import type { Finding } from '../result.js';
import type { Sample, Sampler } from '../sample.js';
import { observeClip, sampleWithin } from './bounds.js';
import type { Evidence } from './evidence.js';
import { findingsOf } from './explanation.js';
import { findExplanation } from './search.js';
import { grossFinding, measuredFindings } from './seen.js';
import { surveyOf } from './survey.js';

interface FailedStep {
  readonly samples: readonly Sample[];
  readonly failed: readonly Alarm[];
  readonly precision: number;
  readonly convention: Convention;
  /** The declared box. */
  readonly box?: Clip;
  /** Sends more probes to the same process. Absent if the step crashed. */
  readonly draw?: Sampler;
}

export interface Diagnosis {
  readonly findings: readonly Finding[];
  /** Whether the findings are causes, under which every test passes. If not, they say what was seen. */
  readonly explained: boolean;
  /** The tests that show the findings, the best first. */
  readonly shownBy: readonly string[];
}

const CLIPPED = { actions: 'the actions are', move: "the whole move A' - A is", noise: 'the noise is' };

/** Its message, the mean square of A' - A - eta grad Q, blames neither the drift nor the noise. */
const NEUTRAL = 'variance';

function diagnosisOf(findings: readonly Finding[], explained: boolean, shownBy?: string): Diagnosis {
  const tests = findings.map(({ test }) => test);
  // In a few draws, wrong noise would pass for a wrong drift.
  const isNoiseWrong = tests.includes('variance') || tests.includes('convention');
  return {
    findings,
    explained,
    shownBy: [shownBy ?? (isNoiseWrong ? NEUTRAL : tests[0]), ...tests, NEUTRAL],
  };
}

function study(evidence: Evidence): Diagnosis {
  const survey = surveyOf(evidence);
  const explanation = findExplanation(evidence, survey);
  if (explanation) return diagnosisOf(findingsOf(explanation, evidence), true, explanation.noise.shownBy);
  const gross = grossFinding(evidence, survey);
  return gross ? diagnosisOf([gross], false, NEUTRAL) : diagnosisOf(measuredFindings(survey), false);
}

function plainFinding({ test, message, sample }: Alarm): Finding {
  return { test, message: `${message} at ${describeProbe(sample.probe)}` };
}

/** A clip hides what lies behind it. So the step is fitted where nothing is clipped, and the fit tested everywhere. */
async function behindClip(clip: Clip, step: FailedStep, draw: Sampler): Promise<Diagnosis> {
  const { precision, convention, box, failed } = step;
  const roundoff = roundoffOf(precision);
  const reached = (sample: Sample): number => countClipped(sample, clip, roundoff).reached;
  // In a small box the other probes have small gradients, and could not measure a bound on them.
  const probes = [...probesFor(convention), { ...STEEP, tau: 1e-5 }];
  const added = await sampleWithin(clip, probes, draw, precision);
  const samples = added.filter((sample) => reached(sample) === 0);
  const canFit =
    samples.some(({ probe }) => probe.name === BULK.name) &&
    added.every(({ next }) => next.every(Number.isFinite));
  const within = canFit
    ? study({ samples, history: [...step.samples, ...added], clip, roundoff, convention })
    : diagnosisOf([], false);
  if (clip === box) {
    const outside = failed.find(({ test }) => test === 'box');
    return outside ? diagnosisOf([plainFinding(outside), ...within.findings], false, 'box') : within;
  }

  const [subject, bounds] = [CLIPPED[clip.of], boundsText(clip)];
  const cure =
    clip.of === 'actions' ? `; if that is meant, declare it with --box ${bounds.replace(/[[\] ]/g, '')}` : '';
  const count = step.samples.reduce((total, sample) => total + reached(sample), 0);
  const how = within.explained
    ? `clipped to ${bounds}`
    : `confined to ${bounds}, clipped or squashed: ${count} results lie on those bounds`;
  const message = `${subject} ${how}; (16) is unbounded${cure}`;
  return diagnosisOf([{ test: 'tails', message }, ...within.findings], within.explained, NEUTRAL);
}

async function causesOf(step: FailedStep, draw: Sampler): Promise<Diagnosis> {
  const { samples, precision, convention, box } = step;
  const roundoff = roundoffOf(precision);
  const seen = observeClip(samples, roundoff);
  if (box) return behindClip(seen && boundsText(seen) !== boundsText(box) ? seen : box, step, draw);
  if (seen?.of === 'actions') return behindClip(seen, step, draw);
  // Moves also pile up where there is no noise and the gradient is bounded, which needs no clip to explain it.
  const diagnosis = study({ samples, history: samples, roundoff, convention });
  return seen && !diagnosis.explained ? behindClip(seen, step, draw) : diagnosis;
}

/** Says what is wrong with a step that has failed: a cause if one passes every test, and otherwise what was seen. */
export async function diagnose(step: FailedStep): Promise<Diagnosis> {
  const failed = step.failed.toSorted((a, b) => drawsOf(a.sample.probe) - drawsOf(b.sample.probe));
  const notFinite = failed.find(({ test }) => test === 'finite');
  const diagnosis = step.draw && !notFinite ? await causesOf(step, step.draw) : undefined;
  return diagnosis?.findings.length ? diagnosis : diagnosisOf([plainFinding(notFinite ?? failed[0])], false);
}
