const SIGNALS = ['SIGINT', 'SIGTERM'];
/** npm passes on the Ctrl-C that the terminal has already sent, so a repeat this soon is the same one. */
const ECHO_MS = 1000;

/** Until `release`, the first Ctrl-C ends the run with a result; a later one ends the process. */
export function interruption(): { signal: AbortSignal; release(): void } {
  const controller = new AbortController();
  const unlisten = (): void => SIGNALS.forEach((name) => process.off(name, interrupt));
  function interrupt(): void {
    controller.abort();
    setTimeout(unlisten, ECHO_MS).unref();
  }
  SIGNALS.forEach((name) => process.on(name, interrupt));
  const release = (): void => {
    if (!controller.signal.aborted) unlisten();
  };
  return { signal: controller.signal, release };
}
