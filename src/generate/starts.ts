import { REFERENCE_INIT, type Init, type InitPart, type PerState } from '../problem/problem.js';
import { short, type Dice } from './dice.js';

/** What a start must know of its problem. */
interface Space {
  readonly n: number;
  readonly d: number;
  readonly sigma: number;
}

/** A Gaussian as wide as rho_beta, moved along the diagonal until its KL to rho_beta is `kl`. */
export function shiftedStart(dice: Dice, { d, sigma }: Space, kl: number): Init {
  return [{ weight: 1, mean: short(dice.sign() * sigma * Math.sqrt((2 * kl) / d)) }];
}

function gaussian(dice: Dice, { d, sigma }: Space, spread: number): InitPart {
  const mean = short((sigma * dice.between(-3, 3)) / Math.sqrt(d));
  return { weight: 1, mean, std: short(sigma * spread ** (1 / Math.sqrt(d))) };
}

/** The parts differ along one coordinate only, which keeps the others in closed form. */
function mixture(dice: Dice, { d, sigma }: Space, coordinate: number): Init {
  const along = (value: number, elsewhere: number): number | number[] =>
    d === 1 ? short(value) : dice.list(d, (c) => short(c === coordinate ? value : elsewhere));
  return dice.shares(dice.integer(2, 3)).map((weight) => ({
    weight,
    mean: along(sigma * dice.between(-2, 2), 0),
    std: along(sigma * dice.between(0.6, 1.1), sigma),
  }));
}

const MOST_MIXTURE_COORDINATES = 4;

/** Shifted, narrow, wide, mixture and optimal starts, and rho_beta itself. */
export function drawStart(dice: Dice, space: Space, coordinate: number): Init {
  return dice.weighted<() => Init>([
    [4, () => shiftedStart(dice, space, dice.scale(0.1, 5))],
    [3, () => [gaussian(dice, space, dice.scale(0.6, 1.5))]],
    [1, () => [gaussian(dice, space, dice.scale(0.25, 0.6))]],
    [space.d <= MOST_MIXTURE_COORDINATES ? 1 : 0, () => mixture(dice, space, coordinate)],
    [1, () => REFERENCE_INIT],
    [0.7, () => 'optimal'],
  ])();
}

/** A policy of the kind that pi_0 can be. `coordinates[s]` is the one that matters in state s. */
export function drawPolicy(dice: Dice, space: Space, coordinates: readonly number[]): PerState<Init> {
  const alike = coordinates.every((coordinate) => coordinate === coordinates[0]) && dice.chance(0.25);
  if (alike || space.n === 1) return { all: drawStart(dice, space, coordinates[0]) };
  return { each: coordinates.map((coordinate) => drawStart(dice, space, coordinate)) };
}
