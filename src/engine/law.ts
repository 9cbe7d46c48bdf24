import { addConstant, dot, largest, scale } from '../base/arrays.js';
import { exp } from '../base/exp.js';
import { type Grid, lentTo, type Site } from './grid/grid.js';

/** Coordinates that no formula of the state uses, and that share one Gaussian law. They stay Gaussian. */
export interface Gaussians {
  readonly coordinates: readonly number[];
  readonly mean: number;
  readonly variance: number;
  /** In a terminal state no step changes them. */
  readonly isFrozen?: boolean;
}

/** The logarithm of a density, up to a constant, at the nodes of any grid. */
export interface LogDensity {
  (grid: Grid): Float64Array;
  gradient?(grid: Grid): readonly Float64Array[];
}

/** Masses below this count as none: they are round-off, of either sign. */
const NO_MASS = 1e-24;
const LOG_NO_MASS = Math.log(NO_MASS);
const logOf = (mass: number): number => (Math.abs(mass) > NO_MASS ? Math.log(Math.abs(mass)) : LOG_NO_MASS);

/** The law of one block of coordinates: masses at the nodes of a grid, times independent Gaussians in the rest. */
export class Law {
  constructor(
    readonly grid: Grid,
    /** Density times the volume of a cell; sums to 1. */
    readonly mass: Float64Array,
    readonly gaussians: readonly Gaussians[],
    /** Present where the law has a formula, so that it can be sampled again on a finer grid. */
    readonly logDensity?: LogDensity,
    private logs?: Float64Array,
  ) {}

  /** The same law in a like state. */
  in(site: Site): Law {
    return new Law(lentTo(site, this.grid), this.mass, this.gaussians, this.logDensity, this.logs);
  }

  /** log |mass|. */
  get logMass(): Float64Array {
    if (this.logs) return this.logs;
    const { mass } = this;
    const logs = this.grid.arena.zeros(mass.length);
    for (let i = 0; i < mass.length; i++) logs[i] = logOf(mass[i]);
    return (this.logs = logs);
  }

  /** The sum of mass log |mass|. Most laws are asked nothing else, so it stores no logarithms. */
  get meanLogMass(): number {
    const { mass, logs } = this;
    if (logs) return dot(mass, logs);
    let total = 0;
    for (let i = 0; i < mass.length; i++) total += mass[i] * logOf(mass[i]);
    return total;
  }
}

/** A law for each block of the solver's partition, so first those of the states. pi(. | s) is the product over its blocks. */
export type Policy = readonly Law[];

/** A number for each state. */
export type Values = Float64Array;

/** log sum exp(x). */
export function logSumExp(x: Float64Array): number {
  const top = largest(x);
  let total = 0;
  for (let i = 0; i < x.length; i++) total += exp(x[i] - top);
  return top + Math.log(total);
}

export function sampleLaw(grid: Grid, logDensity: LogDensity, gaussians: readonly Gaussians[]): Law {
  const [logs, mass] = [logDensity(grid), grid.arena.zeros(grid.size)];
  // Without its peak the logarithm of the total is small, and so is its rounding.
  addConstant(logs, -largest(logs));
  let total = 0;
  for (let i = 0; i < logs.length; i++) total += mass[i] = exp(logs[i]);
  return new Law(grid, scale(mass, 1 / total), gaussians, logDensity, addConstant(logs, -Math.log(total)));
}
