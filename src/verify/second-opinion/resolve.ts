// The reference's answer: the same run on two grids, whose difference is its error.
import { largest, smallest, supDistance, supNorm } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import { lazy } from '../../base/lazy.js';
import { mapValues } from '../../base/records.js';
import type { CompiledAlgorithm } from '../../problem/compile-algorithm.js';
import { referenceGaussian, type Mdp } from '../../problem/mdp.js';
import { asCriticHasIt, criticAt, mirrorStep, wholeMixture } from '../../reference/algorithm.js';
import { SUBDIVISION } from '../../reference/distances.js';
import { CUT_OFF, gridOf } from '../../reference/grid.js';
import { DISTANCES, MEASURES, NEXT_MEASURES, type Iterate, type Moment } from '../../reference/measures.js';
import { modelOf, type Model } from '../../reference/model.js';
import { gibbs, initialPolicy, optimalValue, step, value } from '../../reference/paper.js';
import type { Policy, Values } from '../../reference/paper.js';
import { guardsOf, TooCoarse, TooNarrow } from './guards.js';

export interface Question {
  readonly eta: number;
  /** In place of (16) with steps of size eta. */
  readonly algorithm?: CompiledAlgorithm;
  /** The names to measure, and the steps at which to do so, ascending. */
  readonly names: readonly string[];
  readonly steps: readonly number[];
  /** The most work to spend on one grid; 1e9 takes about a second. */
  readonly budget: number;
  /** Sees each of those steps on each grid, the grid of the answer last. */
  watch?(moment: Moment, k: number): void;
}

/** The names at one step. */
export type Answer = Record<string, { readonly values: Values; readonly error: number }>;

/** Two grids agree if they differ by this share of each quantity's scale, beyond round-off. */
const AGREEMENT = 1e-10;
/**
 * What the method for a distance adds to its error, as a share of its scale. With a kink, the midpoint rule for
 * int |u| errs by at most h^2/8 int |u''|, and Bernstein's inequality bounds that on a grid that resolves u.
 * chi2 divides by pi*, so it misses a little where the policy underflows.
 */
const KINK_ERROR = (Math.PI / SUBDIVISION) ** 2 / 8;
const METHOD_ERROR: Record<string, number> = { TV_star: KINK_ERROR, W2_star: KINK_ERROR, chi2_star: 1e-8 };
/** Beyond this many standard deviations a Gaussian underflows. chi2 needs its tails that far. */
const UNDERFLOW = 38;
/** A Gaussian's integral is exact to 1e-16 on a grid of this many standard deviations, and nodes in each. */
const [REACH, NODES_PER_STD] = [9, 1.4];
/** From one grid to the next. */
const [WIDER, FINER] = [1.1, 1.25];
/** The most probabilities to tabulate. */
const MOST_ENTRIES = 4e6;

/** Widens and refines the grid until two in a row agree. Throws UnresolvedError if that is too much work. */
export function resolve(given: Mdp, question: Question): Answer[] {
  const { algorithm, names, steps, budget } = question;
  const mdp = algorithm?.withError(given) ?? given;
  const length = largest(steps) + Number(names.some((name) => name in NEXT_MEASURES));
  const sizes = noisySteps(question, length).filter((eta) => eta > 0);
  const [noise, widestNoise] = [smallest(sizes), largest([0, ...sizes])].map((eta) =>
    Math.sqrt(2 * mdp.tau * eta),
  );
  const evaluations = length * (1 + (algorithm?.backups ?? 0) / (algorithm?.every ?? 1));
  const [reach, cutOff] = names.includes('chi2_star') ? [UNDERFLOW, UNDERFLOW] : [REACH, CUT_OFF];
  const starts = mdp.states.flatMap(({ init }) => (init === 'optimal' ? [] : init));
  const gaussians = [referenceGaussian(mdp), ...starts];
  let extent = largest(gaussians.map(({ mean, std }) => supNorm(mean) + reach * largest(std)));
  let spacing = smallest([noise, ...gaussians.flatMap(({ std }) => std)]) / NODES_PER_STD;
  let obstacle = `every start and the noise of one step must be resolved${mdp.d > 1 ? ` in ${mdp.d} coordinates` : ''}`;
  let coarse: Trial | undefined;

  for (;;) {
    const count = Math.ceil((2 * extent) / spacing);
    // A first grid is of use only if a second one can follow it.
    const needed = coarse ? count : count * WIDER * FINER;
    if (!(workOf(mdp, needed, (needed * cutOff * widestNoise) / extent, length, evaluations) <= budget))
      throw new UnresolvedError(`${obstacle}; a grid that would do is too much work`);
    try {
      const fine = trialOf(modelOf(mdp, gridOf(mdp.d, extent, count, cutOff)), question, length);
      const difference = coarse ? Math.max(distance(coarse, fine), 0) : Infinity;
      if (difference <= AGREEMENT + fine.roundOff) {
        const share = 2 * difference + fine.roundOff;
        return fine.rows.map((row) =>
          mapValues(row, ({ values, scale }, name) => ({
            values,
            // The method errs once, and the difference that `share` doubles leaves as much out.
            error: (share + 3 * (METHOD_ERROR[name] ?? 0)) * scale,
          })),
        );
      }
      if (coarse) obstacle = 'two grids disagree';
      [coarse, extent, spacing] = [fine, extent * WIDER, spacing / FINER];
    } catch (error) {
      if (error instanceof TooNarrow) extent *= WIDER ** 2;
      else if (error instanceof TooCoarse) spacing /= FINER;
      else throw error;
      obstacle = error.message;
    }
  }
}

