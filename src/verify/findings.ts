import { lazy } from '../base/lazy.js';
import { format, type Wide } from '../base/wide.js';
import type { Claim, Relation } from '../claims/claim.js';
import { entry, evaluate, statewise } from '../claims/evaluate.js';
import { evaluateExactly, holdsExactly } from '../claims/exact.js';
import type { Place, Snapshot } from '../claims/scene.js';
import { parseFormula } from '../formula/parse.js';
import { isFinite, judge, largestUnit, ratioOf, type Judgement, type Sides } from './judge.js';

/** One relation at one place and state of a case. */
export interface Finding {
  readonly relation: string;
  readonly place: Place;
  /** The state's index. Absent where the relation is about all states at once, or there is only one. */
  readonly state?: number;
  readonly lhs: Wide;
  readonly rhs: Wide;
  readonly margin: Wide;
  readonly error: Wide;
  /** The share of the allowance in use: 1 is tight. */
  readonly ratio: number;
  /** For a condition that was missed: the claim's own words on what that means. */
  readonly remark?: string;
}

export type Sample = Finding & Pick<Judgement, 'verdict'>;

/** What the snapshots of a case have shown so far, at one pair of resolutions. */
export interface Evidence {
  violations: Finding[];
  /** The verdicts on the points that count. `exact`: the sides are equal by the construction of the case. */
  readonly seen: Set<Judgement['verdict'] | 'exact'>;
  /** The first and the last time at which a point counted. */
  times?: readonly [Wide, Wide];
  closest?: Finding;
  shortfall?: Finding;
  unresolved?: string;
  /** If present, it collects every point. */
  samples?: Sample[];
}

interface JudgedSides extends Judgement {
  readonly sides: Sides;
  /** Whether this is a tie that exact arithmetic decides in the relation's favour. */
  isExact(): boolean;
}

/** A hypothesis must hold beyond its error, or by construction. */
const isCertain = (point: JudgedSides): boolean => (point.isTie ? point.isExact() : point.verdict === 'held');
const isHeld = (point: JudgedSides): boolean => point.verdict === 'held';

function undefinedAt({ text }: Relation, { k, t }: Place): string {
  const where = k === undefined ? (t === undefined ? '' : ` at t = ${format(t)}`) : ` at k = ${format(k)}`;
  return `a side of ${text} is undefined or infinite${where}. Add an assumption that leaves such points out.`;
}

const WITHIN_ERROR = 'Its sides agree only within their numerical error, which does not show that it holds.';

/** Judges a claim in one snapshot, state by state, and adds what it finds to `found`. */
export function judgeSnapshot(
  claim: Claim,
  coarse: Snapshot,
  fine: Snapshot,
  found: Evidence,
  safety: number,
): void {
  function pointsOf({ op, lhs, rhs }: Relation): JudgedSides[] {
    const [left, right] = [evaluate(lhs, fine), evaluate(rhs, fine)];
    const [roughLeft, roughRight] =
      coarse === fine ? [left, right] : [evaluate(lhs, coarse), evaluate(rhs, coarse)];
    // Errors spread from state to state, so they are measured against the largest unit in any of them.
    const scale = { unit: largestUnit([...left, ...right]), safety };
    const exact = lazy(() => [lhs, rhs].map((side) => evaluateExactly(side, fine)));
    return (left.length > 1 ? left : right).map((_, s) => {
      const sides = [entry(left, s), entry(right, s)] as const;
      const { verdict, isTie, margin, error } = judge(
        op,
        [entry(roughLeft, s), entry(roughRight, s)],
        sides,
        scale,
      );
      const isExact = (): boolean => isTie && holdsExactly(op, entry(exact()[0], s), entry(exact()[1], s));
      return { verdict, isTie, margin, error, sides, isExact };
    });
  }

  function finding(relation: Relation, points: JudgedSides[], s: number, ratio: number): Finding {
    const { sides, margin, error } = points[s];
    const state = points.length > 1 ? s : undefined;
    const [lhs, rhs] = [sides[0].value, sides[1].value];
    return { relation: relation.text, place: fine.place, state, lhs, rhs, margin, error, ratio };
  }

  function remarkOn(condition: Relation, { isTie }: JudgedSides, s: number): string | undefined {
    if (isTie && claim.assume.includes(condition)) return WITHIN_ERROR;
    if (condition !== claim.decisiveIf[0]) return undefined;
    return claim.whenSilent?.replace(/\{(.*?)\}/g, (_, text: string) =>
      format(entry(evaluate(parseFormula(text), fine), s).value, 3),
    );
  }

  /** Whether some conditions all hold, by state. The nearest miss is remembered. */
  function meets(
    conditions: readonly Relation[],
    isMet: (point: JudgedSides) => boolean,
  ): readonly boolean[] {
    let met: readonly boolean[] = [true];
    for (const condition of conditions) {
      if (!met.includes(true)) break;
      const points = pointsOf(condition);
      const metHere = points.map(isMet);
      points.forEach((point, s) => {
        if (metHere[s]) return;
        const ratio = ratioOf(condition.op, point.sides, point) ?? Number.MAX_VALUE;
        if (!found.shortfall || ratio <= found.shortfall.ratio)
          found.shortfall = {
            ...finding(condition, points, s, ratio),
            remark: remarkOn(condition, point, s),
          };
      });
      met = statewise([met, metHere], (before, here) => before && here);
    }
    return met;
  }

  const assumed = meets(claim.assume, isCertain);
  if (!assumed.includes(true)) return;
  const decisive = meets(claim.decisiveIf, isHeld);
  const { t } = fine.place;
  for (const relation of claim.statement) {
    const points = pointsOf(relation);
    const allowance = relation.allowance && evaluate(relation.allowance, fine);
    const isByState = points.length > 1;
    points.forEach((point, s) => {
      // A relation about all states at once needs the hypotheses in all of them, and a change in any.
      if (isByState ? !entry(assumed, s) : assumed.includes(false)) return;
      const counts = isByState ? entry(decisive, s) : decisive.includes(true);
      const ratio = ratioOf(relation.op, point.sides, point, allowance && entry(allowance, s).value);
      found.samples?.push({ ...finding(relation, points, s, ratio ?? 0), verdict: point.verdict });
      if (!counts && point.verdict !== 'refuted') return;
      if (point.verdict === 'refuted') found.violations.push(finding(relation, points, s, ratio ?? 1));
      found.seen.add(point.verdict !== 'held' && point.isExact() ? 'exact' : point.verdict);
      if (t !== undefined) found.times = [found.times?.[0] ?? t, t];
      if (!point.sides.every(({ value }) => isFinite(value)))
        found.unresolved ??= undefinedAt(relation, fine.place);
      if (point.verdict === 'held' && ratio !== undefined && !(found.closest && found.closest.ratio >= ratio))
        found.closest = finding(relation, points, s, ratio);
    });
  }
}
