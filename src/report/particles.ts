import { format } from '../base/wide.js';
import { columns } from './columns.js';
import { policyTable, type RunResult, runTitle, traceTable } from './run.js';

interface Observed {
  readonly value: number[];
  /** Of `value`, from the scatter of independent replicas. */
  readonly standardError: number[];
  /** Null where V* is out of reach. */
  readonly gap: number | null;
  readonly gapError: number | null;
}

type Replaced = keyof Observed | 'engine' | 'optimalValue' | 'error' | 'trace' | 'densities' | 'E_limit';

export interface ParticleResult extends Omit<RunResult, Replaced>, Observed {
  readonly engine: 'particles';
  /** For each state, over all replicas. */
  readonly particles: number;
  readonly replicas: number;
  readonly seed: number;
  readonly optimalValue: number[] | null;
  readonly optimalValueSource: 'grid' | 'sampled' | null;
  /** Bounds the sampling error of each entry of `value` and `optimalValue`, with 99.9% confidence. */
  readonly error: number;
  /** What `error` leaves out. */
  readonly entropyBias: string;
  readonly trace: (Pick<RunResult['trace'][number], 'k' | 'time'> & Observed)[];
}

const OPTIMUM_NOTES = {
  grid: '',
  sampled:
    'No grid holds this problem, so V* is sampled from rho_beta. A peak far out in its tails would be missed.',
  none: 'V* and the gap are unknown: no grid holds this problem, and pi* is too far from rho_beta to sample.',
};

export function particlesText(result: ParticleResult): string {
  const { particles, replicas, seed, gap, gapError, objective, error, standardError } = result;
  const totals = columns([
    ...(gap === null ? [] : [['gap', `${format(gap)} ± ${format(gapError ?? 0, 2)}`]]),
    ['objective J', `${format(objective, 6)} ± ${format(error, 2)}`],
    ['largest standard error of V', `${format(Math.max(...standardError), 2)} (± is 99.9% confidence)`],
    ['return without entropy and penalty', format(result.plainReturn)],
  ]);
  return [
    `${runTitle(result)}\n${particles} particles a state in ${replicas} independent replicas, seed ${seed}`,
    traceTable(result.trace.flatMap(({ gap, ...moment }) => (gap === null ? [] : [{ ...moment, gap }]))),
    policyTable(result),
    totals,
    result.entropyBias,
    OPTIMUM_NOTES[result.optimalValueSource ?? 'none'],
    result.outsideTheorem,
  ]
    .filter(Boolean)
    .join('\n\n');
}
