import { addScaled } from '../../base/arrays.js';
import type { Grid } from './grid.js';

/** A vector at each node of a grid, by component. */
export type Field = readonly Float64Array[];

/** The push, b + beta a: the drift without the penalty's part. */
export function pushOf(drift: Field, { mdp, points }: Grid): Field {
  return drift.map((b, axis) => addScaled(b.slice(), mdp.beta, points[axis]));
}

/** The largest |f(a)|. */
export function longest(field: Field): number {
  let most = 0;
  for (let i = 0; i < (field[0]?.length ?? 0); i++) {
    let square = 0;
    for (const component of field) square += component[i] ** 2;
    most = Math.max(most, square);
  }
  return Math.sqrt(most);
}

/** The largest |f(a) - f(a')|/|a - a'| over neighbouring nodes, along each axis. */
export function steepest(field: Field, { axes, size }: Grid): number[] {
  return axes.map(({ stride, count, spacing }) => {
    let most = 0;
    for (let i = 0; i < size; i++) {
      if (Math.floor(i / stride) % count === 0) continue;
      let square = 0;
      for (const component of field) square += (component[i] - component[i - stride]) ** 2;
      most = Math.max(most, square);
    }
    return Math.sqrt(most) / spacing;
  });
}
