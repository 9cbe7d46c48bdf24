import { InputError } from '../base/errors.js';
import { nearest, quoted } from '../base/suggest.js';
import type { Claim } from './claim.js';
import { BELLMAN_CLAIMS } from './paper/bellman.js';
import { CALCULUS_CLAIMS } from './paper/calculus.js';
import { CERTIFICATE_CLAIMS } from './paper/certificate.js';
import { FLOW_CLAIMS } from './paper/flow.js';
import { GIBBS_CLAIMS } from './paper/gibbs.js';
import { INTERPOLATION_CLAIMS } from './paper/interpolation.js';
import { NOISE_CLAIMS } from './paper/noise.js';
import { SHARPENED_CLAIMS } from './paper/sharpened.js';
import { STABILITY_CLAIMS } from './paper/stability.js';
import { STEP_CLAIMS } from './paper/step.js';
import { THEOREM_CLAIMS } from './paper/theorem.js';
import { TOOL_CLAIMS } from './paper/tools.js';
import { VALUE_CLAIMS } from './paper/values.js';
import type { Scene } from './scene.js';

export interface Section {
  readonly title: string;
  readonly claims: readonly Claim[];
  /** Whether its claims are this project's, and not the paper's. */
  readonly isOurs?: boolean;
}

export const SECTIONS: readonly Section[] = [
  { title: 'Soft values and Bellman operators', claims: BELLMAN_CLAIMS },
  { title: 'Bounds for every policy', claims: VALUE_CLAIMS },
  { title: 'Occupancy and the first variation', claims: CALCULUS_CLAIMS },
  { title: 'Gibbs laws and the drift', claims: GIBBS_CLAIMS },
  { title: 'The additive-noise example', claims: NOISE_CLAIMS },
  { title: 'The flow', claims: FLOW_CLAIMS },
  { title: "The update's density", claims: INTERPOLATION_CLAIMS },
  { title: 'One step', claims: STEP_CLAIMS },
  { title: 'Stability along a run', claims: STABILITY_CLAIMS },
  { title: 'The chain and the main theorem', claims: THEOREM_CLAIMS },
  { title: 'Analytic tools', claims: TOOL_CLAIMS },
  { title: "Sharper statements (this project's, not the paper's)", claims: SHARPENED_CLAIMS, isOurs: true },
  {
    title: "The instance certificate (this project's, not the paper's)",
    claims: CERTIFICATE_CLAIMS,
    isOurs: true,
  },
];

export const CLAIMS: readonly Claim[] = SECTIONS.flatMap(({ claims }) => claims);

export const SCENES: readonly Scene[] = [...new Set(CLAIMS.map(({ scene }) => scene))];

/** The four properties that carry the paper, by the ids of their claims. */
export const HEADLINES = {
  contraction: ['tpi-contraction', 'tstar-contraction', 'tstar-monotone', 'gap-contraction'],
  improvement: ['chain-value', 'gain-lower', 'kl-step'],
  'value-bounds': ['value-upper', 'vstar-range', 'v0-lower', 'e0-upper', 'stable-value'],
  rate: ['chain-gap', 'main-bound'],
} as const;

const BY_ID = new Map(CLAIMS.map((claim) => [claim.id, claim]));

/** "43" also names its lines 43.1 to 43.4, and "8.2" its parts 8.2(i) to 8.2(v). */
function hasEquation({ equation = '' }: Claim, wanted: string): boolean {
  return equation
    .toLowerCase()
    .split(/, */)
    .some((own) => own === wanted || own.replace(wanted === '43' ? /\.\d$/ : /\(\w+\)$/, '') === wanted);
}

function matching(query: string): readonly Claim[] {
  const exact = BY_ID.get(query);
  if (exact) return [exact];
  const wanted = query.toLowerCase().replace(/^\((.*)\)$/, '$1');
  const found = CLAIMS.filter((claim) => claim.id === wanted || hasEquation(claim, wanted));
  if (found.length > 0) return found;
  const match = nearest(query, BY_ID.keys());
  const hint = match ? ` Did you mean "${match}"?` : '';
  throw new InputError(
    `No claim has the id or equation number ${quoted(query)}.${hint} \`wpg explain\` lists them.`,
  );
}

/** The claims with these ids or equation numbers, in the order asked for. Throws InputError for an unknown one. */
export function findClaims(queries: readonly string[]): Claim[] {
  return [...new Set(queries.flatMap(matching))];
}
