/** Ways to make a case larger or smaller in one respect, and leave the rest of it alone. */
import * as wide from '../../base/wide.js';
import { apply, type Formula, name, namesIn, num, substitute } from '../../formula/tree.js';
import { countedActions, referenceStd, type Init, type InitPart } from '../../problem/problem.js';
import type { Range } from '../case.js';
import { short } from '../dice.js';
import { DOMAINS, type RangeName } from '../limits.js';
import { mapInits } from '../shrink/cuts.js';
import { exact } from './decimals.js';
import { certain, mapFormulas, type Draft, type DraftState } from './draft.js';
import { knobsOf, withValue, type Ranges } from './knobs.js';
import { fromLinear, type Summand, toLinear } from './linear.js';

export interface Scaling {
  /** What is changed, and what then grows, in words. */
  readonly name: string;
  readonly about: string;
  /** The parameter whose range bounds it, and the size that a value of that parameter stands for. */
  readonly parameter?: RangeName;
  sizeFor?(value: number): number;
  /** The factor by which a search moves it, and the furthest that a search goes. */
  readonly stride: number;
  readonly most: number;
  sizeOf(draft: Draft): number;
  resized(draft: Draft, size: number): Draft;
}

/** The first so many states, or more, each made by `added` from its index. */
function moreStates(
  about: string,
  added: (states: readonly DraftState[], index: number) => DraftState,
): Scaling {
  return {
    name: 'states',
    about: `the number of states, ${about}`,
    parameter: 'states',
    stride: 2,
    most: DOMAINS.states.range[1],
    sizeOf: ({ states }) => states.length,
    resized(draft, size) {
      const all = Array.from(
        { length: Math.ceil(size) },
        (_, s) => draft.states[s] ?? added(draft.states, s),
      );
      if (all.length === draft.states.length) return draft;
      const states = all.map(({ row, ...state }, s) => ({
        ...state,
        name: String(s),
        row: row.every(({ target }) => target < all.length) ? row : certain(s),
      }));
      return { ...draft, states, start: undefined };
    },
  };
}

const relinked = (state: DraftState, to: (target: number) => number): DraftState => ({
  ...state,
  row: state.row.map(({ target, value }) => ({ target: to(target), value })),
});

const COPIES = moreStates('in copies side by side', (states, s) => {
  const original = s % states.length;
  return relinked(states[original], (target) => target + s - original);
});

const FUNNEL = moreStates('all leading to the same ones', (states, s) => states[s % states.length]);

/** Each new state is like the first, but its first link leads to the state before it, and the rest stays. */
const CHAIN = moreStates('in a chain', (states, s) => {
  const [first] = states;
  const onward = { target: s === states.length ? 0 : s - 1, value: first.row[0].value };
  return { ...first, row: first.row.length > 1 ? [onward, ...certain(s)] : [onward] };
});

/** One Gaussian goes on alike in new coordinates. The parts of a mixture agree there, which keeps them off the grid. */
function widened(init: Init, from: number, to: number, sigma: number): Init {
  if (init === 'optimal') return init;
  const padded = (given: InitPart['mean'], filler: number): InitPart['mean'] =>
    typeof given === 'number' && init.length === 1
      ? given
      : Array.from({ length: to }, (_, c) =>
          c >= from ? filler : typeof given === 'number' ? given : given[c],
        );
  return init.map(({ weight, mean, std }) => ({
    weight,
    mean: padded(mean, 0),
    ...(std !== undefined && { std: padded(std, sigma) }),
  }));
}

const DIMENSION: Scaling = {
  name: 'd',
  about: 'the number of action coordinates',
  parameter: 'd',
  stride: 4,
  most: DOMAINS.d.range[1],
  sizeOf: ({ actions }) => actions.length,
  resized(draft, size) {
    const actions = countedActions(Math.ceil(size));
    if (actions.length === draft.actions.length) return draft;
    const renamed = mapFormulas({ ...draft, actions }, (formula) =>
      substitute(formula, (action) => name(actions[draft.actions.indexOf(action)] ?? actions[0])),
    );
    return mapInits(renamed, (init) =>
      widened(init, draft.actions.length, actions.length, referenceStd(draft)),
    );
  },
};

/** The summands of a reward that depend on one coordinate alone, and that coordinate. */
const summandsAlone = ({ actions }: Draft, reward: Formula): (Summand & { coordinate: number })[] =>
  toLinear(reward).terms.flatMap((term) => {
    const [action, ...others] = namesIn(term.atom);
    return others.length === 0 ? [{ ...term, coordinate: actions.indexOf(action) }] : [];
  });

