import type { Claim } from '../../claims/claim.js';
import type { Case } from '../../generate/case.js';
import { Dice } from '../../generate/dice.js';
import type { Conjecture } from '../files/conjecture.js';
import { Explorer, type Probe } from './explorer.js';
import { guidesFor } from './guides.js';
import { byPromise, isRefuted, isTight, pursue } from './climb.js';
import { repaired, simplestCases, sourcesFor, type Source } from './sources.js';

export interface HuntOptions {
  readonly seed: number;
  /** As `Date.now()` counts. */
  readonly deadline: number;
  /** In the units of `Meter`. */
  readonly work: number;
  /** Earlier failures, which are tried first. */
  readonly stored: readonly Case[];
  readonly onProgress?: (explorer: Explorer) => void;
}

/** How a refutation was come by. */
export type Origin = 'stored' | 'enumerated' | 'random' | 'search';

export interface Hunted {
  readonly explorer: Explorer;
  /** The refutation, or else the case that came closest to one, or to the hypotheses. */
  readonly best: Probe | undefined;
  /** The variant of the claim by whose ratio `best` was measured. */
  readonly guide: Claim;
  readonly origin?: Origin;
}

const ENUMERATION_WORK = 150;
/** The simplest problems have no action in them, so a brief search must not spend all its time there. */
const ENUMERATION_SHARE_OF_TIME = 0.4;
/** A round's work on draws from a source of weight 1, and the most on one climb. */
const [DRAWING_WORK, CLIMBING_WORK] = [100, 600];
/** The most work on one case, which grows from round to round. */
const [FIRST_CASE_WORK, LAST_CASE_WORK, GROWTH] = [8, 200, 1.25];

class Hunter {
  readonly explorer: Explorer;
  private readonly guides: readonly Claim[];
  private readonly hasWork: () => boolean;
  private best?: Probe;
  private found?: Hunted;

  constructor(
    { claim, limits }: Conjecture,
    private readonly options: HuntOptions,
  ) {
    this.guides = guidesFor(claim);
    this.explorer = new Explorer(this.guides[0], { limits, deadline: options.deadline });
    this.hasWork = this.explorer.allot(options.work);
  }

  private get goesOn(): boolean {
    return !this.found && this.hasWork();
  }

  /** Keeps a refutation, or the closest case so far. The probe must have been judged in full. */
  private note(probe: Probe, guide: Claim, origin: Origin): void {
    const { explorer, guides, best } = this;
    this.options.onProgress?.(explorer);
    if (isRefuted(probe)) this.found = { explorer, best: probe, guide, origin };
    else if (guide === guides[0] && (!best || byPromise(probe, best) < 0)) this.best = probe;
  }

  private tryAll(cases: Iterable<Case>, origin: Origin, work: number, shareOfTime: number): void {
    const mayGoOn = this.explorer.allot(work);
    const end = Date.now() + shareOfTime * (this.options.deadline - Date.now());
    for (const drawn of cases) {
      if (!this.goesOn || !mayGoOn() || Date.now() > end) return;
      this.note(this.explorer.check(drawn), this.guides[0], origin);
    }
  }

  /** One probe for each guide. */
  private probe(drawn: Case, isScreened: boolean): Probe[] {
    const { explorer, guides } = this;
    const glimpses = isScreened && explorer.glanceBy(guides, drawn);
    if (glimpses && !isRefuted(glimpses[0])) return glimpses;
    const probes = explorer.checkBy(guides, drawn);
    this.note(probes[0], guides[0], 'random');
    return probes;
  }

  /** For each guide, the most promising of some draws from a source. */
  private drawFrom(source: Source, dice: Dice): (Probe | undefined)[] {
    const work = source.weight * DRAWING_WORK;
    const mayDraw = this.explorer.allot(work);
    const leaders: (Probe | undefined)[] = [];
    for (let tries = 0; this.goesOn && mayDraw() && tries < 10 * work; tries++) {
      const drawn = source.draw(dice);
      if (!drawn) continue;
      const first = this.probe(drawn, source.isScreened);
      const second = repaired(this.explorer, first[0], dice);
      for (const [g, probe] of (second ? this.probe(second, source.isScreened) : first).entries()) {
        const leader = leaders.at(g);
        leaders[g] = isTight(probe) || (leader && byPromise(leader, probe) <= 0) ? leader : probe;
      }
    }
    return leaders;
  }

  /** For each guide, a climb from the best of all sources or, lest that be the same each time, of any one. */
  private playRound(sources: readonly Source[], round: number): void {
    const { explorer, guides } = this;
    const dice = Dice.of(this.options.seed, 'falsify', round);
    explorer.meter.caseWork = Math.min(LAST_CASE_WORK, FIRST_CASE_WORK * GROWTH ** round);
    const leaders = sources.map((source) => this.drawFrom(source, dice));
    // An identity has no margin to climb, only numerical error.
    const isIdentity = guides[0].statement.every(({ op }) => op === '==');
    if (isIdentity && explorer.decisive > explorer.cases / 4) return;
    guides.forEach((guide, g) => {
      const starts = leaders.flatMap((bySource) => bySource[g] ?? []).sort(byPromise);
      if (starts.length === 0 || !this.goesOn) return;
      const start = explorer.check((round % 3 === 2 ? dice.pick(starts) : starts[0]).drawn, guide);
      this.note(pursue(explorer, start, { dice, guide, work: CLIMBING_WORK }), guide, 'search');
    });
  }

  run(): Hunted {
    const { explorer } = this;
    this.tryAll(this.options.stored, 'stored', Infinity, 1);
    this.tryAll(simplestCases(explorer), 'enumerated', ENUMERATION_WORK, ENUMERATION_SHARE_OF_TIME);
    const sources = sourcesFor(explorer);
    for (let round = 0; this.goesOn; round++) this.playRound(sources, round);
    return this.found ?? { explorer, best: this.best, guide: this.guides[0] };
  }
}

/**
 * Looks for a case that refutes a conjecture: stored failures, then the simplest problems in order, then rounds
 * of random cases, each followed by climbs from the closest of them. Only the deadline depends on the machine.
 */
export function hunt(conjecture: Conjecture, options: HuntOptions): Hunted {
  return new Hunter(conjecture, options).run();
}
