import { spanOf } from '../../base/arrays.js';
import { lazy } from '../../base/lazy.js';
import * as wide from '../../base/wide.js';
import type { Wide } from '../../base/wide.js';
import type { Case } from '../../generate/case.js';
import {
  algorithmOf,
  etaOf,
  firstStepOf,
  inputsOf,
  lastStepOf,
  sharpenedOf,
} from '../../generate/derived.js';
import { recursionOf, tiltOf } from '../../theory/sharpened.js';
import type { Iteration } from '../../engine/algorithm/iteration.js';
import { limitTolerance } from '../../engine/error-model.js';
import { limitGaps } from '../../engine/limit/limit.js';
import { klToGibbs } from '../../engine/measures.js';
import { applyRows } from '../../engine/linear/sparse.js';
import { limitTails, Tails } from '../../engine/tails/tails.js';
import { Trajectory } from '../../engine/trajectory.js';
import { estimate } from '../estimate.js';
import { closedForm, given } from '../evaluate.js';
import { ETA_NAMES, PROBLEM_NAMES, type Stepping } from '../names/constants.js';
import { CRITIC_NAMES } from '../names/critic.js';
import { DISTANCE_NAMES } from '../names/distances.js';
import { LOG_SOBOLEV_NAMES } from '../names/log-sobolev.js';
import { POLICY_NAMES } from '../names/policy.js';
import { EXTREME_NAMES } from '../names/extremes.js';
import { sampledSteps } from '../sampling.js';
import type { Place, Quantities, Context } from '../scene.js';
import {
  currentOf,
  integrals,
  iterateOf,
  likeValues,
  stageOf,
  type Iterate,
  type PolicyView,
} from '../views.js';
import { withoutRewardShift } from '../reward-shift.js';
import { algorithmViews } from './algorithm-run.js';

export interface RunView extends PolicyView {
  readonly place: Required<Pick<Place, 'k' | 't'>>;
  readonly stepping: Stepping;
  /** With the largest span of V at the steps before, if each was visited. */
  now(): Iterate & { readonly widest?: number };
  next(): Iterate;
  after(): RunView;
  everyStep(): Generator<RunView>;
  limit(): Wide[];
  /** Under another algorithm than (16). */
  iteration?(): Iteration;
}

/** Up to this k a run goes one step at a time. Beyond it the trajectory may skip steps. */
const MOST_VISITED = 128;
/** The work of reading one state's names at one step. */
const VISIT_WORK = 0.02;

export function runViews(drawn: Case, context: Context): RunView[] {
  const algorithm = algorithmOf(drawn);
  return algorithm ? algorithmViews(drawn, algorithm, context) : paperViews(drawn, context);
}

function paperViews(drawn: Case, context: Context): RunView[] {
  const stage = stageOf(withoutRewardShift(context));
  const eta = firstStepOf(drawn);
  const stepping = { mdp: stage.mdp, eta, drawn: etaOf(drawn) };
  const step = wide.toNumber(eta);
  const trajectory = lazy(() => new Trajectory(stage.solver(), step));
  const limit = lazy(() => {
    limitTails(stage.solver(), eta).error();
    return limitGaps(stage.solver(), eta);
  });

  function advance(from: RunView, to: Wide): ReturnType<RunView['now']> {
    let { widest } = from.now();
    const run = trajectory();
    const steps = wide.sub(to, from.place.k);
    if (widest !== undefined && step > 0 && wide.compare(to, MOST_VISITED) <= 0) {
      for (let j = 0; j < wide.toNumber(steps); j++) {
        widest = Math.max(widest, spanOf(run.value));
        run.advance(step);
      }
    } else {
      widest = undefined;
      run.advance(wide.toNumber(wide.mul(eta, steps)));
    }
    return { ...currentOf(stage.solver(), run), widest };
  }

  function stepFrom({ policy, value, slack = 0 }: Iterate, time: number): Iterate {
    const solver = stage.solver();
    const next = iterateOf(solver, solver.step(policy, value, step));
    const tails = new Tails(solver, step);
    for (const V of [value, next.value]) tails.observe(V);
    tails.advance(time + step);
    return { ...next, slack: slack + tails.error() };
  }

  function viewAt(k: Wide, now: RunView['now']): RunView {
    const t = wide.mul(eta, k);
    // A step below the range of a double changes nothing that a double can hold.
    const next = lazy(() => (step > 0 ? stepFrom(now(), wide.toNumber(t)) : { ...now(), widest: undefined }));
    const after = (): RunView => viewAt(wide.add(k, 1), next);
    return { ...stage, place: { k, t }, stepping, now, next, after, everyStep, limit };
  }

  function* everyStep(): Generator<RunView> {
    const solver = stage.solver();
    const run = new Trajectory(solver, step);
    for (let k = 0; ; k++, run.advance(step)) {
      solver.budget.spend(VISIT_WORK * stage.mdp.states.length);
      const now = currentOf(solver, run);
      yield viewAt(k, () => now);
    }
  }

  const views: RunView[] = [];
  for (const k of sampledSteps(lastStepOf(drawn), context)) {
    const before = views.at(-1);
    views.push(
      viewAt(
        k,
        lazy(() => (before ? advance(before, k) : { ...stage.first(), widest: 0 })),
      ),
    );
  }
  return views;
}

