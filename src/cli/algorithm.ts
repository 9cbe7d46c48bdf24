import type { Command } from 'commander';
import type { AlgorithmOptions } from '../api/algorithm.js';
import type { AlgorithmData } from '../problem/algorithm.js';

export type AlgorithmFlags = AlgorithmOptions & { readonly eta?: string | number };

/** The flags as the block of a conjecture, if any is given. */
export function algorithmIn({
  eta,
  update,
  criticEvery,
  criticBackups,
  criticError,
}: AlgorithmFlags): AlgorithmData | undefined {
  if ((eta ?? update ?? criticEvery ?? criticBackups ?? criticError) === undefined) return undefined;
  const critic = { every: criticEvery, backups: criticBackups, error: criticError };
  return { eta, update: update as AlgorithmData['update'], critic };
}

/** The options that change the update or the critic. */
export function withAlgorithmOptions(command: Command): Command {
  return command
    .option('--update <name>', 'langevin, which is (16) and the default, or mirror for mirror descent')
    .option('--critic-every <m>', 'refresh the critic only before every m-th step')
    .option('--critic-backups <n>', 'refresh it by n backups, in place of solving for the value')
    .option('--critic-error <formula>', "add this function of the action and the state to the critic's Q");
}
