/** The search of `falsify`, `tighten` and `mutants`: rounds of random cases, each followed by climbs from the closest. */
import type { Claim } from '../../claims/claim.js';
import type { Case } from '../../generate/case.js';
import { Dice } from '../../generate/dice.js';
import { byPromise, isRefuted, pursue } from './climb.js';
import type { Explorer, Candidate } from './explorer.js';
import { follow, followToTheEnd } from './follow.js';
import { meetHypothesis } from './hypotheses.js';
import type { Origin } from './result.js';

/** A way to draw cases. A draw that would break the paper's assumptions is undefined. */
export interface CaseSource {
  /** Its share of the work. */
  readonly weight: number;
  /** Whether its cases are seen on one grid only, unless they seem to end the search. */
  readonly isScreened?: boolean;
  /** The work that its cases may take, if that is more than the round allows. */
  readonly caseWork?: number;
  draw(dice: Dice): Case | undefined;
}

/** The work of one round: on a source of weight 1, on the climbs of one guide, and the most on one case. */
export interface Round {
  readonly drawing: number;
  readonly climbing: number;
  readonly caseWork: number;
}

export interface Plan {
  readonly seed: number;
  /** In the units of `Budget`. */
  readonly work: number;
  readonly sources: readonly CaseSource[];
  /** The explorer's claim, and variants that say the same with other allowances. */
  readonly guides: readonly Claim[];
  round(index: number): Round;
  /** How many sources send their best draw to climb. The better half climb on, with twice the work. */
  readonly rivals: number;
  /** The work on making the best case of a climb larger; see `follow`. */
  readonly following?: number;
  /** Nothing is screened until this many cases have been decisive. */
  readonly decisive?: number;
  /** What ends the search, beside a refutation. */
  readonly isEnough?: (candidate: Candidate) => boolean;
  /** Cases not to climb from, or to. */
  readonly avoid?: (candidate: Candidate) => boolean;
}

/** A case that was judged in full, with the guide by which its ratio was measured. */
export interface Found extends Candidate {
  readonly guide: Claim;
  readonly origin: Origin;
}

export class Search {
  /** What ended the search, or else the closest case so far. */
  best?: Found;
  private isOver = false;
  private readonly hasWork: () => boolean;

  constructor(
    readonly explorer: Explorer,
    private readonly plan: Plan,
  ) {
    this.hasWork = explorer.allot(plan.work);
  }

  private get goesOn(): boolean {
    return !this.isOver && this.hasWork();
  }

  private readonly isLast = (candidate: Candidate): boolean =>
    isRefuted(candidate) || this.plan.isEnough?.(candidate) === true;

  private note(found: Found): void {
    if (this.isOver) return;
    this.isOver = this.isLast(found);
    const isCloser = found.guide === this.plan.guides[0] && (!this.best || byPromise(found, this.best) < 0);
    if (this.isOver || isCloser) this.best = found;
  }

  /** Tries some cases in their order, for as long as the work lasts. */
  tryAll(cases: Iterable<Case>, origin: Origin, work = Infinity): void {
    const mayGoOn = this.explorer.allot(work);
    const dice = Dice.of(origin);
    for (const drawn of cases) {
      if (!this.goesOn || !mayGoOn()) return;
      this.candidatesNear(drawn, origin, dice);
    }
  }

  /** Makes a case larger in each way that brings it closer to failing. */
  followFrom(start: Candidate, guide: Claim): void {
    const { following } = this.plan;
    const best =
      following && this.goesOn && !this.isLast(start)
        ? follow(this.explorer, start, guide, following)
        : start;
    this.note({ ...best, guide, origin: 'search' });
  }

  /** One candidate for each guide. */
  private judge(drawn: Case, origin: Origin, isScreened = false): Candidate[] {
    const { guides } = this.plan;
    const coarse = isScreened && this.explorer.screenBy(guides, drawn);
    if (coarse && !this.isLast(coarse[0])) return coarse;
    const candidates = this.explorer.checkBy(guides, drawn);
    this.note({ ...candidates[0], guide: guides[0], origin });
    return candidates;
  }

