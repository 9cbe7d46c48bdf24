import { InputError } from '../../base/errors.js';
import type { Claim } from '../../claims/claim.js';
import { RANGE_NAMES, type Case, type Limits } from '../../generate/case.js';
import { isNontrivial } from '../../generate/problems.js';
import { mdpOf } from '../../generate/derived.js';
import { admit } from '../../generate/shrink/admit.js';
import { fromDraft, type Draft } from '../../generate/shrink/draft.js';
import type { Ranges } from '../../generate/shrink/knobs.js';
import { Extent } from './coverage.js';
import { Meter } from './meter.js';
import { checkClaims, glance, type Outcome, type TrialOptions } from '../trial.js';

export interface ExploreOptions extends TrialOptions {
  readonly limits?: Limits;
  /** When to give up, as `Date.now()` counts. Until then, results depend on the seed alone. */
  readonly deadline?: number;
  /** Ends the search as its deadline would. */
  readonly signal?: Pick<AbortSignal, 'aborted'>;
  /** A case that needs more work than this at one resolution is given up as unresolved. */
  readonly caseWork?: number;
  /** The cases are a user's own, so a fault in one is thrown. Otherwise it only makes that case undecided. */
  readonly strict?: boolean;
}

/** What it costs to check one state of a draft. */
export const DRAFT_WORK = 0.1;

/** A case with what it showed. */
export interface Probe {
  readonly drawn: Case;
  readonly outcome: Outcome;
}

/** Tries cases for a search or a shrinker, and counts them and their work. */
export class Explorer {
  /** Cases that were judged in full, and how many of those were decisive, nontrivial or undecided. */
  cases = 0;
  decisive = 0;
  nontrivial = 0;
  undecided = 0;
  /** Why the first of those that give a reason was undecided. */
  unresolved?: string;
  /** Cases that were seen at one resolution, to steer by. */
  glances = 0;
  readonly extent = new Extent();
  readonly ranges: Ranges;
  readonly meter: Meter;

  constructor(
    readonly claim: Claim,
    readonly options: ExploreOptions = {},
  ) {
    const limits = RANGE_NAMES.map((name) => [name, options.limits?.[name]]);
    this.ranges = { ...claim.scene.extras, ...Object.fromEntries(limits) };
    this.meter = new Meter(options.solver, options.caseWork);
  }

  get isLate(): boolean {
    const { deadline = Infinity, signal } = this.options;
    return Date.now() >= deadline || signal?.aborted === true;
  }

  /** A test of whether there is time left, and some of this much work from now on. */
  allot(work: number): () => boolean {
    const end = this.meter.work + work;
    return () => this.meter.work < end && !this.isLate;
  }

  /** A changed draft in normal form, if it is within the ranges and the paper's assumptions. */
  admit(changed: Draft): Draft | undefined {
    this.meter.work += DRAFT_WORK * changed.states.length * (1 + changed.actions.length / 100);
    return admit(changed, this.ranges);
  }

  caseOf(changed: Draft): Case | undefined {
    const admitted = this.admit(changed);
    return admitted && fromDraft(admitted);
  }

  count(probe: Probe): Probe {
    const { verdict } = probe.outcome;
    this.cases++;
    if (verdict === 'held' || verdict === 'refuted') this.countDecisive(probe);
    if (verdict === 'undecided') this.undecided++;
    this.unresolved ??= probe.outcome.unresolved;
    return probe;
  }

  private countDecisive({ drawn, outcome }: Probe): void {
    this.decisive++;
    if (isNontrivial(mdpOf(drawn.problem))) this.nontrivial++;
    this.extent.add(drawn, outcome.times);
  }

  private probe(judge: typeof glance, guides: readonly Claim[], drawn: Case): Probe[] {
    try {
      const outcomes = judge(guides, drawn, { ...this.options, solver: this.meter.next() });
      return outcomes.map((outcome) => ({ drawn, outcome }));
    } catch (error) {
      if (!(error instanceof InputError) || this.options.strict) throw error;
      return guides.map(() => ({
        drawn,
        outcome: { verdict: 'undecided', violations: [], unresolved: error.message },
      }));
    }
  }

  /** `guides` are the claim itself, or variants that say the same with other allowances. The first is counted. */
  checkBy(guides: readonly Claim[], drawn: Case): Probe[] {
    const probes = this.probe(checkClaims, guides, drawn);
    this.count(probes[0]);
    return probes;
  }

  glanceBy(guides: readonly Claim[], drawn: Case): Probe[] {
    this.glances++;
    return this.probe(glance, guides, drawn);
  }

  check(drawn: Case, guide = this.claim): Probe {
    return this.checkBy([guide], drawn)[0];
  }

  glance(drawn: Case, guide = this.claim): Probe {
    return this.glanceBy([guide], drawn)[0];
  }
}
