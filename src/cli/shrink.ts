import type { Command } from 'commander';
import type { ShrinkOptions } from '../api/shrink.js';
import { statusOf, withClaimOptions, withSaveOptions, type ClaimOptions } from './falsify.js';
import { print, subcommand, toNumber } from './output.js';
import { withProgress } from './progress.js';

export function registerShrink(program: Command): void {
  const command = subcommand(program, 'shrink', 'shrink a problem of your own on which a claim fails', [
    'wpg shrink problem.yaml --claim "V_next >= V" --eta 0.1 --steps 200',
    'wpg shrink problem.yaml --claim "W <= residual/(1 - gamma)" --out small.yaml',
  ]).argument('<file>', 'a problem file, or a counterexample file, which brings its own claim');
  withSaveOptions(
    withClaimOptions(command, 'the step size, eta0, or a formula in k (default: a few are tried in turn)'),
  )
    .option('--steps <k>', 'the last step to look at (default: several relaxation times)', toNumber)
    .option('--time <t>', 'the last time eta k to look at, in place of --steps', toNumber)
    .option('--seconds <n>', 'the time allowed for shrinking (default: 30)', toNumber)
    .action(async (file: string, options: ClaimOptions & ShrinkOptions) => {
      const [{ shrink }, { shrinkText }] = await Promise.all([
        import('../api/shrink.js'),
        import('../report/falsify.js'),
      ]);
      const result = await withProgress(() => shrink(file, { ...options, interruptible: true }));
      print(result, options, shrinkText);
      process.exitCode = statusOf(result, options);
    });
}
