import type { Command } from 'commander';

/** The options that change the update or the critic. */
export function withAlgorithmOptions(command: Command): Command {
  return command
    .option('--update <name>', 'langevin, which is (16) and the default, or mirror for mirror descent')
    .option('--critic-every <m>', 'refresh the critic only before every m-th step')
    .option('--critic-backups <n>', 'refresh it by n backups, in place of solving for the value')
    .option('--critic-error <formula>', "add this function of the action and the state to the critic's Q");
}
