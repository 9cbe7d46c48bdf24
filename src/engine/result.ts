// The result of `wpg run`, by each of its engines.
import { z } from 'zod';
import { count, numbers, object, stopped, wideNumber } from '../base/schema.js';

const freeCount = z.union([z.number(), z.string(), z.array(z.number()).readonly()]).optional();
const formula = z.union([z.string(), z.number()]);

/** The `algorithm` block of a file. A result has it only for another algorithm than the paper's. */
export const algorithmBlock = object({
  eta: formula.optional(),
  update: z.enum(['langevin', 'mirror', 'any']).optional(),
  critic: object({
    every: freeCount,
    backups: freeCount,
    error: z.union([formula, z.record(z.string(), formula).readonly()]).optional(),
  }).optional(),
}).optional();

export const instant = object({
  /** Null for the flow. */
  k: wideNumber.nullable(),
  time: wideNumber,
});
export type Instant = z.infer<typeof instant>;

/** The formulas of `show`, by their text: one number, or one for each state. Null is undefined or infinite. */
export const shownFields = {
  shown: z.record(z.string(), z.union([wideNumber.nullable(), z.array(wideNumber.nullable())])).optional(),
  /** The numerical error of each, in any state. */
  shownError: z.record(z.string(), wideNumber).optional(),
};
export type Shown = z.infer<z.ZodObject<typeof shownFields>>;

/** The density of one action coordinate, at some points. */
const curve = object({ action: numbers, density: numbers }).refine(
  ({ action, density }) => action.length === density.length,
  'each action needs one density',
);
export type Curve = z.infer<typeof curve>;

const summary = object({
  /** The expected discounted sum of r alone, without entropy and penalty, from rho_0. */
  plainReturn: z.number(),
  /** By state: the mean and standard deviation of each action coordinate. */
  policy: z.array(object({ mean: numbers.min(1), std: numbers.min(1) })),
});
export type Summary = z.infer<typeof summary>;

/** What one theorem promises of a run: the gap at time t = eta k is at most exp(-rate t) E_0 + bias. */
const gapBound = object({
  theorem: z.enum(['paper', 'sharpened']),
  /** Null for the flow. */
  eta_0: wideNumber.nullable(),
  rate: wideNumber,
  /** Null if eta is above eta_0, where the theorem promises nothing. */
  bias: wideNumber.nullable(),
});
export type GapBound = z.infer<typeof gapBound>;

const common = object({
  command: z.literal('run'),
  mode: z.enum(['steps', 'flow', 'limit']),
  /** The content of the problem's file, as YAML. Older results have none. */
  definition: z.string().optional(),
  states: z.array(z.string()).min(1),
  actions: z.array(z.string()).min(1),
  /** Under a schedule, the size of the first step. */
  eta: wideNumber.nullable(),
  algorithm: algorithmBlock,
  steps: wideNumber.nullable(),
  time: wideNumber.nullable(),
  stopped,
  /** J of (4). */
  objective: z.number(),
  ...summary.shape,
  /** At the end of the run. */
  ...shownFields,
  /** Why the theorem does not cover this algorithm, or this problem if a quick look finds a reason. */
  outsideTheorem: z.string().nullable(),
  /** The theorems' bounds on the gap. Unless eta is eta0, their inputs come from one quick pass, and may be loose. */
  bounds: z.array(gapBound).readonly().default([]),
});

const onGrid = object({
  ...common.shape,
  engine: z.enum(['density', 'reference']),
  /** V* and the last V, by state. */
  optimalValue: numbers,
  value: numbers,
  /** E, the largest V* - V. */
  gap: wideNumber,
  /** In the limit, the gap again, under the name that conjectures use. */
  E_limit: wideNumber.optional(),
  /** Bounds the numerical error of `value` and of `optimalValue`. */
  error: z.number(),
  gapError: wideNumber,
  trace: z.array(object({ ...instant.shape, gap: z.number(), value: numbers, ...shownFields })),
  /** For the first few states: the density of the first action coordinate along the run, and under pi*. */
  densities: z.array(object({ optimal: curve, along: z.array(curve.and(instant)) })).default([]),
});
export type RunResult = z.infer<typeof onGrid>;

const estimate = object({
  value: numbers,
  /** Of `value`, from the scatter of independent replicas. */
  standardError: numbers,
  /** Bounds the error of each entry of `value` and of V*, bias included, with 99.9% confidence. */
  error: z.number(),
  /** Null unless V* is established. */
  gap: z.number().nullable(),
  gapError: z.number().nullable(),
});
export type ParticleEstimate = z.infer<typeof estimate>;

const byParticles = object({
  ...common.shape,
  engine: z.literal('particles'),
  /** For each state, over all replicas. */
  particles: count,
  replicas: count,
  seed: count,
  optimalValue: numbers.nullable(),
  optimalValueSource: z.enum(['grid', 'sampled']).nullable(),
  ...estimate.shape,
  /** The part of `error` that is for the entropy's bias and for actions that no particle sampled. */
  bias: z.number().default(0),
  /** The same, in words. */
  entropyBias: z.string(),
  /** Older results have no `error` here. */
  trace: z.array(
    object({ ...instant.shape, ...estimate.shape, ...shownFields, error: z.number().optional() }),
  ),
});
export type ParticleResult = z.infer<typeof byParticles>;

export const runResult = z.discriminatedUnion('engine', [onGrid, byParticles]).refine((run) => {
  const { states, value, optimalValue, policy } = run;
  return (
    [value, optimalValue ?? value, policy].every(({ length }) => length === states.length) &&
    (run.engine === 'particles' || run.densities.length <= states.length)
  );
}, 'the lists by state differ in length');
export type AnyRunResult = z.infer<typeof runResult>;
