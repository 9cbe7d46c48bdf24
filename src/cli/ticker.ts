// The thread that draws progress on standard error: a bar in a terminal, and a line now and then in a log.
// It writes to the file descriptor, since a worker's own streams wait for the main thread.
import { writeSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { attempt } from '../base/errors.js';

export interface Progress {
  readonly share: number;
  readonly text: string;
}

const MILLISECONDS_BETWEEN = { bars: 500, lines: 5000 };
const BAR_WIDTH = 30;

const { isTTY, columns } = workerData as Pick<NodeJS.WriteStream, 'isTTY' | 'columns'>;
let progress: Progress | undefined;
parentPort?.on('message', (latest: Progress) => (progress = latest));

function draw(): void {
  const { share = 0, text = 'working' } = progress ?? {};
  const line = `${progress ? `${Math.floor(100 * share)}%  ` : ''}${text}, ${Math.round(process.uptime())} s`;
  const bar = '█'.repeat(share * BAR_WIDTH).padEnd(BAR_WIDTH, '░');
  const fitted = `${bar} ${line}`.slice(0, (columns || Infinity) - 1);
  // A closed or full standard error is no reason to end the work.
  attempt(Error, () => writeSync(2, isTTY ? `\r${fitted}\x1b[K` : `${line}\n`));
}

setInterval(draw, isTTY ? MILLISECONDS_BETWEEN.bars : MILLISECONDS_BETWEEN.lines);
