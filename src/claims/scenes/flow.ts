import { lazy, memoised } from '../../base/lazy.js';
import type { Case } from '../../generate/case.js';
import { valueRate } from '../../engine/flow.js';
import { applyRows } from '../../engine/linear/sparse.js';
import type { Values } from '../../engine/law.js';
import { Trajectory } from '../../engine/trajectory.js';
import { given, measured, type Reading } from '../evaluate.js';
import { PROBLEM_NAMES } from '../names/constants.js';
import { DISTANCE_NAMES } from '../names/distances.js';
import { LOG_SOBOLEV_NAMES } from '../names/log-sobolev.js';
import { POLICY_NAMES } from '../names/policy.js';
import { EXTREME_NAMES } from '../names/extremes.js';
import { sampledTimes } from '../sampling.js';
import type { Quantities, Context } from '../scene.js';
import { currentOf, stageOf, type Iterate, type PolicyView } from '../views.js';
import { withoutRewardShift } from '../reward-shift.js';

interface FlowView extends PolicyView {
  readonly place: { readonly t: number };
}

export function flowViews({ horizon }: Case, context: Context): FlowView[] {
  const stage = stageOf(withoutRewardShift(context));
  const trajectory = lazy(() => new Trajectory(stage.solver(), 0));
  const end = 'time' in horizon ? horizon.time : 0;

  function advance(from: FlowView, t: number): Iterate {
    from.now();
    const flow = trajectory();
    flow.advance(t - from.place.t);
    return currentOf(stage.solver(), flow);
  }

  const views: FlowView[] = [];
  for (const t of sampledTimes(end, context)) {
    const before = views.at(-1);
    views.push({ ...stage, place: { t }, now: before ? lazy(() => advance(before, t)) : stage.first });
  }
  return views;
}

const rateOf = memoised(({ solver, now }: FlowView) => valueRate(solver(), now().policy));

function rates(view: FlowView, values: Values): Reading {
  return measured(values, rateOf(view).floor + view.mdp.beta * view.solver().errorFloor(view.now().value));
}

export const FLOW_NAMES: Quantities<FlowView> = {
  ...PROBLEM_NAMES,
  ...POLICY_NAMES,
  ...DISTANCE_NAMES,
  ...EXTREME_NAMES,
  ...LOG_SOBOLEV_NAMES,
  t: { meaning: 'the time', read: ({ place }) => given(place.t) },
  dV_dt: {
    meaning: 'the rate of change of V, by differences along the flow',
    decisiveIf: 'dV_dt != 0',
    pointwise: true,
    read: (view) => rates(view, rateOf(view).rate),
  },
  P_dV_dt: {
    meaning: 'P^pi dV_dt',
    pointwise: true,
    read: (view) => rates(view, applyRows(view.solver().transitions(view.now().policy), rateOf(view).rate)),
  },
};
