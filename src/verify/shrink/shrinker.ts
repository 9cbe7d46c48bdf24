import { type Stop, type StopOptions, stoppable } from '../../base/stoppable.js';
import { withRelations, type Claim } from '../../claims/claim.js';
import type { Case } from '../../generate/case.js';
import { Dice } from '../../generate/dice.js';
import { admit } from '../../generate/draft/admit.js';
import { cuts } from '../../generate/shrink/cuts.js';
import { LONG_DIGIT } from '../../generate/draft/decimals.js';
import { fromDraft, type Draft } from '../../generate/draft/draft.js';
import { roundFillings, trades } from '../../generate/shrink/enumerate.js';
import { canSpellOut, coarser, moves, simplerAmong } from '../../generate/shrink/index.js';
import { compareStructure, isSimpler, rankOf } from '../../generate/shrink/order.js';
import { scattered, sketches } from '../../generate/draft/sketches.js';
import { Explorer, type ExploreOptions, type Candidate } from '../search/explorer.js';
import { clarityAt, type Failure } from '../failure.js';
import { earliest, violationsOf } from './earliest.js';
import { Incumbent } from './incumbent.js';
import { byPromise, climb, type Climb } from '../search/climb.js';
import { fullRun } from '../search/full-run.js';
import type { Finding } from '../findings.js';

export interface MinimiseOptions extends ExploreOptions, Pick<StopOptions, 'interruptible'> {
  /** In the units of `Budget`: about a millisecond each. */
  readonly work?: number;
}

const DEFAULT_WORK = 5000;
/** The most that a stage may take each time, as a share of the work. Few come near it. */
const SHARES = {
  bare: 0.1,
  sketch: 0.06,
  deepen: 0.1,
  descend: 0.5,
  refit: 0.2,
  fill: 0.08,
  scatter: 0.08,
  trade: 0.1,
};
const REFITTED_CUTS = 4;
const BACKTRACK = 4;
/** The stages that improve on a failure. */
class Shrinker extends Incumbent {
  private readonly dice = Dice.of('shrink');

  constructor(
    explorer: Explorer,
    drawn: Case,
    violations: readonly Finding[],
    private readonly work: number,
    onTake: (failure: Failure) => void,
  ) {
    super(explorer, drawn, violations, onTake);
  }

  private simpler(changes: Iterable<Draft>): Generator<Draft> {
    return simplerAmong(changes, this.draft, this.explorer.ranges);
  }

  /** Some drafts, each charged for, until the work runs out. */
  private *afforded(drafts: Iterable<Draft>, hasWork: () => boolean): Generator<Draft> {
    for (const draft of drafts) {
      if (!hasWork()) return;
      this.explorer.chargeFor(draft);
      yield draft;
    }
  }

  /**
   * Takes changes for as long as one still fails. After a success it resumes near the same position in the new
   * list, since those before it have just been tried, and it ends when a whole pass finds nothing.
   */
  private descendBy(changes: (draft: Draft) => Iterable<Draft>, hasWork: () => boolean): void {
    for (let skip = 0; hasWork();) {
      let position = 0;
      const remaining = function* (draft: Draft): Generator<Draft> {
        for (const change of changes(draft)) if (position++ >= skip) yield change;
      };
      let improved = false;
      for (const candidate of this.simpler(this.afforded(remaining(this.draft), hasWork)))
        if ((improved = this.fails(candidate))) break;
      if (!improved && skip === 0) return;
      skip = improved && position > 2 * BACKTRACK ? position - BACKTRACK : 0;
    }
  }

  private isLargerThan(other: Draft): boolean {
    return compareStructure(rankOf(this.draft), rankOf(other)) > 0;
  }

  private allot(stage: keyof typeof SHARES): () => boolean {
    return this.explorer.allot(SHARES[stage] * this.work);
  }

  private descend(): void {
    const { ranges } = this.explorer;
    this.descendBy((draft) => moves(draft, ranges), this.allot('descend'));
  }

  /**
   * Tries round numbers in a structure, simplest first. A plain violation is taken over a faint one even if it is
   * less simple. True if nothing simpler than the result was left untried.
   */
  private fill(structure: Draft, stage: keyof typeof SHARES): boolean {
    const { ranges } = this.explorer;
    const hasWork = this.allot(stage);
    const size = rankOf(structure);
    let rank = rankOf(this.draft);
    const most = (): number => (compareStructure(size, rank) < 0 || this.clarity < 1 ? Infinity : rank.cost);
    for (const filling of this.afforded(roundFillings(structure, ranges, most), hasWork)) {
      const draft = admit(filling, ranges);
      if (!draft || (this.clarity >= 1 && !isSimpler(rankOf(draft), rank))) continue;
      if (this.accepts(draft, this.runsFreely(draft) ? fullRun(draft, ranges) : this.horizonFor(draft), 1))
        rank = rankOf(this.draft);
    }
    return hasWork();
  }

