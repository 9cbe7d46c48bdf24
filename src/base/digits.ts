/** The nearest number with so many significant digits. */
export function rounded(x: number, digits = 3): number {
  return Number(x.toPrecision(digits)) + 0; // + 0 turns -0 into 0
}

/** The least number with so many significant digits that is not below a bound x >= 0. */
export function roundedUp(x: number, digits: number): number {
  const nearest = rounded(x, digits);
  if (nearest >= x) return nearest;
  const [, exponent] = x.toExponential().split('e');
  return rounded(nearest + 10 ** (Number(exponent) - digits + 1), digits);
}

/** The significant digits of the shortest decimal that reads back as x. */
export function digitsOf(x: number): string {
  return Math.abs(x)
    .toExponential()
    .replace(/\.|e.*/g, '');
}
