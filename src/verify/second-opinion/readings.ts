// The measured names of a case, as the fast solver gives them and as the reference does.
import { UnresolvedError } from '../../base/errors.js';
import { lazy } from '../../base/lazy.js';
import { mapValues } from '../../base/records.js';
import * as wide from '../../base/wide.js';
import { estimate } from '../../claims/estimate.js';
import { entry, measured, type Reading } from '../../claims/evaluate.js';
import type { Place, Scene, Snapshot } from '../../claims/scene.js';
import type { Case } from '../../generate/case.js';
import { algorithmOf, firstStepOf, mdpOf } from '../../generate/derived.js';
import { DISTANCES, MEASURES, NEXT_MEASURES } from '../../reference/measures.js';
import { resolve } from './resolve.js';
import { contextOf, type TrialOptions } from '../trial.js';

/** The names that the reference measures. */
export const REFERENCE_NAMES = Object.keys({ ...MEASURES, ...DISTANCES, ...NEXT_MEASURES });

/** The fast solver's snapshots. Each floor here is the whole error: it includes the difference of two resolutions. */
export function fastSnapshots(
  scene: Scene,
  drawn: Case,
  wanted: ReadonlySet<string>,
  options: TrialOptions = {},
): Snapshot[] {
  const [coarse, fine] = [0, 1].map((step) => scene.open(drawn, contextOf(drawn, wanted, options, step)));
  return fine.map((snapshot, j) => withWholeError(coarse[j], snapshot));
}

function withWholeError(coarse: Snapshot, fine: Snapshot): Snapshot {
  return {
    ...fine,
    read: (name) =>
      fine.read(name).map((x, s) => {
        const difference = wide.abs(wide.sub(x.value, coarse.read(name)[s].value));
        return estimate(x.value, wide.add(x.floor, difference), x.unit);
      }),
    first: lazy(() => withWholeError(coarse.first(), fine.first())),
    next: lazy(() => withWholeError(coarse.next(), fine.next())),
    *everyStep() {
      const others = coarse.everyStep()[Symbol.iterator]();
      for (const step of fine.everyStep()) yield withWholeError(others.next().value, step);
    },
  };
}

/** The reference's readings at some places of a case, in order of time. Throws UnresolvedError. */
export function referenceReadings(
  drawn: Case,
  places: readonly Place[],
  names: readonly string[],
  budget: number,
): Record<string, Reading>[] {
  if (places.some(({ k, t }) => k === undefined && t !== 0))
    throw new UnresolvedError('it takes steps, and cannot follow the flow');
  const steps = places.map(({ k = 0 }) => wide.toNumber(k));
  return resolve(mdpOf(drawn.problem), {
    eta: wide.toNumber(firstStepOf(drawn)),
    algorithm: algorithmOf(drawn),
    steps,
    names,
    budget,
  }).map((answer) => mapValues(answer, ({ values, error }) => measured(values, error)));
}

/** By state, the distance between two readings as a share of the sum of their errors. Above 1, one of them is wrong. */
export function sharesOfError(fast: Reading, reference: Reading): number[] {
  return reference.map(({ value, floor }, s) => {
    const other = entry(fast, s);
    return wide.toNumber(wide.div(wide.abs(wide.sub(value, other.value)), wide.add(floor, other.floor)));
  });
}
