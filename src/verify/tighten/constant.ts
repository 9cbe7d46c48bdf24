/** A claim with a free positive constant, and the value of it that a case needs. */
import { rounded } from '../../base/digits.js';
import * as wide from '../../base/wide.js';
import { vary, type Claim } from '../../claims/claim.js';
import type { Case } from '../../generate/case.js';
import type { Conjecture } from '../files/conjecture.js';
import type { Finding } from '../findings.js';
import type { Explorer } from '../search/explorer.js';

/** `lower`: a larger constant makes the claim weaker, so each refutation gives a lower bound on the best one. */
export type Bound = 'lower' | 'upper';

/** A case, and the weakest claim that it was seen to refute. */
export interface Need {
  readonly drawn: Case;
  readonly value: number;
  /** Whether that is all that the case needs, to about 1%. If not, numerical error ended the refutations. */
  readonly isSharp: boolean;
  /** Whether the case refuted every value at which it could be judged, up to a huge one. */
  readonly isEndless: boolean;
}

/** The values that are tried first. Bisection goes on from there, to four digits. */
const LADDER = Array.from({ length: 25 }, (_, j) => Number(`1e${2 * j - 24}`));
const DIGITS = 4;
const HUGE = 1e6;
/** A refutation takes 50 errors, which is then 1% of a side. */
const SHARP = 2e-4;

function isSharp({ lhs, rhs, error }: Finding): boolean {
  return wide.compare(error, wide.mul(SHARP, wide.max(wide.abs(lhs), wide.abs(rhs)))) <= 0;
}

export class FreeConstant {
  /** Unknown until some case has refuted the claim at one end of the ladder only. */
  bound?: Bound;

  constructor(
    private readonly conjecture: Conjecture,
    readonly name: string,
  ) {}

  claimAt(value: number): Claim {
    const { claim } = this.conjecture;
    return vary(claim, { id: claim.id, let: { ...claim.let, [this.name]: value } });
  }

  /** Larger for a value that makes the claim weaker. */
  weakness(value: number): number {
    return this.bound === 'upper' ? 1 / value : value;
  }

  /** Undefined if the case refutes the claim at no value. Throws InputError if the claim is not monotone in the constant. */
  needOf(explorer: Explorer, drawn: Case): Need | undefined {
    const outcomeOf = explorer.trial(drawn);
    const verdictAt = (value: number): string => outcomeOf(this.claimAt(value)).verdict;
    const verdicts = LADDER.map(verdictAt);
    const [first, last] = [verdicts.indexOf('refuted'), verdicts.lastIndexOf('refuted')];
    if (first < 0) return undefined;
    const [holdsBelow, holdsAbove] = [verdicts.slice(0, last), verdicts.slice(first)].map((part) =>
      part.includes('held'),
    );
    if (holdsBelow) this.learn('upper');
    if (holdsAbove) this.learn('lower');
    if ((first === 0) !== (last === LADDER.length - 1)) this.bound ??= first === 0 ? 'lower' : 'upper';

    let [failing, other] =
      this.bound === 'upper' ? [LADDER[first], LADDER[first - 1]] : [LADDER[last], LADDER[last + 1]];
    const isAtEnd = other === undefined;
    while (!isAtEnd) {
      const middle = rounded(Math.sqrt(failing * other), DIGITS);
      if (middle === failing || middle === other) break;
      if (verdictAt(middle) === 'refuted') failing = middle;
      else other = middle;
    }
    const sharp = !isAtEnd && outcomeOf(this.claimAt(failing)).violations.some(isSharp);
    const isEndless = !sharp && !holdsBelow && !holdsAbove && this.weakness(failing) >= HUGE;
    return { drawn, value: failing, isSharp: sharp, isEndless };
  }

  private learn(bound: Bound): void {
    if ((this.bound ??= bound) === bound) return;
    this.conjecture.place.fail(
      `the claim is not monotone in ${this.name}: raising it mends some cases and breaks others. ` +
        `Let ${this.name} stand once, as a factor of a term that keeps its sign, as in ${this.name}*abs(V).`,
    );
  }
}
