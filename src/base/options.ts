import { randomInt } from 'node:crypto';
import { InputError } from './errors.js';

const DEFAULT_SEED = 1;
const MOST_WORKERS = 256;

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

export function requireWorkers(workers: number): number {
  return requireWhole('The number of workers', workers, 1, MOST_WORKERS);
}

export function requireFolderName(out?: string): void {
  if (out === '') throw new InputError('The name of the output folder is empty.');
}

export function seedOf(seed: number | 'random' = DEFAULT_SEED): number {
  return seed === 'random' ? randomInt(2 ** 31) : requireWhole('The seed, unless it is "random",', seed, 0);
}
