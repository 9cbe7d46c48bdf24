import { z } from 'zod';
import { count, texts, wideNumber } from './common.js';

const numbers = z.array(z.number());
const guarantee = z.object({ eta: wideNumber, steps: wideNumber });
const certified = z.object({ certificate: guarantee.nullable(), estimate: guarantee.optional() });

const theorem = certified.extend({
  constants: z.array(
    z.object({
      name: z.string(),
      formula: z.string(),
      value: wideNumber,
      quantity: z.string().nullable(),
      measured: z.number().nullable(),
    }),
  ),
  binding: z.record(z.string(), z.string()),
});

export const storedAudit = z.object({
  command: z.literal('audit'),
  problem: z.object({
    file: z.string().nullable(),
    states: count,
    d: count,
    gamma: z.number(),
    tau: z.number(),
    beta: z.number(),
  }),
  eps: z.number(),
  inputs: z.record(z.string(), z.object({ value: z.number(), source: z.string() })),
  initialGap: z.number(),
  paper: theorem.extend({ recursion: certified }),
  sharpened: theorem,
  measured: z.object({
    eta: z.number().nullable(),
    steps: z.number().nullable(),
    bestGap: z.number().nullable(),
    error: z.number().nullable(),
    bias: z
      .object({
        coefficient: z.number(),
        order: z.number().nullable(),
        floors: z.array(z.object({ eta: z.number(), gap: z.number() })),
      })
      .nullable(),
  }),
  slack: z
    .object({
      total: z.number(),
      parts: z.array(z.object({ cause: z.string(), change: z.string(), orders: z.number() })),
    })
    .nullable(),
  notes: texts,
});

const moment = z.object({ k: wideNumber.nullable(), time: wideNumber });

const curve = z
  .object({ action: numbers, density: numbers })
  .refine(({ action, density }) => action.length === density.length, 'each action needs one density');

/** Of any engine. */
export const storedRun = z
  .object({
    command: z.literal('run'),
    engine: z.string().optional(),
    mode: z.enum(['steps', 'flow', 'limit']),
    states: texts.min(1),
    actions: texts.min(1),
    eta: wideNumber.nullable(),
    steps: wideNumber.nullable(),
    time: wideNumber.nullable(),
    optimalValue: numbers.nullable(),
    value: numbers,
    objective: z.number(),
    plainReturn: z.number(),
    gap: wideNumber.nullable(),
    gapError: wideNumber.nullable(),
    error: z.number(),
    policy: z.array(z.object({ mean: numbers.min(1), std: numbers.min(1) })),
    trace: z.array(moment.extend({ gap: z.number().nullable(), gapError: z.number().nullish() })),
    densities: z.array(z.object({ optimal: curve, along: z.array(moment.and(curve)) })).default([]),
    outsideTheorem: z.string().nullable(),
    bounds: z
      .array(
        z.object({
          theorem: z.enum(['paper', 'sharpened']),
          eta_0: wideNumber.nullable(),
          rate: wideNumber,
          bias: wideNumber.nullable(),
        }),
      )
      .default([]),
    particles: count.optional(),
    seed: count.optional(),
    entropyBias: z.string().optional(),
  })
  .refine(
    ({ states, value, optimalValue, policy, densities }) =>
      [value, optimalValue ?? value, policy].every(({ length }) => length === states.length) &&
      densities.length <= states.length,
    'the lists by state differ in length',
  );

export type StoredAudit = z.infer<typeof storedAudit>;
export type StoredRun = z.infer<typeof storedRun>;
