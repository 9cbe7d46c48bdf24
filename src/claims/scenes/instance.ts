/** A run, beside the recursion that `wpg audit` certifies with. */
import { largest } from '../../base/arrays.js';
import { lazy, memoised } from '../../base/lazy.js';
import * as wide from '../../base/wide.js';
import { klToGibbs } from '../../engine/measures.js';
import type { Case } from '../../generate/case.js';
import { drawCertifiedRun, enclosureOf, smallGap } from '../../generate/certified-runs.js';
import type { Bounds } from '../../theory/instance/chain.js';
import { momentsOf } from '../../theory/instance/checkpoint.js';
import type { Instance } from '../../theory/instance/instance.js';
import { Recursion } from '../../theory/instance/recursion.js';
import { equalitiesAt } from '../equalities.js';
import { closedForm, given } from '../evaluate.js';
import {
  byState,
  ENCLOSURE_NAMES,
  gapsOf,
  instanceOf,
  raised,
  type EnclosedView,
} from '../names/enclosures.js';
import { withRewardShift } from '../reward-shift.js';
import { defineScene, type Context, type Quantities } from '../scene.js';
import { likeValues } from '../views.js';
import { RUN_NAMES, runViews, type RunView } from './run.js';

/** The recursion is given up after this many blocks between two snapshots. */
const MOST_BLOCKS = 2000;

interface InstanceView extends EnclosedView {
  after(): InstanceView;
  everyStep(): Generator<InstanceView>;
  /** The bounds of C4 at this step. Undefined if the recursion does not get that far. */
  bounds(): Bounds | undefined;
  /** The snapshot before this one, which serves as the checkpoint. */
  readonly before?: InstanceView;
}

function boundsAfter(recursion: Recursion, start: Bounds, steps: number): Bounds | undefined {
  let [bounds, left, blocks] = [start, steps, 0];
  for (const block of recursion.blocksFrom(start, steps)) {
    if (++blocks > MOST_BLOCKS) break;
    [bounds, left] = [block, left - block.steps];
  }
  return left === 0 ? bounds : undefined;
}

function instanceViews(drawn: Case, context: Context): InstanceView[] {
  const enclosed = (): Instance | undefined => enclosureOf(drawn);

  function extend(run: RunView, before?: InstanceView): InstanceView {
    const bounds = lazy(() => {
      const instance = enclosed();
      if (!instance || !before) return run.place.k === 0 ? instance?.start : undefined;
      const recursion = new Recursion(
        instance,
        instance.start,
        wide.toNumber(run.stepping.eta),
        smallGap(run.mdp),
      );
      const [known, steps] = [before.bounds(), wide.toNumber(wide.sub(run.place.k, before.place.k))];
      return known && steps < Number.MAX_SAFE_INTEGER ? boundsAfter(recursion, known, steps) : undefined;
    });
    const view: InstanceView = {
      ...run,
      enclosed,
      bounds,
      before,
      after: () => extend(run.after(), view),
      everyStep: () => inTurn(run.everyStep()),
    };
    return view;
  }

  function* inTurn(runs: Iterable<RunView>): Generator<InstanceView> {
    let last: InstanceView | undefined;
    for (const run of runs) yield (last = extend(run, last));
  }

  const all = runViews(drawn, context);
  // The start, the middle and the end.
  return [...inTurn(context.dense ? all : new Set([all[0], ...all.slice(-2)]))];
}

/** The least of a ladder of gaps within which C5 keeps the run from here on. */
const keptGap = memoised((view: EnclosedView): number | undefined => {
  const { mdp, solver, now, optimum, best, stepping } = view;
  const { policy } = now();
  const start = {
    gap: raised(view, gapsOf(view)),
    kl: raised(view, klToGibbs(solver(), policy, optimum(), best()), mdp.tau),
    moments: momentsOf(solver(), policy),
  };
  const ladder = [1 / 64, 1 / 16, 1 / 4, 1, 4, 16].map((share) => share * smallGap(mdp));
  return ladder.find(
    (eps) =>
      eps >= largest(start.gap) &&
      new Recursion(instanceOf(view), start, wide.toNumber(stepping.eta), eps).staysWithin(start),
  );
});

const RECURSION_NAMES: Quantities<InstanceView> = {
  bounded: {
    meaning: '1 if the recursion of C4 reaches this step, and otherwise 0',
    read: ({ bounds }) => given(Number(bounds() !== undefined)),
  },
  W_bound: {
    meaning: "C4's bound on W, where `bounded` is 1",
    read: ({ bounds }) => byState(bounds()?.gap ?? [NaN]),
  },
  KL_bound: {
    meaning: "C4's bound on KL_star, where `bounded` is 1",
    read: ({ bounds }) => byState(bounds()?.kl ?? [NaN]),
  },
  kept: {
    meaning:
      '1 if C5, from the snapshot before this one, keeps the gap within one of six levels from tau/(6400 (1 - gamma)) up, and otherwise 0',
    read: ({ enclosed, before }) => given(Number(!!before && !!enclosed() && keptGap(before) !== undefined)),
  },
  E_kept: {
    meaning: 'the lowest such level, where `kept` is 1',
    read: ({ before }) => closedForm((before && keptGap(before)) ?? NaN),
  },
  E_before: {
    meaning: 'the gap at the snapshot before this one; at the first, E',
    read: (view) => {
      const { before = view } = view;
      const { value, slack } = before.now();
      return likeValues(view, value, largest(gapsOf(before)), slack);
    },
  },
};

export const instanceScene = defineScene<InstanceView>({
  id: 'instance',
  about:
    'A run of a few relaxation times, beside enclosures of its problem. About a third of the problems have gamma = 0.9.',
  draw: drawCertifiedRun,
  quantities: { ...withRewardShift(RUN_NAMES), ...ENCLOSURE_NAMES, ...RECURSION_NAMES },
  equalities: equalitiesAt,
  extras: { theta: { meaning: 'any number from 0.05 to 1', range: [0.05, 1] } },
  views: instanceViews,
});
