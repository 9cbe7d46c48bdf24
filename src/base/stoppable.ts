import { runInNewContext } from 'node:vm';
import { attempt, UnresolvedError } from './errors.js';
import { requireSeconds } from './options.js';

/** Why a result is not all that was asked for. */
export type Stop = 'seconds' | 'interrupt';

const STOP_REASONS: Record<Stop, string> = { seconds: 'the time ran out', interrupt: 'interrupted' };

export const stopNote = (stop: Stop): string =>
  `Stopped early (${STOP_REASONS[stop]}). The result covers only what was finished.`;

export const stoppedEmptyHanded = (stop: Stop): UnresolvedError =>
  new UnresolvedError(`stopped (${STOP_REASONS[stop]}) before there was any result.`);

export interface StopOptions {
  /** Stop after this long, with what is finished. The result then has `stopped`. */
  readonly seconds?: number;
  /** Let Ctrl-C do the same. */
  readonly interruptible?: boolean;
  onProgress?(done: number, total: number): void;
}

/** For a computation that is part of a larger one, which stops it and reports on it. */
export const AS_A_PART = { seconds: undefined, interruptible: false, onProgress: undefined };

/** Says how much is done. `soFar` gives the result for that much, if there is one, and must change nothing. */
export type Report<Result> = (done: number, total: number, soFar?: () => Result | undefined) => void;

/** The share of the time that may go into results that are only needed after a stop. */
const KEEPING_SHARE = 0.05;
/** In milliseconds, up to Node's limit of 24 days. */
export const timeoutOf = (seconds: number): number => Math.min(Math.ceil(1000 * seconds), 2 ** 31 - 1);
const STOPS: Record<string, Stop | undefined> = {
  ERR_SCRIPT_EXECUTION_TIMEOUT: 'seconds',
  ERR_SCRIPT_EXECUTION_INTERRUPTED: 'interrupt',
};
const stopOf = (error: unknown): Stop | undefined => STOPS[Object(error).code];
/** npm passes on the Ctrl-C that the terminal has already sent. Unless that repeat is waited for, it ends the process. */
const ECHO_MS = 200;

/**
 * Runs a synchronous computation until it ends, its time is up or Ctrl-C is pressed. Node can break off any code, so
 * no loop needs to look at a clock. What was in use may be left half changed, so only a result that was complete
 * before is returned. Throws an UnresolvedError if there is none.
 */
export function stoppable<Result extends object>(
  { seconds, interruptible = false, onProgress }: StopOptions = {},
  compute: (report: Report<Result>) => Result,
): Result & { stopped?: Stop } {
  if (requireSeconds(seconds) === undefined && !interruptible)
    return compute((done, total) => onProgress?.(done, total));
  const started = performance.now();
  let kept: { done: number; result: Result } | undefined;
  let keeping = 0;
  const report: Report<Result> = (done, total, soFar) => {
    onProgress?.(done, total);
    const now = performance.now();
    if (!soFar || done < (kept?.done ?? 0) || keeping > KEEPING_SHARE * (now - started)) return;
    const result = attempt(UnresolvedError, soFar);
    if (result && !(result instanceof UnresolvedError)) kept = { done, result };
    keeping += performance.now() - now;
  };
  const timeout = seconds && timeoutOf(seconds);
  const breakable = (run: () => Result, timeout?: number): Result =>
    runInNewContext('run()', { run }, { timeout, breakOnSigint: interruptible, displayErrors: false });
  try {
    return breakable(() => {
      try {
        return breakable(() => compute(report), timeout);
      } catch (error) {
        if (stopOf(error) === 'interrupt')
          Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ECHO_MS);
        throw error;
      }
    });
  } catch (error) {
    const stopped = stopOf(error);
    if (!stopped) throw error;
    if (kept) return { ...kept.result, stopped };
    throw stoppedEmptyHanded(stopped);
  }
}
