import { UnresolvedError } from '../../base/errors.js';
import { Budget } from '../../engine/budget.js';

/** The work between two looks at the clock. */
const WORK_BETWEEN_LOOKS = 1;

export const OUT_OF_TIME = 'the time ran out. Allow more with --seconds.';

/** CPU time, so that a busy machine measures as much as an idle one. */
const secondsUsed = (): number => process.cpuUsage().user / 1e6;

/** A budget of time, shared among the phases of a measurement. */
export class Clock extends Budget {
  private readonly end: number;
  private deadline: number;

  constructor(seconds: number) {
    super(Infinity);
    this.deadline = this.end = secondsUsed() + seconds;
  }

  /** Begins a phase, which may take this share of the time that is left, and at most so many seconds. */
  allow(share: number, most = Infinity): void {
    const now = secondsUsed();
    this.deadline = now + Math.min(most, share * (this.end - now));
  }

  get isOut(): boolean {
    return secondsUsed() > this.deadline;
  }

  override spend(work: number): void {
    if ((this.spent += work) < WORK_BETWEEN_LOOKS) return;
    this.spent = 0;
    if (this.isOut) throw new UnresolvedError(OUT_OF_TIME);
  }
}
