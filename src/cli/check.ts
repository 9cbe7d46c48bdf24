import { join } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import type { CheckOptions } from '../api/check.js';
import { requireFolderName } from '../base/options.js';
import { requireWritable } from '../base/write.js';
import type { Shard } from '../verify/check/result.js';
import {
  forceOption,
  jsonText,
  LATEST,
  print,
  STATUS,
  STORE,
  subcommand,
  toNumber,
  toSeed,
} from './output.js';
import { withProgress } from './progress.js';
import { withSignal } from './signals.js';

type Options = CheckOptions & {
  readonly json?: boolean;
  readonly junit?: string;
  readonly force?: boolean;
  readonly out: string;
};

function toShard(text: string): Shard {
  const match = /^(\d+)\/(\d+)$/.exec(text);
  if (!match) throw new InvalidArgumentError('Write it as I/N, such as 2/3.');
  return { index: Number(match[1]), count: Number(match[2]) };
}

export function registerCheck(program: Command): void {
  subcommand(program, 'check', "test the paper's claims on random problems", [
    'wpg check',
    'wpg check kl-step 46 --seed random --runs 1000',
    'wpg check main-bound --problem fixtures/problems/gentle.yaml',
    'wpg check --seed 7 --seconds 3600 --shard 2/4 --json',
  ])
    .argument('[claims...]', 'ids or equation numbers (default: all; `wpg explain` lists them)')
    .option('--seed <n|random>', 'chooses the cases (default: 1)', toSeed)
    .option('--runs <n>', 'cases for each claim (default: 200, or 4 with --problem)', toNumber)
    .option(
      '--seconds <n>',
      'draw cases for this long; if that ends before --runs, nothing has held',
      toNumber,
    )
    .option('--workers <n>', 'threads (default: up to one for each core)', toNumber)
    .option('--shard <i/n>', 'take every n-th case, from the i-th; `wpg report` merges shards', toShard)
    .option('--problem <file>', 'check the claims on this problem alone')
    .option('--junit <file>', 'where to write the JUnit report (default: in --out)')
    .option('--out <dir>', 'where to write the JSON and JUnit reports', LATEST)
    .option('--store <dir>', 'where counterexamples are kept, to be tried first', STORE)
    .addOption(forceOption())
    .action((claims: string[], options: Options) =>
      withSignal((signal) => checkAction(claims, options, signal)),
    );
}

async function checkAction(claims: string[], options: Options, signal: AbortSignal): Promise<void> {
  const [{ check }, { checkJunit, checkText }, { JUNIT_FILE }, { RESULT_FILE }] = await Promise.all([
    import('../api/check.js'),
    import('../report/check.js'),
    import('../report/junit.js'),
    import('../report/read.js'),
  ]);
  const { out, shard, force, problem: input } = options;
  requireFolderName(out);
  const stem = join(out, shard ? `check-${shard.index}-of-${shard.count}` : 'check');
  const files = [
    { path: `${stem}.json`, kind: RESULT_FILE, force, input, render: jsonText },
    { path: options.junit ?? `${stem}.xml`, kind: JUNIT_FILE, force, input, render: checkJunit },
  ];
  files.forEach(requireWritable);
  const result = await withProgress((show) =>
    check({
      ...options,
      claims,
      signal,
      onProgress({ seed, share, cases, refuted }) {
        if (cases === 0 && options.seed === 'random') console.error(`Seed ${seed}`);
        show(share, `${cases} cases, ${refuted} claims refuted`);
      },
    }),
  );
  print(result, options, checkText, files);
  process.exitCode = STATUS[result.verdict];
}
