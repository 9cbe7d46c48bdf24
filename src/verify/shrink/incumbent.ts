import * as wide from '../../base/wide.js';
import type { Case, Horizon } from '../../generate/case.js';
import { algorithmOf, etaOf } from '../../generate/derived.js';
import { fromDraft, toDraft, type Draft } from '../../generate/draft/draft.js';
import type { Explorer } from '../search/explorer.js';
import { clarityOf, type Failure, horizonAt, toDigits } from '../failure.js';
import { violationsOf } from './earliest.js';
import { fullRun, isGaussian } from '../search/full-run.js';
import type { Finding } from '../findings.js';

/** A failure within this many steps is cheaper to follow by its step than by its time. */
const FEW_STEPS = 4;

/** The simplest failure so far, and the test that a candidate must pass to replace it. */
export class Incumbent {
  protected draft: Draft;
  /** The clarity that a violation must keep: plain, or as near to that as we have come. */
  protected clarity = 0;

  constructor(
    protected readonly explorer: Explorer,
    protected drawn: Case,
    protected violations: readonly Finding[],
    private readonly onTake: (failure: Failure) => void,
  ) {
    this.draft = toDraft(drawn);
    this.take(drawn, violations);
  }

  protected take(drawn: Case, violations: readonly Finding[]): true {
    const best = Math.max(...violations.map(clarityOf));
    this.clarity = Math.max(this.clarity, best >= 1 ? 1 : best / 2);
    this.violations = violations.filter((finding) => clarityOf(finding) >= this.clarity);
    [this.drawn, this.draft] = [drawn, toDraft(drawn)];
    this.onTake({ drawn, finding: this.violations[0] });
    return true;
  }

  /** Where another draft is likeliest to fail: where this one fails first if that is soon, or else worst. */
  protected horizonFor({ beta }: Draft): Horizon {
    const [first] = this.violations;
    const { k, t } = first.place;
    if (t === undefined || (k !== undefined && wide.compare(k, FEW_STEPS) <= 0))
      return horizonAt({ drawn: this.drawn, finding: first });
    const worst = this.violations.reduce((a, b) => (b.ratio > a.ratio ? b : a));
    // A schedule and a critic go by the step, and a horizon in time would end their run early.
    if (algorithmOf(this.drawn)) return horizonAt({ drawn: this.drawn, finding: worst });
    return { time: (wide.toNumber(worst.place.t ?? t) * this.draft.beta) / beta };
  }

  protected accepts(draft: Draft, horizon: Horizon, clarity = this.clarity): boolean {
    const drawn = fromDraft({ ...draft, horizon });
    const violations = violationsOf(this.explorer, drawn, clarity);
    return violations.length > 0 && this.take(drawn, violations);
  }

  /** A full run costs nothing in closed form. Some scenes have no runs. */
  protected runsFreely(draft: Draft): boolean {
    return isGaussian(draft) && this.violations[0].place.t !== undefined;
  }

  protected fails(draft: Draft): boolean {
    if (this.runsFreely(draft) && this.accepts(draft, fullRun(draft, this.explorer.ranges))) return true;
    return this.accepts(draft, this.horizonFor(draft));
  }

  /** A step size given as a share of a theorem's limit becomes a number, rounded down if it is beyond a double. */
  protected fixEta(): void {
    const eta = etaOf(this.drawn);
    const options = typeof eta === 'number' ? [eta] : [toDigits(eta, 1), toDigits(wide.div(eta, 2), 1), eta];
    const horizon = this.drawn.horizon;
    options.some((value) =>
      this.accepts({ ...this.draft, eta: value, etaUnit: undefined }, horizon, this.clarity / 2),
    );
  }
}
