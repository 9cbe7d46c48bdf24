/**
 * The schemas of this folder say what a report needs of a stored result. Other fields are passed over, and any
 * field that a later release adds must be optional, so that old results keep opening.
 */
import { z } from 'zod';
import * as wide from '../../base/wide.js';
import { fieldOf } from '../../problem/field.js';

export const count = z.int().nonnegative();
export const texts = z.array(z.string());
export const verdict = z.enum(['held', 'refuted', 'vacuous', 'undecided']);

const EXPECTED_NUMBER = 'expected a number';

/** A side of a claim that is not finite is stored as "undefined". */
export const wideNumber = z
  .union([z.number(), z.string()], EXPECTED_NUMBER)
  .refine((x) => x === 'undefined' || !Number.isNaN(wide.fromJson(x)), EXPECTED_NUMBER);

export const point = z.object({
  relation: z.string(),
  eta: wideNumber.optional(),
  k: wideNumber.optional(),
  t: wideNumber.optional(),
  label: z.string().optional(),
  state: z.string().optional(),
  lhs: wideNumber,
  rhs: wideNumber,
  error: wideNumber,
  ratio: z.number(),
  remark: z.string().optional(),
});

/** A problem file's content. It is only shown, so any table will do that is within the limits on such files. */
const problem = z
  .custom<object>((data) => typeof data === 'object' && data !== null, 'expected a problem')
  .refine((data) => fieldOf(data).kind === 'table', 'expected a problem');

export const exhibit = point.extend({ problem, file: z.string().optional() });

export const confirmations = z.array(
  z.object({
    method: z.string(),
    verdict: z.enum(['refuted', 'held', 'undecided']),
    reason: z.string().optional(),
  }),
);
