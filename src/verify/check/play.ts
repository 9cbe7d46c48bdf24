import { openPool } from '../pool.js';
import playRound, { addTotals, noRounds, type Round, type Totals } from './round.js';

export interface Schedule extends Omit<Round, 'index'> {
  /** The next index to play, or undefined when there is none or time is up. */
  next(): number | undefined;
  readonly workers: number;
  /** Drops the rounds in progress and returns what the finished ones found. */
  readonly signal?: AbortSignal;
  onRound?(totals: Totals): void;
}

/** Rounds that wait in line for each worker, so that none idles while its result is added up. */
const DEPTH = 2;

/** Plays rounds until `next` runs out. Only running totals are kept, so memory stays flat. */
export async function playRounds({
  seed,
  ids,
  problem,
  next,
  workers,
  signal,
  onRound,
}: Schedule): Promise<Totals> {
  const pool = openPool('check/round', playRound, workers, signal?.aborted === false);
  const stop = (): void => void pool.close();
  let totals = noRounds(ids.length);

  async function lane(): Promise<void> {
    for (let index = next(); index !== undefined && !signal?.aborted; index = next()) {
      const played = await pool.run({ seed, index, ids, problem });
      totals = addTotals(totals, played);
      onRound?.(totals);
    }
  }

  signal?.addEventListener('abort', stop);
  try {
    await Promise.all(Array.from({ length: DEPTH * workers }, lane));
  } catch (error) {
    if (!signal?.aborted) throw error;
  } finally {
    signal?.removeEventListener('abort', stop);
    await pool.close();
  }
  return totals;
}
