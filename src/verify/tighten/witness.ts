import { shrinkCase } from '../../generate/shrink/index.js';
import { withPinnedInputs } from '../refute/confirm.js';
import type { Explorer, Candidate } from '../search/explorer.js';
import { horizonAt, type Failure } from '../failure.js';

/** The share of its ratio that a witness may lose in becoming simpler, and the work that is spent on that. */
const [LOSS, WORK] = [1e-4, 80];

const ratioOf = ({ outcome: { verdict, closest } }: Candidate): number =>
  verdict === 'held' && closest ? closest.ratio : -Infinity;

/** A climb picks up states and digits that play next to no part. */
function simplified(explorer: Explorer, found: Candidate): Candidate {
  const hasWork = explorer.allot(WORK);
  const least = ratioOf(found) - LOSS * Math.abs(ratioOf(found));
  function descend(candidate: Candidate): Candidate {
    for (const drawn of shrinkCase(candidate.drawn, explorer.ranges)) {
      if (!hasWork()) break;
      const simpler = ratioOf(explorer.screen(drawn)) >= least && explorer.check(drawn);
      if (simpler && ratioOf(simpler) >= least) return descend(simpler);
    }
    return candidate;
  }
  return descend(found);
}

/** A case on which a claim held, as a file will keep it: simpler, its inputs pinned, and ending at its closest point. */
export function witnessOf(explorer: Explorer, found: Candidate): Failure | undefined {
  if (ratioOf(found) === -Infinity) return undefined;
  const { drawn, outcome } = simplified(explorer, found);
  const horizon = outcome.closest ? horizonAt({ drawn, finding: outcome.closest }) : drawn.horizon;
  const kept = explorer.check({ ...withPinnedInputs(explorer.claim, drawn), horizon });
  const finding = ratioOf(kept) > -Infinity ? kept.outcome.closest : outcome.closest;
  return finding && { drawn: kept.drawn, finding };
}
