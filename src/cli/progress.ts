import { SingleBar } from 'cli-progress';

const SECONDS_BETWEEN_LOG_LINES = 10;

/** A bar on standard error. In a log it prints a line every few seconds, and nothing for a short run. */
export function progressBar(): { update(share: number, text: string): void; stop(): void } {
  const bar = new SingleBar({
    format: '{bar} {percentage}%  {text}',
    barsize: 30,
    clearOnComplete: true,
    linewrap: true,
  });
  let logged = performance.now();
  return {
    update(share, text) {
      if (process.stderr.isTTY) {
        if (bar.isActive) bar.update(share, { text });
        else bar.start(1, share, { text });
      } else if (performance.now() - logged > 1000 * SECONDS_BETWEEN_LOG_LINES) {
        logged = performance.now();
        console.error(`${Math.floor(100 * share)}%  ${text}`);
      }
    },
    stop: () => bar.stop(),
  };
}
