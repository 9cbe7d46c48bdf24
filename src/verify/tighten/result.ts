import { z } from 'zod';
import { count, object } from '../../base/schema.js';
import { example, verdict } from '../result.js';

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
  seconds: z.number(),
  claims: z.array(claim).readonly(),
});
export type TightenResult = z.infer<typeof tightenResult>;
