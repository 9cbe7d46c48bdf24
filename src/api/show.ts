// Formulas of the conjecture language, evaluated at the samples of a run.
import { InputError } from '../base/errors.js';
import { lazy } from '../base/lazy.js';
import { quoted } from '../base/suggest.js';
import * as wide from '../base/wide.js';
import { STEP_FUNCTIONS } from '../claims/claim.js';
import { entry, evaluate, type Reading, type Scope } from '../claims/evaluate.js';
import { ETA_NAMES, PROBLEM_NAMES } from '../claims/names/constants.js';
import { namesBehind, type Scene } from '../claims/scene.js';
import { flowScene, runScene } from '../claims/scenes/index.js';
import { SAFETY } from '../engine/error-model.js';
import type { RunResult, Shown } from '../engine/result.js';
import { callsIn, namesIn, type Formula } from '../formula/tree.js';
import type { Case } from '../generate/case.js';
import { withTightConstants } from '../generate/derived.js';
import { Field } from '../problem/field.js';
import type { Problem } from '../problem/problem.js';
import { readFormula } from '../verify/files/read-relations.js';
import { isFinite } from '../verify/judge.js';
import { REFERENCE_NAMES, referenceReadings } from '../verify/second-opinion/readings.js';
import { contextOf } from '../verify/trial.js';
import type { RunOptions, Schedule } from './schedule.js';

interface Request {
  readonly texts: readonly string[];
  readonly formulas: readonly Formula[];
  readonly scene: Scene;
  readonly run: Case;
  /** Every name behind the formulas. */
  readonly wanted: ReadonlySet<string>;
  /** The steps, or for the flow the times. */
  readonly samples: readonly wide.Wide[];
}

/** What the limit has besides the constants. */
const AT_THE_LIMIT = ['E_limit', 'V_star', 'J_star', 'V_0', 'J_0', 'E_0'];

const isConstant = (name: string): boolean => name in PROBLEM_NAMES || name in ETA_NAMES;

function requireLimitNames(formula: Formula): void {
  const names = [...namesIn(formula), ...callsIn(formula, STEP_FUNCTIONS).map(({ op }) => op)];
  const moving = names.find((name) => !isConstant(name) && !AT_THE_LIMIT.includes(name));
  if (moving === undefined) return;
  throw new InputError(
    `--show: with --limit a formula may use the constants and ${AT_THE_LIMIT.join(', ')}, but not ${quoted(moving)}. ` +
      'For the rest, give a long --time in place of --limit.',
  );
}

function requestOf(
  problem: Problem,
  { mode, eta, algorithm, moments }: Schedule,
  show: RunOptions['show'] = [],
): Request | undefined {
  const texts = [show].flat();
  if (texts.length === 0) return undefined;
  const scene = mode === 'flow' ? flowScene : runScene;
  const formulas = texts.map((text) => readFormula(new Field(text, { path: '--show' }), scene));
  if (mode === 'limit') formulas.forEach(requireLimitNames);
  const wanted = namesBehind(scene, formulas);
  const usesInputs = [...wanted].some((name) => scene.names[name].usesInputs);
  const samples = mode === 'limit' ? [0] : moments.map(({ k, time }) => k ?? time);
  const last = samples[samples.length - 1];
  const horizon = mode === 'flow' ? { time: wide.toNumber(last) } : { steps: last };
  const run = { problem: usesInputs ? withTightConstants(problem) : problem, eta, algorithm, horizon };
  return { texts, formulas, scene, run, wanted, samples };
}

function scopesAt(level: number, { scene, run, wanted, samples }: Request): readonly Scope[] {
  return scene.open(run, { ...contextOf(run, wanted, { level }, 0), samples });
}

/** Where a formula is undefined or infinite, or no bound on its error is known, its value is null. */
function shownOf({ texts, formulas }: Request, coarse: Scope, fine: Scope): Shown {
  const { shown, shownError }: Required<Shown> = { shown: {}, shownError: {} };
  formulas.forEach((formula, j) => {
    const rough = evaluate(formula, coarse);
    let most: wide.Wide = 0;
    const values = evaluate(formula, fine).map(({ value, floor }, s) => {
      const error = wide.add(floor, wide.mul(SAFETY, wide.abs(wide.sub(value, entry(rough, s).value))));
      if (!isFinite(value) || !isFinite(error)) return null;
      most = wide.max(most, error);
      return wide.toJson(value);
    });
    shown[texts[j]] = values.length === 1 ? values[0] : values;
    shownError[texts[j]] = wide.toJson(most);
  });
  return { shown, shownError };
}

/**
 * Reads the formulas, so that a mistake is refused before the run. The result evaluates them at each sample, or once
 * for the limit, at the two levels on which the run's grids agreed.
 */
export function prepareShown(
  problem: Problem,
  schedule: Schedule,
  show: RunOptions['show'],
): (levels: readonly number[]) => Shown[] {
  const request = requestOf(problem, schedule, show);
  if (!request) return () => [];
  return (levels) => {
    const [coarse, fine] = levels.map((level) => scopesAt(level, request));
    return fine.map((scope, i) => shownOf(request, coarse[i], scope));
  };
}

/** How many steps ahead a formula looks. */
function lookahead(formula: Formula, scene: Scene): number {
  if (formula.kind === 'apply')
    return Number(formula.op === 'next') + Math.max(...formula.args.map((arg) => lookahead(arg, scene)));
  const definition = formula.kind === 'name' && scene.definitionOf(formula.name);
  return definition ? lookahead(definition, scene) : 0;
}

/** The same by the reference, whose own readings hold their whole error. The scene gives only constants, k and t. */
export function prepareShownByReference(
  problem: Problem,
  schedule: Schedule,
  show: RunOptions['show'],
): (budget: number) => Shown[] {
  const request = requestOf(problem, schedule, show);
  if (!request) return () => [];
  const { formulas, scene, run, wanted, samples } = request;
  const measured = [...wanted].filter(
    (name) => !isConstant(name) && !['k', 't', 'rho_0'].includes(name) && !scene.definitionOf(name),
  );
  const unknown = measured.find((name) => !REFERENCE_NAMES.includes(name));
  if (unknown)
    throw new InputError(`--show: the reference does not measure ${quoted(unknown)}. Use --engine density.`);

  return (budget) => {
    const ahead = Math.max(...formulas.map((formula) => lookahead(formula, scene)));
    const places = Array.from({ length: wide.toNumber(samples[samples.length - 1]) + ahead + 1 }, (_, k) => ({
      k,
    }));
    const readings = referenceReadings(run, places, measured, budget);
    function byReference(own: Scope): Scope {
      const scope: Scope = {
        ...own,
        read(name): Reading {
          const definition = scene.definitionOf(name);
          if (definition) return evaluate(definition, scope);
          return measured.includes(name) ? readings[Number(own.place.k ?? 0)][name] : own.read(name);
        },
        first: () => scopes[0],
        next: lazy(() => byReference(own.next())),
        *everyStep() {
          for (let step = scopes[0]; ; step = step.next()) yield step;
        },
      };
      return scope;
    }
    const scopes = scopesAt(0, request).map(byReference);
    return scopes.map((scope) => shownOf(request, scope, scope));
  };
}

/** A run with the formulas' values at each sample of its trace, and at its end. */
export function withShown(run: RunResult, shown: readonly Shown[]): RunResult {
  return { ...run, ...shown.at(-1), trace: run.trace.map((sample, i) => ({ ...sample, ...shown[i] })) };
}
