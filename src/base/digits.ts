/** The nearest number with so many significant digits. */
export function rounded(x: number, digits = 3): number {
  return Number(x.toPrecision(digits)) + 0; // + 0 turns -0 into 0
}

/** The unit of the last of so many significant digits. */
const lastPlace = (x: number, digits: number): number =>
  10 ** (Number(x.toExponential().split('e')[1]) - digits + 1);

/** The least number with so many significant digits that is not below a bound x >= 0. */
export function roundedUp(x: number, digits: number): number {
  const nearest = rounded(x, digits);
  return nearest >= x ? nearest : rounded(nearest + lastPlace(x, digits), digits);
}

/** The greatest number with so many significant digits that is not above a bound x >= 0. */
export function roundedDown(x: number, digits: number): number {
  const nearest = rounded(x, digits);
  return nearest <= x ? nearest : rounded(nearest - lastPlace(x, digits), digits);
}

/** The significant digits of the shortest decimal that reads back as x. */
export function digitsOf(x: number): string {
  return Math.abs(x)
    .toExponential()
    .replace(/\.|e.*/g, '');
}
