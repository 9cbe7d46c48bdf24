import type { Command } from 'commander';
import type { AuditOptions } from '../api/audit.js';
import { forceOption, print, requestedFiles, subcommand, toNumber } from './output.js';
import { withProgress } from './progress.js';

export function registerAudit(program: Command): void {
  subcommand(
    program,
    'audit',
    "certify a step size and a step count for a problem, beside the paper's bound and a real run",
    ['wpg audit problem.yaml', 'wpg audit problem.yaml --eps 1e-4 --json'],
  )
    .argument('<file>', 'a problem file, or a counterexample file')
    .option('--eps <gap>', 'the gap to reach (default: 0.01)', toNumber)
    .option(
      '--seconds <n>',
      'the CPU time for measuring (default: 5, or 40 with coupled coordinates)',
      toNumber,
    )
    .option('--latex <file>', 'write the tables, for \\input into a paper')
    .addOption(forceOption())
    .action(
      async (file: string, options: AuditOptions & { json?: boolean; latex?: string; force?: boolean }) => {
        const [{ audit }, { auditText }, { auditLatex, LATEX_FILE }] = await Promise.all([
          import('../api/audit.js'),
          import('../report/audit.js'),
          import('../report/latex.js'),
        ]);
        const files = requestedFiles(file, options.force, [
          { path: options.latex, kind: LATEX_FILE, render: auditLatex },
        ]);
        const result = await withProgress(() => audit(file, { ...options, interruptible: true }));
        print(result, options, auditText, files);
      },
    );
}
