import { z } from 'zod';
import { count, object, texts, wideNumber } from '../../base/schema.js';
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

/** The orders of magnitude between the steps that (46) certifies and those measured. The parts sum to the total. */
const slack = object({
  total: z.number(),
  parts: z.array(object({ cause: z.string(), change: z.string(), orders: z.number() })).readonly(),
});
export type Slack = z.infer<typeof slack>;

export const auditResult = object({
  command: z.literal('audit'),
  problem: object({
    file: z.string().nullable(),
    states: count,
    d: count,
    gamma: z.number(),
    tau: z.number(),
    beta: z.number(),
  }),
  eps: z.number(),
  inputs: z.record(
    z.enum([...INPUT_NAMES, 'osc_r', 'k_P']),
    object({ value: z.number(), source: z.enum(INPUT_SOURCES) }),
  ),
  /** The bound on E_0 from which the certificates start. */
  initialGap: z.number(),
  /** `recursion` is (43) unsimplified. */
  paper: object({ ...theorem.shape, recursion: certified }),
  sharpened: theorem,
  measured,
  slack: slack.nullable(),
  notes: texts,
});
export type AuditResult = z.infer<typeof auditResult>;
