import { Arena } from '../../base/arena.js';
import { addScaled } from '../../base/arrays.js';
import { InputError, UnresolvedError } from '../../base/errors.js';
import { format } from '../../base/wide.js';
import type { Interval } from '../../formula/intervals/interval.js';
import { mapSamples, type Samples, tabulate } from '../../formula/tabulate.js';
import { type Mdp, type State, termsOf, targetsOf } from '../../problem/mdp.js';
import type { Accuracy } from '../accuracy.js';
import { axesOf, type Axis, type Nodes, sizeOf } from './axis.js';
import { entriesInPanels, PanelTransitions, suitsPanels } from './binned.js';
import { type Transitions, TabulatedTransitions } from './transitions.js';
import { sharesOf } from './table.js';

export type Box = readonly Interval[];

/** One state's MDP and the action coordinates that are kept on a grid there. */
export interface Site {
  readonly mdp: Mdp;
  readonly state: State;
  readonly coordinates: readonly number[];
  /** Present if other states are like this one. */
  readonly family?: Family;
  /** The state's reward less that of its family's model. */
  readonly shift?: number;
  /** The solver's, for the arrays of laws. */
  readonly arena?: Arena;
}

/** Like states, in one solver. */
export interface Family {
  readonly model: State;
  /** The last few grids that were made for any of them. */
  readonly grids: Grid[];
}

/** The state whose formulas stand for a site's. */
export const modelOf = (site: Site): State => site.family?.model ?? site.state;

/** A state's MDP on a uniform grid, where the trapezoid rule converges geometrically. With no axes it is one node. */
export interface Grid extends Site {
  /** Each coordinate's value at each node. */
  readonly points: readonly Float64Array[];
  /** The model's reward. Add `shift` for the state's own. */
  readonly reward: Samples;
  readonly shift: number;
  readonly arena: Arena;
  readonly transitions: Transitions;
  readonly axes: readonly Axis[];
  readonly size: number;
  /** The logarithm of the volume that a node stands for. */
  readonly logCell: number;
  /** `reward` - beta |a|^2 / 2, over the grid's coordinates. */
  readonly penalised: Samples;
}

const MOST_COUPLED = 3;
const MOST_NODES_PER_AXIS = 1 << 18;
/** The numbers that the tables of all states may hold together: 1.2 GB. */
const MOST_TABLE_ENTRIES = 1.5e8;
const MOST_NODES = 4e6;

/** The grid that covers a box, with nodes at (integer + offset) * spacing. */
export function coverBox(site: Site, box: Box, spacings: readonly number[], accuracy: Accuracy): Grid {
  const { offset } = accuracy;
  const lines = box.map(({ lo, hi }, axis) => {
    const spacing = spacings[axis];
    const start = Math.floor(lo / spacing - offset);
    return {
      first: (start + offset) * spacing,
      spacing,
      count: Math.ceil(hi / spacing - offset) - start + 1,
    };
  });
  return gridOn(site, lines, accuracy);
}

export function gridOn(site: Site, lines: readonly Nodes[], { tail }: Accuracy): Grid {
  assertFeasible(site, lines);
  const [axes, size] = [axesOf(lines), sizeOf(lines) | 0];
  const { mdp, state, coordinates, family, shift = 0, arena = new Arena() } = site;
  const terms = [modelOf(site).reward, ...termsOf(state.row)];
  // A grid outlives the work of making it, so its tables have a buffer of their own.
  const varying = terms.filter(({ kind }) => kind !== 'constant').length;
  const tables = new Arena(size * (axes.length + 1) * (varying + 2));
  const points = axes.map((axis) => coordinateAlong(axis, tables.zeros(size)));
  const [own, ...samples] = tabulate(terms, coordinates, points);
  const reward = mapSamples(own, tables.keep);
  const transitions = suitsPanels(state.row)
    ? new PanelTransitions(mdp, state.row, samples[0], tail, tables)
    : TabulatedTransitions.of(
        sharesOf(state.row, samples, (place) => place),
        state.row,
        axes.length,
        tables,
      );
  const logCell = axes.reduce((total, { spacing }) => total + Math.log(spacing), 0);
  const penalised = penalise(reward, points, mdp.beta, tables);
  const grid = {
    mdp,
    state,
    coordinates,
    family,
    shift,
    arena,
    points,
    reward,
    transitions,
    axes,
    size,
    logCell,
    penalised,
  };
  assertFinite(grid, 'the reward', [reward.value, ...reward.gradient]);
  assertFinite(grid, 'a transition probability', transitions.tables);
  return grid;
}