  /** Tries round numbers at random, to leave a minimum that is far from the simplest. True if it found a simpler one. */
  private scatter(): boolean {
    const { dice, draft, explorer } = this;
    const draws = function* (): Generator<Draft> {
      for (;;) yield scattered(dice, draft, explorer.ranges);
    };
    for (const candidate of this.simpler(this.afforded(draws(), this.allot('scatter'))))
      if (this.fails(candidate)) return true;
    return false;
  }

  private climbFrom(start: Candidate, share: number, plan: Pick<Climb, 'guide' | 'until'>): Candidate {
    return climb(this.explorer, start, {
      ...plan,
      dice: this.dice,
      work: share * this.work,
      keepStructure: true,
    });
  }

  /** Moves away from the threshold, which leaves room to round. */
  private deepen(): void {
    const { claim } = this.explorer;
    const bySides = withRelations(claim, {
      statement: claim.statement.map((relation) => ({ ...relation, allowance: undefined })),
    });
    const guide = this.clarity < 1 ? bySides : claim;
    const { drawn, outcome } = this.climbFrom(this.explorer.check(this.drawn, guide), SHARES.deepen, {
      guide,
      until: () => false,
    });
    if (outcome.verdict === 'refuted' && clarityAt(outcome) >= this.clarity)
      this.take(drawn, outcome.violations);
  }

  /** Makes a cut that loses the failure, and searches the remaining numbers to regain it. */
  private refit(): boolean {
    const rank = rankOf(this.draft);
    const hasWork = this.explorer.allot((SHARES.refit * this.work) / 2);
    const candidates: Candidate[] = [];
    for (const draft of this.simpler(this.afforded(cuts(this.draft), hasWork))) {
      const [states, d] = rankOf(draft).structure;
      const isLarge = states < rank.structure[0] || d < rank.structure[1];
      if (isLarge)
        candidates.push(this.explorer.check(fromDraft({ ...draft, horizon: this.horizonFor(draft) })));
    }
    const isClear = ({ outcome }: Candidate): boolean =>
      outcome.verdict === 'refuted' && clarityAt(outcome) >= this.clarity;
    for (const start of candidates.sort(byPromise).slice(0, REFITTED_CUTS)) {
      const end = this.climbFrom(start, SHARES.refit / REFITTED_CUTS, { until: isClear });
      if (isClear(end)) return this.take(end.drawn, end.outcome.violations);
    }
    return false;
  }

  private polish(): void {
    if (this.fill(this.draft, 'fill')) return;
    if (this.scatter()) this.descend();
    this.descendBy((draft) => trades(draft, this.explorer.ranges), this.allot('trade'));
    this.descend();
  }

  run(): Failure {
    const [bare, ...small] = sketches(this.drawn, this.explorer.ranges);
    const isCanonical = this.fill(bare, 'bare') && !this.isLargerThan(bare);
    if (!isCanonical || this.draft.etaUnit) {
      this.descend();
      for (const sketch of small) if (this.isLargerThan(sketch)) this.fill(sketch, 'sketch');
      while (this.refit()) this.descend();
      if (this.clarity < 1 || rankOf(this.draft).cost >= LONG_DIGIT) {
        this.deepen();
        this.descend();
      }
      this.polish();
      if (this.draft.etaUnit) {
        this.fixEta();
        this.descend();
        this.polish();
      }
    }
    return earliest(this.explorer, { drawn: this.drawn, finding: this.violations[0] }, this.clarity);
  }
}

/** The simplest case that we can find to refute a claim as a given one does, ending where it fails. It takes no seed. */
export function minimise(
  claim: Claim,
  refuted: Candidate,
  options: MinimiseOptions = {},
): Failure & { stopped?: Stop } {
  return stoppable<Failure>({ interruptible: options.interruptible }, (report) =>
    shrunk(claim, refuted, options, (failure) => report(0, 1, () => failure)),
  );
}

function shrunk(
  claim: Claim,
  refuted: Candidate,
  options: MinimiseOptions,
  onTake: (failure: Failure) => void,
): Failure {
  const explorer = new Explorer(claim, options);
  let { drawn } = refuted;
  let { violations } = refuted.outcome;
  onTake({ drawn, finding: violations[0] });
  for (const smaller of coarser(refuted.drawn)) {
    const found = violationsOf(explorer, smaller, 1);
    if (found.length === 0) continue;
    [drawn, violations] = [smaller, found];
    break;
  }
  if (!canSpellOut(drawn)) return earliest(explorer, { drawn, finding: violations[0] }, 0);
  return new Shrinker(explorer, drawn, violations, options.work ?? DEFAULT_WORK, onTake).run();
}
