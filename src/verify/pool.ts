import { extname } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Piscina } from 'piscina';

export interface Pool<Task, Result> {
  run(task: Task): Promise<Result>;
  close(): Promise<void>;
}

/** Nearly all that a task allocates dies young, so a large young generation means fewer collections. */
const NURSERY = { maxYoungGenerationSizeMb: 96 };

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
    resourceLimits: NURSERY,
  });
  return { run: (task) => pool.run(task), close: () => pool.destroy() };
}
