import { apply, name, num, type Formula } from '../formula/tree.js';
import type { Range } from './case.js';
import { short, type Dice } from './dice.js';

const bump = (x: Formula): Formula => apply('exp', apply('neg', apply('^', x, num(2))));

/** Shapes that are bounded with their first two derivatives, so that any sum of them meets the assumptions. */
const SHAPES = {
  step: (x: Formula) => apply('tanh', x),
  ramp: (x: Formula) => apply('sigmoid', x),
  wave: (x: Formula) => apply('sin', x),
  ripple: (x: Formula) => apply('cos', x),
  bump,
  plateau: (x: Formula) => apply('tanh', apply('*', num(3), bump(x))),
};

export type Shape = keyof typeof SHAPES;

export function scaled(factor: number, formula: Formula): Formula {
  return short(factor) === 1 ? formula : apply('*', num(short(factor)), formula);
}

export function shifted(formula: Formula, offset: number): Formula {
  return offset === 0 ? formula : apply(offset > 0 ? '+' : '-', formula, num(short(Math.abs(offset))));
}

export function total(terms: readonly Formula[]): Formula {
  return terms.length === 0 ? num(0) : terms.reduce((sum, term) => apply('+', sum, term));
}

/** shape((action - centre)/width), in short decimals. */
export function feature(shape: Shape, action: string, width: number, centre = 0): Formula {
  return SHAPES[shape](scaled(1 / width, shifted(name(action), -centre)));
}

/** A random feature within reach of rho_beta. `widths` is in units of its spread `sigma`. */
export function drawFeature(dice: Dice, action: string, sigma: number, widths: Range): Formula {
  const shape = dice.pick<Shape>(['step', 'ramp', 'wave', 'ripple', 'bump']);
  // tanh has poles near the real axis and a bump is steep, so both act narrower than their nominal width.
  const width = sigma * dice.scale(...widths) * (shape === 'step' || shape === 'bump' ? 2 : 1);
  return feature(shape, action, width, dice.chance(0.3) ? 0 : sigma * dice.between(-2, 2));
}
