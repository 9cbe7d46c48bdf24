import { rounded } from '../../base/digits.js';
import type { Finding } from '../result.js';
import { CONVENTIONS, type Convention } from '../conventions.js';
import { CONSTANT, hasPowers, isLaw, monomialText, type PowerLaw, type Powers } from './power-law.js';
import { ratioText } from '../numbers.js';

/** A known mistake, and the law that it gives. Without a `factor`, any fits. */
interface Mistake {
  readonly factor?: number;
  readonly powers?: Partial<Powers>;
  readonly cause: string;
}

const DRIFT_MISTAKES: readonly Mistake[] = [
  { factor: 0, cause: 'the gradient is not used' },
  { factor: -1, cause: 'the sign is flipped; (16) ascends Q' },
  { factor: 0.5, cause: 'the drift has the eta/2 of another convention, but the noise does not' },
  {
    powers: { particles: -1 },
    cause: 'the gradient is divided by N, as when a loss is a mean over particles',
  },
  { powers: { particles: 1 }, cause: 'the gradient is multiplied by N' },
  { powers: { d: -1 }, cause: 'the gradient is divided by d, as when a loss is a mean over coordinates' },
  {
    powers: { particles: -1, d: -1 },
    cause: 'the gradient is divided by N d, as when a loss is a mean over all entries',
  },
  { powers: { tau: -1 }, cause: 'the gradient is divided by tau, but the noise is not rescaled to match' },
  { powers: { eta: -1 }, cause: 'the step size is missing from the drift' },
];

const VARIANCE_MISTAKES: readonly Mistake[] = [
  { factor: 0.5, cause: 'the factor 2 is missing' },
  { factor: 2, cause: 'the factor 2 is outside the square root' },
  { factor: 2, powers: { tau: 1, eta: 1 }, cause: 'the variance is used as the standard deviation' },
  { powers: { tau: 1, eta: 1 }, cause: 'the square root is missing' },
  { powers: { eta: 1 }, cause: 'the noise is proportional to eta, not to sqrt(eta)' },
  { powers: { eta: 1, tau: -1 }, cause: 'the noise is proportional to eta, and the temperature is missing' },
  { powers: { eta: -1 }, cause: 'the step size is missing from the noise' },
  { powers: { tau: -1 }, cause: 'the temperature tau is missing from the noise' },
  { powers: { tau: 1 }, cause: 'tau is outside the square root' },
  { powers: { tau: -2 }, cause: 'tau is taken for an inverse temperature' },
  { powers: { d: -1 }, cause: 'the variance is split among the d coordinates' },
  { powers: { particles: -1 }, cause: 'the variance is divided by N' },
];

function causeOf(law: PowerLaw, mistakes: readonly Mistake[]): string | undefined {
  return mistakes.find(({ factor, powers = {} }) =>
    factor === undefined ? hasPowers(law, powers) : isLaw(law, factor, powers),
  )?.cause;
}

function offBy(ratio: number): string {
  return `${rounded(100 * Math.abs(ratio - 1), 2)}% too ${ratio > 1 ? 'large' : 'small'}`;
}

export function driftFinding(law: PowerLaw): Finding {
  const { factor } = law;
  const constant = hasPowers(law, {});
  const cause = causeOf(law, DRIFT_MISTAKES) ?? (constant && factor > 0 ? offBy(factor) : undefined);
  const size = monomialText(String(factor), law.powers);
  return { test: 'drift', message: `the drift is ${size} times eta grad Q${cause ? `: ${cause}` : ''}` };
}

export function varianceFinding(law: PowerLaw): Finding {
  const { factor, powers } = law;
  const cause = causeOf(law, VARIANCE_MISTAKES);
  const constant = hasPowers(law, {});
  const size = constant ? ratioText(factor) : `(${monomialText(String(factor), powers)})`;
  const variance = monomialText(String(2 * factor), { ...powers, tau: powers.tau + 1, eta: powers.eta + 1 });
  const reason = cause ?? (constant ? `the standard deviation is ${offBy(Math.sqrt(factor))}` : '');
  const message = `noise variance is ${size} of what it should be; this fits sqrt(${variance})${reason && `: ${reason}`}`;
  return { test: 'variance', message };
}

/** Under another convention the drift and the variance are both off by one law: a valid Langevin step of another size. */
export function otherConventions(declared: Convention): { law: PowerLaw; finding: Finding }[] {
  const ours = CONVENTIONS[declared];
  return Object.entries(CONVENTIONS)
    .filter(([name]) => name !== declared)
    .map(([name, { factor, power, update }]) => ({
      law: { factor: factor / ours.factor, powers: { ...CONSTANT, tau: power - ours.power } },
      finding: {
        test: 'convention',
        message: `eta follows another convention, that of the valid Langevin step ${update}; if that is meant, declare it with --convention ${name}`,
      },
    }));
}
