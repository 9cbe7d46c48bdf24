import type { Samples } from '../../formula/tabulate.js';
import { type Row, targetsOf, termsOf } from '../../problem/mdp.js';
import type { Accuracy } from '../accuracy.js';
import type { Values } from '../law.js';
import { followsLike } from './family.js';
import { GIBBS_LEEWAY, gibbsGrid } from './gibbs-grid.js';
import { type Grid, lentTo, type Site } from './grid.js';

/** A grid for the Gibbs law of the V at some targets. */
interface Fit {
  grid: Grid;
  readonly V: Values;
  readonly targets: readonly number[];
}

/** The grids of a solver's Gibbs laws. Each is kept while V changes little, and serves like states too. */
export class GibbsFits {
  private readonly fits: (Fit | undefined)[];

  constructor(
    private readonly sites: readonly Site[],
    private readonly accuracy: Accuracy,
  ) {
    this.fits = sites.map(() => undefined);
  }

  /** A grid that covers a block's Gibbs law, and whether it had to be searched for. */
  covering(block: number, V: Values, Q: (grid: Grid) => Samples): { grid: Grid; isNew: boolean } {
    const { sites, fits } = this;
    const site = sites[block];
    const { tau, gamma } = site.mdp;
    const targets = steeredTargets(site.state.row);
    const isNear = (fit?: Fit): boolean =>
      fit !== undefined && gamma * spanOver(targets, V, fit) <= GIBBS_LEEWAY * tau;
    const ofPrevious = followsLike(sites, block) ? fits[block - 1] : undefined;
    const known = [fits[block], ofPrevious].find(isNear);
    const fit = (fits[block] = known ?? {
      grid: gibbsGrid(site, Q, gamma * spanOver(targets, V), this.accuracy),
      V,
      targets,
    });
    return { grid: lentTo(site, fit.grid), isNew: !known };
  }

  /** Gives a block, and the like ones that share its fit, the finer grid that its law needed. */
  refine(block: number, grid: Grid): void {
    (this.fits[block] as Fit).grid = grid;
  }
}

/** By how much one V in place of another can change the logarithm of a site's Gibbs density. */
export function gibbsDistance({ mdp: { gamma, tau }, state }: Site, V: Values, other: Values): number {
  const targets = steeredTargets(state.row);
  return (gamma * spanOver(targets, V, { V: other, targets })) / tau;
}

/** The states whose values shape Q. If none do, any one stands for them. */
const steeredTargets = (row: Row): readonly number[] =>
  termsOf(row).some(({ kind }) => kind !== 'constant') ? targetsOf(row) : [0];

/** The oscillation of V over some targets, or of its difference from a fit's V. */
function spanOver(targets: readonly number[], V: Values, fit?: Omit<Fit, 'grid'>): number {
  let lowest = Infinity,
    highest = -Infinity;
  for (let j = 0; j < targets.length; j++) {
    const change = V[targets[j]] - (fit ? fit.V[fit.targets[j]] : 0);
    lowest = Math.min(lowest, change);
    highest = Math.max(highest, change);
  }
  return highest - lowest;
}
