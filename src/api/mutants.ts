import { CLAIMS, HEADLINES } from '../claims/index.js';
import { exampleSaver } from '../verify/files/example.js';
import { CONTROLS, findSubject, MUTANTS } from '../verify/mutants/catalogue.js';
import type { ControlResult, MutantResult, MutantsResult } from '../verify/mutants/result.js';
import trySubject from '../verify/mutants/try.js';
import { openPool } from '../verify/pool.js';
import { batchOf, runAll, secondsSince, type BatchOptions } from './batch.js';

export interface MutantsOptions extends BatchOptions {
  /** Ids of mutants and controls. Default: all. */
  readonly only?: readonly string[];
}

function coverageOf(results: readonly MutantResult[]): Pick<MutantsResult, 'headlines' | 'unrefuted'> {
  const algorithms = results.filter(({ kind }) => kind === 'algorithm');
  const refuted = new Set(results.flatMap(({ killedBy }) => killedBy));
  return {
    headlines: Object.entries(HEADLINES).map(([family, ids]) => ({
      family,
      refutedBy: algorithms
        .filter(({ killedBy }) => ids.some((id) => killedBy.includes(id)))
        .map(({ id }) => id),
    })),
    unrefuted: CLAIMS.map(({ id }) => id).filter((id) => !refuted.has(id)),
  };
}

/** Shows that the suite catches wrong algorithms and false bounds, and spares true ones. */
export async function mutants(options: MutantsOptions = {}): Promise<MutantsResult> {
  const start = performance.now();
  const isWhole = !options.only?.length;
  const subjects = isWhole ? [...MUTANTS, ...CONTROLS] : [...new Set(options.only?.map(findSubject))];
  const { seed, effort, workers } = batchOf(options, subjects.length);
  const tasks = subjects.map(({ id }) => ({ id, seed, effort }));
  const savers = subjects.map(({ id }) => exampleSaver(id, options));
  const tried = await runAll(
    openPool('mutants/try', trySubject, workers),
    tasks,
    (result, i) => ({ ...result, counterexample: savers[i](result.counterexample) }),
    { ...options, workers },
  );

  const results = tried.filter((_, i) => MUTANTS.includes(subjects[i]));
  const controls = tried
    .filter((_, i) => CONTROLS.includes(subjects[i]))
    .map(({ killedBy, ...rest }): ControlResult => ({ ...rest, survived: killedBy.length === 0 }));
  const coverage = isWhole ? coverageOf(results) : { headlines: [], unrefuted: [] };
  const hasFailed =
    results.some(({ killedBy }) => killedBy.length === 0) ||
    controls.some(({ survived }) => !survived) ||
    coverage.headlines.some(({ refutedBy }) => refutedBy.length === 0);
  return {
    command: 'mutants',
    seed,
    verdict: hasFailed ? 'refuted' : controls.some(({ decisive }) => decisive === 0) ? 'vacuous' : 'held',
    seconds: secondsSince(start),
    mutants: results,
    controls,
    ...coverage,
  };
}
