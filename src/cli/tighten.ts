import { join } from 'node:path';
import type { Command } from 'commander';
import { runBatch, withBatchFlags, type BatchFlags } from './batch.js';
import { subcommand } from './output.js';

export function registerTighten(program: Command): void {
  const command = subcommand(program, 'tighten', 'search for the problem that comes closest to each bound', [
    'wpg tighten',
    'wpg tighten kl-step-delta 66 --effort 5',
    'wpg tighten --undecided',
  ])
    .argument('[claims...]', 'ids or equation numbers (default: every inequality)')
    .option('--undecided', 'take the variants that are neither proved nor refuted');
  withBatchFlags(command, 'tighten.json, tighten.md, and the witnesses in witnesses/').action(
    async (claims: string[], flags: BatchFlags) => {
      const [{ tighten }, { tightenMarkdown, tightenText }, { writeFile }] = await Promise.all([
        import('../api/tighten.js'),
        import('../report/tighten.js'),
        import('../base/files.js'),
      ]);
      const result = await runBatch(
        flags,
        'witnesses',
        (options) => tighten({ ...options, claims }),
        tightenText,
      );
      writeFile(join(flags.out, 'tighten.md'), tightenMarkdown(result));
    },
  );
}
