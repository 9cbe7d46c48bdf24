import { z } from 'zod';
import { confirmations, count, exhibit, point, texts, verdict, wideNumber } from './common.js';

const counterexample = exhibit.extend({
  quantities: z.record(z.string(), z.union([wideNumber, z.array(wideNumber)])),
  confirmations,
  dependence: z.array(
    z.object({
      name: z.string(),
      value: z.number(),
      failsAt: z.array(z.number()),
      notAt: z.array(z.number()),
    }),
  ),
});

/** Of `falsify` or `shrink`. */
export const storedConjecture = z
  .object({
    command: z.enum(['falsify', 'shrink']),
    claim: texts.min(1),
    assume: texts,
    along: z.enum(['run', 'flow']),
    verdict,
    seed: count.optional(),
    cases: count,
    decisive: count,
    coverage: z.record(z.string(), z.tuple([wideNumber, wideNumber])).nullish(),
    doubt: z.string().optional(),
    counterexample: counterexample.nullable(),
    file: z.string().optional(),
    closest: point.optional(),
    shortfall: point.optional(),
    unresolved: z.string().optional(),
  })
  .refine(
    ({ verdict, counterexample }) => (verdict === 'refuted') === (counterexample !== null),
    'a refutation and a counterexample go together',
  );

export const storedReplay = z.object({
  command: z.literal('replay'),
  verdict,
  files: z.array(
    z.object({
      file: z.string(),
      claim: z.string(),
      verdict,
      point: point.optional(),
      mutant: z.object({ id: z.string() }).optional(),
      confirmations: confirmations.default([]),
    }),
  ),
  skipped: z.array(z.object({ file: z.string() })).optional(),
});

const tightness = z.object({
  relation: z.string(),
  allowance: z.string().optional(),
  verdict,
  bestRatio: z.number(),
  witness: exhibit.nullable(),
});

export const storedTighten = z.object({
  command: z.literal('tighten'),
  seed: count,
  verdict,
  claims: z.array(z.object({ id: z.string(), equation: z.string(), relations: z.array(tightness) })),
});

const subject = z.object({
  id: z.string(),
  kind: z.enum(['algorithm', 'bound']),
  title: z.string(),
  statement: texts.optional(),
  cases: count,
  decisive: count,
  counterexample: exhibit.extend({ claim: z.string() }).nullable(),
});

export const storedMutants = z.object({
  command: z.literal('mutants'),
  seed: count,
  verdict,
  mutants: z.array(subject.extend({ killedBy: texts })),
  controls: z.array(subject.extend({ survived: z.boolean() })),
  headlines: z.array(z.object({ family: z.string(), refutedBy: texts })),
  unrefuted: texts,
});

export const storedConform = z.object({
  command: z.literal('conform'),
  implementation: z.string(),
  verdict: z.enum(['conforms', 'differs', 'undecided']),
  level: z.number(),
  draws: count,
  findings: z.array(z.object({ test: z.string(), message: z.string() })),
  tested: texts,
  notTested: texts,
});

export type StoredConjecture = z.infer<typeof storedConjecture>;
export type StoredReplay = z.infer<typeof storedReplay>;
export type StoredTighten = z.infer<typeof storedTighten>;
export type StoredMutants = z.infer<typeof storedMutants>;
export type StoredConform = z.infer<typeof storedConform>;
