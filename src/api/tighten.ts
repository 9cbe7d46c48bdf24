import { UNDECIDED_VARIANTS } from '../claims/variants/undecided.js';
import { openPool, runAll } from '../verify/pool.js';
import { overallVerdict } from '../verify/result.js';
import measure from '../verify/tighten/measure.js';
import type { ClaimTightness, TightenResult } from '../verify/tighten/result.js';
import { findTargets, inequalitiesOf, TARGETS } from '../verify/tighten/targets.js';
import { batchOf, secondsSince, type BatchOptions } from './batch.js';

export interface TightenOptions extends BatchOptions {
  /** Ids or equation numbers. Default: every inequality. */
  readonly claims?: readonly string[];
  /** The variants that are neither proved nor refuted, in place of that default. */
  readonly undecided?: boolean;
}

/** Searches for the problem that comes closest to each bound. The result is a lower bound on its tightness. */
export async function tighten(options: TightenOptions = {}): Promise<TightenResult> {
  const start = performance.now();
  const named = [
    ...(options.claims ?? []).flatMap(findTargets),
    ...(options.undecided ? UNDECIDED_VARIANTS : []),
  ];
  const targets = named.length > 0 ? [...new Set(named)] : TARGETS;
  const places = targets.flatMap((target) =>
    inequalitiesOf(target).map((_, index) => ({ id: target.id, index })),
  );
  const { seed, effort, workers } = batchOf(options, places.length);
  const tasks = places.map((place) => ({ ...place, seed, effort, out: options.out }));
  const found = await runAll(openPool('tighten/measure', measure, workers), tasks, { ...options, workers });

  const claims = targets.map(({ id, equation = '', title = '' }): ClaimTightness => {
    const relations = found.filter((_, i) => places[i].id === id);
    const { bestRatio, witness } = relations.reduce((a, b) => (b.bestRatio > a.bestRatio ? b : a));
    return { id, equation, title, verdict: overallVerdict(relations), bestRatio, witness, relations };
  });
  return {
    command: 'tighten',
    seed,
    effort,
    verdict: overallVerdict(claims),
    seconds: secondsSince(start),
    claims,
  };
}
