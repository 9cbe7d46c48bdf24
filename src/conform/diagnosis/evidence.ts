import type { Clip } from '../clipping.js';
import type { Convention } from '../conventions.js';
import type { Sample } from '../sample.js';

/** The diagnosis runs only after an alarm, so it has a level of its own. */
export const LEVEL = 1e-6;

export interface Evidence {
  /** The samples to fit: those in which nothing is clipped. One is the bulk probe's. */
  readonly samples: readonly Sample[];
  /** Every sample that the process has answered, in order. An explanation must pass them all. */
  readonly history: readonly Sample[];
  readonly clip?: Clip;
  readonly roundoff: number;
  readonly convention: Convention;
}
