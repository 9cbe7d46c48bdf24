import { InputError } from '../base/errors.js';
import { requireFolderName, requireSeconds, requireWorkers, seedOf } from '../base/options.js';
import { type Stop, stoppedEmptyHanded, timeoutOf } from '../base/stoppable.js';
import { mostWorkers, openPool } from '../verify/pool.js';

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
  /** Stop after this long, or at this signal, with the searches that are finished. The result then has `stopped`. */
  readonly seconds?: number;
  readonly signal?: AbortSignal;
  /** Called at the start and after each search. */
  onProgress?(done: number, total: number): void;
}

/** Checks the options and fills in their defaults. */
export function batchOf(
  { seed, effort = 1, workers = mostWorkers(), out, seconds }: BatchOptions,
  searches: number,
): { seed: number; effort: number; workers: number } {
  if (!(effort > 0 && effort < Infinity)) throw new InputError('The effort must be a positive number.');
  requireFolderName(out);
  requireWorkers(workers);
  requireSeconds(seconds);
  return { seed: seedOf(seed), effort, workers: Math.min(workers, searches) };
}

/**
 * The results of some tasks, in their order; after a stop, those that are not finished have none. Each goes through
 * `keep` as it arrives, so that a full disk is reported at once. `module` and `work` are as for `openPool`.
 */
export async function runAll<Task, Result>(
  [module, work]: [string, (task: Task) => Result],
  tasks: readonly Task[],
  keep: (result: Result, index: number) => Result,
  {
    workers,
    onProgress,
    seconds,
    signal,
  }: Pick<BatchOptions, 'onProgress' | 'seconds' | 'signal'> & { workers: number },
): Promise<{ results: (Result | undefined)[]; stopped?: Stop }> {
  const pool = openPool(module, work, workers, (seconds ?? signal) !== undefined);
  const results: (Result | undefined)[] = tasks.map(() => undefined);
  let [begun, done] = [0, 0];
  async function lane(): Promise<undefined> {
    while (begun < tasks.length) {
      const index = begun++;
      results[index] = keep(await pool.run(tasks[index]), index);
      onProgress?.(++done, tasks.length);
    }
  }
  onProgress?.(0, tasks.length);
  const stop = new Promise<Stop>((resolve) => {
    if (seconds) setTimeout(resolve, timeoutOf(seconds), 'seconds').unref();
    if (signal?.aborted) resolve('interrupt');
    signal?.addEventListener('abort', () => resolve('interrupt'));
  });
  const lanes = Promise.all(Array.from({ length: workers }, lane)).then(() => undefined);
  const stopped = await Promise.race([lanes, stop]).finally(pool.close);
  if (stopped && done === 0) throw stoppedEmptyHanded(stopped);
  return { results, stopped };
}

export const secondsSince = (start: number): number =>
  Number(((performance.now() - start) / 1000).toFixed(1));
