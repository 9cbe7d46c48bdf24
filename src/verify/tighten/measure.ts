import { PIECES } from '../../claims/variants/pieces.js';
import { UNDECIDED_VARIANTS } from '../../claims/variants/undecided.js';
import { printFormula } from '../../formula/print.js';
import { pinned } from '../refute/confirm.js';
import { exampleOf } from '../files/example.js';
import { minimise } from '../shrink/shrinker.js';
import { maximiseRatio } from '../search/maximise.js';
import { isRefuted } from '../search/climb.js';
import type { RelationTightness } from './result.js';
import { findTargets, inequalitiesOf } from './targets.js';
import { witnessOf } from './witness.js';

/** One inequality of one target. Plain data, so that it can be sent to a worker. */
export interface Task {
  readonly id: string;
  readonly index: number;
  readonly seed: number;
  /** The work of the search, as a multiple of the default. */
  readonly effort: number;
}

/** In the units of `Budget`: about a millisecond each. A piece's best ratio is the figure that people ask for. */
const [WORK, PIECE_WORK] = [1500, 4000];
const TIGHT = 0.995;

export default function measure({ id, index, seed, effort }: Task): RelationTightness {
  const claim = inequalitiesOf(findTargets(id)[0])[index];
  const [{ text: relation, allowance }] = claim.statement;
  const work = effort * (PIECES.some((piece) => piece.id === id) ? PIECE_WORK : WORK);
  // A proved bound that is this tight has no more to give. An undecided one may yet break.
  const enough = UNDECIDED_VARIANTS.some((variant) => variant.id === id) ? Infinity : TIGHT;
  const { best, explorer } = maximiseRatio(claim, { seed, work, enough });
  const searched = {
    relation,
    ...(allowance && { allowance: printFormula(allowance) }),
    cases: explorer.cases + explorer.screened,
  };
  const found = isRefuted(best) ? pinned(claim, minimise(claim, best)) : witnessOf(explorer, best);
  if (!found) return { ...searched, verdict: 'vacuous', bestRatio: 0, witness: null };
  const { ratio } = found.finding;
  return {
    ...searched,
    verdict: best.outcome.verdict,
    // An equality may exceed 1 by its numerical error.
    bestRatio: isRefuted(best) ? ratio : Math.min(1, ratio),
    witness: exampleOf(claim, found),
  };
}
