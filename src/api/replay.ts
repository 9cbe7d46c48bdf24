import { inFile, InputError } from '../base/errors.js';
import { type StopOptions, stoppable } from '../base/stoppable.js';
import { loadCounterexample } from '../verify/files/counterexample.js';
import { replayOne } from '../verify/refute/replay.js';
import type { Replayed, ReplayResult } from '../verify/refute/result.js';
import { filesIn } from '../verify/files/store.js';
import { overallVerdict, unlessStopped } from '../verify/verdict.js';

/**
 * Checks counterexample files again, or all those in a folder. Among several, a bad file is listed under `skipped`,
 * and the verdict is then not `held`.
 */
export function replay(paths: string | readonly string[], options: StopOptions = {}): ReplayResult {
  const stored = [paths].flat().flatMap((path) => filesIn(path) ?? path);
  if (stored.length === 0) throw new InputError('There is nothing to replay. Name a counterexample file.');
  const files: Replayed[] = [];
  const skipped: { file: string; message: string }[] = [];
  const soFar = (): ReplayResult => ({
    command: 'replay',
    verdict: overallVerdict([...files, ...skipped.map(() => ({ verdict: 'undecided' as const }))]),
    files: [...files],
    ...(skipped.length > 0 && { skipped: [...skipped] }),
  });
  const result = stoppable<ReplayResult>(options, (report) => {
    for (const [i, file] of stored.entries()) {
      try {
        const loaded = loadCounterexample(file);
        files.push(inFile(file, () => replayOne(loaded)));
      } catch (error) {
        if (!(error instanceof InputError) || stored.length === 1) throw error;
        skipped.push({ file, message: error.message });
      }
      report(i + 1, stored.length, soFar);
    }
    return soFar();
  });
  return { ...result, verdict: unlessStopped(result.verdict, result.stopped) };
}
