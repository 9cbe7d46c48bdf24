import { InputError } from '../base/errors.js';
import { quoted, suggestion } from '../base/suggest.js';
import * as wide from '../base/wide.js';
import { type Case, type Limits, type Range, RANGE_NAMES } from './case.js';
import { etaOf, lastStepOf } from './derived.js';
import { FAMILY_NAMES } from './extremal.js';

export type RangeName = (typeof RANGE_NAMES)[number];

/** What each parameter can be. The ends of those that are not counts are open, and may be named in a range. */
export const DOMAINS: Record<RangeName, { readonly range: Range; readonly counts?: boolean }> = {
  gamma: { range: [0, 1] },
  tau: { range: [0, 1e12] },
  beta: { range: [0, 1e12] },
  eta: { range: [0, 1e12] },
  t: { range: [0, 1e12] },
  k: { range: [0, 1e15], counts: true },
  states: { range: [1, 200], counts: true },
  d: { range: [1, 1000], counts: true },
};

/** Where only the lower end of a range is given, draws reach this many times further, or as far past 1. */
const OPEN_END = 30;

/** Ranges with both ends, to draw from. A run that need only pass k = 1 or t = 1 keeps its usual length. */
export function boundedRanges(ranges: Readonly<Partial<Record<RangeName, Range>>>): Limits {
  const entries = RANGE_NAMES.flatMap((name) => {
    const [low, high] = ranges[name] ?? [];
    if (low === undefined || (high === Infinity && low <= 1 && (name === 'k' || name === 't'))) return [];
    const far = Math.min(DOMAINS[name].range[1], OPEN_END * Math.max(1, low));
    return [[name, [low, high === Infinity ? far : high]]];
  });
  return Object.fromEntries(entries);
}

/** What is wrong with a range, and the cure. */
export function faultOfRange(name: RangeName, [low, high]: Range): string | undefined {
  const {
    range: [least, most],
    counts,
  } = DOMAINS[name];
  if (low > high) return `the range is empty. Write the lower end first: [${high}, ${low}].`;
  const isOnOpenEnd = !counts && name !== 't' && (high === least || low === most);
  if (low >= least && high <= most && !isOnOpenEnd) return undefined;
  return `${name} must lie between ${least} and ${most}. Change the range.`;
}

function faultOfLimit(key: string, limit: unknown): string | undefined {
  if (limit === undefined || ['problem', 'plain', 'endless'].includes(key)) return undefined;
  if (key === 'extremal') {
    const isKnown = typeof limit !== 'string' || FAMILY_NAMES.includes(limit);
    return isKnown ? undefined : `there is no family ${quoted(limit)}. ${suggestion(limit, FAMILY_NAMES)}`;
  }
  const name = RANGE_NAMES.find((known) => known === key);
  if (!name) return `there is no such limit. ${suggestion(key, RANGE_NAMES)}`;
  if (!Array.isArray(limit) || limit.length !== 2) return 'write a range as [low, high].';
  return faultOfRange(name, [limit[0], limit[1]]);
}

/** Throws InputError for limits, as a program gives them, that no problem of the paper meets. */
export function requireLimits(limits: Limits): void {
  for (const [key, limit] of Object.entries(limits)) {
    const fault = faultOfLimit(key, limit);
    if (fault) throw new InputError(`The limit ${quoted(key)}: ${fault}`);
  }
}

/** Some scenes choose the step or the end of a run themselves. Throws InputError if that breaks a limit. */
export function requireRunWithin(drawn: Case, limits: Limits): Case {
  const ends = {
    eta: () => etaOf(drawn),
    k: () => lastStepOf(drawn),
    t: () => ('time' in drawn.horizon ? drawn.horizon.time : wide.mul(drawn.horizon.steps, etaOf(drawn))),
  };
  for (const name of ['eta', 'k', 't'] as const) {
    const range = limits[name];
    if (!range) continue;
    const end = ends[name]();
    if (wide.compare(end, range[0]) >= 0 && wide.compare(end, range[1]) <= 0) continue;
    throw new InputError(
      `The limit "${name}": this scene drew ${name} = ${wide.format(end)}, since it does not choose ${name} freely. Leave the limit out, and put it among the claim's assumptions.`,
    );
  }
  return drawn;
}
