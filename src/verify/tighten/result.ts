import { z } from 'zod';
import { count, object, stopped, texts } from '../../base/schema.js';
import { algorithmBlock } from '../../engine/result.js';
import { example, verdict } from '../result.js';
import { counterexample, definitions } from '../refute/result.js';

/** How close one inequality was brought to failing. The supremum may be higher. */
const tightness = object({
  /** Refuted if the search went beyond the bound; vacuous if no case measured a ratio. */
  verdict,
  /** The largest share of its allowance in use: 1 is tight. 0 without a witness. */
  bestRatio: z.number(),
  witness: example.nullable(),
});

const relation = object({
  ...tightness.shape,
  relation: z.string(),
  /** What the ratio is a share of, where that is not the larger side. */
  allowance: z.string().optional(),
  cases: count,
});
export type RelationTightness = z.infer<typeof relation>;

/** Its own figures are those of its tightest inequality. */
const claim = object({
  ...tightness.shape,
  id: z.string(),
  equation: z.string(),
  title: z.string(),
  relations: z.array(relation).readonly(),
});
export type ClaimTightness = z.infer<typeof claim>;

export const tightenResult = object({
  command: z.literal('tighten'),
  seed: count,
  /** The search's work, as a multiple of the default. */
  effort: z.number(),
  verdict,
  stopped,
  seconds: z.number(),
  claims: z.array(claim).readonly(),
});
export type TightenResult = z.infer<typeof tightenResult>;

/** Of `tighten --best`. */
export const bestConstantResult = object({
  command: z.literal('tighten'),
  seed: count,
  effort: z.number(),
  /** Held if there is a value, and undecided if no case needed any or the search was stopped. */
  verdict,
  stopped,
  claim: texts,
  assume: texts,
  let: definitions.optional(),
  algorithm: algorithmBlock,
  along: z.enum(['run', 'flow']),
  cases: count,
  best: object({
    name: z.string(),
    /** The witness refutes the claim at this value, so it is a `bound` on the best one. */
    value: z.number().nullable(),
    bound: z.enum(['lower', 'upper']),
    /** The parameter along which no constant suffices; `nothing` if none does on the witness as it is. */
    growsWith: z.string().nullable(),
    /** The log-log slope of the need against a size, such as 1/(1 - gamma). */
    growth: object({ in: z.string(), order: z.number() }).nullable(),
  }),
  witness: counterexample.nullable(),
  file: z.string().optional(),
  unsaved: z.string().optional(),
  unresolved: z.string().optional(),
});
export type BestConstantResult = z.infer<typeof bestConstantResult>;
