// The fast solver against the reference, on random problems.
import { largest } from '../../base/arrays.js';
import { attempt, UnresolvedError } from '../../base/errors.js';
import { runScene } from '../../claims/scenes/index.js';
import { parseFormula } from '../../formula/parse.js';
import type { Case } from '../../generate/case.js';
import { Dice, short } from '../../generate/dice.js';
import { withDrawnAlgorithm } from '../../generate/draft/algorithm.js';
import { fromDraft, toDraft } from '../../generate/draft/draft.js';
import { drawProblem } from '../../generate/problems.js';
import { isCovered, type Freedom } from '../../problem/algorithm.js';
import { DISTANCES } from '../../reference/measures.js';
import { fastSnapshots, REFERENCE_NAMES, referenceReadings, sharesOfError } from './readings.js';

const BUDGET = 2e9;
/** A dense grid in two coordinates costs a hundred times more, so few problems have two. */
const SHARE_IN_TWO_COORDINATES = 0.015;
const EVERY_KIND = { ordinary: 60, rough: 10, coupled: 5, fastDecay: 5, extremal: 20 };

/** A problem from the generators of `wpg check`, with a step size and a horizon that a dense grid can mostly serve. */
export function comparableCase(seed: number, index: number): Case {
  const dice = Dice.of(seed, 'reference', index);
  const d = dice.chance(SHARE_IN_TWO_COORDINATES) ? 2 : 1;
  const problem = drawProblem(dice, { d: [d, d] }, EVERY_KIND);
  const [least, longest] = d === 1 ? [0.01, 20] : [0.15, 1];
  const eta = short(dice.scale(least, 1) / problem.beta);
  return { problem, eta, horizon: { steps: dice.integer(1, longest) } };
}

const SCHEDULES = [
  'eta',
  'eta',
  'eta/sqrt(1 + k)',
  'eta*0.9^k',
  'eta*min(1, (1 + k)/4)',
  'eta*(2 + cos(k))/3',
];
const EVERY_PART: Freedom = { update: true, every: [1, 5], backups: [1, Infinity], error: true };

/** Such a case under a random algorithm other than the paper's. */
export function comparablePair(seed: number, index: number): Case {
  const dice = Dice.of(seed, 'algorithm', index);
  const drawn = comparableCase(seed, index);
  for (;;) {
    const schedule = dice.pick(SCHEDULES);
    const family = { ...(schedule !== 'eta' && { eta: parseFormula(schedule) }), free: EVERY_PART };
    const { algorithm } = fromDraft(withDrawnAlgorithm(dice, toDraft({ ...drawn, algorithm: family }), 0.6));
    const eta =
      algorithm?.update === 'mirror' ? Math.min(1, dice.scale(0.02, 1.5)) / drawn.problem.tau : drawn.eta;
    if (!isCovered(algorithm)) return { ...drawn, eta, algorithm };
  }
}

export type Comparison =
  /** By name, the largest distance between the two, in any state at any sampled step, over the sum of their errors. */
  | { readonly shares: Readonly<Record<string, number>> }
  | { readonly unresolvedBy: 'the reference' | 'the fast solver'; readonly reason: string };

/** One name without an answer ends a comparison, so the distances are compared apart. */
const INTEGRALS = REFERENCE_NAMES.filter((name) => !(name in DISTANCES));

export function compareWithReference(drawn: Case, names: readonly string[] = INTEGRALS): Comparison {
  const snapshots = fastSnapshots(runScene, drawn, new Set(names));
  const places = snapshots.map(({ place }) => place);
  const readings = attempt(UnresolvedError, () => referenceReadings(drawn, places, names, BUDGET));
  if (readings instanceof UnresolvedError) return { unresolvedBy: 'the reference', reason: readings.message };
  const worstOf = (name: string): number =>
    largest(snapshots.flatMap(({ read }, j) => sharesOfError(read(name), readings[j][name])));
  const shares = attempt(UnresolvedError, () =>
    Object.fromEntries(names.map((name) => [name, worstOf(name)])),
  );
  return shares instanceof UnresolvedError
    ? { unresolvedBy: 'the fast solver', reason: shares.message }
    : { shares };
}
