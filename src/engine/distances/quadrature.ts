/** A computed number and an estimate of its error. */
export interface Approximation {
  readonly value: number;
  readonly error: number;
}

const DEGREE = 12;
const ANGLES = Array.from({ length: DEGREE + 1 }, (_, j) => (Math.PI * j) / DEGREE);
const POINTS = ANGLES.map(Math.cos);

const halvedAtEnds = (j: number): number => (j === 0 || j === DEGREE ? 1 / 2 : 1);

/** Row k takes samples at `POINTS` to the coefficient of the Chebyshev polynomial T_k in their interpolant. */
const TO_COEFFICIENTS = ANGLES.map((_, k) =>
  ANGLES.map((angle, j) => (2 / DEGREE) * halvedAtEnds(k) * halvedAtEnds(j) * Math.cos(k * angle)),
);
const LAST_ROWS = TO_COEFFICIENTS.slice(-3);

/** Over [-1, 1], T_k integrates to 2/(1 - k^2) for even k. */
const WEIGHTS = ANGLES.map((_, j) =>
  TO_COEFFICIENTS.reduce((total, row, k) => total + (k % 2 ? 0 : (2 * row[j]) / (1 - k * k)), 0),
);

/**
 * Adaptive Clenshaw-Curtis quadrature over the panels between some breakpoints. A panel is halved until its
 * error is within `tolerance`. That error is the size of its last three Chebyshev coefficients, which a kink keeps
 * large wherever it lies. The integrand's own errors are integrated too.
 */
export function integrate(
  integrand: (x: number) => Approximation,
  breakpoints: readonly number[],
  tolerance: number,
): Approximation {
  const total = { value: 0, error: 0 };
  function addPanel(lo: number, hi: number): void {
    const [middle, radius] = [(lo + hi) / 2, (hi - lo) / 2];
    const samples = POINTS.map((x) => integrand(middle + radius * x));
    const weighted = (weights: readonly number[], part: keyof Approximation): number =>
      radius * samples.reduce((sum, sample, j) => sum + weights[j] * sample[part], 0);
    const error = LAST_ROWS.reduce((sum, row) => sum + Math.abs(weighted(row, 'value')), 0);
    if (error > tolerance && lo < middle && middle < hi) {
      addPanel(lo, middle);
      addPanel(middle, hi);
    } else {
      total.value += weighted(WEIGHTS, 'value');
      total.error += error + weighted(WEIGHTS, 'error');
    }
  }
  const ends = breakpoints.toSorted((x, y) => x - y);
  for (let i = 1; i < ends.length; i++) addPanel(ends[i - 1], ends[i]);
  return total;
}
