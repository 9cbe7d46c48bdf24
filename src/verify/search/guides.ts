import { isDeepStrictEqual } from 'node:util';
import { relationOf, withRelations, type Claim, type Relation } from '../../claims/claim.js';
import { apply, callsIn, name, namesIn, num, substitute, type Formula } from '../../formula/tree.js';
import { LONG_RUN } from './coverage.js';

/** The names that look one step ahead, and what each is without that step. */
const BEFORE_THE_STEP: Readonly<Record<string, string>> = {
  V_next: 'V',
  E_next: 'E',
  KL_next: 'KL',
  KL_ref_next: 'KL_ref',
  moment_next: 'moment',
  Tnext_V: 'Tpi_V',
};

const AT_THE_START = ['V_0', 'E_0', 'J_0'];

/** A formula as it would be if a step changed nothing. */
function beforeTheStep(formula: Formula): Formula {
  if (formula.kind !== 'apply') return substitute(formula, (word) => name(BEFORE_THE_STEP[word] ?? word));
  return formula.op === 'next'
    ? beforeTheStep(formula.args[0])
    : apply(formula.op, ...formula.args.map(beforeTheStep));
}

export function isAboutOneStep({ names, statement }: Claim): boolean {
  const hasNext = statement.some(({ lhs, rhs }) =>
    [lhs, rhs].some((side) => callsIn(side, ['next']).length > 0),
  );
  return hasNext || [...names].some((word) => word in BEFORE_THE_STEP);
}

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
function changeSince(claim: Claim, earlier: (side: Formula) => Formula): Claim[] {
  return withAllowance(claim, ({ lhs, rhs }) => {
    const side = [lhs, rhs].find((formula) => !isDeepStrictEqual(earlier(formula), formula));
    const base = side && earlier(side);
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
  const byStep = changeSince(claim, beforeTheStep);
  const byTerm = withAllowance(claim, lastTerm);
  if (byStep.length > 0) return [...byStep, ...(byTerm.length > 0 ? byTerm : [claim])];

  const sides = claim.statement.flatMap(({ lhs, rhs }) => [lhs, rhs]);
  const looksBack = sides.some(
    (side) =>
      callsIn(side, ['first']).length > 0 || [...namesIn(side)].some((word) => AT_THE_START.includes(word)),
  );
  const byRun = looksBack ? changeSince(claim, (side) => apply('first', side)) : [];
  const branches = sides.flatMap(branchesOf).reverse();
  const late = (branches.length > 0 ? branches.map((branch) => [branch, LATE]) : [[LATE]]).map((conditions) =>
    withRelations(claim, { decisiveIf: [...claim.decisiveIf, ...conditions] }),
  );
  return [claim, ...byTerm, ...late, ...byRun];
}
