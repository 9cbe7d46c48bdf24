import { agrees, snapped, type Estimate } from './fit.js';
import type { Probe } from '../probes.js';

const VARIABLES = ['tau', 'eta', 'particles', 'd'] as const;
const EXPONENTS = [0, 1, -1, 0.5, -0.5, 2, -2];

export type Powers = Readonly<Record<(typeof VARIABLES)[number], number>>;

/** factor tau^a eta^b N^c d^e: how a ratio that should be 1 varies from probe to probe. */
export interface PowerLaw {
  readonly factor: number;
  readonly powers: Powers;
}

/** A ratio as one probe measured it. */
export interface ProbeEstimate extends Estimate {
  readonly probe: Probe;
}

export const CONSTANT: Powers = { tau: 0, eta: 0, particles: 0, d: 0 };

const complexity = (powers: Powers): number => VARIABLES.filter((name) => powers[name] !== 0).length;

const SIMPLEST_FIRST = VARIABLES.reduce(
  (all, name) => all.flatMap((powers) => EXPONENTS.map((exponent) => ({ ...powers, [name]: exponent }))),
  [CONSTANT],
).sort((a, b) => complexity(a) - complexity(b));

export function lawAt({ factor, powers }: PowerLaw, probe: Probe): number {
  return VARIABLES.reduce((product, name) => product * probe[name] ** powers[name], factor);
}

/** The simplest law that agrees with every estimate, by weighted least squares. */
export function fitLaw(estimates: readonly ProbeEstimate[]): PowerLaw | undefined {
  if (estimates.length === 0) return undefined;
  for (const powers of SIMPLEST_FIRST) {
    const shapes = estimates.map(({ probe }) => lawAt({ factor: 1, powers }, probe));
    let [along, weight] = [0, 0];
    estimates.forEach(({ value, error }, i) => {
      along += (value * shapes[i]) / error ** 2;
      weight += (shapes[i] / error) ** 2;
    });
    const factor = { value: along / weight, error: 1 / Math.sqrt(weight) };
    if (estimates.every((estimate, i) => agrees(estimate, factor.value * shapes[i])))
      return { factor: snapped(factor), powers };
  }
  return undefined;
}

export function hasPowers(law: PowerLaw, powers: Partial<Powers>): boolean {
  return VARIABLES.every((name) => law.powers[name] === (powers[name] ?? 0));
}

export function isLaw(law: PowerLaw, factor: number, powers: Partial<Powers> = {}): boolean {
  return hasPowers(law, powers) && law.factor === factor;
}

/** Such as `2 tau eta^2 / N`. */
export function monomialText(factor: string, powers: Powers): string {
  const side = (sign: number): string[] =>
    VARIABLES.filter((name) => sign * powers[name] > 0).map((name) => {
      const exponent = Math.abs(powers[name]);
      return `${name === 'particles' ? 'N' : name}${exponent === 1 ? '' : `^${exponent}`}`;
    });
  const above = [...(factor === '1' ? [] : [factor]), ...side(1)].join(' ') || '1';
  return [above, ...side(-1)].join(' / ');
}
