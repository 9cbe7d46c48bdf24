import { join } from 'node:path';
import type { Claim } from '../../claims/claim.js';
import { FORMAT } from '../../problem/read.js';
import { problemToData } from '../../problem/write.js';
import { counterexampleData } from './counterexample.js';
import type { Failure } from '../failure.js';
import { checkReplaceable, writeCaseFile } from './store.js';
import { reportedFindingOf } from '../tally.js';
import type { Example } from '../result.js';

export function exampleOf(claim: Claim, found: Failure): Example {
  return {
    problem: problemToData(found.drawn.problem),
    ...reportedFindingOf(found.finding, found.drawn),
    case: counterexampleData(claim, found).case,
  };
}

/**
 * A function that writes `name`.yaml, if there is an example and a folder `out` for it.
 * A file that it could not write is refused at once.
 */
export function exampleSaver(
  name: string,
  { out, force }: { readonly out?: string; readonly force?: boolean },
): <Found extends Example>(found: Found | null) => Found | null {
  if (out === undefined) return (found) => found;
  const file = join(out, `${name}.yaml`);
  checkReplaceable(file, force);
  return (found) => {
    if (found) writeCaseFile(file, { format: FORMAT, ...found.problem, case: found.case }, force);
    return found && { ...found, file };
  };
}
