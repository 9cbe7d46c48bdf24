import * as wide from '../base/wide.js';
import type { Claim } from '../claims/claim.js';
import type { Case, Horizon } from '../generate/case.js';
import { Dice } from '../generate/dice.js';
import { etaOf } from '../generate/resolve.js';
import { admit } from '../generate/shrink/admit.js';
import { cuts } from '../generate/shrink/cuts.js';
import { LONG_DIGIT } from '../generate/shrink/decimals.js';
import { fromDraft, toDraft, type Draft } from '../generate/shrink/draft.js';
import { roundFillings, trades } from '../generate/shrink/enumerate.js';
import { canSpellOut, coarser, moves, simplerAmong } from '../generate/shrink/index.js';
import { compareStructure, isSimpler, rankOf } from '../generate/shrink/order.js';
import { sketches } from '../generate/sketches.js';
import { Explorer, type ExploreOptions, type Probe } from './explorer.js';
import {
  clarityAt,
  clarityOf,
  earliest,
  horizonAt,
  toDigits,
  violationsOf,
  type Failure,
} from './failure.js';
import { byPromise, climb } from './search.js';
import { fullRun, isGaussian } from './simplest.js';
import type { Finding } from './survey.js';

export interface MinimiseOptions extends ExploreOptions {
  /** In the units of `Meter`: about a millisecond each. */
  readonly work?: number;
}

const DEFAULT_WORK = 5000;
/** The share of the work that one stage may take. */
const SHARES = { bare: 0.1, sketch: 0.06, deepen: 0.1, descend: 0.5, refit: 0.2, fill: 0.1, trade: 0.1 };
const REFITTED_CUTS = 4;
const BACKTRACK = 4;
/** What it costs to check and rank one state of a draft. */
const DRAFT_WORK = 0.1;
/** A failure within this many steps is cheaper to follow by its step than by its time. */
const FEW_STEPS = 4;

/** The simplest failure so far, and the stages that improve on it. */
class Shrinker {
  private readonly dice = Dice.of('shrink');
  private draft: Draft;
  /** The clarity that a violation must keep: plain, or as near to that as we have come. */
  private clarity: number;

  constructor(
    private readonly explorer: Explorer,
    private drawn: Case,
    private violations: readonly Finding[],
    private readonly work: number,
  ) {
    this.draft = toDraft(drawn);
    this.clarity = 0;
    this.take(drawn, violations);
  }

  private take(drawn: Case, violations: readonly Finding[]): true {
    const best = Math.max(...violations.map(clarityOf));
    this.clarity = Math.max(this.clarity, best >= 1 ? 1 : best / 2);
    this.violations = violations.filter((finding) => clarityOf(finding) >= this.clarity);
    [this.drawn, this.draft] = [drawn, toDraft(drawn)];
    return true;
  }

  /** Where another draft is likeliest to fail: where this one fails first if that is soon, or else worst. */
  private horizonFor({ beta }: Draft): Horizon {
    const [first] = this.violations;
    const { k, t } = first.place;
    if (t === undefined || (k !== undefined && wide.compare(k, FEW_STEPS) <= 0))
      return horizonAt({ drawn: this.drawn, finding: first });
    const worst = this.violations.reduce((a, b) => (b.ratio > a.ratio ? b : a));
    return { time: (wide.toNumber(worst.place.t ?? t) * this.draft.beta) / beta };
  }

  private accepts(draft: Draft, horizon: Horizon, clarity = this.clarity): boolean {
    const drawn = fromDraft({ ...draft, horizon });
    const violations = violationsOf(this.explorer, drawn, clarity);
    return violations.length > 0 && this.take(drawn, violations);
  }

  /** A full run costs nothing in closed form. Some scenes have no runs. */
  private runsFreely(draft: Draft): boolean {
    return isGaussian(draft) && this.violations[0].place.t !== undefined;
  }

  private fails(draft: Draft): boolean {
    if (this.runsFreely(draft) && this.accepts(draft, fullRun(draft, this.explorer.ranges))) return true;
    return this.accepts(draft, this.horizonFor(draft));
  }

