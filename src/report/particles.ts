import { format } from '../base/wide.js';
import type { ParticleResult } from '../engine/result.js';
import { columns } from './columns.js';
import { policyTable, runTitle, traceTable } from './run.js';

const OPTIMUM_NOTES = {
  grid: '',
  sampled:
    'No grid holds this problem, so V* is sampled from rho_beta. Its error covers any peak that was missed.',
  none: 'V* and the gap are unknown: no grid holds this problem, and a sample from rho_beta could miss a peak that decides V*.',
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