/** The grid of a like state, as this site's. It shares all tables. */
export function lentTo({ state, shift = 0 }: Site, grid: Grid): Grid {
  if (state === grid.state) return grid;
  return { ...grid, state, shift, transitions: grid.transitions.along(state.row) };
}

/** One coordinate's value at each node of a grid. */
function coordinateAlong({ first, spacing, count, stride }: Axis, values: Float64Array): Float64Array {
  for (let i = 0; i < values.length;)
    for (let j = 0; j < count; j++)
      for (const end = i + stride; i < end; i++) values[i] = first + spacing * j;
  return values;
}

export function boxOf({ axes }: Grid): Box {
  return axes.map(({ first, spacing, count }) => ({ lo: first, hi: first + spacing * (count - 1) }));
}

export function contains(outer: Box, inner: Box): boolean {
  return outer.every(({ lo, hi }, i) => lo <= inner[i].lo && inner[i].hi <= hi);
}

/** Moves each face outward by a share of the box's width. */
export function widen(box: Box, share: number): Box {
  return box.map(({ lo, hi }) => ({ lo: lo - share * (hi - lo), hi: hi + share * (hi - lo) }));
}

function penalise(reward: Samples, points: readonly Float64Array[], beta: number, tables: Arena): Samples {
  const { value, gradient } = mapSamples(reward, (x) => tables.copy(x));
  points.forEach((a, axis) => {
    for (let i = 0; i < a.length; i++) value[i] -= (beta / 2) * a[i] * a[i];
    addScaled(gradient[axis], -beta, a);
  });
  return { value, gradient };
}

/** A site with these coordinates on its grid. Throws before any work is spent on more than a grid can hold. */
export function siteOn({ mdp, state, family, shift, arena }: Site, coordinates: readonly number[]): Site {
  if (coordinates.length <= MOST_COUPLED) return { mdp, state, coordinates, family, shift, arena };
  throw new UnresolvedError(
    `state "${state.name}" couples ${coordinates.length} action coordinates, through its formulas or its mixture, and a grid holds at most ${MOST_COUPLED}. ` +
      'Independent blocks of that size may be any number, if the reward is a sum over them and the transitions depend on one. ' +
      (state.criticError
        ? "The critic's error counts as part of the reward."
        : 'Particles work in any dimension: wpg run --engine particles.'),
  );
}

function assertFeasible({ mdp, state }: Site, axes: readonly Nodes[]): void {
  const size = sizeOf(axes);
  const samples = size * (axes.length + 1);
  const { length: states } = mdp.states;
  const inTransitions = suitsPanels(state.row)
    ? entriesInPanels(mdp)
    : targetsOf(state.row).length * samples * states;
  const entries = 2 * samples * states + inTransitions;
  const representable = ({ first, spacing, count }: Nodes): boolean =>
    count <= MOST_NODES_PER_AXIS && spacing > 1e-9 * Math.abs(first);
  const fits = size <= MOST_NODES && axes.every(representable);
  if (fits && entries <= MOST_TABLE_ENTRIES) return;
  const extent = axes.map(
    ({ first, spacing, count }) => `[${format(first, 3)}, ${format(first + spacing * count, 3)}]`,
  );
  const cause =
    fits && entries / size > size
      ? `With ${states} states and ${targetsOf(state.row).length} targets in this row, the tables would pass 1.2 GB. Use fewer states or targets${suitsPanels(state.row) ? ', or one std for all states' : ''}.`
      : 'Either the run diverges (try a smaller eta), or a formula or a start has a pole or a feature too narrow for that range (`wpg audit` finds poles).';
  throw new UnresolvedError(
    `cannot resolve state "${state.name}": it needs a grid of ${format(size, 2)} nodes over ${extent.join(' x ')}. ${cause}`,
  );
}

/** Throws InputError unless some columns of values at a grid's nodes are finite. */
export function assertFinite(grid: Grid, what: string, columns: readonly Float64Array[]): void {
  for (const column of columns) {
    let node = 0;
    while (node < column.length && Number.isFinite(column[node])) node++;
    if (node === column.length) continue;
    const action = grid.coordinates.map(
      (c, axis) => `${grid.mdp.actions[c]} = ${format(grid.points[axis][node])}`,
    );
    throw new InputError(
      `in state "${grid.state.name}" ${what} or its gradient is undefined or overflows at ${action.join(', ')}. ` +
        'Formulas must hold for every real action; pass the action through sigmoid or tanh to keep it in range.',
    );
  }
}
