import { z } from 'zod';
import { count, object } from '../../base/schema.js';
import { tally, verdict } from '../result.js';
import { overallVerdict } from '../verdict.js';

const shard = object({
  /** From 1 to `count`. It takes the cases whose index leaves the remainder `index - 1`. */
  index: count.min(1),
  count,
}).refine(({ index, count }) => index <= count, 'the index is above the count');
export type Shard = z.infer<typeof shard>;

/** What was asked for. Shards of one run agree on all of it but `shard.index`. */
const request = object({
  seed: count,
  /** Cases for each claim, in all shards together; null if only the time was limited. */
  runs: count.nullable(),
  shard: shard.optional(),
  /** The file, if the claims were checked on one problem alone. */
  problem: z.string().optional(),
  /** SHA-256 of that problem's content, comments and layout aside. Older results have none. */
  problemDigest: z.string().optional(),
  /** That content, as YAML. Older results have none. */
  definition: z.string().optional(),
});
export type Request = z.infer<typeof request>;

const claim = object({
  id: z.string(),
  equation: z.string(),
  /** Marks a check of algebraic consistency, which is not evidence. */
  algebraic: z.literal(true).optional(),
  verdict,
  ...tally.shape,
  /** The largest share of its allowance that the claim used; 0 if no case measured one. */
  worstRatio: z.number(),
  /** The file that holds its shrunk counterexample, or the stored one that still refutes it. */
  counterexample: z.string().optional(),
})
  .refine(
    ({ cases, decisive, nontrivial, refuted, undecided }) =>
      Math.max(nontrivial, refuted) <= decisive && decisive + undecided <= cases,
    'its counts of cases contradict each other',
  )
  .refine(
    ({ verdict, refuted, counterexample }) =>
      (verdict === 'refuted') === (refuted > 0 || counterexample !== undefined),
    'its verdict contradicts its count of refutations',
  );
export type ClaimResult = z.infer<typeof claim>;

/** Histograms of the cases that were drawn. A bin reaches from its `from` to the next one's. `step` is eta * beta. */
const spread = z.record(
  z.enum(['states', 'd', 'gamma', 'tau', 'beta', 'step']),
  z.array(object({ from: z.number(), cases: count })),
);
export type Spread = z.infer<typeof spread>;

export const checkResult = object({
  command: z.literal('check'),
  ...request.shape,
  verdict,
  /** Whether Ctrl-C or a signal stopped it. */
  interrupted: z.boolean(),
  /** Why a counterexample could not be written. The seed and the case's index still identify it. */
  unsaved: z.string().optional(),
  /** Cases drawn in all. Each serves every claim of its scene. */
  cases: count,
  seconds: z.number(),
  claims: z.array(claim).min(1).readonly(),
  spread,
}).refine(
  ({ verdict, claims }) => verdict === overallVerdict(claims),
  'the verdict contradicts those of the claims',
);
export type CheckResult = z.infer<typeof checkResult>;
