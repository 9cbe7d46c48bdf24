/** The instance certificate: the step size at which the recursion of C4 needs the fewest steps. */
import { largest, sum } from '../../base/arrays.js';
import { rounded } from '../../base/digits.js';
import type { Bounds } from './chain.js';
import type { Instance } from './instance.js';
import { Recursion } from './recursion.js';
import { up } from './rounding.js';

/** E is at most `gap` from step k up to the next point's, and after the last point for ever. */
export type Envelope = readonly { readonly k: number; readonly gap: number }[];

export interface Certificate {
  readonly eta: number;
  readonly steps: number;
  readonly envelope: Envelope;
}

/** Blocks are sized so that the bounds fall by about this share in each. */
const PACE = 0.02;
const MOST_BLOCKS = 3000;
/** A block as long as the margin allows, and yet with less progress than this, shows that the bounds have stalled. */
const STALLED = 1e-4;
/** Below this eta beta, the cube of eta nears underflow. */
const LEAST_STEP = 1e-90;

function progress(before: Bounds, after: Bounds): number {
  return 1 - Math.min(largest(after.gap) / largest(before.gap), sum(after.kl) / sum(before.kl) || 1);
}

/** Undefined if this eta gives no certificate within `mostSteps`. */
export function certifyAt(
  instance: Instance,
  eta: number,
  eps: number,
  mostSteps = Infinity,
): Certificate | undefined {
  const { mdp, start } = instance;
  if (!(up(eta * mdp.beta) <= 1)) return undefined;
  const recursion = new Recursion(instance, start, eta, eps);
  const envelope: { k: number; gap: number }[] = [];
  let [bounds, k, length]: [Bounds, number, number] = [start, 0, Math.ceil(PACE / (eta * mdp.beta))];
  for (let blocks = 0; blocks < MOST_BLOCKS && k <= mostSteps; blocks++) {
    if (recursion.staysWithin(bounds)) return { eta, steps: k, envelope: [...envelope, { k, gap: eps }] };
    const block = recursion.advance(bounds, length);
    if (!block) return undefined;
    const fall = progress(bounds, block);
    if (block.steps < length && fall < STALLED) return undefined;
    length = Math.ceil(block.steps * Math.min(16, PACE / Math.max(fall, 0)));
    // A block that did not seem to help, or helped so much that it wasted steps, is tried again at another length.
    if (fall > 3 * PACE && length < block.steps) continue;
    envelope.push({ k, gap: block.peak });
    bounds = block;
    k = k + block.steps < Number.MAX_SAFE_INTEGER ? k + block.steps : up(k + block.steps);
  }
  return undefined;
}

/** The largest of a fine ladder of step sizes at which a run that is at the optimum provably stays within eps. */
export function largestStep(instance: Instance, eps: number): number | undefined {
  const { mdp, states } = instance;
  const none = new Float64Array(states.length);
  const optimal = { gap: none, kl: none, moments: states.map(() => ({ second: 0, fourth: 0 })) };
  for (let eta = 0.9 / mdp.beta; eta * mdp.beta > LEAST_STEP; eta *= eta * mdp.beta > 1e-6 ? 0.93 : 0.5)
    if (new Recursion(instance, optimal, rounded(eta, 2), eps).staysWithin(optimal)) return rounded(eta, 2);
  return undefined;
}

/** Goes down from the largest step size until the count rises, and then refines. */
export function certify(instance: Instance, eps: number): Certificate | undefined {
  let best: Certificate | undefined;
  const improves = (eta: number): boolean => {
    const found = certifyAt(instance, rounded(eta, 2), eps, best?.steps);
    if (!found || (best && found.steps >= best.steps)) return false;
    best = found;
    return true;
  };
  for (let eta = largestStep(instance, eps) ?? 0; eta * instance.mdp.beta > LEAST_STEP; eta /= 2)
    if (!improves(eta) && best) break;
  for (const factor of [1.4, 1.18, 1.08])
    if (best && !improves(best.eta * factor)) improves(best.eta / factor);
  return best;
}
