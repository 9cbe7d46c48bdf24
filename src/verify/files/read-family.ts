/** The algorithms that a conjecture is about. */
import { isDeepStrictEqual } from 'node:util';
import { attempt, InputError } from '../../base/errors.js';
import { vary, type Claim } from '../../claims/claim.js';
import { ETA_NAMES, PROBLEM_NAMES } from '../../claims/names/constants.js';
import { NO_LIMIT } from '../../engine/algorithm/run.js';
import { printFormula } from '../../formula/print.js';
import { apply, callsIn, CLAIM_FUNCTIONS, name, namesIn, num, substitute } from '../../formula/tree.js';
import type { Limits, Range } from '../../generate/case.js';
import { DOMAINS } from '../../generate/limits.js';
import {
  algorithmData,
  dependsOnStep,
  errorsOf,
  isCovered,
  isDefault,
  type Algorithm,
} from '../../problem/algorithm.js';
import { compileAlgorithm, coordinateNamed } from '../../problem/compile-algorithm.js';
import type { Field } from '../../problem/field.js';
import { countedActions, REFERENCE_INIT } from '../../problem/problem.js';
import { algorithmFields, readFreeAlgorithm } from '../../problem/read-algorithm.js';
import { StepSizes } from '../../problem/step-sizes.js';

/** Undefined if it allows the paper's alone. */
export function readFamily(block?: Field): Algorithm | undefined {
  const family = readFreeAlgorithm(algorithmFields(block));
  return family?.free || !isDefault(family) ? family : undefined;
}

/** A schedule is looked at this far before any search. */
const CHECKED_STEPS = 10_000;

/** Throws InputError unless some parameters within the limits make every step one that can be taken. */
function requireSomeRun(family: Algorithm, limits: Limits): void {
  const within = (values: readonly number[], [low, high]: Range = [0, Infinity]): number[] =>
    values.map((value) => Math.min(high, Math.max(low, value)));
  const scales = [1, 1e-6, 1e6];
  const most = Math.min(CHECKED_STEPS, limits.k?.[1] ?? Infinity);
  const fixed = { ...family, update: family.free?.update ? undefined : family.update };
  let first: InputError | undefined;
  for (const eta of within(scales, limits.eta))
    for (const tau of within(scales, limits.tau))
      for (const beta of within(scales, limits.beta))
        for (const gamma of within([0.5, 0.01, 0.99], limits.gamma)) {
          const sizes = new StepSizes(fixed, eta, { gamma, tau, beta });
          const fault = attempt(InputError, () =>
            sizes.at(Math.max(0, sizes.stepsTo(limits.t?.[1] ?? Infinity, most) - 1)),
          );
          if (!(fault instanceof InputError)) return;
          first ??= fault;
        }
  throw first;
}

/** The limits with as many coordinates as the critic's error names. Refuses an algorithm that no case could run. */
export function limitsUnder(family: Algorithm, limits: Limits, block: Field): Limits {
  const fields = algorithmFields(block);
  (fields.eta ?? fields.update ?? block).locate(() => requireSomeRun(family, limits));
  const names = errorsOf(family).flatMap((formula) => [...namesIn(formula)]);
  const needed = 1 + Math.max(0, ...names.map((word) => coordinateNamed(word) ?? 0));
  const [fewest, most] = limits.d ?? [1, Infinity];
  const d = Math.min(needed, most, DOMAINS.d.range[1]);
  const actions = d > 1 ? countedActions(d) : ['a'];
  const plain = {
    gamma: 0.5,
    tau: 1,
    beta: 1,
    definitions: [],
    reward: { all: num(0) },
    init: { all: REFERENCE_INIT },
  };
  fields.error?.locate(() => compileAlgorithm(family, { ...plain, states: ['s0'], actions }, 1));
  return d > fewest ? { ...limits, d: [d, most] } : limits;
}

/**
 * Under a schedule `eta` is the size of the present step. A hypothesis on it and the constants is meant for the run,
 * so these ask it of the first step too.
 */
function atFirstStep({ assume }: Claim): string[] {
  const isOfStep = (word: string): boolean => word in ETA_NAMES && word !== 'eta_drawn';
  return assume.flatMap(({ op, lhs, rhs }) => {
    const whole = apply(op, lhs, rhs);
    const names = [...namesIn(whole)];
    if (
      !names.some(isOfStep) ||
      callsIn(whole, CLAIM_FUNCTIONS).length > 0 ||
      !names.every((word) => word in ETA_NAMES || word in PROBLEM_NAMES)
    )
      return [];
    return printFormula(
      substitute(whole, (word) => (isOfStep(word) ? apply('first', name(word)) : name(word))),
    );
  });
}

/** A claim about some algorithms. Throws InputError if it asks for their limit. */
export function underAlgorithm(claim: Claim, algorithm?: Algorithm): Claim {
  if ((algorithm?.free || !isCovered(algorithm)) && claim.names.has('E_limit'))
    throw new InputError(`There is no E_limit here: ${NO_LIMIT}`);
  const own = claim.assume.map(({ text }) => text);
  const assume =
    algorithm?.eta && dependsOnStep(algorithm.eta) ? [...new Set([...own, ...atFirstStep(claim)])] : own;
  return vary(claim, { id: claim.id, algorithm, assume });
}

/** An algorithm as a member of a family, or null if it is not one. */
export function memberOf(
  family: Algorithm | undefined,
  algorithm: Algorithm = {},
): Algorithm | undefined | null {
  if (!family) return isDefault(algorithm) ? undefined : null;
  const { free = {} } = family;
  const isInRange = (count: number, range?: Range): boolean =>
    !range || (count >= range[0] && count <= range[1]);
  const isMember =
    isDeepStrictEqual(algorithmData(algorithm, [], free), algorithmData(family, [], free)) &&
    isInRange(algorithm.every ?? 1, free.every) &&
    isInRange(algorithm.backups ?? Infinity, free.backups);
  return isMember ? { error: family.error, ...algorithm, free: family.free } : null;
}
