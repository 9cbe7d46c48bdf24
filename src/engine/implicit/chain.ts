import { addScaled, dot } from '../../base/arrays.js';
import { gibbsDistance } from '../grid/gibbs-fits.js';
import { boxOf, contains, coverBox, type Grid, widen } from '../grid/grid.js';
import type { Law, Values } from '../law.js';
import { Band } from '../linear/band.js';
import type { Solver } from '../solver.js';
import { differenceGenerator, kernelGenerator, kernelReach, smoothedBasis, STENCIL } from './generator.js';
import { layoutFor } from './layout.js';

/** Products for each node that take as long as one ordinary step, the unit of `Solver.charge`. */
const PRODUCTS_PER_PASS = 60;
/** Where V moves the wells, a grid is made this much finer and wider than needed, so that it lasts. */
const STEERED_HEADROOM = 0.08;

/**
 * How far a generator may be from the one that was factored. The `gibbsDistance` is about the share of the guess's error
 * that stays. The change in the flux over a step is rounded, which makes or destroys that many epsilons of mass.
 */
const MOST_STALE = { distance: 3e-3, flux: 20 };

/** A narrower band is factored again in less time than it takes to correct for the change. */
const LEAST_REACH_KEPT = 16;

/** Of I - time A, for the generator under V. */
interface Factors {
  readonly time: number;
  readonly V: Values;
  readonly band: Band;
  solve(mass: Float64Array): void;
}

/** One state's step as a Markov chain, on a fixed grid that holds every well. */
export class Chain {
  private generator?: { V: Values; band: Band };
  private factors?: Factors;
  private basis?: Float64Array;
  /** Bands that may be overwritten. Neither is ever the one that was factored. */
  private spare?: Band;
  private change?: Band;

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

  /**
   * Overwrites m with (I - time A)^-1 m. `guess` is within some tolerances of the result. While A is near the generator
   * that was factored, their difference is applied to the guess and the factors stay: a simplified Newton step.
   */
  solve(mass: Float64Array, V: Values, time: number, guess: Float64Array): void {
    const band = this.generatorAt(V);
    const kept = this.factors?.time === time ? this.factors : undefined;
    const change = kept && kept.band !== band ? this.smallChange(kept, band, V) : undefined;
    if (change) addScaled(mass, time, change.apply(guess));
    const factors = kept && (change || kept.band === band) ? kept : this.factor(band, V, time);
    this.solver.charge(this.grid, ((change ? 4 : 2) * band.reach) / PRODUCTS_PER_PASS);
    factors.solve(mass);
  }

  private factor(band: Band, V: Values, time: number): Factors {
    this.solver.charge(this.grid, passesToFactor(band.reach));
    if (this.factors?.band !== band) this.spare = this.factors?.band;
    return (this.factors = { time, V, band, solve: band.resolvent(time) });
  }

  /** The generator under V less the one that was factored, if that is small. */
  private smallChange(factors: Factors, band: Band, V: Values): Band | undefined {
    if (factors.band.reach !== band.reach || gibbsDistance(this.grid, V, factors.V) > MOST_STALE.distance)
      return undefined;
    if (this.change?.reach !== band.reach) this.change = new Band(band.size, band.reach);
    const most = this.change.setToDifference(band, factors.band);
    return factors.time * (2 * band.reach + 1) * most <= MOST_STALE.flux ? this.change : undefined;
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
    if (generator && generator.band.reach < LEAST_REACH_KEPT) this.factors = undefined;
    const unused = generator?.band === this.factors?.band ? this.spare : generator?.band;
    const band = !axis
      ? new Band(1, 0)
      : this.resolvesKernel
        ? kernelGenerator(move, axis, solver.accuracy.depth + Math.log(grid.size), unused)
        : differenceGenerator(move, axis, (this.basis ??= smoothedBasis(move, axis)), unused);
    this.generator = { V, band };
    return band;
  }
}

const passesToFactor = (reach: number): number => (reach * reach) / PRODUCTS_PER_PASS;
