// Measurements to report when no explanation passes. None of them names a cause.
import { rounded } from '../../base/digits.js';
import { ratioText } from '../numbers.js';
import { BULK, describeProbe } from '../probes.js';
import type { Finding } from '../result.js';
import { unmovedRows, type Sample } from '../sample.js';
import { normalP } from '../statistics/distributions.js';
import { LEVEL, type Evidence } from './evidence.js';
import { agrees, centred, type Fit } from './fit.js';
import type { ProbeEstimate } from './power-law.js';
import { estimatesOf, redundancy, type Survey } from './survey.js';

function unmoved(sample: Sample): Finding[] {
  const { probe } = sample;
  const count = unmovedRows(sample).length;
  const share = rounded((100 * count) / (probe.calls * probe.particles), 2);
  const message = `${share}% of the particles do not move at ${describeProbe(probe)}: they are skipped, masked or rejected`;
  return count < probe.calls ? [] : [{ test: 'particles', message }];
}

/** No continuous law has many draws at its largest value. */
function cappedNorm({ probe, actions, next }: Sample): Finding[] {
  const { d } = probe;
  return Object.entries({ "the actions'": next, "the moves'": next.map((a, i) => a - actions[i]) }).flatMap(
    ([whose, values]) => {
      const norms = Float64Array.from({ length: values.length / d }, (_, row) =>
        Math.hypot(...values.subarray(row * d, (row + 1) * d)),
      );
      const most = norms.reduce((a, b) => Math.max(a, b));
      const count = norms.filter((norm) => norm > most * (1 - 1e-6)).length;
      const message = `${whose} norm is capped at ${rounded(most)}: ${count} of ${norms.length} have just that norm at ${describeProbe(probe)}`;
      return count >= 20 ? { test: 'tails', message } : [];
    },
  );
}

const pairSize = ({ probe }: Sample): number => probe.particles * probe.d;
const isSecondOfPair = (sample: Sample, i: number): boolean => Math.floor(i / pairSize(sample)) % 2 === 1;

/** Without state, the two results of a pair can be swapped, whatever the drift. So each particle's lead has a random sign. */
function memory(sample: Sample): Finding[] {
  const { probe, next } = sample;
  const contrast = centred(sample.gradient, sample);
  let [sum, squares] = [0, 0];
  for (let start = 0; start < next.length; start += probe.d) {
    if (!isSecondOfPair(sample, start)) continue;
    let lead = 0;
    for (let i = start; i < start + probe.d; i++)
      lead += (next[i] - next[i - pairSize(sample)]) * contrast[i];
    sum += lead;
    squares += lead * lead;
  }
  const message = `the step depends on earlier calls: given the same input twice, it moves ${sum > 0 ? 'farther' : 'less far'} along grad Q the second time, at ${describeProbe(probe)}`;
  return squares > 0 && normalP(sum / Math.sqrt(squares)) < LEVEL ** 2 ? [{ test: 'calls', message }] : [];
}

function notOne(test: string, subject: string, estimates: readonly ProbeEstimate[]): Finding[] {
  const wrong = estimates.filter((estimate) => !agrees(estimate, 1));
  const list = wrong.slice(0, 3).map(({ value, probe }) => `${ratioText(value)} at ${describeProbe(probe)}`);
  const message = `${subject} is off in ${wrong.length} of ${estimates.length} probes: it is multiplied by ${list.join('; ')}`;
  return wrong.length > 0 ? [{ test, message }] : [];
}

/** A departure so gross that it distorts the statistics of the drift and the noise. */
export function grossFinding({ samples }: Evidence, { fits }: Survey): Finding | undefined {
  const [first] = samples[0].next;
  if (samples.every(({ next }) => next.every((a) => a === first)))
    return { test: 'drift', message: `step returns the constant ${first}` };
  const message =
    'there is no fresh noise: the step is deterministic, and gives the same result for the same input';
  return [
    ...[unmoved, cappedNorm, memory].flatMap((look) => samples.flatMap(look)),
    ...(fits.every(({ pairVariance }) => pairVariance.value === 0) ? [{ test: 'variance', message }] : []),
  ].at(0);
}

/** A fit whose residual repeats within each pair of calls, which makes it drift and not noise. */
function misfitOf({ fits, bulk, structure }: Survey): Fit | undefined {
  // Shared noise leaves too few draws to tell. Noise that is carried from call to call repeats as much in the bulk probe.
  const isCarried = structure.some(({ test }) => test === 'calls');
  if (!isCarried && redundancy(structure, BULK) > 1) return undefined;
  const least = isCarried ? (4 * bulk.variance.value) / bulk.pairVariance.value : 1;
  return fits.find(
    ({ variance, pairVariance }) =>
      variance.value > least * pairVariance.value && !agrees(pairVariance, variance.value),
  );
}

/** How the drift and the noise were measured to differ from those of (16). */
export function measuredFindings(survey: Survey): Finding[] {
  const { fits, structure } = survey;
  const misfit = misfitOf(survey);
  if (misfit) {
    const message = `the drift is not a multiple of grad Q at ${describeProbe(misfit.sample.probe)}; the nearest multiple is ${ratioText(misfit.gain.value)} eta grad Q`;
    return [
      { test: 'drift', message },
      ...notOne('variance', 'the noise variance', estimatesOf(fits, 'pairVariance', [])),
    ];
  }
  const drift = notOne('drift', 'the drift', estimatesOf(fits, 'gain', structure));
  const offset = estimatesOf(fits, 'mean', structure).find((estimate) => !agrees(estimate, 0));
  return [
    ...drift,
    ...notOne('variance', 'the noise variance', estimatesOf(fits, 'variance', structure)),
    ...(offset && drift.length === 0
      ? [
          {
            test: 'mean',
            message: `the noise has mean ${rounded(offset.value, 2)} sqrt(2 tau eta), not 0, at ${describeProbe(offset.probe)}`,
          },
        ]
      : []),
    ...structure,
  ];
}
