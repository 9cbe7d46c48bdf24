/** C4: bounds on the gap and on the KL to pi*, carried through blocks of steps at one step size. */
import { dot, largest, smallest, sum } from '../../base/arrays.js';
import { link, overTargets, type Bounds } from './chain.js';
import type { Instance, Start } from './instance.js';
import { down, up } from './rounding.js';
import { contractionAt, driftMoments, stepBound, type Moments, type StepBound } from './step.js';

/** A bound on x after `steps` steps of x <- (1 - c) x + c target. */
function relax(x: number, target: number, c: number, steps: number): number {
  if (!(c > 0 && target < Infinity)) return Infinity;
  const exponent = steps * Math.log1p(-c);
  return up(x * Math.exp(exponent) - target * Math.expm1(exponent));
}

/** Blocks are sized so that the bounds fall by about this share in each. */
const PACE = 0.02;
/** Within a block, a gap may rise by this share of the largest; by the second, if one step needs more. */
const MARGINS = [0.02, 0.25];
/** The moments are bounded for gaps up to this many times the first. */
const HEADROOM = 1.5;

/** The global line in one state: W_next <= (1 - c) W + c (gamma P* W + floor). */
interface GlobalLine {
  readonly c: number;
  readonly floor: number;
}

export interface Block extends Bounds {
  readonly steps: number;
  /** A bound on E at every step of the block. */
  readonly peak: number;
  /** The share by which the gap or the KL fell, whichever is more. */
  readonly fall: number;
  /** Whether the margin set the block's length. */
  readonly isLongest: boolean;
}

export class Recursion {
  private readonly highest: number;
  /** Of the drift in each state, at every step that the blocks reach. */
  readonly moments: readonly Moments[];

  /** `eps` is the gap of interest. */
  constructor(
    private readonly instance: Instance,
    start: Start,
    private readonly eta: number,
    private readonly eps: number,
  ) {
    const { mdp, states } = instance;
    this.highest = HEADROOM * Math.max(largest(start.gap), eps);
    this.moments = states.map((state, s) => driftMoments(mdp, state.within(this.highest), start.moments[s]));
  }

  /** Blocks, one after another, for `horizon` steps. They end sooner if the bounds allow no further step. */
  *blocksFrom(start: Bounds, horizon = Infinity): Generator<Block, undefined> {
    let [bounds, left, length] = [start, horizon, Math.ceil(PACE / (this.eta * this.instance.mdp.beta))];
    while (left > 0) {
      const most = Math.min(length, left);
      const block = this.advance(bounds, most, MARGINS[0]) ?? this.advance(bounds, most, MARGINS[1]);
      if (!block) return;
      length = Math.ceil(block.steps * Math.min(16, PACE / Math.max(block.fall, 0)));
      // Bounds that fall far in one block could have used smaller constants on the way.
      if (block.fall > 3 * PACE && length < block.steps) continue;
      yield (bounds = block);
      left -= block.steps;
    }
  }

  /** The bounds after as many steps, up to `most`, as the margin allows. Undefined if that is none. */
  private advance({ gap, kl }: Bounds, most: number, share: number): Block | undefined {
    const { mdp, chain } = this.instance;
    const E = largest(gap);
    const margin = share * Math.max(E, this.eps);
    const global = this.globalLines(gap.map((x) => up(x + margin)));
    if (!global) return undefined;
    const { lines, rise } = global;
    const steps = Math.min(most, Math.floor(down(margin / rise)));
    if (!(steps >= 1)) return undefined;

    const during = gap.map((x) => up(x + steps * rise));
    const local = this.localLines({ gap: during, kl }, steps);
    const limit = this.limitOf(lines);
    const slowest = down((1 - mdp.gamma) * smallest(lines.map(({ c }) => c)));
    const everywhere = relax(Math.max(E, limit), limit, slowest, steps);
    const highest = overTargets(chain, during);
    const next = gap.map((x, s) => {
      const { shares, error } = chain.rows[s];
      const ahead = Math.min(highest[s], up(dot(shares, during) + error * highest[s]));
      return Math.min(
        during[s],
        everywhere,
        relax(x, up(mdp.gamma * ahead + lines[s].floor), lines[s].c, steps),
      );
    });
    const after = this.link({ gap: next, kl: local.after });
    const fall = 1 - Math.min(largest(after.gap) / E, sum(after.kl) / sum(kl) || 1);
    return { ...after, steps, peak: largest(local.during.gap), fall, isLongest: steps < most };
  }

