#!/usr/bin/env node
import { subscribe } from 'node:diagnostics_channel';
import { Command, CommanderError } from 'commander';
import { attempt, InputError, UnresolvedError } from '../base/errors.js';
import { VERSION } from '../base/version.js';
import { writeStandardOutput } from '../base/write.js';
import { registerAudit } from './audit.js';
import { registerCheck } from './check.js';
import { registerConform } from './conform.js';
import { registerExplain } from './explain.js';
import { registerFalsify } from './falsify.js';
import { registerMutants } from './mutants.js';
import { EXIT, refuseRepeats } from './output.js';
import { registerReplay } from './replay.js';
import { registerReport } from './report.js';
import { registerRun } from './run.js';
import { registerShrink } from './shrink.js';
import { registerSweep } from './sweep.js';
import { registerTighten } from './tighten.js';

// Each command's file loads its library code only when it runs, which keeps `wpg --help` quick.
const program = new Command('wpg')
  .description('Property-based checks of the convergence theory of Wasserstein policy gradient.')
  .configureOutput({ writeOut: writeStandardOutput })
  .version(VERSION)
  .showHelpAfterError('Run with --help for usage.')
  .exitOverride();

registerCheck(program);
registerExplain(program);
registerAudit(program);
registerRun(program);
registerSweep(program);
registerTighten(program);
registerFalsify(program);
registerShrink(program);
registerReplay(program);
registerMutants(program);
registerConform(program);
registerReport(program);
program.commands.forEach(refuseRepeats);

// A write beyond `ulimit -f` must fail, not kill. Node sees to that only until a library's own listener is removed.
process.on('SIGXFSZ', () => undefined);

subscribe('wpg-verify:note', (note) => console.error(`wpg: note: ${note}`));

function report(error: unknown): number {
  const isUsage = error instanceof CommanderError; // commander has printed its own message
  if (isUsage && error.exitCode === 0) return EXIT.held;
  const message = error instanceof Error ? error.message : String(error);
  if (error instanceof InputError || error instanceof UnresolvedError) console.error(`wpg: ${message}`);
  else if (!isUsage) console.error('wpg: internal error; please report it.\n', error);
  // Standard output may be what failed.
  if (process.argv.includes('--json'))
    attempt(InputError, () => writeStandardOutput(`${JSON.stringify({ message })}\n`));
  return isUsage || error instanceof InputError ? EXIT.badInput : EXIT.noAnswer;
}

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = report(error);
}
