import type { Command } from 'commander';
import { runBatch, withBatchFlags, type BatchFlags } from './batch.js';
import { subcommand } from './output.js';

export function registerMutants(program: Command): void {
  const command = subcommand(
    program,
    'mutants',
    'show that the suite catches wrong algorithms and false bounds',
    ['wpg mutants', 'wpg mutants noise-lost-factor main-no-bias --seed 7'],
  ).argument('[ids...]', 'mutants and controls (default: all)');
  withBatchFlags(command, 'mutants.json, and the counterexamples in mutants/').action(
    async (only: string[], flags: BatchFlags) => {
      const [{ mutants }, { mutantsText }] = await Promise.all([
        import('../api/mutants.js'),
        import('../report/mutants.js'),
      ]);
      await runBatch(flags, {
        command: 'mutants',
        folder: 'mutants',
        run: (options) => mutants({ ...options, only }),
        render: mutantsText,
      });
    },
  );
}
