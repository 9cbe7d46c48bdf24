import { UnresolvedError } from '../../base/errors.js';
import type { Stop } from '../../base/stoppable.js';
import * as wide from '../../base/wide.js';
import type { Claim } from '../../claims/claim.js';
import { expander } from '../../claims/definitions.js';
import { entry, evaluate } from '../../claims/evaluate.js';
import { parseFormula } from '../../formula/parse.js';
import { printFormula } from '../../formula/print.js';
import { callsIn, CLAIM_FUNCTIONS, name, namesIn } from '../../formula/tree.js';
import { canSpellOut } from '../../generate/shrink/index.js';
import { problemToData } from '../../problem/write.js';
import { confirmationsOf, pinned } from './confirm.js';
import { dependenceOf } from './dependence.js';
import { Explorer, type Candidate } from '../search/explorer.js';
import type { Failure } from '../failure.js';
import { minimise, type MinimiseOptions } from '../shrink/shrinker.js';
import { storeCounterexample } from '../files/store.js';
import { dissentIn, secondOpinion } from '../second-opinion/opinion.js';
import { reportedFindingOf } from '../tally.js';
import { checkCase, snapshotsOf } from '../trial.js';
import type { Counterexample } from './result.js';
import { algorithmField } from '../../problem/algorithm.js';

/** Each name and each call such as next(...), in the failing state or else in all. Mere round-off shows as 0. */
function quantitiesOf(claim: Claim, { drawn, finding }: Failure): Counterexample['quantities'] {
  const relations = [...claim.statement.filter(({ text }) => text === finding.relation), ...claim.assume];
  const parts = relations
    .map(({ text }) => parseFormula(text))
    .flatMap((written) => [...callsIn(written, CLAIM_FUNCTIONS), ...[...namesIn(written)].map(name)]);
  const place = JSON.stringify(finding.place);
  const snapshot = snapshotsOf(claim, drawn).find((other) => JSON.stringify(other.place) === place);
  const expand = expander(claim.let);
  const entries = parts.flatMap((part) => {
    const values = (snapshot ? evaluate(expand(part), snapshot) : []).map(({ value, floor }) =>
      wide.toJson(wide.compare(wide.abs(value), floor) > 0 ? value : 0),
    );
    if (values.some((value) => typeof value === 'number' && !Number.isFinite(value))) return [];
    const isByState = values.length > 1 && finding.state === undefined;
    return [[printFormula(part), isByState ? values : entry(values, finding.state ?? 0)]];
  });
  return Object.fromEntries(entries);
}

const DEPENDENCE_WORK = 1000;

function disputed(dissent: string, { drawn }: Failure): UnresolvedError {
  return new UnresolvedError(`${dissent} The problem is ${JSON.stringify(problemToData(drawn.problem))}.`);
}

/**
 * Shrinks a refutation, checks it by other means, and finds out which of its numbers matter. Throws UnresolvedError
 * if one of those means contradicts it.
 */
export function explainRefutation(
  claim: Claim,
  found: Candidate,
  options: MinimiseOptions,
): { failure: Failure; counterexample: Counterexample; stopped?: Stop } {
  const { stopped, ...smallest } = minimise(claim, found, options);
  const failure = pinned(claim, smallest);
  const confirmations = confirmationsOf(claim, failure);
  const dissent = dissentIn(confirmations);
  if (dissent) throw disputed(dissent, failure);
  if (checkCase(claim, failure.drawn).verdict !== 'refuted')
    throw disputed('an apparent violation vanished with finer grids.', failure);
  const explorer = new Explorer(claim, options);
  return {
    failure,
    stopped,
    counterexample: {
      problem: problemToData(failure.drawn.problem),
      ...algorithmField(failure.drawn.algorithm, failure.drawn.problem.states),
      eta: 0,
      ...reportedFindingOf(failure.finding, failure.drawn),
      quantities: quantitiesOf(claim, failure),
      confirmations,
      dependence:
        !stopped && canSpellOut(smallest.drawn)
          ? dependenceOf(explorer, smallest, Math.min(DEPENDENCE_WORK, options.work ?? Infinity))
          : [],
    },
  };
}

/** Shrinks a refutation and keeps it in a folder. Returns the file's path, or throws as `explainRefutation` does. */
export function shrinkAndStore(
  claim: Claim,
  found: Candidate,
  folder: string,
  options: MinimiseOptions = {},
): string {
  const failure = pinned(claim, minimise(claim, found, options), options);
  const dissent = dissentIn(secondOpinion(claim, failure, options));
  if (dissent) throw disputed(dissent, failure);
  return storeCounterexample(folder, claim, failure);
}
