import { z } from 'zod';
import { count, numbers, object, stopped } from '../base/schema.js';
import { CONVENTIONS, type Convention } from './conventions.js';

const settings = object({
  /** The family-wise false-alarm rate. */
  level: z.number(),
  convention: z.enum(Object.keys(CONVENTIONS) as Convention[]),
  /** Chooses our inputs. The noise is the implementation's own. */
  seed: count,
  /** The bounds that each coordinate of A' is clipped to, if any. Null is no bound on that side. */
  box: z.tuple([z.number().nullable(), z.number().nullable()]).optional(),
});
export type Settings = z.infer<typeof settings>;

const finding = object({
  /** A step test, a critic hook, or one of `convention`, `precision` and `crash`. */
  test: z.string(),
  message: z.string(),
});
export type Finding = z.infer<typeof finding>;

/** The smallest errors that are caught 99 times in 100, if they are the same in every probe. */
const sensitivity = object({
  /** Relative to eta grad Q. */
  drift: z.number(),
  /** Relative to 2 tau eta. */
  variance: z.number(),
  /** Relative to sqrt(2 tau eta). */
  mean: z.number(),
  /** Between successive coordinates, particles or calls. */
  correlation: z.number(),
});
export type Sensitivity = z.infer<typeof sensitivity>;

/** A small probe that fails, and the particle whose noise is largest. */
const witness = object({
  eta: z.number(),
  tau: z.number(),
  particles: count,
  d: count,
  calls: count,
  /** For a fault that needs them: the inputs of two calls that go first. */
  after: object({ eta: z.number(), tau: z.number(), particles: count, d: count }).optional(),
  message: z.string(),
  q: object({ pull: z.number(), beta: z.number(), bend: z.number() }),
  action: numbers,
  /** A + eta grad Q(A): (16) scatters about it with standard deviation `std`. */
  expected: numbers,
  std: z.number(),
  /** Null where it is not finite. */
  next: z.array(z.number().nullable()),
});
export type Witness = z.infer<typeof witness>;

const examination = object({
  verdict: z.enum(['conforms', 'differs', 'undecided']),
  findings: z.array(finding),
  /** The tests that ran to their end. */
  tested: z.array(z.string()),
  notTested: z.array(z.string()),
  draws: count,
  /** The relative rounding error seen in step's results. */
  precision: z.number().nullable(),
  /** Whether the findings on a step that differs are causes, under which every test passes, or only what was seen. */
  explained: z.boolean().optional(),
  /** Null unless it conforms. Without a step it has only `critic`. */
  sensitivity: object({ ...sensitivity.partial().shape, critic: z.number() }).nullable(),
  /** Null unless the step differs, and a small probe shows that again in a fresh process. */
  smallest: witness.nullable(),
});
export type Examination = z.infer<typeof examination>;

export const conformResult = object({
  command: z.literal('conform'),
  implementation: z.string(),
  ...settings.shape,
  ...examination.shape,
  stopped,
});
export type ConformResult = z.infer<typeof conformResult>;