export const RUN_NAMES: Quantities<RunView> = {
  ...PROBLEM_NAMES,
  ...ETA_NAMES,
  ...POLICY_NAMES,
  ...DISTANCE_NAMES,
  ...EXTREME_NAMES,
  ...LOG_SOBOLEV_NAMES,
  ...CRITIC_NAMES,
  k: { meaning: 'the number of steps taken', read: ({ place }) => given(place.k) },
  t: { meaning: 'the time: the sum of the steps so far', read: ({ place }) => closedForm(place.t) },
  V_next: {
    meaning: 'the value after one more step',
    decisiveIf: 'V_next != V',
    formula: 'next(V)',
  },
  E_next: {
    meaning: 'the largest gap after that step',
    decisiveIf: 'E_next != E',
    formula: 'next(E)',
  },
  KL_next: {
    meaning: "the KL from the next policy to the current policy's Gibbs law",
    decisiveIf: 'KL_next != KL',
    read: (view) => {
      const { value, gibbs } = view.now();
      return integrals(
        view,
        value,
        klToGibbs(view.solver(), view.next().policy, value, gibbs()),
        view.mdp.d,
        view.next().slack,
      );
    },
  },
  KL_ref_next: { meaning: 'the KL from the next policy to rho_beta', formula: 'next(KL_ref)' },
  moment_next: { meaning: 'E|A|^2 under the next policy', formula: 'next(moment)' },
  Tnext_V: {
    meaning: 'T^pi V, for the next policy and the current value',
    read: (view) =>
      likeValues(
        view,
        view.next().value,
        view.solver().applyTpi(view.next().policy, view.now().value),
        view.next().slack,
      ),
  },
  gain: { meaning: 'g_k of (33)', decisiveIf: 'gain != 0', formula: 'Tnext_V - V' },
  P_increment: {
    meaning: "P^pi (V_next - V), under the next policy's transitions",
    read: (view) => {
      const [{ value }, next] = [view.now(), view.next()];
      const increment = next.value.map((later, s) => later - value[s]);
      return likeValues(
        view,
        next.value,
        applyRows(view.solver().transitions(next.policy), increment),
        next.slack,
      );
    },
  },
  E_limit: {
    meaning: 'the largest gap as k tends to infinity: the true bias',
    read: ({ limit, solver, stepping }) => {
      const gap = wide.max(...limit());
      const tails = limitTails(solver(), stepping.eta);
      return [estimate(gap, wide.add(wide.mul(limitTolerance(solver().accuracy), gap), tails.overshoot))];
    },
  },
  c: {
    meaning: 'the share of the KL that this step is proved to remove',
    formula: '1 - exp(-alpha*tau*eta)',
  },
  delta: {
    meaning: "this step's discretisation error in (40)",
    formula: 'L^2*d*eta^2/2 + L^2*B2*eta^3/(6*tau)',
  },
  G_past: {
    meaning: 'the largest G at the steps before this one, where G_known is 1',
    usesInputs: true,
    read: ({ mdp, now }) => closedForm(tiltOf(inputsOf(mdp), now().widest ?? spanOf(now().value)).G),
  },
  G_known: {
    meaning: `1 if every earlier step was visited (k <= ${MOST_VISITED}) or G_p = 0, and otherwise 0`,
    usesInputs: true,
    read: ({ mdp, now }) => given(Number(inputsOf(mdp).G_p === 0 || now().widest !== undefined)),
  },
  log_q: {
    meaning: "log(1 - (1 - gamma) c_sharp), the sharpened theorem's rate for one step",
    usesInputs: true,
    read: ({ stepping: { mdp, eta } }) => {
      const drop = wide.mul(mdp.gamma - 1, recursionOf(inputsOf(mdp), sharpenedOf(mdp), eta).c);
      return closedForm(typeof drop === 'number' ? Math.log1p(drop) : drop);
    },
  },
};
