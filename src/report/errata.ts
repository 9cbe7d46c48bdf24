// What a referee should know of the paper, beside the verdicts.
import { CLAIMS } from '../claims/index.js';
import type { StoredResult } from './read.js';

export const ERRATA_TITLE = 'Errata, and remarks on the paper';

export const ERRATA_NOTE =
  "Each place where a claim needed our reading of the paper's text, and then what this suite has found. They do not depend on the results here.";

export interface Remark {
  readonly subject: string;
  readonly text: string;
  /** A command that shows it. */
  readonly command: string;
}

const FINDINGS: readonly Remark[] = [
  {
    subject: 'The constants of (46)',
    text: 'On ordinary problems they certify a gap only after many orders of magnitude more steps than a run takes.',
    command: 'wpg audit fixtures/problems/machine.yaml',
  },
  {
    subject: 'Improvement',
    text: 'A step can lower the value, even below eta_0. The paper claims improvement only up to a bias.',
    command: 'wpg falsify --claim "V_next >= V" --assume "eta <= eta_0"',
  },
  {
    subject: 'The bias',
    text: 'It is of second order in eta, where (46) gives first order.',
    command: 'wpg sweep fixtures/problems/machine.yaml --vary eta=0.01,0.02,0.04 --limit',
  },
];

/** Where we had to choose a reading of the paper's text, and then what we found. Only for a report on the paper. */
export function remarksFor(results: readonly StoredResult[]): Remark[] {
  if (!results.some(({ command }) => command === 'check' || command === 'audit')) return [];
  const readings = CLAIMS.flatMap(({ id, equation, reading }) =>
    reading
      ? { subject: equation ? `${id} (${equation})` : id, text: reading, command: `wpg explain ${id}` }
      : [],
  );
  return [...readings, ...FINDINGS];
}
