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
    },
  );
}