/** New coordinates get the rewards of the old ones in turn, and those that go take theirs along. */
const PRODUCT: Scaling = {
  ...DIMENSION,
  about: 'the number of action coordinates, in independent copies',
  most: 100,
  sizeOf: (draft) =>
    draft.states.some(({ reward }) => summandsAlone(draft, reward).length > 0) ? draft.actions.length : 0,
  resized(draft, size) {
    const [from, to] = [draft.actions.length, Math.ceil(size)];
    const isKept = ({ atom }: Summand): boolean =>
      [...namesIn(atom)].every((action) => draft.actions.indexOf(action) < to);
    const cut = draft.states.map((state) => {
      const { offset, terms } = toLinear(state.reward);
      return { ...state, reward: fromLinear({ offset, terms: terms.filter(isKept) }) };
    });
    const wider = DIMENSION.resized({ ...draft, states: cut }, to);
    const states = wider.states.map((state, s) => {
      const { offset, terms } = toLinear(state.reward);
      const originals = summandsAlone(draft, draft.states[s].reward);
      const copies = wider.actions.flatMap((action, c) =>
        originals
          .filter(({ coordinate }) => c >= from && coordinate === c % from)
          .map(({ factor, atom }) => ({ factor, atom: substitute(atom, () => name(action)) })),
      );
      return { ...state, reward: fromLinear({ offset, terms: [...terms, ...copies] }) };
    });
    return { ...wider, states };
  },
};

const odds = (gamma: number): number => gamma / (1 - gamma);

const DISCOUNT: Scaling = {
  name: 'gamma',
  about: '1/(1 - gamma)',
  parameter: 'gamma',
  sizeFor: odds,
  stride: 10,
  most: 1e10,
  sizeOf: ({ gamma }) => odds(gamma),
  resized: (draft, size) => ({
    ...draft,
    gamma: size < 1 ? short(size / (1 + size), 3) : exact(1 - short(1 / (1 + size), 3)),
  }),
};

const DURATION: Scaling = {
  name: 't',
  about: 'the length of the run',
  stride: 10,
  most: DOMAINS.t.range[1],
  sizeOf: ({ horizon }) => ('time' in horizon ? horizon.time : Math.max(1, wide.toNumber(horizon.steps))),
  resized: (draft, size) => ({
    ...draft,
    horizon: 'time' in draft.horizon ? { time: exact(size) } : { steps: Math.ceil(exact(size)) },
  }),
};

/** The height of the tallest feature of a reward, in units of tau. */
function depthOf({ states, tau }: Draft): number {
  const heights = states.flatMap(({ reward }) =>
    toLinear(reward).terms.map(({ factor }) => Math.abs(factor)),
  );
  return Math.max(0, ...heights) / tau;
}

const DEPTH: Scaling = {
  name: 'reward',
  about: 'the height of the reward',
  stride: 1.5,
  most: 200,
  sizeOf: depthOf,
  resized(draft, size) {
    const factor = num(short(size / depthOf(draft)));
    const states = draft.states.map((state) => ({
      ...state,
      reward: fromLinear(toLinear(apply('*', factor, state.reward))),
    }));
    return { ...draft, states };
  },
};

/** The directions in which hard cases lie, and which random draws do not reach. */
export const GROWTH: readonly Scaling[] = [
  DISCOUNT,
  DURATION,
  DEPTH,
  PRODUCT,
  DIMENSION,
  COPIES,
  FUNNEL,
  CHAIN,
];

const plain = (parameter: 'eta' | 'tau' | 'beta'): Scaling => ({
  name: parameter,
  about: parameter,
  stride: 10,
  most: DOMAINS[parameter].range[1],
  sizeOf: (draft) => wide.toNumber(draft[parameter]),
  resized: (draft, size) => ({ ...draft, [parameter]: exact(size) }),
});

/** How to move each parameter that a formula can name. Those that change the problem least come first. */
export const SCALINGS: Readonly<Record<RangeName, Scaling>> = {
  t: DURATION,
  k: DURATION,
  eta: plain('eta'),
  states: COPIES,
  d: DIMENSION,
  gamma: DISCOUNT,
  beta: plain('beta'),
  tau: plain('tau'),
};

/** Each other number of a draft that is not 0, made larger and made smaller. */
export function knobScalings(draft: Draft, ranges: Ranges): Scaling[] {
  return knobsOf(draft, ranges).flatMap(({ label, value, domain, range }) => {
    if (value === 0 || (domain === 'share' && label !== 'gamma') || range) return [];
    const knobIn = (other: Draft): number => knobsOf(other).findIndex((knob) => knob.label === label);
    return (domain === 'share' ? [-1] : [1, -1]).map((power) => ({
      name: label,
      about: power > 0 ? label : `1/(${label})`,
      stride: 4,
      most: 1e7,
      sizeOf: (other: Draft) => Math.abs(knobsOf(other)[knobIn(other)]?.value) ** power,
      resized: (other: Draft, size: number) =>
        withValue(other, knobIn(other), Math.sign(value) * short(size ** power, 3)),
    }));
  });
}

/** The largest size that a user's ranges allow. */
export function allowedSize({ parameter, sizeFor = (value) => value }: Scaling, ranges: Ranges): number {
  const range: Range | undefined = parameter && ranges[parameter];
  return range ? sizeFor(range[1]) : Infinity;
}

export function largestSize(scaling: Scaling, ranges: Ranges): number {
  return Math.min(scaling.most, allowedSize(scaling, ranges));
}
