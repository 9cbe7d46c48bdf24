import { InputError } from '../base/errors.js';
import { loadCounterexample } from '../verify/files/counterexample.js';
import { replayOne, type ReplayResult } from '../verify/minimise/replay.js';
import { filesIn } from '../verify/files/store.js';
import { overallVerdict } from '../verify/verdict.js';

/** Checks counterexample files again, or all those in a folder. All are read before any is run. */
export function replay(paths: string | readonly string[]): ReplayResult {
  const stored = [paths].flat().flatMap((path) => filesIn(path) ?? path);
  if (stored.length === 0) throw new InputError('There is nothing to replay. Name a counterexample file.');
  const loaded = stored.map(loadCounterexample);
  const files = loaded.map(replayOne);
  return { command: 'replay', verdict: overallVerdict(files), files };
}
