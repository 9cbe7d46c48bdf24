import type { Command } from 'commander';
import { print, subcommand } from './output.js';

export function registerExplain(program: Command): void {
  subcommand(program, 'explain', 'list the claims, or show one in full', [
    'wpg explain',
    'wpg explain 40',
    'wpg explain main-bound',
    'wpg explain --names',
  ])
    .argument('[claim]', 'an id or an equation number')
    .option('--names', 'list the names that a conjecture may use')
    .action(async (claim: string | undefined, options: { json?: boolean; names?: boolean }) => {
      const [{ explain }, { claimsText, listText, namesText }] = await Promise.all([
        import('../api/explain.js'),
        import('../report/explain.js'),
      ]);
      const render = options.names ? namesText : claim === undefined ? listText : claimsText;
      print(explain({ claim, names: options.names }), options, render);
    });
}