  /** Whether E <= eps now and at every later step: the bounds lie in a set that one step maps into itself. */
  staysWithin({ gap, kl }: Bounds): boolean {
    const { eps } = this;
    const ceiling = gap.map(() => eps);
    const global = largest(gap) <= eps && this.globalLines(ceiling);
    if (!global) return false;
    if (this.limitOf(global.lines) <= eps) return true;
    const { during } = this.localLines({ gap: ceiling, kl }, Infinity);
    return largest(this.link({ gap: ceiling.map((x) => up(x + global.rise)), kl: during.nextKl }).gap) <= eps;
  }

  /** By Pinsker's inequality, a policy's row is within k_P sqrt(kappa/2) of that of pi*. */
  private link(bounds: Bounds): ReturnType<typeof link> {
    const { mdp, chain, states } = this.instance;
    return link(mdp, chain, bounds, (kl, s) => states[s].k_P * Math.min(1, Math.sqrt(kl / 2)));
  }

  private limitOf(lines: readonly GlobalLine[]): number {
    return up(largest(lines.map(({ floor }) => floor)) / (1 - this.instance.mdp.gamma));
  }

  /** C1 toward the Gibbs law of V_k, then (33), while W <= gap. No gap grows by more than `rise` in a step. */
  private globalLines(gap: Float64Array): { lines: GlobalLine[]; rise: number } | undefined {
    const { mdp, states, chain } = this.instance;
    const { gamma, tau } = mdp;
    if (!(largest(gap) <= this.highest && up(this.eta * mdp.beta) <= 1)) return undefined;
    const spans = overTargets(chain, gap);
    const bounds = states.map((state, s) =>
      stepBound(mdp, state.within(spans[s]), this.moments[s], this.eta, 0),
    );
    if (!bounds.every((bound): bound is StepBound => bound !== undefined)) return undefined;
    const rise = up((tau * largest(bounds.map(({ error }) => error))) / (1 - gamma));
    const lines = bounds.map((bound, s) => {
      const { c, delta } = contractionAt(bound, ((1 - gamma) * largest(gap)) / tau);
      // The resolvent of (33) counts each return to the state.
      const visits = Math.max(1, Math.min(1 / c, down(1 / up(1 - down(gamma * states[s].stay)))));
      return { c: down(visits * c), floor: up((visits * tau * delta + gamma * rise) / down(visits * c)) };
    });
    return { lines, rise };
  }

  /** C1 toward pi*, over steps at which W <= gap. The second pass has the span that the first one proves. */
  private localLines(
    { gap, kl }: Bounds,
    steps: number,
  ): { after: Float64Array; during: Bounds & { nextKl: Float64Array } } {
    const { mdp, states, chain } = this.instance;
    const pass = (span: Float64Array): Float64Array =>
      kl.map((y, s) => {
        const miss = up((mdp.gamma * states[s].G_p * span[s]) / 2);
        const bound = stepBound(mdp, states[s].within(0), this.moments[s], this.eta, miss);
        if (!bound) return Infinity;
        const { c, delta } = contractionAt(bound, steps < Infinity ? y : 0);
        return relax(y, up(delta / c), c, steps);
      });
    const atMost = (after: Float64Array): Float64Array => after.map((y, s) => Math.max(y, kl[s]));
    const during = this.link({ gap, kl: atMost(pass(overTargets(chain, gap))) });
    const after = pass(during.span);
    return { after, during: { ...during, nextKl: atMost(after) } };
  }
}
