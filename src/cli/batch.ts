import { join } from 'node:path';
import type { Command } from 'commander';
import type { BatchOptions } from '../api/batch.js';
import type { Verdict } from '../verify/verdict.js';
import { jsonText, LATEST, print, STATUS, toNumber, toSeed } from './output.js';

export type BatchFlags = BatchOptions & { readonly json?: boolean; readonly out: string };

/** The options of `wpg mutants` and `wpg tighten`. */
export function withBatchFlags(command: Command, written: string): Command {
  return command
    .option('--seed <n|random>', 'chooses the cases (default: 1)', toSeed)
    .option('--effort <x>', 'the work of each search, as a multiple of the default', toNumber)
    .option('--workers <n>', 'threads (default: up to one for each core)', toNumber)
    .option('--out <dir>', `where to write ${written}`, LATEST);
}

/** Runs a batch with a progress bar, prints its result, and writes it as NAME.json beside its folder of cases. */
export async function runBatch<Result extends { readonly command: string; readonly verdict: Verdict }>(
  flags: BatchFlags,
  folder: string,
  run: (options: BatchOptions) => Promise<Result>,
  render: (result: Result) => string,
): Promise<Result> {
  const [{ writeFile }, { progressBar }] = await Promise.all([
    import('../base/files.js'),
    import('./progress.js'),
  ]);
  const bar = progressBar();
  const result = await run({
    ...flags,
    out: flags.out && join(flags.out, folder),
    onProgress: (done, total) => bar.update(done / total, `${done} of ${total} searches`),
  }).finally(bar.stop);
  writeFile(join(flags.out, `${result.command}.json`), `${jsonText(result)}\n`);
  print(result, flags, render);
  process.exitCode = STATUS[result.verdict];
  return result;
}
