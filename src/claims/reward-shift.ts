/**
 * A constant c in the reward adds c/(1 - gamma) to every value and changes nothing else, but its round-off can bury
 * a gap. So a run is solved without it, and it is added back to the names that it changes, as a part of its own.
 */
import { getOrAdd, memoised } from '../base/lazy.js';
import { mapValues } from '../base/records.js';
import { binary, constant, unary } from '../formula/fold.js';
import { tabulate } from '../formula/tabulate.js';
import { coordinatesOf, type Term } from '../formula/term.js';
import type { Mdp } from '../problem/mdp.js';
import { shifted } from './estimate.js';
import type { Context, Quantities } from './scene.js';

/** A term as a constant plus the rest. */
type Split = readonly [offset: number, rest: Term];

function split(term: Term, known: Map<Term, Split>): Split {
  if (term.kind === 'constant') return [term.value, constant(0)];
  return getOrAdd(known, term, (): Split => {
    if (term.kind === 'unary' && term.op === 'neg') {
      const [offset, rest] = split(term.arg, known);
      return [-offset, unary('neg', rest)];
    }
    if (term.kind !== 'binary') return [0, term];
    const { op, left, right } = term;
    const [[x, leftRest], [y, rightRest]] = [split(left, known), split(right, known)];
    if (op === '+' || op === '-') return [op === '+' ? x + y : x - y, binary(op, leftRest, rightRest)];
    if (op === '*' && left.kind === 'constant') return [x * y, binary(op, left, rightRest)];
    if (op !== '^' && right.kind === 'constant')
      return [op === '*' ? x * y : x / y, binary(op, leftRest, right)];
    return [0, term];
  });
}

function valueAtOrigin(term: Term): number {
  const coordinates = coordinatesOf([term]);
  const origin = coordinates.map(() => Float64Array.of(0));
  return term.kind === 'constant' ? term.value : tabulate([term], coordinates, origin)[0].value[0];
}

/** The first state's constant is taken from every reward, unless it is there to cancel, as in 1e6*(1 - cos(a/1e3)). */
const centredOf = memoised((mdp: Mdp): { shift: number; centred: Mdp } => {
  // A terminal state pins the level of V.
  if (mdp.states.some(({ terminal }) => terminal)) return { shift: 0, centred: mdp };
  const known = new Map<Term, Split>();
  const [shift, rest] = split(mdp.states[0].reward, known);
  const remainder = shift === 0 ? 0 : valueAtOrigin(rest);
  if (!(Math.abs(remainder) < Math.abs(remainder + shift))) return { shift: 0, centred: mdp };
  const states = mdp.states.map((state) => {
    const [offset, rest] = split(state.reward, known);
    return { ...state, reward: binary('+', rest, constant(offset - shift)) };
  });
  return { shift, centred: { ...mdp, states } };
});

/** A context whose solvers leave the constant out. */
export function withoutRewardShift(context: Context): Context {
  return { ...context, solver: (mdp, options) => context.solver(centredOf(mdp).centred, options) };
}

/** What such a solver's values lack. */
export const valueShift = (mdp: Mdp): number => centredOf(mdp).shift / (1 - mdp.gamma);

const REWARDS = ['rbar', 'mean_reward'];
const VALUES = [
  ...['V', 'V_0', 'V_star', 'J', 'J_0', 'J_star'],
  ...['Tpi_V', 'Tstar_V', 'Tnext_V', 'P_V', 'P_V_star', 'mean_Q', 'Q_low', 'Q_high'],
];

/** Quantities of such a solver, with the constant added back. */
export function withRewardShift<View extends { readonly mdp: Mdp }>(
  quantities: Quantities<View>,
): Quantities<View> {
  return mapValues(quantities, (quantity, name) => {
    const isValue = VALUES.includes(name);
    if (!('read' in quantity) || !(isValue || REWARDS.includes(name))) return quantity;
    return {
      ...quantity,
      read(view: View) {
        const shift = isValue ? valueShift(view.mdp) : centredOf(view.mdp).shift;
        return quantity.read(view).map((rest) => shifted(rest, shift));
      },
    };
  });
}
