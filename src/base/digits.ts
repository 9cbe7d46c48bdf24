/** The nearest number with so many significant digits. */
export function rounded(x: number, digits = 3): number {
  return Number(x.toPrecision(digits)) + 0; // + 0 turns -0 into 0
}

/** The significant digits of the shortest decimal that reads back as x. */
export function digitsOf(x: number): string {
  return Math.abs(x)
    .toExponential()
    .replace(/\.|e.*/g, '');
}
