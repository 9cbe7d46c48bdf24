import { z } from 'zod';
import { count, object, stopped, texts, wideNumber } from '../../base/schema.js';
import { INPUT_NAMES } from '../../problem/problem.js';
import { INPUT_SOURCES } from '../setting.js';

/** The best eta for a theorem, and the k from which it guarantees the gap. `log10Steps` counts 0 steps as 1. */
const guarantee = object({
  eta: wideNumber,
  steps: wideNumber,
  log10Eta: z.number(),
  log10Steps: z.number(),
});

/** Where an input is only estimated, `certificate` is null and `estimate` stands in its place. */
const certified = object({ certificate: guarantee.nullable(), estimate: guarantee.optional() });
export type Certified = z.infer<typeof certified>;

/** One constant of a theorem. */
const line = object({
  name: z.string(),
  formula: z.string(),
  value: wideNumber,
  /** What the constant stands for, and its value along the run; null where the run does not show it. */
  quantity: z.string().nullable(),
  measured: z.number().nullable(),
  /** value/measured, where both are positive. */
  ratio: wideNumber.nullable(),
});
export type Line = z.infer<typeof line>;

const theorem = object({
  ...certified.shape,
  log10: z.record(z.string(), z.number().nullable()),
  constants: z.array(line).readonly(),
  /** For each constant that is a maximum or a minimum, the term that attains it. */
  binding: z.record(z.string(), z.string()),
});
export type TheoremAudit = z.infer<typeof theorem>;

const measured = object({
  /** The best step size found, and the steps it takes; null if no run reached the gap. */
  eta: z.number().nullable(),
  steps: z.number().nullable(),
  /** The gap after those steps. If they are null, the smallest gap of any run, at `bestEta` after `bestSteps`. */
  bestGap: z.number().nullable(),
  bestEta: z.number().nullable(),
  bestSteps: z.number().nullable(),
  /** A bound on the numerical error of `bestGap`. */
  error: z.number().nullable(),
  /** max (T*V - V)/(1 - gamma) at that iterate: a bound on its gap that needs no V*. */
  aPosteriori: z.number().nullable(),
  /** The gap as k tends to infinity is about coefficient * eta^2. Each order is the slope from the point before. */
  bias: object({
    coefficient: z.number(),
    order: z.number().nullable(),
    floors: z.array(object({ eta: z.number(), gap: z.number(), order: z.number().nullable() })).readonly(),
  }).nullable(),
});
export type Measured = z.infer<typeof measured>;

/** The orders of magnitude between the steps that are certified and those measured. The parts sum to the total. */
const slack = object({
  total: z.number(),
  parts: z.array(object({ cause: z.string(), change: z.string(), orders: z.number() })).readonly(),
});
export type Slack = z.infer<typeof slack>;

const curve = z.array(object({ k: z.number(), gap: z.number() })).readonly();

/** What docs/certificate.md proves from the problem's own formulas. Where a part is null, a note says why. */
const instance = object({
  /** From `steps` on, the gap is at most eps for ever. It rests on enclosures alone. */
  certificate: object({
    eta: z.number(),
    steps: z.number(),
    /** The gap is at most `gap` from step k up to the next point's, and after the last point for ever. */
    envelope: curve,
    /** The measured gap at this eta, as far as the time allowed. */
    run: curve,
  }).nullable(),
  /** The same guarantee from a measured iterate. It rests on the solver's estimate of its own `error`. */
  checkpoint: object({ eta: z.number(), steps: z.number(), gap: z.number(), error: z.number() }).nullable(),
  /** Bounds on the log-Sobolev constant of pi*, one for each state. Empty if the problem could not be enclosed. */
  alpha: z.array(object({ state: z.string(), lower: z.number(), upper: z.number() })).readonly(),
  /** From the certificate to the best run. */
  slack: slack.nullable(),
});
export type InstanceAudit = z.infer<typeof instance>;

export const auditResult = object({
  command: z.literal('audit'),
  stopped,
  problem: object({
    file: z.string().nullable(),
    states: count,
    d: count,
    gamma: z.number(),
    tau: z.number(),
    beta: z.number(),
  }),
  /** The content of the problem's file, as YAML. Older results have none. */
  definition: z.string().optional(),
  eps: z.number(),
  inputs: z.record(
    z.enum([...INPUT_NAMES, 'osc_r', 'k_P']),
    object({ value: z.number(), source: z.enum(INPUT_SOURCES) }),
  ),
  /** Results stored by release 0.1 have none. */
  instance: instance.default({ certificate: null, checkpoint: null, alpha: [], slack: null }),
  /** The bound on E_0 from which the theorems' certificates start. */
  initialGap: z.number(),
  /** `recursion` is (43) unsimplified. */
  paper: object({ ...theorem.shape, recursion: certified }),
  sharpened: theorem,
  measured,
  /** From (46) to the best run. */
  slack: slack.nullable(),
  notes: texts,
});
export type AuditResult = z.infer<typeof auditResult>;
