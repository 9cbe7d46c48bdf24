const SIGNALS = ['SIGINT', 'SIGTERM'];
/** npm passes on the Ctrl-C that the terminal has already sent, so a repeat this soon is the same one. */
const ECHO_MS = 1000;

/** For work that leaves this thread free to listen. The first Ctrl-C aborts its signal; a later one ends the process. */
export async function withSignal<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const unlisten = (): void => SIGNALS.forEach((name) => process.off(name, interrupt));
  function interrupt(): void {
    controller.abort();
    setTimeout(unlisten, ECHO_MS).unref();
  }
  SIGNALS.forEach((name) => process.on(name, interrupt));
  try {
    return await work(controller.signal);
  } finally {
    if (!controller.signal.aborted) unlisten();
  }
}
