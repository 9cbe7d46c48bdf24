/** A claim with a free positive constant, and the value of it that a case needs. */
import { rounded } from '../../base/digits.js';
import { vary, type Claim } from '../../claims/claim.js';
import type { Case } from '../../generate/case.js';
import type { Conjecture } from '../files/conjecture.js';
import type { Explorer } from '../search/explorer.js';

/** `lower`: a larger constant makes the claim weaker, so each refutation gives a lower bound on the best one. */
export type Bound = 'lower' | 'upper';

/** A case, and the weakest claim that it was seen to refute. */
export interface Need {
  readonly drawn: Case;
  readonly value: number;
  /** Whether some weaker claim held on it. If none did, the case may defeat every constant. */
  readonly isFinite: boolean;
}

/** The values that are tried first. Bisection goes on from there, to four digits. */
const LADDER = Array.from({ length: 25 }, (_, j) => Number(`1e${2 * j - 24}`));
const DIGITS = 4;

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
    const verdicts = LADDER.map((value) => outcomeOf(this.claimAt(value)).verdict);
    const [first, last] = [verdicts.indexOf('refuted'), verdicts.lastIndexOf('refuted')];
    if (first < 0) return undefined;
    const [holdsBelow, holdsAbove] = [verdicts.slice(0, last), verdicts.slice(first)].map((part) =>
      part.includes('held'),
    );
    if (holdsBelow) this.learn('upper');
    if (holdsAbove) this.learn('lower');
    if (!holdsBelow && !holdsAbove && first === 0 && last < LADDER.length - 1) this.bound ??= 'lower';

    let [failing, other] =
      this.bound === 'upper' ? [LADDER[first], LADDER[first - 1]] : [LADDER[last], LADDER[last + 1]];
    while (other !== undefined) {
      const middle = rounded(Math.sqrt(failing * other), DIGITS);
      if (middle === failing || middle === other) break;
      if (outcomeOf(this.claimAt(middle)).verdict === 'refuted') failing = middle;
      else other = middle;
    }
    return { drawn, value: failing, isFinite: holdsBelow || holdsAbove };
  }

  private learn(bound: Bound): void {
    if ((this.bound ??= bound) === bound) return;
    this.conjecture.place.fail(
      `the claim is not monotone in ${this.name}: raising it mends some cases and breaks others. ` +
        `Let ${this.name} stand once, as a factor of a term that keeps its sign, as in ${this.name}*abs(V).`,
    );
  }
}
