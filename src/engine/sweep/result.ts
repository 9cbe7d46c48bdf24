// The result of `wpg sweep`.
import { z } from 'zod';
import { count, object, stopped, texts, wideNumber } from '../../base/schema.js';
import { UPDATES } from '../../problem/algorithm.js';
import { algorithmBlock, instant, shownFields } from '../result.js';

const measured = object({
  gap: wideNumber.nullable(),
  gapError: wideNumber.nullable(),
  ...shownFields,
});

const outcome = object({
  ...measured.shape,
  /** Where the run ended. With `until`, where it first reached that gap, or null if it did not. */
  steps: wideNumber.nullable(),
  time: wideNumber.nullable(),
  /** With `until`: how far that time may be out. */
  timeError: z.number().optional(),
  trace: z.array(object({ ...instant.shape, ...measured.shape })),
  /** Why the run did not reach that gap. */
  unreached: z.string().optional(),
  /** Why the theorem does not cover this row's algorithm or problem. */
  outsideTheorem: z.string().optional(),
  /** Why this row has no answer. */
  unresolved: z.string().optional(),
});
export type Outcome = z.infer<typeof outcome>;

/** The least-squares line log10 |y| = intercept + order log10 x. */
const fit = object({
  order: z.number(),
  intercept: z.number(),
  /** The least and the greatest slope between neighbouring points. A power law has them equal. */
  slopes: z.tuple([z.number(), z.number()]),
  /** How many rows it uses. */
  points: count,
});
export type Fit = z.infer<typeof fit>;

export const sweepResult = object({
  command: z.literal('sweep'),
  mode: z.enum(['steps', 'flow', 'limit']),
  states: texts,
  /** The content of the problem's file, as YAML, before any value was varied. */
  definition: z.string(),
  /** The names that each row gives a value for. */
  varied: z.array(z.string()).min(1),
  /** What all rows share of another algorithm than the paper's. */
  algorithm: algorithmBlock,
  show: texts,
  stopped,
  until: z.number().nullable(),
  rows: z.array(outcome.catchall(z.union([wideNumber, z.enum(UPDATES)]))).min(1),
  /** Where just one name varies, the x of the fits: that name, or 1/(1 - gamma). */
  abscissa: z.string().nullable(),
  fits: z.record(z.string(), fit),
  /** The order of each fit. */
  orders: z.record(z.string(), z.number()),
}).refine(
  ({ rows, varied }) => rows.every((row) => varied.every((name) => name in row)),
  'a row lacks a value',
);

/** A row also has the value of each varied name, under that name. */
export type SweepResult = z.infer<typeof sweepResult>;
export type Row = SweepResult['rows'][number];

export const ROW_FIELDS = Object.keys(outcome.shape);
