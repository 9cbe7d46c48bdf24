import { join } from 'node:path';
import type { Claim } from '../claims/claim.js';
import { problemToData, type ProblemData } from '../problem/write.js';
import type { Failure } from './failure.js';
import { checkReplaceable, writeCounterexample } from './store.js';
import { pointOf, type Point } from './tally.js';

/** A counterexample or a witness, as results carry it. */
export interface Exhibit extends Point {
  /** A problem file's content. */
  readonly problem: ProblemData;
  /** The file that `wpg replay` checks again. */
  readonly file?: string;
}

/** Describes a finding and, given a folder, saves it there as `name`.yaml. */
export function exhibit(claim: Claim, found: Failure, name: string, folder?: string): Exhibit {
  const described = { problem: problemToData(found.drawn.problem), ...pointOf(found.finding, found.drawn) };
  if (folder === undefined) return described;
  const file = join(folder, `${name}.yaml`);
  checkReplaceable(file);
  writeCounterexample(file, claim, found);
  return { ...described, file };
}
