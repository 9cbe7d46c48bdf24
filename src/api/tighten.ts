import { stoppedEmptyHanded } from '../base/stoppable.js';
import { UNDECIDED_VARIANTS } from '../claims/variants/undecided.js';
import { exampleSaver } from '../verify/files/example.js';
import measure from '../verify/tighten/measure.js';
import type { BestConstantResult, ClaimTightness, TightenResult } from '../verify/tighten/result.js';
import { findTargets, inequalitiesOf, TARGETS } from '../verify/tighten/targets.js';
import { overallVerdict, unlessStopped } from '../verify/verdict.js';
import { batchOf, runAll, secondsSince, type BatchOptions } from './batch.js';
import { bestConstant, type BestConstantOptions } from './best-constant.js';

export interface TightenOptions extends BatchOptions {
  /** Ids or equation numbers. Default: every inequality. */
  readonly claims?: readonly string[];
  /** The variants that are neither proved nor refuted, in place of that default. */
  readonly undecided?: boolean;
}

/** Searches for the best constant in a claim of your own. */
export function tighten(options: BestConstantOptions): Promise<BestConstantResult>;
/** Searches for the problem that comes closest to each bound. The result is a lower bound on its tightness. */
export function tighten(options?: TightenOptions): Promise<TightenResult>;
export async function tighten(
  options: TightenOptions | BestConstantOptions = {},
): Promise<TightenResult | BestConstantResult> {
  return 'best' in options ? bestConstant(options) : tightenBounds(options);
}

async function tightenBounds(options: TightenOptions): Promise<TightenResult> {
  const start = performance.now();
  const named = [
    ...(options.claims ?? []).flatMap(findTargets),
    ...(options.undecided ? UNDECIDED_VARIANTS : []),
  ];
  const targets = named.length > 0 ? [...new Set(named)] : TARGETS;
  const places = targets.flatMap((target) =>
    inequalitiesOf(target).map((_, index, all) => ({
      id: target.id,
      index,
      name: all.length > 1 ? `${target.id}-${index + 1}` : target.id,
    })),
  );
  const { seed, effort, workers } = batchOf(options, places.length);
  const tasks = places.map((place) => ({ ...place, seed, effort }));
  const savers = places.map(({ name }) => exampleSaver(name, options));
  const { results, stopped } = await runAll(
    ['tighten/measure', measure],
    tasks,
    (result, i) => ({ ...result, witness: savers[i](result.witness) }),
    { ...options, workers },
  );

  const claims = targets.flatMap(({ id, equation = '', title = '' }): ClaimTightness | [] => {
    const relations = results.filter((_, i) => places[i].id === id);
    if (!relations.every((relation) => relation !== undefined)) return [];
    const { bestRatio, witness } = relations.reduce((a, b) => (b.bestRatio > a.bestRatio ? b : a));
    return { id, equation, title, verdict: overallVerdict(relations), bestRatio, witness, relations };
  });
  if (stopped && claims.length === 0) throw stoppedEmptyHanded(stopped);
  return {
    command: 'tighten',
    seed,
    effort,
    verdict: unlessStopped(overallVerdict(claims), stopped),
    ...(stopped && { stopped }),
    seconds: secondsSince(start),
    claims,
  };
}
