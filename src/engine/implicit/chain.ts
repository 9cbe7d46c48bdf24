import { dot } from '../../base/arrays.js';
import { boxOf, contains, coverBox, type Grid, widen } from '../grid/grid.js';
import type { Law, Values } from '../law.js';
import { Band } from '../linear/band.js';
import type { Solver } from '../solver.js';
import { differenceGenerator, kernelGenerator, kernelReach, STENCIL } from './generator.js';
import { layoutFor } from './layout.js';

/** Products for each node that take as long as one ordinary step, the unit of `Solver.charge`. */
const PRODUCTS_PER_PASS = 60;
/** Where V moves the wells, a grid is made this much finer and wider than needed, so that it lasts. */
const STEERED_HEADROOM = 0.08;

/** One state's step as a Markov chain, on a fixed grid that holds every well. */
export class Chain {
  private generator?: { V: Values; band: Band };
  private factors?: { time: number; solve: (mass: Float64Array) => void };

  private constructor(
    private readonly solver: Solver,
    private readonly eta: number,
    readonly grid: Grid,
    readonly resolvesKernel: boolean,
  ) {}

  /** A chain for the future of a law with at most one axis, finer and wider than it needs by a share `spare`. */
  static for(solver: Solver, law: Law, V: Values, eta: number, spare: number): Chain | undefined {
    if (law.grid.axes.length === 0) return new Chain(solver, eta, law.grid, false);
    const layout = layoutFor(solver, law, V, eta);
    if (!layout) return undefined;
    const headroom = spare + (law.grid.transitions.steered ? STEERED_HEADROOM : 0);
    const box = widen([layout.range], headroom / 2);
    const grid = coverBox(law.grid, box, [layout.spacing / (1 + headroom)], solver.accuracy);
    return new Chain(solver, eta, grid, layout.resolvesKernel);
  }

  /** Whether the grid will also do under another V. */
  serves(law: Law, V: Values): boolean {
    const { grid } = this;
    if (!grid.transitions.steered || grid.axes.length === 0) return true;
    const layout = layoutFor(this.solver, law, V, this.eta);
    return (
      layout?.resolvesKernel === this.resolvesKernel &&
      grid.axes[0].spacing <= layout.spacing &&
      contains(boxOf(grid), [layout.range])
    );
  }

  /** The ordinary steps on this grid that one factoring is worth. */
  factoringCost(V: Values): number {
    return passesToFactor(this.reach(V));
  }

  /** The mass that a step would throw off the grid. Finite differences throw none. */
  escaping(mass: Float64Array, V: Values): number {
    if (!this.resolvesKernel) return 0;
    const {
      drift: [b],
      eta,
      variance,
    } = this.solver.moveOn(this.grid, V, this.eta);
    const [{ lo, hi }] = boxOf(this.grid);
    const chances = this.grid.points[0].map((a, i) => {
      const room = Math.max(0, Math.min(a + eta * b[i] - lo, hi - a - eta * b[i]));
      return Math.exp(-(room * room) / (2 * variance));
    });
    return dot(mass, chances);
  }

  /** A m. */
  rate(mass: Float64Array, V: Values): Float64Array {
    const band = this.generatorAt(V);
    this.solver.charge(this.grid, (2 * band.reach) / PRODUCTS_PER_PASS);
    return band.apply(mass);
  }

  /** Overwrites m with (I - time A)^-1 m. */
  solve(mass: Float64Array, V: Values, time: number): void {
    const band = this.generatorAt(V);
    if (this.factors?.time !== time) {
      this.solver.charge(this.grid, passesToFactor(band.reach));
      this.factors = { time, solve: band.resolvent(time) };
    }
    this.solver.charge(this.grid, (2 * band.reach) / PRODUCTS_PER_PASS);
    this.factors.solve(mass);
  }

  /** About how many nodes the generator reaches either way. */
  private reach(V: Values): number {
    const { solver, grid } = this;
    return this.resolvesKernel
      ? kernelReach(solver.moveOn(grid, V, this.eta), grid.axes[0], solver.accuracy.depth)
      : STENCIL;
  }

  private generatorAt(V: Values): Band {
    const { solver, grid, generator } = this;
    if (generator && (generator.V === V || !grid.transitions.steered)) return generator.band;
    solver.charge(grid, 2 + (4 * this.reach(V)) / PRODUCTS_PER_PASS);
    const [move, [axis]] = [solver.moveOn(grid, V, this.eta), grid.axes];
    const band = !axis
      ? new Band(1, 0)
      : this.resolvesKernel
        ? kernelGenerator(move, axis, solver.accuracy.depth + Math.log(grid.size), generator?.band)
        : differenceGenerator(move, axis, generator?.band);
    [this.generator, this.factors] = [{ V, band }, undefined];
    return band;
  }
}

const passesToFactor = (reach: number): number => (reach * reach) / PRODUCTS_PER_PASS;
