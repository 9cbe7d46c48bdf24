import seedrandom from 'seedrandom';
import { dot, supNorm } from '../../base/arrays.js';
import { rounded } from '../../base/digits.js';
import type { Finding } from '../result.js';
import type { Hook, Setting } from './hook.js';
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
  // |Q|/tau = 2000: exp overflows, or underflows to 0.
  { tau: 0.02, gamma: 0.95, beta: 2, particles: 8, d: 4, offset: 40 },
  { tau: 0.02, gamma: 0.8, beta: 0.5, particles: 8, d: 4, offset: -40 },
];

interface Trial {
  readonly setting: Omit<Setting, 'vector'>;
  readonly args: Args;
  readonly got: Float64Array;
}

const exponent = ({ setting }: Trial): number => Math.abs(setting.offset) / setting.tau;

function matches(hook: Hook<Args>, trial: Trial, expected: readonly number[]): boolean {
  const scale = hook.scale?.(trial.args) ?? 0;
  const tolerance = HOOK_TOLERANCE * (1 + scale + supNorm(expected));
  return expected.every((value, i) => Math.abs(trial.got[i] - value) <= tolerance);
}

/** A known mistake, a constant, or one term with the wrong weight, that accounts for all the trials. */
function causeOf(hook: Hook<Args>, trials: readonly Trial[]): string | undefined {
  const explains = (answer: (args: Args) => number[]): boolean =>
    trials.every((trial) => matches(hook, trial, answer(trial.args)));
  const known = Object.entries(hook.wrong).find(([, answer]) => explains(answer));
  if (known) return known[0];

  const flat = (part: (trial: Trial) => number[]): Float64Array => Float64Array.from(trials.flatMap(part));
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
  const extreme = (trial: Trial): boolean => hook.exponentiates === true && exponent(trial) > 1000;
  const cause = failed.every(extreme)
    ? `it fails only at |Q|/tau = ${exponent(failed[0])}, where exp overflows or underflows: subtract the maximum first`
    : (causeOf(
        hook,
        trials.filter((trial) => !extreme(trial)),
      ) ?? 'the result is wrong');

  const [{ args, got, setting }] = failed;
  const right = hook.right(args);
  const distances = right.map((value, i) => Math.abs(got[i] - value));
  const worst = Math.max(0, distances.indexOf(Math.max(...distances)));
  const example = `got ${rounded(got[worst], 7)} for ${rounded(right[worst], 7)}, with N = ${setting.particles}`;
  return [{ test: hook.name, message: `${cause} (${example})` }];
}
