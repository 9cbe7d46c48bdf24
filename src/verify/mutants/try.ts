import { vary } from '../../claims/claim.js';
import { CLAIMS, HEADLINES } from '../../claims/index.js';
import type { Variant } from '../../claims/variants/variant.js';
import { pinned } from '../refute/confirm.js';
import { exampleOf } from '../files/example.js';
import { minimise } from '../shrink/shrinker.js';
import { maximiseRatio } from '../search/maximise.js';
import { isRefuted } from '../search/climb.js';
import { checkCase, fastSolver } from '../trial.js';
import { MOST_COORDINATES, solversOf, type WrongSolver } from '../wrong-solvers/wrong-solver.js';
import { findSubject } from './catalogue.js';
import { ALGORITHM_PLAN, BOUND_PLAN, findKills, type Kill } from './kills.js';
import type { MutantResult } from './result.js';

/** Plain data, so that it can be sent to a worker. Nothing in it says whether a kill is expected. */
export interface Task {
  readonly id: string;
  readonly seed: number;
  /** The work of a search, as a multiple of the default. */
  readonly effort: number;
}

export type Tried = MutantResult & { readonly bestRatio?: number };

/** In the units of `Budget`: about a millisecond each. */
const SEARCH_WORK = 3000;
const SHRINKING_WORK = 300;

const HEADLINE_IDS: readonly string[] = Object.values(HEADLINES).flat();

/** The kill to show: that of a headline claim if there is one, and then the cheapest, which shrinks furthest. */
function killToShow(kills: readonly Kill[]): Kill | undefined {
  const headlines = kills.filter(({ claim }) => HEADLINE_IDS.includes(claim.id));
  return (headlines.length > 0 ? headlines : kills).toSorted((a, b) => a.work - b.work).at(0);
}

function tryAlgorithm(algorithm: WrongSolver, { id, seed, effort }: Task): Tried {
  const solver = solversOf(algorithm);
  const { kills, cases, decisive } = findKills(CLAIMS, solver, ALGORITHM_PLAN, { seed, effort });
  const killedBy = kills.map(({ claim }) => claim.id);
  const tried = { id, kind: 'algorithm', title: algorithm.title, killedBy, cases, decisive } as const;
  const kill = killToShow(kills);
  if (!kill) return { ...tried, counterexample: null };
  const { claim } = kill;
  const options = { solver, limits: { d: [1, MOST_COORDINATES] }, work: SHRINKING_WORK } as const;
  const failure = { ...pinned(claim, minimise(claim, kill, options), options), mutant: id };
  // The unmutated solver may change nothing on this case. That counts as holding, as it does in a replay.
  const reference = checkCase(vary(claim, { id: claim.id, decisiveIf: [] }), failure.drawn).verdict;
  const neededExtremal = kills.filter(({ source }) => source === 'extremal').map(({ claim }) => claim.id);
  return {
    ...tried,
    foundBy: neededExtremal.length < kills.length ? 'random' : 'extremal',
    neededExtremal,
    counterexample: { claim: claim.id, ...exampleOf(claim, failure), reference },
  };
}

/** The search is run only if sampling leaves the variant standing. */
function tryVariant(variant: Variant, { id, seed, effort }: Task): Tried {
  const { of, title } = variant;
  const sampled = findKills([variant], fastSolver, BOUND_PLAN, { seed, effort });
  const kill = sampled.kills.at(0);
  const { best, explorer } = kill
    ? { best: kill, explorer: { cases: 0, decisive: 0 } }
    : maximiseRatio(variant, { seed, work: effort * SEARCH_WORK });
  const statement = variant.statement.map(({ text }) => text);
  const [cases, decisive] = [sampled.cases + explorer.cases, sampled.decisive + explorer.decisive];
  const tried = { id, kind: 'bound', title, of, statement, cases, decisive } as const;
  if (!isRefuted(best))
    return { ...tried, killedBy: [], bestRatio: best.outcome.closest?.ratio, counterexample: null };
  const failure = pinned(variant, minimise(variant, best, { work: SHRINKING_WORK }));
  return {
    ...tried,
    killedBy: [of],
    foundBy: kill?.source ?? 'search',
    counterexample: { claim: id, ...exampleOf(variant, failure) },
  };
}

/** Mutants and controls get the same trial. */
export default function trySubject(task: Task): Tried {
  const subject = findSubject(task.id);
  return 'Solver' in subject ? tryAlgorithm(subject, task) : tryVariant(subject, task);
}
