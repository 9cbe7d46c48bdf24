import { CLAIMS, HEADLINES } from '../claims/index.js';
import { exampleSaver } from '../verify/files/example.js';
import { CONTROLS, findSubject, MUTANTS } from '../verify/mutants/catalogue.js';
import type { ControlResult, MutantResult, MutantsResult } from '../verify/mutants/result.js';
import trySubject from '../verify/mutants/try.js';
import { unlessStopped } from '../verify/verdict.js';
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
  const { results: outcomes, stopped } = await runAll(
    ['mutants/try', trySubject],
    tasks,
    (result, i) => ({ ...result, counterexample: savers[i](result.counterexample) }),
    { ...options, workers },
  );

  const among = (kind: Readonly<typeof subjects>): MutantResult[] =>
    subjects.flatMap((subject, i) => (kind.includes(subject) && outcomes[i]) || []);
  const results = among(MUTANTS);
  const controls = among(CONTROLS).map(({ killedBy, ...rest }): ControlResult => ({
    ...rest,
    survived: killedBy.length === 0,
  }));
  const coverage = isWhole && !stopped ? coverageOf(results) : { headlines: [], unrefuted: [] };
  const hasFailed =
    results.some(({ killedBy }) => killedBy.length === 0) ||
    controls.some(({ survived }) => !survived) ||
    coverage.headlines.some(({ refutedBy }) => refutedBy.length === 0);
  const verdict = hasFailed
    ? 'refuted'
    : controls.some(({ decisive }) => decisive === 0)
      ? 'vacuous'
      : 'held';
  return {
    command: 'mutants',
    seed,
    verdict: unlessStopped(verdict, stopped),
    ...(stopped && { stopped }),
    seconds: secondsSince(start),
    mutants: results,
    controls,
    ...coverage,
  };
}
