import { parseFormula } from '../formula/parse.js';
import { dependsOnStep, type AlgorithmData } from '../problem/algorithm.js';

const countText = (count: number | string | readonly number[]): string =>
  typeof count === 'object' ? count.join(' to ') : count === 'any' ? 'any number of' : String(count);

/** An algorithm in words. */
export function algorithmText({
  eta,
  update,
  critic: { every, backups, error } = {},
}: AlgorithmData): string {
  const errorText =
    typeof error === 'object'
      ? Object.entries(error)
          .map(([state, formula]) => `${formula} in state ${state}`)
          .join(' and ')
      : error;
  const parts = [
    eta !== undefined && `steps of size ${eta}`,
    every !== undefined && `a critic that is refreshed every ${countText(every)} steps`,
    backups !== undefined &&
      `${countText(backups)} ${backups === 1 ? 'backup' : 'backups'} in each refresh of the critic`,
    error !== undefined &&
      (error === 'any' ? "any error in the critic's Q" : `an error in the critic's Q of ${errorText}`),
  ].filter((part) => part !== false);
  const method = { any: 'WPG or mirror descent', mirror: 'mirror descent', langevin: 'WPG' }[
    update ?? 'langevin'
  ];
  return parts.length > 0 ? `${method} with ${new Intl.ListFormat('en').format(parts)}` : method;
}

/** A line on an algorithm that is not the paper's, if there is one. */
export function algorithmLines({ algorithm }: { readonly algorithm?: AlgorithmData }): string[] {
  if (!algorithm) return [];
  const { eta = 1, update, critic } = algorithm;
  const isCovered = !update && !critic && !dependsOnStep(parseFormula(String(eta)));
  return [
    `under ${algorithmText(algorithm)}${isCovered ? '' : ", which the paper's theorem does not cover"}`,
  ];
}
