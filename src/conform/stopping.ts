import { UnresolvedError } from '../base/errors.js';
import { timeoutOf, type Stop } from '../base/stoppable.js';
import type { Ask } from './protocol.js';

/** Ends the calls of an implementation, even one in progress, once the time is up or a signal is aborted. */
export class Stopper {
  /** Set once a call has been cut off. */
  stopped?: Stop;
  private readonly deadline: number;

  constructor(
    seconds = Infinity,
    private readonly signal?: AbortSignal,
  ) {
    this.deadline = performance.now() + 1000 * seconds;
  }

  guard(ask: Ask): Ask {
    return (request) =>
      new Promise((resolve, reject) => {
        const forget = (): void => {
          clearTimeout(timer);
          this.signal?.removeEventListener('abort', interrupt);
        };
        const stop = (why: Stop): void => {
          forget();
          this.stopped ??= why;
          reject(new UnresolvedError('the test was stopped early'));
        };
        const interrupt = (): void => stop('interrupt');
        const left = (this.deadline - performance.now()) / 1000;
        const timer = setTimeout(stop, timeoutOf(Math.max(0, left)), 'seconds');
        this.signal?.addEventListener('abort', interrupt);
        if (this.signal?.aborted) interrupt();
        else if (this.stopped || left <= 0) stop('seconds');
        else ask(request).finally(forget).then(resolve, reject);
      });
  }
}
