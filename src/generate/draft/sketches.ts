import { mapValues } from '../../base/records.js';
import { apply, name } from '../../formula/tree.js';
import { REFERENCE_INIT, referenceStd } from '../../problem/problem.js';
import type { Case } from '../case.js';
import { short, type Dice } from '../dice.js';
import { feature, scaled, total } from '../features.js';
import { DOMAINS } from '../limits.js';
import { plainest, withErrors } from './algorithm.js';
import { ladder } from './decimals.js';
import { certain, withState, ZERO, type Draft } from './draft.js';
import { levelled, stretched } from './joint.js';
import { turnKnobs, type Ranges } from './knobs.js';

/** The smallest structure that the ranges allow, for a case of the same scene: constant rewards, and no motion. */
export function barest(like: Omit<Case, 'problem'>, ranges: Ranges): Draft {
  const counted = (key: string): number[] => [...Array(Math.ceil(ranges[key]?.[0] ?? 1)).keys()];
  return {
    gamma: 0.5,
    tau: 1,
    beta: 1,
    eta: like.eta === 0 ? 0 : 1,
    etaUnit: like.etaUnit,
    algorithm: like.algorithm && plainest(like.algorithm),
    horizon: like.horizon,
    extras: like.extras,
    isProved: true,
    kind: 'transitions',
    actions: counted('d').map((c, _, all) => (all.length > 1 ? `a${c + 1}` : 'a')),
    states: counted('states').map((s) => ({
      name: String(s),
      reward: ZERO,
      row: certain(s),
      init: REFERENCE_INIT,
      values: mapValues(like.values ?? {}, () => 0),
      policies: mapValues(like.policies ?? {}, () => REFERENCE_INIT),
    })),
  };
}

/** The structures that shrinking ends in, simplest first: nothing, a slope, ripples, a move, and a choice. */
export function sketches(like: Omit<Case, 'problem'>, ranges: Ranges): Draft[] {
  const one = barest(like, ranges);
  const action = name(one.actions[0]);
  const [fewest, most] = ranges.states ?? [1, Infinity];
  const two = barest(like, { ...ranges, states: [Math.max(2, fewest), most] });
  const choice = [{ target: 1, value: apply('sigmoid', action) }, ...certain(0)];
  const larger = [
    withState(one, 0, { reward: apply('tanh', action) }),
    withState(one, 0, { reward: apply('cos', action), init: 'optimal' }),
    ...(most >= 2 ? [certain(1), choice].map((row) => withState(two, 0, { row })) : []),
  ];
  const { algorithm } = like;
  if (!algorithm?.free) return [one, ...larger];
  const departing = (draft: Draft): Draft => withErrors({ ...draft, algorithm }, () => action);
  return [
    one,
    departing(one),
    ...larger.flatMap((draft) =>
      algorithm.free?.error ? [{ ...draft, algorithm }, departing(draft)] : departing(draft),
    ),
  ];
}

/** The rungs of a ladder that a draw reaches: to about 1e-4 and 1e3. */
const RUNGS = 60;

/** A structure with round numbers at random. Many keep their defaults, and the rest span many decades. */
export function scattered(dice: Dice, sketch: Draft, ranges: Ranges): Draft {
  const chance = dice.between(0.1, 0.5);
  const draft = turnKnobs(sketch, ranges, (knob) => {
    const rungs = ladder(knob);
    const isTurned = dice.chance(/^(gamma|eta)$|: mean$/.test(knob.label) ? 0.7 : chance);
    return isTurned ? (rungs[Math.floor(dice.scale(1, RUNGS))] ?? dice.pick(rungs)) : rungs[0];
  });
  if (draft.states.length > 1) return dice.chance(0.7) ? levelled(draft) : draft;
  if (sketch.states[0].reward.kind === 'number' || dice.chance(0.5)) return draft;
  // A wide feature acts through its slope and a narrow one through its curvature, so its height follows its width.
  const width = dice.scale(0.1, 300);
  return stretched(draft, width, dice.scale(0.3, 30) * Math.min(width, width ** 2));
}

/** Faint ripples in many coordinates, from the optimum, with a step whose noise just about smooths them out. */
export function inRipples(dice: Dice, like: Omit<Case, 'problem'>, ranges: Ranges): Draft {
  const [fewest, most] = ranges.d ?? [1, Infinity];
  const d = Math.max(fewest, Math.min(most, dice.pick([10, 30, 100, 100])));
  const bare = barest(like, { ...ranges, d: [d, d] });
  const [width, height] = [dice.pick([0.03, 0.05, 0.1, 0.2]), short(dice.scale(0.03, 0.5), 1)];
  const eta = like.etaUnit || like.eta === 0 ? bare.eta : short(dice.scale(0.2, 2) * width ** 2, 1);
  return withState({ ...bare, eta }, 0, {
    reward: total(bare.actions.map((action) => scaled(height, feature('ripple', action, width)))),
    init: 'optimal',
  });
}

/** A start in one of two or more wells, which the run takes a time of up to exp(depth)/beta to leave. */
export function inWell(dice: Dice, like: Omit<Case, 'problem'>, ranges: Ranges): Draft {
  const bare = barest(like, ranges);
  const rounded = turnKnobs(bare, ranges, (knob) =>
    /^(gamma|tau|beta)$/.test(knob.label)
      ? (ladder(knob)[Math.floor(dice.scale(1, 6))] ?? ladder(knob)[0])
      : knob.value,
  );
  const { tau, beta, actions } = rounded;
  const sigma = referenceStd(rounded);
  const depth = dice.between(3, 32);
  const [shape, height, mean] = dice.pick([
    ['bump', -depth, 2],
    ['ripple', -depth / 2, Math.PI],
  ] as const);
  const eta = like.etaUnit || like.eta === 0 ? rounded.eta : short(dice.scale(0.01, 0.3) / (depth * beta), 1);
  const time = short(Math.exp(dice.between(0.3, 1) * depth) / beta, 1);
  return withState({ ...rounded, eta, horizon: { time: Math.min(time, DOMAINS.t.range[1]) } }, 0, {
    reward: scaled(height * tau, feature(shape, actions[0], sigma)),
    init: [{ weight: 1, mean: short(mean * sigma), std: short(sigma / 2) }],
  });
}
