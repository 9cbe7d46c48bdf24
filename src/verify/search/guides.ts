import { vary, type Claim, type Relation } from '../../claims/claim.js';
import { printFormula } from '../../formula/print.js';
import { name, namesIn, type Formula } from '../../formula/tree.js';
import { substitute } from '../../generate/shrink/formulas.js';
import { LONG_RUN } from './coverage.js';

/** The condition under which only the later part of a run counts. */
const LATE = `beta*t >= ${LONG_RUN}`;

/** The claim with another allowance for each relation that has one; nothing if none has. */
function withAllowance(claim: Claim, allowanceOf: (relation: Relation) => string | undefined): Claim[] {
  const statement = claim.statement.map((relation) => {
    const allowance = relation.op === '==' ? undefined : allowanceOf(relation);
    return allowance ? { holds: relation.text, allowance } : relation.text;
  });
  return statement.some((part) => typeof part !== 'string') ? [vary(claim, { id: claim.id, statement })] : [];
}

/** How far both sides are from one of them at an earlier time, when V_next was V, or V was V_0. */
function changeSince(claim: Claim, earlier: (identifier: string) => string): Claim[] {
  const before = (identifier: string): string =>
    Object.hasOwn(claim.scene.names, earlier(identifier)) ? earlier(identifier) : identifier;
  return withAllowance(claim, ({ lhs, rhs }) => {
    const side = [lhs, rhs].find((formula) => [...namesIn(formula)].some((word) => before(word) !== word));
    const base = side && printFormula(substitute(side, (word) => name(before(word))));
    return base && `abs(${printFormula(lhs)} - (${base})) + abs(${printFormula(rhs)} - (${base}))`;
  });
}

/** Bounds are written as a main term and then a correction. This is the correction. */
function lastTerm({ rhs }: Relation): string | undefined {
  const isSum = rhs.kind === 'apply' && (rhs.op === '+' || rhs.op === '-');
  return isSum ? `abs(${printFormula(rhs.args[1])})` : undefined;
}

/** Where a side is a max or a min, one condition for each of its arguments: that it is the active one. */
function branchesOf({ lhs, rhs }: Relation): string[] {
  const branches = (side: Formula): string[] =>
    side.kind === 'apply' && (side.op === 'max' || side.op === 'min') && side.args.length > 1
      ? side.args
          .filter((arg) => arg.kind !== 'number')
          .map((arg) => `${printFormula(arg)} ${side.op === 'max' ? '>=' : '<='} ${printFormula(side)}`)
      : [];
  return [...branches(lhs), ...branches(rhs)];
}

/**
 * A conjecture comes with no allowance, and the plain ratio of its sides tends to 1 where nothing is at stake: as
 * eta tends to 0, at k = 0, or as one term dwarfs the rest. These variants say the same, but their ratios lead a
 * search elsewhere. They measure the margin against the change in a step or since the start, or against the last
 * term, or only late in a run. The first is the one to report.
 */
export function guidesFor(claim: Claim): Claim[] {
  const byStep = changeSince(claim, (word) => word.replace(/_next$/, ''));
  const byTerm = withAllowance(claim, lastTerm);
  if (byStep.length > 0) return [...byStep, ...(byTerm.length > 0 ? byTerm : [claim])];
  const mentioned = new Set(claim.statement.flatMap(({ lhs, rhs }) => [...namesIn(lhs), ...namesIn(rhs)]));
  const byRun = changeSince(claim, (word) => (mentioned.has(`${word}_0`) ? `${word}_0` : word));
  const branches = claim.statement.flatMap(branchesOf).reverse();
  const late = (branches.length > 0 ? branches.map((branch) => [branch, LATE]) : [[LATE]]).map((conditions) =>
    vary(claim, { id: claim.id, decisiveIf: [...claim.decisiveIf.map(({ text }) => text), ...conditions] }),
  );
  return [claim, ...byTerm, ...late, ...byRun];
}
