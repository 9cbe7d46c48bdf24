import { InputError } from '../../base/errors.js';
import type { Claim } from '../../claims/claim.js';
import { RANGE_NAMES, type Case, type Limits } from '../../generate/case.js';
import { isNontrivial } from '../../generate/problems.js';
import { mdpOf } from '../../generate/derived.js';
import { toLinear } from '../../generate/draft/linear.js';
import { admit } from '../../generate/draft/admit.js';
import { fromDraft, type Draft } from '../../generate/draft/draft.js';
import type { Ranges } from '../../generate/draft/knobs.js';
import { Extent } from './coverage.js';
import { Meter } from './meter.js';
import { checkClaims, screenClaims, trialOf, type Outcome, type TrialOptions } from '../trial.js';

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
const DRAFT_WORK = 0.1;

/** A case with what it showed. */
export interface Candidate {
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
  screened = 0;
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

  /** Counts the work of checking a draft. */
  chargeFor({ states, actions }: Draft): void {
    const summands = states.reduce((total, { reward }) => total + toLinear(reward).terms.length, 0);
    this.meter.add(DRAFT_WORK * Math.max(states.length * (1 + actions.length / 100), summands / 5));
  }

  /** A changed draft in normal form, if it is within the ranges and the paper's assumptions. */
  admit(changed: Draft): Draft | undefined {
    this.chargeFor(changed);
    return admit(changed, this.ranges);
  }

  caseOf(changed: Draft): Case | undefined {
    const admitted = this.admit(changed);
    return admitted && fromDraft(admitted);
  }

  count(candidate: Candidate): Candidate {
    const { verdict } = candidate.outcome;
    this.cases++;
    if (verdict === 'held' || verdict === 'refuted') this.countDecisive(candidate);
    if (verdict === 'undecided') this.undecided++;
    this.unresolved ??= candidate.outcome.unresolved;
    return candidate;
  }

  private countDecisive({ drawn, outcome }: Candidate): void {
    this.decisive++;
    if (isNontrivial(mdpOf(drawn.problem))) this.nontrivial++;
    this.extent.add(drawn, outcome.times);
  }

  private judge(judge: typeof screenClaims, guides: readonly Claim[], drawn: Case): Candidate[] {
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
  checkBy(guides: readonly Claim[], drawn: Case): Candidate[] {
    const candidates = this.judge(checkClaims, guides, drawn);
    this.count(candidates[0]);
    return candidates;
  }

  screenBy(guides: readonly Claim[], drawn: Case): Candidate[] {
    this.screened++;
    return this.judge(screenClaims, guides, drawn);
  }

  /** A judge of variants of the claim on one case, which is solved once for all of them. */
  trial(drawn: Case): (variant: Claim) => Outcome {
    const outcomeOf = trialOf([this.claim], drawn, { ...this.options, solver: this.meter.next() });
    return (variant) => {
      this.meter.add(DRAFT_WORK * drawn.problem.states.length);
      return outcomeOf(variant);
    };
  }

  check(drawn: Case, guide = this.claim): Candidate {
    return this.checkBy([guide], drawn)[0];
  }

  screen(drawn: Case, guide = this.claim): Candidate {
    return this.screenBy([guide], drawn)[0];
  }
}
