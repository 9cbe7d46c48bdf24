import { rounded } from '../../base/digits.js';
import type { Finding } from '../result.js';
import type { Convention } from '../conventions.js';
import { agrees, fitSample, type Estimate, type Fit } from './fit.js';
import { fitLaw, isLaw, type ProbeEstimate } from './power-law.js';
import { conventionFinding, driftFinding, varianceFinding } from './mistakes.js';
import { ratioText } from '../numbers.js';
import { FLOAT32 } from '../precision.js';
import { BULK, describeProbe, drawsOf, type Probe } from '../probes.js';
import { alternativeFinding } from './alternatives.js';
import type { Sample } from '../sample.js';
import { structureFindings } from './structure.js';
import { symptomIn } from './symptoms.js';

/** The diagnosis runs only after an alarm, so it has a level of its own. */
const LEVEL = 1e-6;
/** Fewer independent draws do not give a usable standard error. */
const LEAST_DRAWS = 200;

/** How many times each draw is repeated, at worst, given the dependence that was found. */
function redundancy(structure: readonly Finding[], { d, particles, calls }: Probe): number {
  const repeats: Record<string, number> = { coordinates: d, particles, calls, serial: particles };
  return structure.reduce((product, { test }) => product * (repeats[test] ?? 1), 1);
}

/** The ratios that are not 1, where no power law fits them. */
function irregularFindings(test: string, subject: string, estimates: readonly ProbeEstimate[]): Finding[] {
  const wrong = estimates.filter((estimate) => !agrees(estimate, 1));
  const list = wrong.slice(0, 3).map(({ value, probe }) => `${ratioText(value)} at ${describeProbe(probe)}`);
  const message = `${subject} is off in ${wrong.length} of ${estimates.length} probes, by no simple law: it is multiplied by ${list.join('; ')}`;
  return wrong.length > 0 ? [{ test, message }] : [];
}

/** Whether the fit's residual repeats within each pair of calls, which makes it drift and not noise. */
function isMisfit({ variance, pairVariance }: Fit): boolean {
  return variance.value > pairVariance.value && !agrees(pairVariance, variance.value);
}

/** Says what is wrong with a step that has failed the battery on all the probes. It may find nothing to say. */
export function diagnose(samples: readonly Sample[], precision: number, convention: Convention): Finding[] {
  const symptom = symptomIn(samples.reduce((a, b) => (b.probe.reach > a.probe.reach ? b : a)));
  if (symptom) return [symptom];

  const fits = samples
    .filter(({ probe }) => probe.particles > 1)
    .map((sample) => fitSample(sample, Math.max(precision, FLOAT32)));
  const [bulk] = fits.filter(({ sample }) => sample.probe.name === BULK.name);
  const isNoiseless = fits.every(({ variance }) => variance.value < variance.error);
  // Paired calls differ, but by far less than the fit's residual: a wrong drift hides the noise.
  const isNoiseHidden = bulk.pairVariance.value > 0 && bulk.variance.value > 10 * bulk.pairVariance.value;
  const structure = isNoiseless || isNoiseHidden ? [] : structureFindings(bulk, LEVEL);
  const estimatesOf = (estimate: (fit: Fit) => Estimate): ProbeEstimate[] =>
    fits.map((fit) => {
      const { value, error } = estimate(fit);
      const { probe } = fit.sample;
      return { probe, value, error: error * Math.sqrt(redundancy(structure, probe)) };
    });
  const hasEnoughDraws = ({ probe }: ProbeEstimate): boolean =>
    drawsOf(probe) / redundancy(structure, probe) >= LEAST_DRAWS;

  const misfit = redundancy(structure, BULK) === 1 ? fits.find(isMisfit) : undefined;
  const gains = estimatesOf((fit) => fit.gain);
  const variances = estimatesOf((fit) => (misfit ? fit.pairVariance : fit.variance)).filter(hasEnoughDraws);
  const gain = misfit ? undefined : fitLaw(gains);
  const variance = fitLaw(variances);
  const whole =
    gain && variance ? conventionFinding(gain, variance, convention) : alternativeFinding(samples, LEVEL);
  if (whole) return whole.test === 'convention' ? [whole, ...structure] : [whole];

  const findings: Finding[] = [];
  if (misfit) {
    const message = `the drift is not a multiple of grad Q at ${describeProbe(misfit.sample.probe)}; the nearest multiple is ${ratioText(misfit.gain.value)} eta grad Q`;
    findings.push({ test: 'drift', message });
  } else if (!gain) findings.push(...irregularFindings('drift', 'the drift', gains));
  else if (!isLaw(gain, 1)) findings.push(driftFinding(gain));

  if (isNoiseless)
    findings.push({ test: 'variance', message: 'there is no noise: this is plain gradient ascent' });
  else if (!variance) findings.push(...irregularFindings('variance', 'the noise variance', variances));
  else if (!isLaw(variance, 1)) findings.push(varianceFinding(variance));

  const offset = misfit
    ? undefined
    : estimatesOf((fit) => fit.mean).find((estimate) => hasEnoughDraws(estimate) && !agrees(estimate, 0));
  if (offset) {
    const message = `the noise has mean ${rounded(offset.value, 2)} sqrt(2 tau eta), not 0, at ${describeProbe(offset.probe)}`;
    findings.push({ test: 'mean', message });
  }
  return [...findings, ...structure];
}
