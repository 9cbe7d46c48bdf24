import { UnresolvedError } from '../base/errors.js';
import { alarms, type Alarm, type Check } from './check.js';
import { drawsOf, haveSameShape, noiseScale, type Probe } from './probes.js';
import type { Session } from './protocol.js';
import type { Settings, Witness } from './result.js';
import { noiseOf, sampler, unmovedRows, type Sample, type Sampler } from './sample.js';

interface Failure {
  readonly samples: readonly Sample[];
  readonly failed: readonly Alarm[];
  /** The tests that show the diagnosis, the best first. */
  readonly shownBy: readonly string[];
  checksOf(sample: Sample): Check[];
}

/** A probe, and the one that must go before it if the fault depends on earlier calls. */
interface Trial {
  readonly probe: Probe;
  readonly before?: Probe;
}

type Attempt = (draw: Sampler, trial: Trial) => Promise<Alarm | undefined>;

/** A probe that only just fails would pass with other noise, so a smaller one must fail by this factor in p. */
const MARGIN = 1e-6;

function witnessOf({ sample, message }: Alarm, { before }: Trial): Witness {
  const { eta, tau, particles, d, calls } = sample.probe;
  const surprise = noiseOf(sample).map((z) => (Number.isNaN(z) ? Infinity : Math.abs(z)));
  const row =
    unmovedRows(sample)[0] ?? Math.floor(surprise.indexOf(surprise.reduce((a, b) => Math.max(a, b))) / d);
  const [action, gradient, next] = [sample.actions, sample.gradient, sample.next].map((values) => [
    ...values.subarray(row * d, (row + 1) * d),
  ]);
  return {
    ...{ eta, tau, particles, d, calls, message },
    ...(before && { after: { eta: before.eta, tau: before.tau, particles: before.particles, d: before.d } }),
    q: sample.qs[Math.floor(row / particles)],
    action,
    expected: action.map((a, j) => a + eta * gradient[j]),
    std: noiseScale(sample.probe),
    next: next.map((a) => (Number.isFinite(a) ? a : null)),
  };
}

function halved({ probe, before }: Trial, size: 'calls' | 'particles' | 'd'): Trial {
  const smaller = { ...probe, [size]: Math.ceil(probe[size] / 2) };
  const { particles, d } = smaller;
  return {
    probe: smaller,
    before: before && haveSameShape(before, probe) ? { ...before, particles, d } : before,
  };
}

/** Halves the calls, the particles and the coordinates while the trial still fails. The smallest comes first. */
async function smallerTrials(start: Trial, draw: Sampler, fails: Attempt): Promise<Trial[]> {
  const chain = [start];
  for (const size of ['calls', 'particles', 'd'] as const) {
    while (chain[0].probe[size] > (size === 'calls' ? 2 : 1) && (await fails(draw, halved(chain[0], size))))
      chain.unshift(halved(chain[0], size));
  }
  // Few draws can fail by luck, and are cheap to repeat.
  const failsAlways = async (trial: Trial): Promise<boolean> => {
    const repeats = Math.min(64 / trial.probe.calls, 2 ** 16 / drawsOf(trial.probe));
    for (let i = 0; i < repeats; i++) if (!(await fails(draw, trial))) return false;
    return true;
  };
  while (chain.length > 1 && !(await failsAlways(chain[0]))) chain.shift();
  return chain;
}

/** A small probe that fails the test behind the diagnosis. What is reported is its run in a fresh process. */
export async function smallestProbe(
  { samples, failed, shownBy, checksOf }: Failure,
  session: Session,
  { level, convention, seed }: Settings,
): Promise<Witness | null> {
  const test = shownBy.find((name) => failed.some((alarm) => alarm.test === name)) ?? failed[0].test;
  const isClear = ({ p }: Alarm): number => Number(p < level * MARGIN ** 2);
  const [{ sample: first }] = failed
    .filter((alarm) => alarm.test === test)
    .sort(
      (a, b) =>
        isClear(b) - isClear(a) ||
        (isClear(a) ? drawsOf(a.sample.probe) - drawsOf(b.sample.probe) : a.p - b.p),
    );

  const failsAt =
    (rate: number): Attempt =>
    async (draw, { probe, before }) => {
      try {
        if (before) await draw(before);
        const sample = await draw(probe);
        const alarm = alarms(checksOf(sample), rate).find((check) => check.test === test);
        return alarm && { ...alarm, sample };
      } catch (error) {
        // A probe that crashes is no witness of this fault.
        if (!(error instanceof UnresolvedError)) throw error;
        return undefined;
      }
    };
  const afresh = <T>(work: (draw: Sampler) => Promise<T>): Promise<T> =>
    session((ask) => work(sampler(ask, convention, seed)));

  const { probe } = first;
  const earlier = samples.slice(0, samples.indexOf(first)).map((sample) => ({ ...sample.probe, calls: 2 }));
  // A stale value comes from the last other eta or tau, or from a cache that is keyed by only one of them.
  const sources = new Set([
    earlier.findLast(({ eta, tau }) => eta !== probe.eta || tau !== probe.tau),
    earlier.find(({ eta, tau }) => (eta === probe.eta) !== (tau === probe.tau)),
  ]);
  const starts: Trial[] = [{ probe }, ...[...sources].flatMap((before) => (before ? { probe, before } : []))];
  for (const start of starts) {
    const found = await afresh(async (draw) => {
      const alarm = await failsAt(level)(draw, start);
      return alarm && { alarm, chain: await smallerTrials(start, draw, failsAt(level * MARGIN)) };
    });
    if (!found) continue;
    // State left by larger probes may have made the smaller ones fail. Starting a process is slow, so few are tried.
    for (const trial of found.chain.slice(0, -1).slice(0, 3)) {
      const alarm = await afresh((draw) => failsAt(level * MARGIN)(draw, trial));
      if (alarm) return witnessOf(alarm, trial);
    }
    return witnessOf(found.alarm, start);
  }
  return null;
}
