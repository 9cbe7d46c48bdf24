/** The constants of C1 to C3, from the enclosures that `wpg audit` certifies with, and the quantities that they bound. */
import { largest, smallest } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import { memoised } from '../../base/lazy.js';
import { klToGibbs } from '../../engine/measures.js';
import { fourthMoments } from '../../engine/moments.js';
import { firstGapOf, smallGap } from '../../generate/certified-runs.js';
import { usedCoordinates } from '../../problem/mdp.js';
import type { Constants, Instance } from '../../theory/instance/instance.js';
import { Recursion } from '../../theory/instance/recursion.js';
import { closedForm, given, measured, type Reading } from '../evaluate.js';
import type { Quantities } from '../scene.js';
import type { RunView } from '../scenes/run.js';
import { integrals } from '../views.js';
import { fields, floorOf, overBlocks, PROBED } from './extremes.js';

export interface EnclosedView extends RunView {
  /** Undefined if the problem could not be enclosed. */
  enclosed(): Instance | undefined;
}

export function instanceOf({ enclosed }: EnclosedView): Instance {
  const instance = enclosed();
  if (!instance) throw new UnresolvedError('the problem could not be enclosed.');
  return instance;
}

export const gapsOf = memoised(({ optimum, now }: RunView) =>
  optimum().map((best, s) => Math.abs(best - now().value[s])),
);

/** The measured gap and KL are raised by this share, and by their floor, before they stand in for bounds. */
const DOUBT = 1e-3;

export function raised(view: RunView, values: Float64Array, unit = 1): Float64Array {
  const { value, slack = 0 } = view.now();
  return values.map((x) => Math.abs(x) * (1 + DOUBT) + (view.solver().errorFloor(value) + slack) / unit);
}

export const byState = (values: readonly number[] | Float64Array): Reading =>
  [...values].flatMap((x) => closedForm(x));

const BOXES = {
  box: {
    where: 'for every V with V* - E <= V <= V*',
    gap: (view: EnclosedView) => largest(raised(view, gapsOf(view))),
  },
  star: { where: 'at V*', gap: () => 0 },
  X: {
    where: 'for every V with V* - X <= V <= V*',
    gap: (view: EnclosedView) => firstGapOf(instanceOf(view)),
  },
};

const constantsIn = (view: EnclosedView, box: keyof typeof BOXES): Constants[] => {
  const gap = BOXES[box].gap(view);
  return instanceOf(view).states.map((state) => state.within(gap));
};

const MEANINGS = {
  L_up: 'a bound on the eigenvalues of grad b, and at least 0',
  L_down: 'a bound on the eigenvalues of -grad b',
  D: 'a bound on -div b, over the coordinates that the state uses',
  M: 'a Lipschitz constant of grad b',
  G: 'a bound on |b + beta a|',
  alpha: 'a log-Sobolev constant of the Gibbs law, by C3',
};

/** The constants of C2 and C3 over one box of values, and the two of C1 that follow from them. */
function namesOver(box: keyof typeof BOXES): Quantities<EnclosedView> {
  const [up, down, D, M] = ['L_up', 'L_down', 'D', 'M'].map((name) => `${name}_${box}`);
  const L = `max(${up}, ${down})`;
  const constants = Object.entries(MEANINGS).map(([name, meaning]) => [
    `${name}_${box}`,
    {
      meaning: `${meaning}, enclosed ${BOXES[box].where}`,
      read: (view: EnclosedView) =>
        byState(constantsIn(view, box).map((own) => own[name as keyof typeof MEANINGS])),
    },
  ]);
  const B2 = box === 'X' ? 'B_X^2' : 'B_4^2';
  return {
    ...Object.fromEntries(constants),
    [`rho_${box}`]: {
      meaning: `the rho of C1, ${BOXES[box].where}`,
      formula: `1 - 2*eta*${up}/(1 + eta*${up}) - eta*${L}/(1 - eta*${down})`,
    },
    [`e_${box}`]: {
      meaning: `the e of C1, ${BOXES[box].where}`,
      formula: `sqrt(tau*(${L}^2*${D} + beta^3*(d - d_used))) + (${M}/2)*sqrt((eta*${B2})^2 + 4*(d_used + 2)*tau*(eta*${B2} + tau*d_used))`,
    },
  };
}

