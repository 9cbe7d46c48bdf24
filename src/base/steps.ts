import { setImmediate } from 'node:timers/promises';

/** The result of a computation that pauses now and then. */
export function finish<Result>(steps: Generator<void, Result>): Result {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

/** The same, with the event loop running in the pauses, so that signals are heard. */
export async function finishResponsively<Result>(steps: Generator<void, Result>): Promise<Result> {
  for (; ; await setImmediate()) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}
