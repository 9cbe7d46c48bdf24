import { vary, type Claim, type Relation } from '../claims/claim.js';
import { printFormula } from '../formula/print.js';
import { name, namesIn, type Formula } from '../formula/tree.js';
import { substitute } from '../generate/shrink/formulas.js';
import { LONG_RUN } from './explorer.js';

/** A side with its names moved back in time, if it has any such names: V_next to V, or V to V_0. */
function earlierSide(
  { lhs, rhs }: Relation,
  earlier: (identifier: string) => string | undefined,
): Formula | undefined {
  const side = [lhs, rhs].find((formula) => [...namesIn(formula)].some(earlier));
  return side && substitute(side, (identifier) => name(earlier(identifier) ?? identifier));
}

/** The claim with each relation's margin measured against how far its sides are from an earlier one. */
function measuredFrom(claim: Claim, earlier: (identifier: string) => string): Claim[] {
  const known = (identifier: string): string | undefined => {
    const before = earlier(identifier);
    return before !== identifier && Object.hasOwn(claim.scene.names, before) ? before : undefined;
  };
  const statement = claim.statement.map((relation) => {
    const base = earlierSide(relation, known);
    if (!base) return relation.text;
    const [lhs, rhs, from] = [relation.lhs, relation.rhs, base].map(printFormula);
    return { holds: relation.text, allowance: `abs(${lhs} - (${from})) + abs(${rhs} - (${from}))` };
  });
  return statement.some((part) => typeof part !== 'string') ? [vary(claim, { id: claim.id, statement })] : [];
}

/**
 * A conjecture comes with no allowance, and the plain ratio of its sides tends to 1 where nothing is at stake: as
 * eta tends to 0, or at k = 0. These variants say the same, but their ratios lead a search elsewhere: by the change
 * in one step, by the sides late in a run, and by the change since the start. The first is the one to report.
 */
export function guidesFor(claim: Claim): Claim[] {
  const decisiveIf = [...claim.decisiveIf.map(({ text }) => text), `beta*t >= ${LONG_RUN}`];
  const byStep = measuredFrom(claim, (identifier) => identifier.replace(/_next$/, ''));
  if (byStep.length > 0) return [...byStep, claim, ...byStep];
  const mentioned = new Set(claim.statement.flatMap(({ lhs, rhs }) => [...namesIn(lhs), ...namesIn(rhs)]));
  const byRun = measuredFrom(claim, (identifier) =>
    mentioned.has(`${identifier}_0`) ? `${identifier}_0` : identifier,
  );
  return [claim, vary(claim, { id: claim.id, decisiveIf }), ...byRun];
}
