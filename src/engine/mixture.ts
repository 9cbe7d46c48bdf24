import { getOrAdd } from '../base/lazy.js';
import { mixedCoordinates, type Mixture } from '../problem/mdp.js';
import { type Accuracy, tailReach } from './accuracy.js';
import { ROUND_OFF } from './error-model.js';
import { type Grid, type Site, siteOn } from './grid/grid.js';
import { type Gaussians, type Law, logSumExp } from './law.js';
import { gridFor, resolveLaw } from './grid/spacing.js';
import { boundsOver } from './tails/bounds.js';
import { squareOf } from './tails/energy.js';
import type { Start } from './tails/tail-error.js';

/** Coordinates on which the parts of a mixture differ join those of the site on the grid. */
function siteFor(site: Site, parts: Mixture): Site {
  const { mdp, coordinates: used } = site;
  const mixed = mixedCoordinates(parts);
  return siteOn(
    site,
    [...mdp.actions.keys()].filter((c) => used.includes(c) || mixed.includes(c)),
  );
}

/** A part whose share of V is lost in round-off is left to the bound on the tails, so it may lie anywhere. */
function isOnGrid(site: Site, { weight, mean, std }: Mixture[number]): boolean {
  if (weight > ROUND_OFF) return true;
  const { tau, beta } = site.mdp;
  const radii = site.coordinates.map((c) => Math.abs(mean[c]) + tailReach(ROUND_OFF) * std[c]);
  const { reward } = boundsOver(
    site,
    0,
    radii.map((radius) => ({ lo: -radius, hi: radius })),
  );
  return weight * (reward.hi - reward.lo + (beta / 2) * squareOf(radii)) > ROUND_OFF * tau;
}

/** A mixture along the axes of its grid. */
export function mixtureStart(used: Site, parts: Mixture): Start {
  const site = siteFor(used, parts);
  const along = (x: readonly number[]): number[] => site.coordinates.map((c) => x[c]);
  return {
    site,
    parts: parts.map((part) => ({
      weight: part.weight,
      isOnGrid: isOnGrid(site, part),
      mean: along(part.mean),
      std: along(part.std),
    })),
  };
}

/** A mixture of Gaussians as the law of a block with the coordinates `owned`. */
export function mixtureLaw(used: Site, owned: readonly number[], mixture: Mixture, accuracy: Accuracy): Law {
  const site = siteFor(used, mixture);
  const parts = mixture.filter((part) => isOnGrid(site, part));
  const [{ mean, std }] = parts;
  const { coordinates } = site;
  const groups = new Map<string, Gaussians & { coordinates: number[] }>();
  for (const c of owned.filter((c) => !coordinates.includes(c))) {
    const key = `${mean[c]} ${std[c]}`;
    const group = getOrAdd(groups, key, () => ({
      coordinates: [],
      mean: mean[c],
      variance: std[c] ** 2,
      isFrozen: site.state.terminal,
    }));
    group.coordinates.push(c);
  }
  const reach = tailReach(accuracy.tail) + 0.3;
  const box = coordinates.map((c) => ({
    lo: Math.min(...parts.map((part) => part.mean[c] - reach * part.std[c])),
    hi: Math.max(...parts.map((part) => part.mean[c] + reach * part.std[c])),
  }));
  const curvatures = coordinates.map((c) => Math.max(...parts.map((part) => part.std[c] ** -2)));
  const grid = gridFor(site, box, curvatures, accuracy);
  return resolveLaw(grid, (on) => logDensityOf(parts, on), [...groups.values()], accuracy);
}

/** The log-density of a mixture at the nodes of a grid, without the factor 1/sqrt(2 pi) of each axis. */
export function logDensityOf(parts: Mixture, { coordinates, points, size, arena }: Grid): Float64Array {
  const heights = parts.map(({ weight, std }) =>
    coordinates.reduce((total, c) => total - Math.log(std[c]), Math.log(weight)),
  );
  const [logs, terms] = [arena.zeros(size), new Float64Array(parts.length)];
  for (let i = 0; i < size; i++) {
    for (let p = 0; p < parts.length; p++) {
      terms[p] = heights[p];
      for (let axis = 0; axis < coordinates.length; axis++) {
        const z = (points[axis][i] - parts[p].mean[coordinates[axis]]) / parts[p].std[coordinates[axis]];
        terms[p] -= (z * z) / 2;
      }
    }
    logs[i] = parts.length === 1 ? terms[0] : logSumExp(terms);
  }
  return logs;
}
