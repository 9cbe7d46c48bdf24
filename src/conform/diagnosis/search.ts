import { supNorm } from '../../base/arrays.js';
import { rounded } from '../../base/digits.js';
import { BULK, drawsOf } from '../probes.js';
import { noiseOf, unmovedRows, type Sample } from '../sample.js';
import type { Evidence } from './evidence.js';
import { explains, type Explanation } from './explanation.js';
import { ALTERNATIVES, fitParameter, TRUE_GRADIENT, type Alternative } from './gradients.js';
import { metropolis } from './metropolis.js';
import { driftFinding, otherConventions, varianceFinding } from './mistakes.js';
import { GAUSSIAN, NO_NOISE, wrongNoises } from './noises.js';
import { fitLaw, isLaw } from './power-law.js';
import { lawRatio, ONE, staleRatios, type Ratio } from './ratios.js';
import { estimatesOf, fitsOf, type Survey } from './survey.js';

function gradientFrom(alternative: Alternative, c: number, { history }: Evidence): Explanation['gradient'] {
  const known = new Map<Sample, Float64Array>();
  const message = alternative.message?.(rounded(c, 4));
  return {
    at(sample) {
      const used = known.get(sample) ?? alternative.gradient(sample, c, history);
      known.set(sample, used);
      return used;
    },
    finding: message === undefined ? undefined : { test: 'drift', message },
  };
}

/** Each gradient with each gain that it may have, and the variance law that fits what they leave. */
function* drifts(
  evidence: Evidence,
  { fits, bulk, structure }: Survey,
): Generator<Omit<Explanation, 'noise' | 'variance'> & { fitted: Ratio[] }> {
  // The bulk probe has next to no drift, and most of the draws.
  const small = { ...evidence, samples: evidence.samples.filter(({ probe }) => probe.name !== BULK.name) };
  const refit = (gradient: Explanation['gradient']): { gains: Ratio[]; fitted: Ratio[] } => {
    const own = fitsOf(
      small.samples.map((sample) => ({ ...sample, gradient: gradient.at(sample) })),
      evidence.roundoff,
    );
    const gain = fitLaw(estimatesOf(own, 'gain', structure));
    const variance = fitLaw(estimatesOf([...own, bulk], 'variance', structure));
    return {
      gains: gain && !isLaw(gain, 1) ? [lawRatio(gain, driftFinding(gain))] : [],
      fitted:
        variance && variance.factor > 0 && !isLaw(variance, 1)
          ? [lawRatio(variance, varianceFinding(variance))]
          : [],
    };
  };
  // A parameter cannot be fitted together with the gain, so the gain is 1, or that of the convention that the noise suggests.
  const paired = fitLaw(estimatesOf(fits, 'pairVariance', structure));
  const suggested = otherConventions(evidence.convention)
    .filter(({ law }) => paired && isLaw(paired, law.factor, law.powers))
    .map(({ law }) => lawRatio(law, driftFinding(law)));
  const pairedRatio =
    paired && paired.factor > 0 && !isLaw(paired, 1) ? [lawRatio(paired, varianceFinding(paired))] : [];

  for (const alternative of ALTERNATIVES) {
    if (alternative.fitted) {
      for (const gain of [ONE, ...suggested]) {
        const c = fitParameter(alternative, gain, small);
        if (c !== 0 && Number.isFinite(c))
          yield { gradient: gradientFrom(alternative, c, evidence), gain, fitted: pairedRatio };
      }
      continue;
    }
    const gradient = gradientFrom(alternative, 0, evidence);
    const { gains, fitted } = refit(gradient);
    const stale = alternative === TRUE_GRADIENT ? staleRatios('drift', evidence) : [];
    for (const gain of [ONE, ...stale, ...gains]) yield { gradient, gain, fitted };
  }
}

/** In each part the right choice comes first, so that no fault is named that the samples do not need. */
function* candidates(evidence: Evidence, survey: Survey): Generator<Explanation> {
  const { samples, convention } = evidence;
  if (samples.some((sample) => unmovedRows(sample).length > 0)) {
    const gradient = gradientFrom(TRUE_GRADIENT, 0, evidence);
    yield { gradient, gain: ONE, variance: ONE, noise: GAUSSIAN };
    for (const size of [
      ONE,
      ...otherConventions(convention).map(({ law, finding }) => lawRatio(law, finding)),
    ])
      yield { gradient, gain: size, variance: size, noise: metropolis(size) };
  }
  const bulk = survey.bulk.sample;
  const most = supNorm(noiseOf(bulk));
  for (const { gradient, gain, fitted } of drifts(evidence, survey)) {
    yield { gradient, gain, variance: ONE, noise: NO_NOISE };
    for (const variance of [ONE, ...staleRatios('variance', evidence), ...fitted]) {
      const wrong = survey.structure.length > 0 ? wrongNoises(most / Math.sqrt(variance.at(bulk))) : [];
      for (const noise of [GAUSSIAN, ...wrong]) yield { gradient, gain, variance, noise };
    }
  }
}

/** The first explanation under which every sample passes every test. */
export function findExplanation(evidence: Evidence, survey: Survey): Explanation | undefined {
  const smallFirst = evidence.history.toSorted((a, b) => drawsOf(a.probe) - drawsOf(b.probe));
  for (const explanation of candidates(evidence, survey)) {
    if (smallFirst.every((sample) => explains(explanation, sample, evidence))) return explanation;
  }
  return undefined;
}
