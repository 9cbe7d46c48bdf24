import { z } from 'zod';
import type { CheckResult } from '../../verify/check/result.js';
import { overallVerdict } from '../../verify/verdict.js';
import { confirmations, count, point, verdict } from './common.js';

const witness = point.extend({ index: count });

const remark = z.object({ index: count, message: z.string() });

const claim = z
  .object({
    id: z.string(),
    equation: z.string(),
    verdict,
    cases: count,
    decisive: count,
    nontrivial: count,
    worstRatio: z.number(),
    refuted: count,
    undecided: count,
    closest: witness.optional(),
    refutation: witness.extend({ confirmations: confirmations.optional() }).optional(),
    shortfall: witness.optional(),
    unresolved: remark.optional(),
    disputed: remark.optional(),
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

const bins = z.array(z.object({ from: z.number(), cases: count }));

/** Complete, unlike the others, because a merged result is printed again. */
export const storedCheck: z.ZodType<CheckResult> = z
  .object({
    command: z.literal('check'),
    seed: count,
    runs: count.nullable(),
    shard: z
      .object({ index: count.min(1), count })
      .refine(({ index, count }) => index <= count, 'the index is above the count')
      .optional(),
    problem: z.string().optional(),
    problemDigest: z.string().optional(),
    verdict,
    interrupted: z.boolean(),
    unsaved: z.string().optional(),
    cases: count,
    seconds: z.number(),
    claims: z.array(claim).min(1),
    spread: z.object({ states: bins, d: bins, gamma: bins, tau: bins, beta: bins, step: bins }),
  })
  .refine(
    ({ verdict, claims }) => verdict === overallVerdict(claims),
    'the verdict contradicts those of the claims',
  );
