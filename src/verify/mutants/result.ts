import { z } from 'zod';
import { count, object, stopped, texts } from '../../base/schema.js';
import { example, verdict } from '../result.js';

const subject = object({
  id: z.string(),
  /** A wrong solver under the paper's claims, or a false variant of one claim under the unmutated solver. */
  kind: z.enum(['algorithm', 'bound']),
  /** What was changed. */
  title: z.string(),
  /** For a bound: the id of the claim that it varies, and what it says instead. */
  of: z.string().optional(),
  statement: texts.optional(),
  /** The cases that were tried, and how many of them were decisive. */
  cases: count,
  decisive: count,
  /**
   * The first to kill it, of plain random cases, extremal families and the search, which are tried in that order.
   * Absent if it survived, and in older results.
   */
  foundBy: z.enum(['random', 'extremal', 'search']).optional(),
  /** For an algorithm: the claims that an extremal case refuted after the plain random ones had not. */
  neededExtremal: texts.optional(),
  /** A shrunk case that refutes `claim`. For an algorithm, `reference` is the unmutated solver's verdict on it. */
  counterexample: object({ ...example.shape, claim: z.string(), reference: verdict.optional() }).nullable(),
});

const mutant = object({
  ...subject.shape,
  /** The claims that it makes fail. For a bound, the claim whose variant was refuted. Empty if it survived. */
  killedBy: texts,
});
export type MutantResult = z.infer<typeof mutant>;
export type Kind = MutantResult['kind'];

/** A true variant, or the unmutated solver, put through the same trial as a mutant. */
const control = object({
  ...subject.shape,
  survived: z.boolean(),
  /** For a bound: the largest share of its allowance that it was made to use. */
  bestRatio: z.number().optional(),
});
export type ControlResult = z.infer<typeof control>;

export const mutantsResult = object({
  command: z.literal('mutants'),
  seed: count,
  /**
   * Refuted: a mutant survived, a control was killed, or no mutant refutes a headline family.
   * Vacuous: a control was never tested.
   */
  verdict,
  stopped,
  seconds: z.number(),
  mutants: z.array(mutant).readonly(),
  controls: z.array(control).readonly(),
  /** The algorithm mutants that refute each headline family. Empty unless every mutant was run. */
  headlines: z.array(object({ family: z.string(), refutedBy: texts })).readonly(),
  /** The claims that no mutant of either kind made fail. Empty unless every mutant was run. */
  unrefuted: texts,
});
export type MutantsResult = z.infer<typeof mutantsResult>;
