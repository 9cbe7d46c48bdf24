import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { onExit } from 'signal-exit';
import { InputError, UnresolvedError } from '../base/errors.js';
import type { Ask, Reply } from './protocol.js';

const KEPT_CHARACTERS = 4000;
/** How long a process that is told to stop has to tidy up, or to write its traceback. */
const GRACE_MS = 500;
const HAS_PROCESS_GROUPS = process.platform !== 'win32';

/** A program that answers each line of JSON with one. It leads a process group, so its children end with it. */
export class Child {
  private readonly process: ChildProcessWithoutNullStreams;
  private readonly exited: Promise<string>;
  private readonly closed: Promise<unknown>;
  private readonly forgetExitHandler = onExit(() => this.signal('SIGKILL'));
  private onReply?: (reply: Reply) => void;
  /** The end of what it has printed beside its replies. */
  private printed = '';

  constructor(
    [program, ...args]: readonly string[],
    private readonly timeoutSeconds: number,
  ) {
    this.process = spawn(program, args, { detached: HAS_PROCESS_GROUPS });
    this.closed = new Promise((resolve) => this.process.on('close', resolve));
    this.exited = new Promise((resolve, reject) => {
      this.process.on('exit', (status, signal) => resolve(signal ?? `status ${status}`));
      this.process.on('error', (error) =>
        reject(
          new InputError(
            `Cannot start ${program}: ${error.message}. Check that it is installed and on the PATH.`,
          ),
        ),
      );
    });
    // A broken pipe means that it has exited, which `ask` reports.
    this.process.stdin.on('error', () => undefined);
    this.process.stderr.setEncoding('utf8').on('data', (text: string) => this.keep(text));
    createInterface({ input: this.process.stdout }).on('line', (line) => this.read(line));
  }

  readonly ask: Ask = async (request) => {
    let timer: NodeJS.Timeout | undefined;
    const outcome = await new Promise<Reply | string>((resolve, reject) => {
      this.onReply = resolve;
      const late = `gave no answer to ${request.call} within ${this.timeoutSeconds} s (see --timeout)`;
      timer = setTimeout(resolve, 1000 * this.timeoutSeconds, late);
      this.exited
        .then((how) => this.drain().then(() => resolve(`ended (${how}) before it answered ${request.call}`)))
        .catch(reject);
      this.process.stdin.write(`${JSON.stringify(request)}\n`);
    }).finally(() => clearTimeout(timer));
    if (typeof outcome !== 'string') return outcome;
    await this.stop();
    const printed = this.printed.trim();
    throw new UnresolvedError(`the implementation ${outcome}${printed && `. It printed:\n${printed}`}`);
  };

  async stop(): Promise<void> {
    this.process.stdin.end();
    await this.drain();
    this.signal('SIGTERM');
    await this.drain();
    this.signal('SIGKILL');
    for (const stream of this.process.stdio) stream?.destroy();
    this.forgetExitHandler();
  }

  private drain(): Promise<unknown> {
    return Promise.race([this.closed, sleep(GRACE_MS, undefined, { ref: false })]);
  }

  private signal(name: NodeJS.Signals): void {
    const { pid } = this.process;
    try {
      if (pid !== undefined) process.kill(HAS_PROCESS_GROUPS ? -pid : pid, name);
    } catch {
      // They have all ended already.
    }
  }

  private keep(text: string): void {
    this.printed = (this.printed + text).slice(-KEPT_CHARACTERS);
  }

  private read(line: string): void {
    let reply: Reply | undefined;
    try {
      const { result, error, missing } = JSON.parse(line);
      if (error) reply = { error: String(error) };
      else if (missing) reply = { missing: true };
      else if (result !== undefined) reply = { result };
    } catch (error) {
      if (/^\{\s*"result"/.test(line))
        reply = { error: `its reply is not JSON (write null for NaN): ${error}` };
    }
    if (reply) this.onReply?.(reply);
    else if (line) this.keep(`${line}\n`);
  }
}
