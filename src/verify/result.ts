// What the results of several commands have in common.
import { z } from 'zod';
import { count, object, wideNumber } from '../base/schema.js';
import { fieldOf } from '../problem/field.js';
import type { Data, ProblemData } from '../problem/write.js';
import { VERDICTS } from './verdict.js';

export const verdict = z.enum(VERDICTS);

/** The two sides of one relation at one place of a run. */
export const reportedFinding = object({
  relation: z.string(),
  eta: wideNumber.optional(),
  k: wideNumber.optional(),
  t: wideNumber.optional(),
  label: z.string().optional(),
  state: z.string().optional(),
  lhs: wideNumber,
  rhs: wideNumber,
  error: wideNumber,
  ratio: z.number(),
  remark: z.string().optional(),
});
export type ReportedFinding = z.infer<typeof reportedFinding>;

/** One more check of a violation, by another method than the one that found it. */
export const confirmation = object({
  /** `the reference`, `finer grids` or `quadrature in place of closed forms`. */
  method: z.string(),
  /** `held`: the method contradicts the violation. `undecided`: it could not tell. */
  verdict: z.enum(['refuted', 'held', 'undecided']),
  /** Why it could not tell, or the values that contradict each other. */
  reason: z.string().optional(),
});
export type Confirmation = z.infer<typeof confirmation>;

/** Content of a problem file. A report only shows it, so any table within the limits on such files will do. */
export const fileContent = z
  .custom<ProblemData>((data) => typeof data === 'object' && data !== null, 'expected a problem')
  .refine((data) => fieldOf(data).kind === 'table', 'expected a problem');

/** A counterexample or a witness of tightness, with all that `wpg replay` needs. */
export const example = object({
  ...reportedFinding.shape,
  problem: fileContent,
  /** The `case` block that makes the problem a file for `wpg replay`. */
  case: z.custom<Data>(),
  /** Where that file was written. */
  file: z.string().optional(),
});
export type Example = z.infer<typeof example>;

/** With the seed and the claim, `index` identifies the case. */
const witness = object({ ...reportedFinding.shape, index: count });
export type Witness = z.infer<typeof witness>;

const remark = object({ index: count, message: z.string() });

/** What any number of cases said about one claim, in constant space. */
export const tally = object({
  cases: count,
  decisive: count,
  nontrivial: count,
  refuted: count,
  undecided: count,
  /** The decisive case that used most of the allowance. */
  closest: witness.optional(),
  /** The first case that refuted the claim. */
  refutation: object({
    ...witness.shape,
    confirmations: z.array(confirmation).readonly().optional(),
  }).optional(),
  /** Among cases on which the claim said nothing: the condition they missed, where one came nearest to it. */
  shortfall: witness.optional(),
  /** The first case that the numerics could not resolve. */
  unresolved: remark.optional(),
  /** The first case whose violation the reference contradicted. */
  disputed: remark.optional(),
});
export type Tally = z.infer<typeof tally>;
