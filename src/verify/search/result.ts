import { z } from 'zod';
import { count, object, wideNumber } from '../../base/schema.js';

const ends = z.tuple([wideNumber, wideNumber]).readonly();

/** The least and the largest value of each parameter among the decisive cases. Along the flow, eta is 0. */
export const coverage = object({
  ...{ states: ends, d: ends, gamma: ends, tau: ends, beta: ends, eta: ends, t: ends },
  /** Of the critic, where a conjecture leaves them free. */
  every: ends.optional(),
  backups: ends.optional(),
});
export type Coverage = z.infer<typeof coverage>;

/** JSON writes Infinity as null. */
const numberOrInfinity = z.union([z.number(), z.literal([Infinity, null]).transform(() => Infinity)]);

/** How far the decisive cases ran. A relaxation time is 1/beta. */
export const reach = object({
  /** How many ran for two relaxation times or more. */
  longRuns: count,
  /** The most relaxation times, and the most steps, that any ran for. */
  relaxations: numberOrInfinity,
  steps: wideNumber,
});
export type Reach = z.infer<typeof reach>;

/** How a refutation was found. */
export const origin = z.enum(['stored', 'enumerated', 'random', 'search']);
export type Origin = z.infer<typeof origin>;
