import { coordinatesOf } from '../../src/formula/term.js';
import type { Dice } from '../../src/generate/dice.js';
import { termsOf, type Mdp } from '../../src/problem/mdp.js';
import { tabulateState, type Table } from '../../src/engine/grid/table.js';

export const BOUNDS = ['R_max', 'G_r', 'L_r', 'G_p', 'L_p'] as const;
export type Sampled = Record<(typeof BOUNDS)[number], number>;

type Gradient = readonly Float64Array[];

function gradientsOfShares({ varying, rest, points }: Table): Gradient[] {
  const byTarget = new Map<number, Float64Array[]>();
  const add = (target: number, sign: number, gradient: Gradient) => {
    const total = byTarget.get(target) ?? points.map(({ length }) => new Float64Array(length));
    gradient.forEach((slopes, axis) => slopes.forEach((slope, i) => (total[axis][i] += sign * slope)));
    byTarget.set(target, total);
  };
  for (const { target, probability } of varying) {
    add(target, 1, probability.gradient);
    add(rest, -1, probability.gradient);
  }
  return [...byTarget.values()];
}

/** The sum of the gradients' lengths at point i, or of their changes since the point before. */
function totalLength(gradients: readonly Gradient[], i: number, lessPrevious: 0 | 1): number {
  let total = 0;
  for (const gradient of gradients) {
    let square = 0;
    for (const slopes of gradient) square += (slopes[i] - lessPrevious * slopes[i - 1]) ** 2;
    total += Math.sqrt(square);
  }
  return total;
}

/**
 * The five suprema as the assumptions define them, over evenly spaced actions on lines: from the solver's own
 * values and gradients, with no interval arithmetic. One coordinate has one line; more have several, at random.
 */
export function sampleSuprema(
  mdp: Mdp,
  dice: Dice,
  { from, to, count }: { from: number; to: number; count: number },
): Sampled {
  const found = { R_max: 0, G_r: 0, L_r: 0, G_p: 0, L_p: 0 };
  const note = (name: keyof Sampled, value: number) =>
    value > found[name] && value < Infinity && (found[name] = value);
  const spacing = (to - from) / (count - 1);
  for (const state of mdp.states) {
    const used = coordinatesOf([state.reward, ...termsOf(state.row)]);
    const coordinates = used.length > 0 ? used : [0];
    const isLine = coordinates.length === 1;
    for (let line = 0; line < (isLine ? 1 : 4); line++) {
      const direction = coordinates.map(() => (isLine ? 1 : dice.uniform() - 0.5));
      const points = direction.map((component) => {
        const offset = isLine ? 0 : ((dice.uniform() - 0.5) * (to - from)) / 20;
        return Float64Array.from(
          { length: count },
          (_, i) => offset + ((from + i * spacing) * component) / Math.hypot(...direction),
        );
      });
      const table = tabulateState(state, coordinates, points);
      const shares = gradientsOfShares(table);
      const reward = [table.reward.gradient];
      for (let i = 1; i < count; i++) {
        note('R_max', Math.abs(table.reward.value[i]));
        note('G_r', totalLength(reward, i, 0));
        note('L_r', totalLength(reward, i, 1) / spacing);
        note('G_p', totalLength(shares, i, 0));
        note('L_p', totalLength(shares, i, 1) / spacing);
      }
    }
  }
  return found;
}
