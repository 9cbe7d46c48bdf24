import { availableParallelism, totalmem } from 'node:os';
import { extname } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Piscina } from 'piscina';

export interface Pool<Task, Result> {
  run(task: Task): Promise<Result>;
  close(): Promise<void>;
}

/** About the most that a worker holds in a long run. */
const BYTES_FOR_A_WORKER = 5e8;

/** One for each core, as far as the memory of the machine or container goes. */
export function mostWorkers(): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.max(1, Math.min(availableParallelism(), Math.floor(memory / BYTES_FOR_A_WORKER)));
}

/**
 * Runs `work` on worker threads, or on this thread if there is to be one worker. It must be the default export of
 * `module`, a path from this folder without its extension, and its tasks and results must be plain data.
 * An `interruptible` pool always uses threads, so that this one is free to hear a signal during a long task.
 */
export function openPool<Task, Result>(
  module: string,
  work: (task: Task) => Result,
  workers: number,
  interruptible = false,
): Pool<Task, Result> {
  if (workers === 1 && !interruptible)
    return { run: (task) => setImmediate(task).then(work), close: async () => {} };
  const filename = new URL(module + extname(import.meta.url), import.meta.url).href;
  const pool = new Piscina<Task, Result>({
    filename,
    minThreads: workers,
    maxThreads: workers,
  });
  return { run: (task) => pool.run(task), close: () => pool.destroy() };
}