/** The differences of some order of each coordinate of the drift along its own axis, over the spacing to that power. */
function differences(view: EnclosedView, order: 1 | 2): number[][] {
  return fields(view).map(({ drift, grid }) =>
    drift.flatMap((b, axis) => {
      const { stride, count, spacing } = grid.axes[axis];
      const inside = [...b.keys()].filter((i) => (Math.floor(i / stride) % count) + order < count);
      const rise = (i: number): number => (b[i + stride] - b[i]) / spacing;
      return inside.map((i) => (order === 1 ? rise(i) : Math.abs(rise(i + stride) - rise(i)) / spacing));
    }),
  );
}

export const ENCLOSURE_NAMES: Quantities<EnclosedView> = {
  ...namesOver('box'),
  ...namesOver('star'),
  ...namesOver('X'),
  enclosed: {
    meaning: '1 if the problem and its first three derivatives could be enclosed, and otherwise 0',
    read: ({ enclosed }) =>
      given(Number(enclosed()?.states.every((state) => state.within(0).M < Infinity) ?? false)),
  },
  d_used: {
    meaning: "the number of coordinates that the state's formulas use",
    read: ({ mdp }) => mdp.states.flatMap((state) => given(usedCoordinates(state).length)),
  },
  X: {
    meaning: 'an enclosed bound on E_0, and at least tau/(100 (1 - gamma))',
    read: (view) => closedForm(firstGapOf(instanceOf(view))),
  },
  B_4: {
    meaning: '(E|b|^4)^(1/4), over the coordinates that the state uses',
    read: (view) => {
      const { policy, value, slack } = view.now();
      const roots = fourthMoments(view.solver().partition, policy, ({ grid }) => {
        const used = usedCoordinates(grid.state);
        return view
          .solver()
          .drift(grid, value)
          .filter((_, axis) => used.includes(grid.coordinates[axis]));
      }).map(Math.sqrt);
      return integrals(view, value, roots, Math.sqrt(view.mdp.tau * view.mdp.beta), slack);
    },
  },
  B_X: {
    meaning: "C1's bound on B_4 at every step, while E <= 1.5 X",
    read: (view) => {
      const instance = instanceOf(view);
      const { moments } = new Recursion(instance, instance.start, 0, smallGap(view.mdp));
      return byState(moments.map(({ fourth }) => Math.sqrt(fourth)));
    },
  },
  miss: {
    meaning: "gamma G_p E/2, with the state's own G_p: how far the drift can be from that of pi*",
    read: (view) => {
      const E = largest(gapsOf(view));
      const misses = instanceOf(view).states.map(({ G_p }) => (view.mdp.gamma * G_p * E) / 2);
      return measured(misses, floorOf(view, 1));
    },
  },
  KL_star_next: {
    meaning: 'the KL from the next policy to pi*',
    decisiveIf: 'KL_star_next != KL_star',
    read: (view) => {
      const { policy, slack } = view.next();
      return integrals(
        view,
        view.optimum(),
        klToGibbs(view.solver(), policy, view.optimum(), view.best()),
        view.mdp.d,
        slack,
      );
    },
  },
  slope_low: {
    meaning: `the least difference quotient of a coordinate of b along its own axis, ${PROBED}`,
    read: (view) => measured(overBlocks(view, smallest, differences(view, 1)), floorOf(view, 2)),
  },
  slope_high: {
    meaning: `the largest difference quotient of a coordinate of b along its own axis, ${PROBED}`,
    read: (view) => measured(overBlocks(view, largest, differences(view, 1)), floorOf(view, 2)),
  },
  bend: {
    meaning: `the largest second difference quotient of a coordinate of b along its own axis, ${PROBED}`,
    read: (view) => measured(overBlocks(view, largest, differences(view, 2)), floorOf(view, 3)),
  },
  V_star_low: {
    meaning: 'the lower end of the enclosure of V*',
    read: (view) => byState(instanceOf(view).states.map(({ optimum }) => optimum.lo)),
  },
  V_star_high: {
    meaning: 'the upper end of the enclosure of V*',
    read: (view) => byState(instanceOf(view).states.map(({ optimum }) => optimum.hi)),
  },
  alpha_upper: {
    meaning: "a test measure's upper bound on the log-Sobolev constant of pi*, enclosed",
    read: (view) => byState(instanceOf(view).states.map(({ alpha }) => alpha.hi)),
  },
};