/** The sizes of the steps that add noise. Equal ones are given once. */
function noisySteps({ eta, algorithm }: Question, length: number): number[] {
  if (length === 0 || algorithm?.update === 'mirror') return [];
  return algorithm ? Array.from({ length }, (_, k) => algorithm.sizes.at(k)) : [eta];
}

/** The work of a run with `count` nodes along an axis, of which the noise of one step reaches `across`. */
function workOf(
  { states, d }: Mdp,
  count: number,
  across: number,
  length: number,
  evaluations: number,
): number {
  // A state's reward and laws take as much room as some twenty probabilities.
  const rows = states.map(({ row }) => (row.kind === 'binned' ? row.edges : row.targets).length + 20);
  const entries = count ** d * rows.reduce((total, row) => total + row);
  const width = Math.min(count, across);
  const noise = states.length * count ** d * (30 * d * width + 2 * width ** d);
  const evaluation = 20 * entries + states.length ** 3;
  // V* and the guards cost about as much as fifteen evaluations of a policy.
  return entries > MOST_ENTRIES ? Infinity : length * noise + (evaluations + 15) * evaluation;
}

/** What one grid gives at each step. `roundOff` is a share of each quantity's scale. */
interface Trial {
  readonly rows: readonly Record<string, { values: Values; scale: number }>[];
  readonly roundOff: number;
}

function trialOf(model: Model, question: Question, length: number): Trial {
  const { algorithm, names, steps, watch } = question;
  const isMirror = algorithm?.update === 'mirror';
  const sizes = noisySteps(question, length);
  const { checkEdge, checkGibbs } = guardsOf(model, sizes, length);
  const acting = asCriticHasIt(model);
  const stepping = acting === model ? { checkEdge, checkGibbs } : guardsOf(acting, sizes, length);
  function evaluated(pi: Policy): Iterate {
    const iterate = { pi, V: value(model, pi) };
    checkEdge(iterate, 0);
    return iterate;
  }
  function momentAt(k: number, now: Iterate, last: Values): Moment {
    const V = criticAt(model, algorithm ?? {}, k, now.pi, now.V, last);
    const next = lazy(() => {
      const eta = algorithm?.sizes.at(k) ?? question.eta;
      if (isMirror) stepping.checkGibbs(V);
      else stepping.checkEdge({ pi: now.pi, V }, eta);
      return eta === 0 ? now : evaluated((isMirror ? mirrorStep : step)(acting, now.pi, V, eta));
    });
    return { model, optimal, first, now, critic: { V, model: acting }, next };
  }

  const V_star = optimalValue(model);
  checkGibbs(V_star);
  const optimal = { pi: gibbs(model, V_star), V: V_star };
  const first = evaluated(initialPolicy(model, optimal.pi, isMirror ? wholeMixture : undefined));
  let [moment, k] = [
    momentAt(
      0,
      first,
      model.states.map(() => 0),
    ),
    0,
  ];
  let largestV = Math.max(supNorm(first.V), supNorm(V_star));
  const rows = steps.map((wanted) => {
    for (; k < wanted; k++) moment = momentAt(k + 1, moment.next(), moment.critic.V);
    checkGibbs(moment.now.V);
    largestV = Math.max(largestV, supNorm(moment.now.V));
    watch?.(moment, k);
    return Object.fromEntries(names.map((name) => [name, measure(name, moment)]));
  });
  // Rounding errors add up like a random walk, over the nodes of a sum and the steps of the run.
  const roundings = 8 * Math.sqrt(model.grid.size + length);
  return { rows, roundOff: roundings * Number.EPSILON * (1 + largestV / model.tau) };
}

/** A quantity, with the size against which its error is measured. */
function measure(name: string, moment: Moment): { values: Values; scale: number } {
  const { tau, beta, gamma } = moment.model;
  const values = (MEASURES[name] ?? DISTANCES[name] ?? NEXT_MEASURES[name])(moment);
  const units: [number, string[]][] = [
    [1, ['entropy', 'KL', 'KL_next', 'KL_ref', 'KL_star', 'd_star', 'd_pi', 'TV_star', 'chi2_star']],
    [Math.sqrt(tau / beta), ['W2_star']],
    [tau / beta, ['moment']],
    [tau * beta, ['drift_moment', 'drift_error']],
    [beta / tau, ['Fisher']],
  ];
  const [unit] = units.find(([, names]) => names.includes(name)) ?? [];
  // The rest are values, whose scale a constant added to the reward must not enlarge.
  return { values, scale: unit === undefined ? tau / (1 - gamma) : unit + supNorm(values) };
}

/** The largest difference in any quantity beyond its method's error, so that one chance agreement does not pass. */
function distance(coarse: Trial, fine: Trial): number {
  return largest(
    fine.rows.flatMap((row, j) =>
      Object.entries(row).map(
        ([name, { values, scale }]) =>
          supDistance(values, coarse.rows[j][name].values) / scale - (METHOD_ERROR[name] ?? 0),
      ),
    ),
  );
}