  private simpler(changes: Iterable<Draft>): Generator<Draft> {
    return simplerAmong(changes, this.draft, this.explorer.ranges);
  }

  /** Some drafts, each charged for, until the work runs out. */
  private *afforded(drafts: Iterable<Draft>, hasWork: () => boolean): Generator<Draft> {
    for (const draft of drafts) {
      if (!hasWork()) return;
      this.explorer.meter.work += DRAFT_WORK * draft.states.length;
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

  /** Tries round numbers in a structure, simplest first. True if none simpler than the result was left untried. */
  private fill(structure: Draft, stage: keyof typeof SHARES): boolean {
    const { ranges } = this.explorer;
    const hasWork = this.allot(stage);
    const size = rankOf(structure);
    let rank = rankOf(this.draft);
    const most = (): number => (compareStructure(size, rank) < 0 ? Infinity : rank.cost);
    for (const filling of this.afforded(roundFillings(structure, ranges, most), hasWork)) {
      const draft = admit(filling, ranges);
      if (!draft || !isSimpler(rankOf(draft), rank)) continue;
      if (this.accepts(draft, this.runsFreely(draft) ? fullRun(draft, ranges) : this.horizonFor(draft), 1))
        rank = rankOf(this.draft);
    }
    return hasWork();
  }

  private climbFrom(start: Probe, work: number, until: (probe: Probe) => boolean): Probe {
    return climb(this.explorer, start, { dice: this.dice, work, until, keepStructure: true });
  }

  /** Moves away from the threshold, which leaves room to round. */
  private deepen(): void {
    const start = this.explorer.check(this.drawn);
    const { drawn, outcome } = this.climbFrom(start, SHARES.deepen * this.work, () => false);
    if (outcome.verdict === 'refuted' && clarityAt(outcome) >= this.clarity)
      this.take(drawn, outcome.violations);
  }

  /** Makes a cut that loses the failure, and searches the remaining numbers to regain it. */
  private refit(): boolean {
    const rank = rankOf(this.draft);
    const hasWork = this.explorer.allot((SHARES.refit * this.work) / 2);
    const probes: Probe[] = [];
    for (const draft of this.simpler(this.afforded(cuts(this.draft), hasWork))) {
      const [states, d] = rankOf(draft).structure;
      const isLarge = states < rank.structure[0] || d < rank.structure[1];
      if (isLarge) probes.push(this.explorer.check(fromDraft({ ...draft, horizon: this.horizonFor(draft) })));
    }
    const isClear = ({ outcome }: Probe): boolean =>
      outcome.verdict === 'refuted' && clarityAt(outcome) >= this.clarity;
    for (const start of probes.sort(byPromise).slice(0, REFITTED_CUTS)) {
      const end = this.climbFrom(start, (SHARES.refit * this.work) / REFITTED_CUTS, isClear);
      if (isClear(end)) return this.take(end.drawn, end.outcome.violations);
    }
    return false;
  }

  /** A step size given as a share of a theorem's limit becomes a number, rounded down if it is beyond a double. */
  private fixEta(): void {
    const eta = etaOf(this.drawn);
    const options = typeof eta === 'number' ? [eta] : [toDigits(eta, 1), toDigits(wide.div(eta, 2), 1), eta];
    const horizon = this.drawn.horizon;
    options.some((value) =>
      this.accepts({ ...this.draft, eta: value, etaUnit: undefined }, horizon, this.clarity / 2),
    );
  }

  private polish(): void {
    if (this.fill(this.draft, 'fill')) return;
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
export function minimise(claim: Claim, refuted: Probe, options: MinimiseOptions = {}): Failure {
  const explorer = new Explorer(claim, options);
  let { drawn } = refuted;
  let { violations } = refuted.outcome;
  for (const smaller of coarser(refuted.drawn)) {
    const found = violationsOf(explorer, smaller, 1);
    if (found.length === 0) continue;
    [drawn, violations] = [smaller, found];
    break;
  }
  if (!canSpellOut(drawn)) return earliest(explorer, { drawn, finding: violations[0] }, 0);
  return new Shrinker(explorer, drawn, violations, options.work ?? DEFAULT_WORK).run();
}
