import { once } from 'node:events';
import { InputError, UnresolvedError } from '../base/errors.js';
import { requireFolderName, requireWorkers, seedOf } from '../base/options.js';
import { mostWorkers, type Pool } from '../verify/pool.js';

/** What `mutants` and `tighten` share: many independent searches, spread over the cores. */
export interface BatchOptions {
  readonly seed?: number | 'random';
  /** The work of each search, as a multiple of the default. */
  readonly effort?: number;
  readonly workers?: number;
  /** A folder for the cases that are found. Without it, nothing is written. */
  readonly out?: string;
  /** Replace files there that wpg did not write. */
  readonly force?: boolean;
  /** Called at the start and after each search. */
  onProgress?(done: number, total: number): void;
}

/** Checks the options and fills in their defaults. */
export function batchOf(
  { seed, effort = 1, workers = mostWorkers(), out }: BatchOptions,
  searches: number,
): { seed: number; effort: number; workers: number } {
  if (!(effort > 0 && effort < Infinity)) throw new InputError('The effort must be a positive number.');
  requireFolderName(out);
  requireWorkers(workers);
  return { seed: seedOf(seed), effort, workers: Math.min(workers, searches) };
}

/**
 * The results of all tasks, in their order. Each goes through `keep` as it arrives, so that a full disk is
 * reported at once. It closes the pool.
 */
export async function runAll<Task, Result>(
  pool: Pool<Task, Result>,
  tasks: readonly Task[],
  keep: (result: Result, index: number) => Result,
  {
    workers,
    onProgress,
    signal,
  }: Pick<BatchOptions, 'onProgress'> & { workers: number; signal?: AbortSignal },
): Promise<Result[]> {
  const results: Result[] = [];
  let [begun, done] = [0, 0];
  async function lane(): Promise<void> {
    while (begun < tasks.length) {
      const index = begun++;
      results[index] = keep(await pool.run(tasks[index]), index);
      onProgress?.(++done, tasks.length);
    }
  }
  onProgress?.(0, tasks.length);
  const interruption =
    signal &&
    once(signal, 'abort').then(() => {
      throw new UnresolvedError(`interrupted after ${done} of ${tasks.length} searches.`);
    });
  const lanes = Promise.all(Array.from({ length: workers }, lane));
  await Promise.race([lanes, interruption ?? lanes]).finally(pool.close);
  return results;
}

export const secondsSince = (start: number): number =>
  Number(((performance.now() - start) / 1000).toFixed(1));