  /** Those of a case, once it is changed to meet the hypotheses as far as it can be. */
  private candidatesNear(drawn: Case, origin: Origin, dice: Dice, isScreened = false): Candidate[] {
    let candidates = this.judge(drawn, origin, isScreened);
    for (let remedies = 0; remedies < this.explorer.claim.assume.length + 1; remedies++) {
      const changed = meetHypothesis(this.explorer, candidates[0], dice);
      if (!changed) break;
      candidates = this.judge(changed, origin, isScreened);
    }
    return candidates;
  }

  /** For each guide, the most promising of some draws from a source. */
  private drawFrom(source: CaseSource, dice: Dice, work: number): (Candidate | undefined)[] {
    const mayDraw = this.explorer.allot(work);
    const leaders: (Candidate | undefined)[] = [];
    while (this.goesOn && mayDraw()) {
      const drawn = source.draw(dice);
      const isScreened = source.isScreened && this.explorer.decisive >= (this.plan.decisive ?? 0);
      const candidates = drawn ? this.candidatesNear(drawn, 'random', dice, isScreened) : [];
      for (const [g, candidate] of candidates.entries()) {
        const leader = leaders.at(g);
        leaders[g] =
          this.plan.avoid?.(candidate) || (leader && byPromise(leader, candidate) <= 0) ? leader : candidate;
      }
    }
    return leaders;
  }

  /** Successive halving. The best draw of all would be a poor guide alone: often nothing is at stake in it. */
  private race(starts: readonly Candidate[], guide: Claim, dice: Dice, work: number): Candidate {
    const { explorer, plan } = this;
    const heats = Math.ceil(Math.log2(starts.length)) + 1;
    let field = starts.map(({ drawn }) => explorer.check(drawn, guide));
    for (let heat = 1; heat <= heats; heat++) {
      // The best of earlier rounds joins only for the final, so that newcomers have had their chance to grow.
      if (heat === heats && heats > 1 && this.best?.guide === guide) field.push(this.best);
      const climb = { dice, guide, work: work / heats / field.length, until: this.isLast, avoid: plan.avoid };
      for (const [i, start] of field.entries())
        if (this.isLast((field[i] = pursue(explorer, start, climb)))) return field[i];
      field = field.sort(byPromise).slice(0, Math.ceil(field.length / 2));
    }
    return field[0];
  }

  private *playRound(index: number): Generator<void> {
    const { explorer, plan } = this;
    const { drawing, climbing, caseWork } = plan.round(index);
    const dice = Dice.of(plan.seed, 'search', index);
    const allow = (source: CaseSource): number =>
      (explorer.meter.caseWork = Math.max(caseWork, source.caseWork ?? 0));
    const leaders = plan.guides.map((): (Candidate & { source: CaseSource })[] => []);
    for (const source of plan.sources) {
      allow(source);
      this.drawFrom(source, dice, source.weight * drawing).forEach(
        (leader, g) => leader && leaders[g].push({ ...leader, source }),
      );
      yield;
    }

    // An identity has no margin to climb, only numerical error.
    const isIdentity = plan.guides[0].statement.every(({ op }) => op === '==');
    if (isIdentity && explorer.decisive > explorer.cases / 4) return;
    for (const [g, guide] of plan.guides.entries()) {
      const ranked = leaders[g].sort(byPromise);
      if (ranked.length === 0 || !this.goesOn) continue;
      // Lest the same sources win each time, any one has a chance in every third round.
      const starts =
        ranked.length > plan.rivals && index % 3 === 2 ? [dice.pick(ranked)] : ranked.slice(0, plan.rivals);
      allow(starts[0].source);
      this.followFrom(this.race(starts, guide, dice, climbing), guide);
      yield;
    }
  }

  /** Plays rounds until the search is over, or its work or time is used up. It pauses about once a second. */
  *run(): Generator<void> {
    for (let index = 0; this.goesOn; index++) yield* this.playRound(index);
  }

  /** Follows the closest case as far as it goes, whatever the clock. Names a direction in which it is still closing in. */
  openDirection(): string | undefined {
    if (this.isOver || this.best?.outcome.verdict !== 'held') return undefined;
    // The ratio of an identity is only the share of its error in use.
    const { relation } = this.best.outcome.closest ?? {};
    if (this.explorer.claim.statement.some(({ text, op }) => text === relation && op === '=='))
      return undefined;
    const { best, growsWith } = followToTheEnd(this.explorer, this.best);
    this.note({ ...best, guide: this.plan.guides[0], origin: 'search' });
    return growsWith;
  }
}
