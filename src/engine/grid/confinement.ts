/** Where the penalised reward r - beta |a|^2 / 2 can be near its maximum, from interval bounds on r. */
import { UnresolvedError } from '../../base/errors.js';
import { lazy } from '../../base/lazy.js';
import { format } from '../../base/wide.js';
import { enclose } from '../../formula/intervals/enclose.js';
import {
  abs,
  intersect,
  type Interval,
  isBounded,
  middle,
  neg,
  point,
  REALS,
} from '../../formula/intervals/interval.js';
import { scaledOf, termOf } from '../../formula/stable/scaled.js';
import { nodesOf, positiveArgument } from '../../formula/term.js';
import type { Box, Site } from './grid.js';

/** The reward is bounded on nested shells, each this many times as wide as the last. Thinner ones are tighter. */
const SHELL_GROWTHS = [1.1, 1.005];
/** The last shell is this many times as far out as the first. */
const FARTHEST = 2.2e10;

interface Bounds {
  rewardOn(box: Box): Interval;
  /** `drop` below the reward at the origin. */
  readonly floor: number;
}

function boundsOf({ state, coordinates }: Site, drop: number): Bounds {
  const { reward } = state;
  const over = enclose([reward], coordinates, 0);
  // With the largest exponential taken out, exp(a) - exp(2 a) is not infinity minus infinity.
  const factored = lazy(() => termOf(scaledOf(reward)));
  const overFactored = lazy(() => enclose([factored()], coordinates, 0));
  const rewardOn = (box: Box): Interval => {
    const { value } = over(box)(reward);
    return value.hi < Infinity || !box.every(isBounded)
      ? value
      : intersect(value, overFactored()(box)(factored()).value);
  };
  const atOrigin = rewardOn(coordinates.map(() => point(0))).lo;
  return { rewardOn, floor: (Number.isFinite(atOrigin) ? atOrigin : 0) - drop };
}

/** Whether the penalised reward is below the floor on a box, given only the penalty of one axis. */
const isExcluded = ({ mdp }: Site, { rewardOn, floor }: Bounds, box: Box, axis: number): boolean =>
  rewardOn(box).hi - (mdp.beta / 2) * abs(box[axis]).lo ** 2 < floor;

/** A radius beyond which the penalised reward is everywhere at least `drop` below its maximum. */
export function confiningRadius(site: Site, drop: number, bounds = boundsOf(site, drop)): number {
  const { mdp, coordinates } = site;
  const least = Math.sqrt((2 * drop) / mdp.beta);
  const ceiling = bounds.rewardOn(coordinates.map(() => REALS)).hi;
  const most = Math.sqrt((2 * (ceiling - bounds.floor)) / mdp.beta);
  if (most < 3 * least) return most;
  const openFace = (inner: number, outer: number): Box | undefined => {
    const cube = coordinates.map(() => ({ lo: -outer, hi: outer }));
    const sides = [{ lo: inner, hi: outer }, neg({ lo: inner, hi: outer })];
    for (const axis of cube.keys())
      for (const side of sides)
        if (!isExcluded(site, bounds, cube.with(axis, side), axis)) return cube.with(axis, side);
    return undefined;
  };
  const far = FARTHEST * least;
  const growth = most < far ? SHELL_GROWTHS[0] : SHELL_GROWTHS.find((factor) => !openFace(far, far * factor));
  if (!growth) return refuse(site, openFace(far, far * SHELL_GROWTHS[1]) as Box);
  let radius = least;
  for (let inner = least; inner < Math.min(most, far); inner *= growth)
    if (openFace(inner, inner * growth)) radius = inner * growth;
  return radius;
}

/** A box with the same property. A face comes closer where the reward falls steeply, as -exp(a) does until it overflows. */
export function confinement(site: Site, drop: number): Box {
  const bounds = boundsOf(site, drop);
  const radius = confiningRadius(site, drop, bounds);
  let box: Box = site.coordinates.map(() => ({ lo: -radius, hi: radius }));
  for (const axis of box.keys()) {
    let { lo, hi } = box[axis];
    while (hi > 0 && isExcluded(site, bounds, box.with(axis, { lo: hi / 2, hi }), axis)) hi /= 2;
    while (lo < 0 && isExcluded(site, bounds, box.with(axis, { lo, hi: lo / 2 }), axis)) lo /= 2;
    box = box.with(axis, { lo, hi });
  }
  return box;
}

/** Says what the reward does in a far box that bounds could not exclude. */
function refuse({ mdp, state, coordinates }: Site, box: Box): never {
  const action = box.map(middle);
  const at = enclose([state.reward], coordinates, 0)(action.map(point));
  const isUndefined = nodesOf([state.reward]).some((node) => {
    const argument = positiveArgument(node);
    return argument && at(argument).value.hi < 0;
  });
  const where = coordinates.map((c, axis) => `${mdp.actions[c]} = ${format(action[axis], 2)}`).join(', ');
  const cause = isUndefined
    ? `is undefined at large actions, such as ${where}. Actions take any real value: keep arguments in range, with softplus or sigmoid for example.`
    : at(state.reward).value.lo >= 0.99 * (mdp.beta / 2) * Math.hypot(...action) ** 2
      ? `outgrows the penalty beta |a|^2 / 2, as at ${where}, so there is no optimal policy. Bound it, with tanh or sigmoid for example.`
      : `could not be shown to stay below the penalty beta |a|^2 / 2 at large actions, such as ${where}. If large terms cancel there, write it without them; if not, bound it with tanh or sigmoid.`;
  throw new UnresolvedError(`in state "${state.name}" the reward ${cause}`);
}
