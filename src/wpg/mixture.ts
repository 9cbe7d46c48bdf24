import { getOrAdd } from '../base/lazy.js';
import { zeros } from '../base/memory.js';
import { mixedCoordinates, type Mixture } from '../problem/mdp.js';
import { type Accuracy, tailReach } from './accuracy.js';
import { type Grid, type Site, siteOf } from './grid/grid.js';
import { type Gaussians, type Law, logSumExp } from './law.js';
import { gridFor, resolveLaw } from './grid/spacing.js';

/** A mixture of Gaussians as a law. Coordinates on which its parts differ join those of the site on the grid. */
export function mixtureLaw({ mdp, state, coordinates: used }: Site, parts: Mixture, accuracy: Accuracy): Law {
  const [{ mean, std }] = parts;
  const all = mean.map((_, c) => c);
  const mixed = mixedCoordinates(parts);
  const coordinates = all.filter((c) => used.includes(c) || mixed.includes(c));
  const groups = new Map<string, Gaussians & { coordinates: number[] }>();
  for (const c of all.filter((c) => !coordinates.includes(c))) {
    const key = `${mean[c]} ${std[c]}`;
    const group = getOrAdd(groups, key, () => ({ coordinates: [], mean: mean[c], variance: std[c] ** 2 }));
    group.coordinates.push(c);
  }
  const reach = tailReach(accuracy.tail) + 0.3;
  const box = coordinates.map((c) => ({
    lo: Math.min(...parts.map((part) => part.mean[c] - reach * part.std[c])),
    hi: Math.max(...parts.map((part) => part.mean[c] + reach * part.std[c])),
  }));
  const curvatures = coordinates.map((c) => Math.max(...parts.map((part) => part.std[c] ** -2)));
  const grid = gridFor(siteOf(mdp, state, coordinates), box, curvatures, accuracy);
  return resolveLaw(grid, (on) => logDensityOf(parts, on), [...groups.values()], accuracy);
}

function logDensityOf(parts: Mixture, { coordinates, points, size }: Grid): Float64Array {
  const heights = parts.map(({ weight, std }) =>
    coordinates.reduce((total, c) => total - Math.log(std[c]), Math.log(weight)),
  );
  const [logs, terms] = [zeros(size), zeros(parts.length)];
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
