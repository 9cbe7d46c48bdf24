import { relationOf, withRelations, type Claim, type Relation } from '../../claims/claim.js';
import { apply, name, namesIn, num, type Formula } from '../../formula/tree.js';
import { substitute } from '../../generate/draft/formulas.js';
import { LONG_RUN } from './coverage.js';

/** The names that look one step ahead, and what each is without that step. */
export const BEFORE_THE_STEP: Readonly<Record<string, string>> = {
  V_next: 'V',
  E_next: 'E',
  KL_next: 'KL',
  KL_ref_next: 'KL_ref',
  moment_next: 'moment',
  Tnext_V: 'Tpi_V',
};

/** The condition under which only the later part of a run counts. */
const LATE = relationOf('>=', apply('*', name('beta'), name('t')), num(LONG_RUN));

/** The claim with another allowance for each inequality that `allowanceOf` has one for; nothing if it has none. */
function withAllowance(claim: Claim, allowanceOf: (relation: Relation) => Formula | undefined): Claim[] {
  const statement = claim.statement.map((relation) => ({
    ...relation,
    allowance: relation.op === '==' ? undefined : allowanceOf(relation),
  }));
  return statement.some(({ allowance }) => allowance) ? [withRelations(claim, { statement })] : [];
}

/** How far both sides are from one of them at an earlier time, when V_next was V, or V was V_0. */
function changeSince(claim: Claim, earlier: (identifier: string) => string): Claim[] {
  return withAllowance(claim, ({ lhs, rhs }) => {
    const side = [lhs, rhs].find((formula) => [...namesIn(formula)].some((word) => earlier(word) !== word));
    const base = side && substitute(side, (word) => name(earlier(word)));
    return base && apply('+', ...[lhs, rhs].map((now) => apply('abs', apply('-', now, base))));
  });
}

/** Bounds are written as a main term and then a correction. This is the correction. */
function lastTerm({ rhs }: Relation): Formula | undefined {
  const isSum = rhs.kind === 'apply' && (rhs.op === '+' || rhs.op === '-');
  return isSum ? apply('abs', rhs.args[1]) : undefined;
}

/** Where a side is a max or a min, one condition for each of its arguments: that it is the active one. */
function branchesOf(side: Formula): Relation[] {
  if (side.kind !== 'apply' || (side.op !== 'max' && side.op !== 'min') || side.args.length === 1) return [];
  return side.args
    .filter((arg) => arg.kind !== 'number')
    .map((arg) => relationOf(side.op === 'max' ? '>=' : '<=', arg, side));
}

/**
 * A conjecture comes with no allowance, and the plain ratio of its sides tends to 1 where nothing is at stake: as
 * eta tends to 0, at k = 0, or as one term dwarfs the rest. These variants say the same, but their ratios lead a
 * search elsewhere. They measure the margin against the change in a step or since the start, or against the last
 * term, or only late in a run. The first is the one to report.
 */
export function guidesFor(claim: Claim): Claim[] {
  const byStep = changeSince(claim, (word) => BEFORE_THE_STEP[word] ?? word);
  const byTerm = withAllowance(claim, lastTerm);
  if (byStep.length > 0) return [...byStep, ...(byTerm.length > 0 ? byTerm : [claim])];

  const sides = claim.statement.flatMap(({ lhs, rhs }) => [lhs, rhs]);
  const mentioned = new Set(sides.flatMap((side) => [...namesIn(side)]));
  const byRun = changeSince(claim, (word) => (mentioned.has(`${word}_0`) ? `${word}_0` : word));
  const branches = sides.flatMap(branchesOf).reverse();
  const late = (branches.length > 0 ? branches.map((branch) => [branch, LATE]) : [[LATE]]).map((conditions) =>
    withRelations(claim, { decisiveIf: [...claim.decisiveIf, ...conditions] }),
  );
  return [claim, ...byTerm, ...late, ...byRun];
}
