import { getOrAdd } from '../../base/lazy.js';
import { name, namesIn, substitute, type Formula } from '../../formula/tree.js';
import type { Summand } from './linear.js';

/** Two summands that are alike may be so by chance. */
const FEWEST_COPIES = 3;

const renamed = (atom: Formula, action: string): Formula => substitute(atom, () => name(action));

/**
 * Changes each summand. Of copies, which differ only in the name of their one coordinate, the first is changed and
 * the others follow it. So a search moves a product of a hundred coordinates as it would move one.
 */
export function mapCopiesAlike(terms: readonly Summand[], change: (term: Summand) => Summand): Summand[] {
  if (terms.length < FEWEST_COPIES) return terms.map(change);
  const actions = terms.map(({ atom }) => [...namesIn(atom)]);
  const keys = terms.map(({ factor, atom }, i) =>
    actions[i].length === 1 ? JSON.stringify([factor, renamed(atom, '')]) : i,
  );
  const changed = new Map<string | number, { before: Summand; after: Summand }>();
  return terms.map((term, i) => {
    if (keys.filter((key) => key === keys[i]).length < FEWEST_COPIES) return change(term);
    const { before, after } = getOrAdd(changed, keys[i], () => ({ before: term, after: change(term) }));
    return {
      factor: after.factor,
      atom: after.atom === before.atom ? term.atom : renamed(after.atom, actions[i][0]),
    };
  });
}
