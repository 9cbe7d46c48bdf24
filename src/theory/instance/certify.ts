/** The instance certificate: the step size at which the recursion of C4 needs the fewest steps. */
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

/** Below this eta beta, the cube of eta nears underflow. */
const LEAST_STEP = 1e-90;
/** A block as long as its margin allows, and yet with less progress than this, shows that the bounds have stalled. */
const STALLED = 1e-4;
const MOST_BLOCKS = 3000;
/** The search ends after this many blocks in all, times the number of states. */
const MOST_WORK = 6e5;

/** The certificate at one eta, if it has one within `mostSteps`, and the blocks that it took to find out. */
function certifyAt(
  instance: Instance,
  eta: number,
  eps: number,
  mostSteps: number,
): { found?: Certificate; blocks: number } {
  const recursion = new Recursion(instance, instance.start, eta, eps);
  const blocks = recursion.blocksFrom(instance.start);
  const envelope: { k: number; gap: number }[] = [];
  let [bounds, k]: [Bounds, number] = [instance.start, 0];
  while (!recursion.staysWithin(bounds)) {
    const block = blocks.next().value;
    const isStuck = !block || (block.isLongest && block.fall < STALLED);
    if (isStuck || envelope.length > MOST_BLOCKS || k > mostSteps) return { blocks: envelope.length + 1 };
    envelope.push({ k, gap: block.peak });
    bounds = block;
    k = k + block.steps < Number.MAX_SAFE_INTEGER ? k + block.steps : up(k + block.steps);
  }
  return { found: { eta, steps: k, envelope: [...envelope, { k, gap: eps }] }, blocks: envelope.length + 1 };
}

/** The largest of a fine ladder of step sizes at which a run that is at the optimum provably stays within eps. */
export function largestLastingStep(instance: Instance, eps: number): number | undefined {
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
  let work = 0;
  const improves = (eta: number): boolean => {
    if (work > MOST_WORK) return false;
    const { found, blocks } = certifyAt(instance, rounded(eta, 2), eps, best?.steps ?? Infinity);
    work += blocks * instance.states.length;
    if (!found || (best && found.steps >= best.steps)) return false;
    best = found;
    return true;
  };
  for (let eta = largestLastingStep(instance, eps) ?? 0; eta * instance.mdp.beta > LEAST_STEP; eta /= 2)
    if (!improves(eta) && best) break;
  for (const factor of [1.4, 1.18, 1.08])
    if (best && !improves(best.eta * factor)) improves(best.eta / factor);
  return best;
}
