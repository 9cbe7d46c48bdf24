import * as wide from '../base/wide.js';
import type { WideJson } from '../base/wide.js';
import type { Case } from '../generate/case.js';
import { isNontrivial } from '../generate/problems.js';
import { etaOf, firstStepOf, mdpOf } from '../generate/derived.js';
import { usesEta } from '../problem/algorithm.js';
import type { Finding } from './findings.js';
import type { ReportedFinding, Tally } from './result.js';
import type { Outcome } from './trial.js';

export const NO_CASES: Tally = { cases: 0, decisive: 0, nontrivial: 0, refuted: 0, undecided: 0 };

export function tallyOf(
  { verdict, closest, shortfall, unresolved }: Outcome,
  drawn: Case,
  index: number,
): Tally {
  const decisive = verdict === 'held' || verdict === 'refuted';
  const witness = decisive && closest ? { index, ...reportedFindingOf(closest, drawn) } : undefined;
  return {
    cases: 1,
    decisive: Number(decisive),
    nontrivial: Number(decisive && isNontrivial(mdpOf(drawn.problem))),
    refuted: Number(verdict === 'refuted'),
    undecided: Number(verdict === 'undecided'),
    closest: witness,
    refutation: verdict === 'refuted' ? witness : undefined,
    shortfall: shortfall && { index, ...reportedFindingOf(shortfall, drawn) },
    unresolved: unresolved === undefined ? undefined : { index, message: unresolved },
  };
}

export function reportedFindingOf(
  { relation, place, state, lhs, rhs, error, ratio, remark }: Finding,
  drawn: Case,
): ReportedFinding {
  const json = (x: wide.Wide): WideJson =>
    typeof x === 'number' && !Number.isFinite(x) ? 'undefined' : wide.toJson(x);
  return {
    relation,
    ...(drawn.eta !== 0 && {
      eta: json(usesEta(drawn.algorithm) ? etaOf(drawn) : firstStepOf(drawn)),
    }),
    ...(place.k !== undefined && { k: json(place.k) }),
    ...(place.t !== undefined && { t: json(place.t) }),
    ...(place.label !== undefined && { label: place.label }),
    ...(state !== undefined && { state: drawn.problem.states[state] }),
    lhs: json(lhs),
    rhs: json(rhs),
    error: json(error),
    ratio,
    ...(remark !== undefined && { remark }),
  };
}

/** Commutative and associative, so that the result does not depend on how cases were shared out. */
export function addTallies(a: Tally, b: Tally): Tally {
  return {
    cases: a.cases + b.cases,
    decisive: a.decisive + b.decisive,
    nontrivial: a.nontrivial + b.nontrivial,
    refuted: a.refuted + b.refuted,
    undecided: a.undecided + b.undecided,
    closest: least(a.closest, b.closest, ({ ratio }) => -ratio),
    refutation: least(a.refutation, b.refutation, () => 0),
    shortfall: least(a.shortfall, b.shortfall, ({ ratio }) => ratio),
    unresolved: least(a.unresolved, b.unresolved, () => 0),
    disputed: least(a.disputed, b.disputed, () => 0),
  };
}

/** Ties go to the earlier case. */
function least<T extends { index: number }>(
  a: T | undefined,
  b: T | undefined,
  key: (x: T) => number,
): T | undefined {
  if (!a || !b) return a ?? b;
  return key(a) < key(b) || (key(a) === key(b) && a.index <= b.index) ? a : b;
}
