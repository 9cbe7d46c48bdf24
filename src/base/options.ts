import { randomInt } from 'node:crypto';
import { InputError } from './errors.js';

const DEFAULT_SEED = 1;

export function requireWhole(
  what: string,
  value: number,
  least: number,
  most = Number.MAX_SAFE_INTEGER,
): number {
  if (Number.isSafeInteger(value) && value >= least && value <= most) return value;
  const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
  throw new InputError(`${what} must be a whole number ${range}.`);
}

export function requireSeconds(seconds?: number): number | undefined {
  if (seconds === undefined || (seconds > 0 && seconds < Infinity)) return seconds;
  throw new InputError('The number of seconds must be positive.');
}

export function seedOf(seed: number | 'random' = DEFAULT_SEED): number {
  return seed === 'random' ? randomInt(2 ** 31) : requireWhole('The seed, unless it is "random",', seed, 0);
}
