import { InputError } from '../base/errors.js';
import { quoted, suggestion } from '../base/suggest.js';
import { calculate } from '../formula/calculate.js';
import { printFormula } from '../formula/print.js';
import { callsIn, CLAIM_FUNCTIONS, namesIn, type Formula } from '../formula/tree.js';
import { dependsOnStep, type Algorithm } from './algorithm.js';
import { shown } from './fault.js';
import type { Problem } from './problem.js';

/** What a schedule may use. `eta` is the size that was drawn or given, and `t` the sum of the steps so far. */
const SCHEDULE_NAMES = ['k', 't', 'eta', 'gamma', 'tau', 'beta', 'pi'];

/** Any algorithm but the paper's takes its steps one by one. */
export const MOST_STEPS = 1_000_000;

/** A size within this share of 0 or of 1/tau is that size, as with 0.3 - 0.1*3 or 1/tau. */
const ROUNDING = 8 * Number.EPSILON;

/** Throws InputError unless a formula can be a schedule. */
export function requireSchedule(formula: Formula): void {
  const unknown = [...namesIn(formula)].find((word) => !SCHEDULE_NAMES.includes(word));
  if (unknown)
    throw new InputError(
      `a step size is a number or a formula in k, and ${quoted(unknown)} is unknown. ${suggestion(unknown, SCHEDULE_NAMES)}`,
    );
  const [call] = callsIn(formula, CLAIM_FUNCTIONS);
  if (call)
    throw new InputError(`${call.op}(...) belongs in a claim, not in a step size. Write a formula in k.`);
}

function valueOf(formula: Formula, names: Readonly<Record<string, number>>): number {
  if (formula.kind === 'number') return formula.value;
  if (formula.kind === 'name') return names[formula.name];
  return calculate(
    formula.op,
    formula.args.map((arg) => valueOf(arg, names)),
  );
}

/** The sizes of an algorithm's steps. Each is checked when it is first asked for, and a bad one is an InputError. */
export class StepSizes {
  readonly isConstant: boolean;
  private readonly sizes: number[] = [];
  private readonly times = [0];
  /** What the last time lacks of the exact sum (Kahan). */
  private lost = 0;

  constructor(
    private readonly algorithm: Pick<Algorithm, 'eta' | 'update'>,
    private readonly eta: number,
    private readonly problem: Pick<Problem, 'gamma' | 'tau' | 'beta'>,
  ) {
    this.isConstant = !algorithm.eta || !dependsOnStep(algorithm.eta);
  }

  /** The size of the step from k to k + 1. */
  at(k: number): number {
    if (this.isConstant) return (this.sizes[0] ??= this.checked(0, 0));
    for (let j = this.sizes.length; j <= k; j++) {
      const [size, time] = [this.checked(j, this.times[j]), this.times[j]];
      const later = time + (size + this.lost);
      this.lost = size + this.lost - (later - time);
      this.sizes.push(size);
      this.times.push(later);
    }
    return this.sizes[k];
  }

  /** The sum of the first k steps. */
  timeAt(k: number): number {
    if (k === 0) return 0;
    const last = this.at(k - 1);
    return this.isConstant ? k * last : this.times[k];
  }

  /** The number of steps whose sum is nearest to a time, or `most` if that is fewer. */
  stepsTo(time: number, most: number): number {
    if (time === 0) return 0;
    if (this.isConstant) return Math.min(most, Math.round(time / this.at(0)));
    let k = 0;
    while (k < most && this.timeAt(k) < time && this.timeAt(k) + this.at(k) / 2 <= time) k++;
    return k;
  }

  /** The steps at which to look at a run of so many: after its largest step, and on both sides of its sharpest changes. */
  landmarks(last: number): number[] {
    if (this.isConstant || last < 2) return [];
    const steps = Array.from({ length: last - 1 }, (_, k) => k + 1);
    const best = (score: (k: number) => number): number =>
      steps.reduce((j, k) => (score(k) > score(j) ? k : j));
    const change = (k: number): number => this.at(k) - this.at(k - 1);
    return [best((k) => this.at(k)), best(change), best((k) => -change(k))].flatMap((k) => [k, k + 1]);
  }

  private checked(k: number, t: number): number {
    const { eta, update } = this.algorithm;
    const { gamma, tau, beta } = this.problem;
    const size = eta ? valueOf(eta, { k, t, eta: this.eta, gamma, tau, beta, pi: Math.PI }) : this.eta;
    if (Math.abs(size) < ROUNDING * (t / k)) return 0;
    const subject = eta ? `The step size ${quoted(printFormula(eta))}` : 'The step size';
    const found = `${subject} is ${Number.isNaN(size) ? 'undefined' : shown(size, 6)}${this.isConstant ? '' : ` at k = ${k}`}`;
    if (!Number.isFinite(size))
      throw new InputError(`${found}. Steps count from k = 0, so write 1 + k where k would divide.`);
    if (size < 0 || (size === 0 && this.isConstant))
      throw new InputError(
        this.isConstant
          ? `${found}. It must be positive.`
          : `${found}, and a step cannot be negative. End the run earlier, or bound the schedule, as in max(0.001, ...).`,
      );
    if (update !== 'mirror' || size * tau <= 1 + ROUNDING) return size;
    throw new InputError(
      `${found}, so eta tau = ${shown(size * tau, 6)}, and mirror descent needs eta tau <= 1. Take eta at most 1/tau = ${shown(1 / tau, 6)}.`,
    );
  }
}
