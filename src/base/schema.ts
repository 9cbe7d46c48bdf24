/**
 * Parts of the schemas that declare the commands' results, each in a file named result.ts. `wpg report` reads stored
 * results with them, so a field that a release adds must be optional or have a default.
 *
 * All other code takes the inferred types with `import type`, which does not load zod.
 */
import { z } from 'zod';
import * as wide from './wide.js';

/**
 * `z.object`, typed so that the comments on its fields reach the emitted .d.ts files and a user's editor.
 * `.extend` would drop them again, so spread a `.shape` instead.
 */
export function object<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> {
  return z.object(shape) as z.ZodObject<Shape>;
}

export const count = z.int().nonnegative();
export const numbers = z.array(z.number());
export const texts = z.array(z.string()).readonly();

const EXPECTED_NUMBER = 'expected a number';

/** A number, or a decimal string outside the range of a double. A side of a claim that is not finite is "undefined". */
export const wideNumber = z
  .union([z.number(), z.string()], EXPECTED_NUMBER)
  .refine((x) => x === 'undefined' || !Number.isNaN(wide.fromJson(x)), EXPECTED_NUMBER);

/** Present if `--seconds` or Ctrl-C ended the command early. The result is then of the part that was finished. */
export const stopped = z.enum(['seconds', 'interrupt']).optional();
