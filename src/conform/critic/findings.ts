import seedrandom from 'seedrandom';
import { dot, supNorm } from '../../base/arrays.js';
import { rounded } from '../../base/digits.js';
import type { Finding } from '../result.js';
import type { Extreme, Hook, Setting } from './hook.js';
import { FLOAT32 } from '../precision.js';
import type { Ask } from '../protocol.js';
import { askArray } from '../reply.js';

type Args = Record<string, unknown>;

/** Relative to the largest number involved. It leaves room for float32. */
export const HOOK_TOLERANCE = 32 * FLOAT32;

const SETTINGS: readonly Omit<Setting, 'vector'>[] = [
  { tau: 0.3, gamma: 0.9, beta: 1.7, particles: 5, d: 2, offset: 0 },
  { tau: 2.5, gamma: 0.6, beta: 0.4, particles: 40, d: 7, offset: 3 },
  { tau: 0.05, gamma: 0.99, beta: 3, particles: 3, d: 3, offset: -1 },
  { tau: 0.7, gamma: 0.3, beta: 0.8, particles: 1, d: 1, offset: 1 },
  { tau: 0.02, gamma: 0.95, beta: 2, particles: 8, d: 4, offset: 40, extreme: 'large' },
  { tau: 0.02, gamma: 0.8, beta: 0.5, particles: 8, d: 4, offset: -40, extreme: 'large' },
  // The first, last, mean and median of q are all far below its maximum; and then all near it.
  { tau: 0.02, gamma: 0.9, beta: 1, particles: 9, d: 2, offset: 0, extreme: 'few high' },
  { tau: 0.02, gamma: 0.7, beta: 2, particles: 60, d: 2, offset: 0, extreme: 'one low' },
  { tau: 0.2, gamma: 0.5, beta: 1, particles: 4, d: 2, offset: 0, extreme: 'saturated' },
];

const WHERE: Record<Extreme, string> = {
  large: 'at |Q|/tau = 2000',
  'few high': 'where most of q is 2000 tau below its maximum',
  'one low': 'where one q is 2000 tau below the others',
  saturated: 'at |raw| = 25',
};

interface Trial {
  readonly setting: Omit<Setting, 'vector'>;
  readonly args: Args;
  readonly got: Float64Array;
}

const isFinite = ({ got }: Trial): boolean => got.every(Number.isFinite);

/** `allowances` is how many times the hook's customary error may have been made. */
function matches(
  hook: Hook<Args>,
  { args, got }: Trial,
  expected: readonly number[],
  allowances = 1,
): boolean {
  const tolerance = HOOK_TOLERANCE * (1 + (hook.scale?.(args) ?? 0) + supNorm(expected));
  const allowed = hook.allowance?.size(args);
  return expected.every(
    (value, i) => Math.abs(got[i] - value) <= tolerance + allowances * (allowed?.[i] ?? 0),
  );
}

/** A known mistake, a constant, or one term with the wrong weight, that accounts for all the trials. */
function causeOf(hook: Hook<Args>, trials: readonly Trial[]): string | undefined {
  const explains = (answer: (args: Args) => number[]): boolean =>
    trials.every((trial) => matches(hook, trial, answer(trial.args), 2));
  const known = Object.entries(hook.wrong).find(([, answer]) => explains(answer));
  if (known) return known[0];

  const ordinary = trials.filter(({ setting }) => !setting.extreme);
  const flat = (part: (trial: Trial) => number[]): Float64Array => Float64Array.from(ordinary.flatMap(part));
  const excess = flat(({ args, got }) => hook.right(args).map((value, i) => got[i] - value));
  const constant = (args: Args): number[] => hook.right(args).map(() => 1);
  for (const [name, term] of Object.entries({ constant, 'the result': hook.right, ...hook.terms })) {
    const values = flat(({ args }) => term(args));
    const c = dot(excess, values) / dot(values, values);
    if (explains((args) => term(args).map((value, i) => hook.right(args)[i] + c * value))) {
      return term === constant
        ? `the result is off by the constant ${rounded(c)}`
        : `${name} has ${rounded(1 + c, 4)} times its proper weight`;
    }
  }
  return undefined;
}

/** Where some trials fail, if all are extreme ones of a hook that has such inputs; and why, if a known overflow fails just there. */
function extremeFailure(hook: Hook<Args>, failed: readonly Trial[], how: string): string | undefined {
  const extremes = [...new Set(failed.map(({ setting }) => setting.extreme))];
  const own = hook.overflows?.flatMap(({ at }) => at) ?? [];
  const places = extremes.flatMap((extreme) => (extreme && own.includes(extreme) ? WHERE[extreme] : []));
  if (places.length < extremes.length) return undefined;
  const known = failed.some(isFinite)
    ? undefined
    : hook.overflows?.find(({ at }) => at.join() === extremes.join());
  return `${how} ${places.join(', and ')}${known ? `: ${known.cause}` : ''}`;
}

function describeFailure(hook: Hook<Args>, trials: readonly Trial[], failed: readonly Trial[]): string {
  const onlyExtreme = extremeFailure(
    hook,
    failed,
    failed.some(isFinite) ? 'it fails only' : 'it is not finite',
  );
  if (onlyExtreme) return onlyExtreme;
  const infinite = trials.filter((trial) => !isFinite(trial));
  if (infinite.length === 0) return causeOf(hook, trials) ?? 'the result is wrong';
  const overflow = extremeFailure(hook, infinite, 'it is not finite');
  const cause = overflow && causeOf(hook, trials.filter(isFinite));
  return cause ? `${cause}; and ${overflow}` : 'the result is wrong';
}

/** What is wrong with a critic hook; undefined if the implementation does not have it. */
export async function hookFindings(hook: Hook<Args>, ask: Ask, seed: number): Promise<Finding[] | undefined> {
  const random = seedrandom.alea(`${seed} ${hook.name}`);
  const vector = (length: number): number[] => Array.from({ length }, () => 2 * random() - 1);
  const trials: Trial[] = [];
  for (const setting of SETTINGS) {
    const args = hook.args({ ...setting, vector });
    const got = await askArray(ask, { call: hook.name, args: structuredClone(args) }, hook.shape(args));
    if (!got) return undefined;
    trials.push({ setting, args, got });
  }

  const failed = trials.filter((trial) => !matches(hook, trial, hook.right(trial.args)));
  if (failed.length === 0) return [];
  const cause = describeFailure(hook, trials, failed);

  const [{ args, got, setting }] = failed;
  const right = hook.right(args);
  const distances = right.map((value, i) => Math.abs(got[i] - value));
  const worst = distances.findIndex((distance) => Object.is(distance, Math.max(...distances)));
  const example = `got ${rounded(got[worst], 7)} for ${rounded(right[worst], 7)}, with N = ${setting.particles}`;
  return [{ test: hook.name, message: `${cause} (${example})` }];
}
