import { z } from 'zod';
import { count, numbers, object, stopped, texts, wideNumber } from '../../base/schema.js';
import { algorithmBlock } from '../../engine/result.js';
import { confirmation, fileContent, reportedFinding, verdict } from '../result.js';
import { coverage, origin, reach } from '../search/result.js';

/** What became of a counterexample when one of its numbers was changed and the others were kept. */
const dependence = object({
  name: z.string(),
  value: z.number(),
  /** Whether the claim failed at every other value that was tried. */
  free: z.boolean(),
  failsAt: numbers.readonly(),
  /** Where it held, was undecided, or lost its hypotheses. */
  notAt: numbers.readonly(),
});
export type Dependence = z.infer<typeof dependence>;

/** A shrunk failure. */
export const counterexample = object({
  ...reportedFinding.shape,
  /** A problem file's content. */
  problem: fileContent,
  algorithm: algorithmBlock,
  /** The value there of each name in the claim and its assumptions. */
  quantities: z.record(z.string(), z.union([wideNumber, z.array(wideNumber).readonly()])),
  confirmations: z.array(confirmation).readonly(),
  dependence: z.array(dependence).readonly(),
});
export type Counterexample = z.infer<typeof counterexample>;

/** A claim's named formulas. */
export const definitions = z.record(z.string(), z.union([z.string(), z.number()])).readonly();

/** What `falsify` and `shrink` have in common. */
const conclusion = object({
  claim: z.array(z.string()).min(1).readonly(),
  assume: texts,
  let: definitions.optional(),
  /** The paper's theorem does not cover these. */
  algorithm: algorithmBlock,
  along: z.enum(['run', 'flow']),
  verdict,
  /** Cases that were judged in full before shrinking began. */
  cases: count,
  decisive: count,
  nontrivial: count,
  undecided: count,
  /** Null if no case was decisive, and in older results. */
  coverage: coverage.nullable().default(null),
  reach,
  counterexample: counterexample.nullable(),
  /** Where the counterexample was written, or why it could not be. */
  file: z.string().optional(),
  unsaved: z.string().optional(),
  /** Where a claim that was not refuted used most of its allowance. */
  closest: reportedFinding.optional(),
  /** The condition that no case met, where one came nearest to it. */
  shortfall: reportedFinding.optional(),
  unresolved: z.string().optional(),
  /** Why the search does not show that the claim holds, though no case refuted it. */
  doubt: z.string().optional(),
  stopped,
});
export type Conclusion = z.infer<typeof conclusion>;

const isConsistent = z.refine<Conclusion>(
  ({ verdict, counterexample }) => (verdict === 'refuted') === (counterexample !== null),
  'a refutation and a counterexample go together',
);

export const falsifyResult = object({
  ...conclusion.shape,
  command: z.literal('falsify'),
  name: z.string().optional(),
  expect: z.enum(['held', 'refuted']).default('held'),
  seed: count,
  /** Further cases that the search evaluated on one grid only, to steer by. */
  screened: count,
  /** Whether the clock, or a signal, ended the search. If not, the result depends on the seed alone. */
  timedOut: z.boolean(),
  interrupted: z.boolean().default(false),
  origin: origin.optional(),
}).check(isConsistent);
export type FalsifyResult = z.infer<typeof falsifyResult>;

/** Of several conjectures. It has held if each verdict is the expected one. */
export const lemmasResult = z.object({
  command: z.literal('falsify'),
  seed: count,
  verdict,
  stopped,
  conjectures: z.array(falsifyResult).readonly(),
});
export type LemmasResult = z.infer<typeof lemmasResult>;

export const shrinkResult = object({
  ...conclusion.shape,
  command: z.literal('shrink'),
  /** The size of the problem that was given. */
  original: object({ states: count, d: count }),
}).check(isConsistent);
export type ShrinkResult = z.infer<typeof shrinkResult>;

export type ConjectureResult = FalsifyResult | ShrinkResult;

const replayed = object({
  file: z.string(),
  id: z.string(),
  claim: z.string(),
  algorithm: algorithmBlock,
  /** `refuted` while the claim still fails. */
  verdict,
  /** The point that the file names, or else the worst violation, or the closest point, or the unmet assumption. */
  point: reportedFinding.optional(),
  /** Whether both sides are those in the file, to six digits. Absent if the file gives none. */
  asRecorded: z.boolean().optional(),
  /** The wrong solver that the file names and the verdict is about, and the unmutated solver's verdict on the case. */
  mutant: object({ id: z.string(), reference: verdict }).optional(),
  confirmations: z.array(confirmation).readonly(),
  unresolved: z.string().optional(),
});
export type Replayed = z.infer<typeof replayed>;

export const replayResult = object({
  command: z.literal('replay'),
  verdict,
  stopped,
  files: z.array(replayed).readonly(),
  /** The files that could not be replayed, and why. */
  skipped: z
    .array(object({ file: z.string(), message: z.string() }))
    .readonly()
    .optional(),
});
export type ReplayResult = z.infer<typeof replayResult>;
