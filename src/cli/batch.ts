import { join } from 'node:path';
import type { Command } from 'commander';
import type { BatchOptions } from '../api/batch.js';
import { requireFolderName } from '../base/options.js';
import { requireWritable } from '../base/write.js';
import type { Verdict } from '../verify/verdict.js';
import { forceOption, jsonText, LATEST, print, STATUS, toNumber, toSeed, type ResultFile } from './output.js';
import { counting, secondsOption, withProgress } from './progress.js';
import { withSignal } from './signals.js';

export type BatchFlags = BatchOptions & { readonly json?: boolean; readonly out: string };

/** The options of `wpg mutants` and `wpg tighten`. */
export function withBatchFlags(command: Command, written: string): Command {
  return command
    .option('--seed <n|random>', 'chooses the cases (default: 1)', toSeed)
    .option('--effort <x>', 'the work of each search, as a multiple of the default', toNumber)
    .addOption(secondsOption())
    .option('--workers <n>', 'threads (default: up to one for each core)', toNumber)
    .option('--out <dir>', `where to write ${written}`, LATEST)
    .addOption(forceOption());
}

interface Batch<Result> {
  /** Names the JSON file of the result. */
  readonly command: string;
  /** For the cases that are found, within --out. */
  readonly folder: string;
  run(options: BatchOptions): Promise<Result>;
  render(result: Result): string;
  /** Further files, by their paths within --out. */
  readonly files?: readonly ResultFile<Result>[];
}

/** Runs a batch with a progress bar, then writes and prints its result. */
export async function runBatch<Result extends { readonly verdict: Verdict }>(
  flags: BatchFlags,
  { command, folder, run, render, files: further = [] }: Batch<Result>,
): Promise<void> {
  const { RESULT_FILE } = await import('../report/read.js');
  const { out, force } = flags;
  requireFolderName(out);
  const files = [{ path: `${command}.json`, kind: RESULT_FILE, render: jsonText }, ...further].map(
    (file) => ({ ...file, path: join(out, file.path), force }),
  );
  files.forEach(requireWritable);
  const result = await withSignal((signal) =>
    withProgress((show) =>
      run({ ...flags, out: join(out, folder), signal, onProgress: counting(show, 'searches') }),
    ),
  );
  print(result, flags, render, files);
  process.exitCode = STATUS[result.verdict];
}
