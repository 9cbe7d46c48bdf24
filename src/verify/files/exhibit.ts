import { join } from 'node:path';
import type { Claim } from '../../claims/claim.js';
import { FORMAT } from '../../problem/read.js';
import { problemToData, type ProblemData } from '../../problem/write.js';
import { counterexampleData } from './counterexample.js';
import type { Failure } from '../failure.js';
import { checkReplaceable, writeCaseFile } from './store.js';
import { pointOf, type Point } from '../tally.js';

/** A counterexample or a witness, as results carry it. */
export interface Exhibit extends Point {
  /** A problem file's content, and the `case` block that makes it a file for `wpg replay`. */
  readonly problem: ProblemData;
  readonly case: ProblemData[string];
  /** Where that file was written. */
  readonly file?: string;
}

export function exhibit(claim: Claim, found: Failure): Exhibit {
  return {
    problem: problemToData(found.drawn.problem),
    ...pointOf(found.finding, found.drawn),
    case: counterexampleData(claim, found).case,
  };
}

/** Writes `name`.yaml, if there is an exhibit and a folder for it. */
export function saved<Found extends Exhibit>(
  found: Found | null,
  name: string,
  folder?: string,
): Found | null {
  if (!found || folder === undefined) return found;
  const file = join(folder, `${name}.yaml`);
  checkReplaceable(file, false, 'Move it, or choose another folder with --out.');
  writeCaseFile(file, { format: FORMAT, ...found.problem, case: found.case });
  return { ...found, file };
}
