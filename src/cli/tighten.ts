import { join } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../base/errors.js';
import { requireFolderName } from '../base/options.js';
import { algorithmIn } from './algorithm.js';
import { runBatch, withBatchFlags, type BatchFlags } from './batch.js';
import { claimIn, statusOf, withClaimOptions, type ClaimOptions } from './falsify.js';
import { print, subcommand } from './output.js';
import { withProgress } from './progress.js';

type Flags = BatchFlags & ClaimOptions & { readonly best?: string };

async function bestAction(files: readonly string[], flags: Flags, best: string): Promise<void> {
  const stated = claimIn(flags, files);
  if (files.length > 1) throw new InputError('--best takes one conjecture file.');
  const [{ tighten }, { bestConstantText }] = await Promise.all([
    import('../api/tighten.js'),
    import('../report/best-constant.js'),
  ]);
  const { seed, effort, seconds, out } = flags;
  requireFolderName(out);
  const result = await withProgress((show) =>
    tighten({
      ...stated,
      file: files[0],
      best,
      seed,
      effort,
      store: join(out, 'witnesses'),
      seconds,
      interruptible: true,
      onProgress: (done, total) => show(done / total, 'of the search'),
    }),
  );
  print(result, flags, bestConstantText);
  process.exitCode = statusOf(result, {});
}

export function registerTighten(program: Command): void {
  const command = subcommand(program, 'tighten', 'search for the problem that comes closest to each bound', [
    'wpg tighten',
    'wpg tighten kl-step-delta 66 --effort 5',
    'wpg tighten --undecided',
    'wpg tighten --claim "TV_star^2 <= C*KL_star" --best C',
  ])
    .argument(
      '[claims...]',
      'ids or equation numbers (default: every inequality); with --best, a conjecture file',
    )
    .option('--undecided', 'take the variants that are neither proved nor refuted')
    .option('--best <name>', 'find the best value of this positive constant in your own claim');
  withBatchFlags(
    withClaimOptions(command),
    'tighten.json, tighten.md, and the witnesses in witnesses/; with --best, only its witness',
  ).action(async (claims: string[], flags: Flags) => {
    if (flags.best !== undefined) return bestAction(claims, flags, flags.best);
    if (flags.claim || flags.assume || flags.let || algorithmIn(flags))
      throw new InputError('Name the free constant of the claim, as in --best C.');
    const [{ tighten }, { tightenMarkdown, tightenText, TIGHTNESS_FILE }] = await Promise.all([
      import('../api/tighten.js'),
      import('../report/tighten.js'),
    ]);
    await runBatch(flags, {
      command: 'tighten',
      folder: 'witnesses',
      run: (options) => tighten({ ...options, claims }),
      render: tightenText,
      files: [{ path: 'tighten.md', kind: TIGHTNESS_FILE, render: tightenMarkdown }],
    });
  });
}
