import { Worker } from 'node:worker_threads';
import { Option } from 'commander';
import { toNumber } from './output.js';
import type { Progress } from './ticker.js';

const ERASE_LINE = '\r\x1b[K';

export const secondsOption = (): Option =>
  new Option('--seconds <n>', 'stop after this long with what is finished, as Ctrl-C does').argParser(
    toNumber,
  );

export type Show = (share: number, text: string) => void;

/** Shows how far some work has come. Another thread draws it, so the time ticks on while this one computes. */
export async function withProgress<Result>(work: (show: Show) => Result | Promise<Result>): Promise<Result> {
  const { isTTY, columns } = process.stderr;
  const ticker = new Worker(new URL('ticker.js', import.meta.url), {
    workerData: { isTTY, columns },
    execArgv: [],
  });
  try {
    return await work((share, text) => ticker.postMessage({ share, text } satisfies Progress));
  } finally {
    await ticker.terminate();
    if (isTTY) process.stderr.write(ERASE_LINE);
  }
}

/** The `onProgress` of work that is counted in some unit. */
export const counting =
  (show: Show, unit: string) =>
  (done: number, total: number): void =>
    show(done / total || 0, `${done} of ${total} ${unit}`);
