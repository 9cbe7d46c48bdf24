import { InputError } from '../../base/errors.js';
import { nearest, quoted } from '../../base/suggest.js';
import { vary, withRelations, type Claim } from '../../claims/claim.js';
import { CLAIMS, findClaims } from '../../claims/index.js';
import { PIECES } from '../../claims/variants/pieces.js';
import { UNDECIDED_VARIANTS } from '../../claims/variants/undecided.js';

/** Each inequality of a claim, as a claim of its own. */
export function inequalitiesOf(claim: Claim): Claim[] {
  return claim.statement
    .filter(({ op }) => op !== '==')
    .map((relation) => withRelations(claim, { statement: [relation] }));
}

/**
 * `wpg check` credits a theorem only where it promises something. Here the question is how close its sides come,
 * so every step that moves the gap counts. The pieces measure the rest.
 */
function asWhole(claim: Claim): Claim {
  return claim.whenSilent ? vary(claim, { id: claim.id, decisiveIf: 'E != E_0' }) : claim;
}

const withPieces = (claim: Claim): Claim[] => [asWhole(claim), ...PIECES.filter(({ of }) => of === claim.id)];

const hasInequality = ({ statement }: Claim): boolean => statement.some(({ op }) => op !== '==');

/** Every claim with an inequality in it, each followed by its pieces. */
export const TARGETS: readonly Claim[] = CLAIMS.filter(hasInequality).flatMap(withPieces);

const BY_ID = new Map([...TARGETS, ...UNDECIDED_VARIANTS].map((target) => [target.id, target]));

/** By id, or by equation number, which includes the pieces. Throws InputError if there is no such inequality. */
export function findTargets(query: string): Claim[] {
  const exact = BY_ID.get(query);
  if (exact) return [exact];
  const near = nearest(query, BY_ID.keys());
  if (near && !CLAIMS.some(({ id }) => id === query))
    throw new InputError(`No inequality has the id ${quoted(query)}. Did you mean "${near}"?`);
  const ids = findClaims([query]).map(({ id }) => id);
  const found = TARGETS.filter((target) => ids.includes('of' in target ? String(target.of) : target.id));
  if (found.length > 0) return found;
  throw new InputError(`${ids.join(', ')}: an identity has no slack to measure. Test it with \`wpg check\`.`);
}
