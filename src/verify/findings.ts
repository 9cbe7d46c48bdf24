import { format, type Wide } from '../base/wide.js';
import type { Claim, Relation } from '../claims/claim.js';
import { entry, evaluate } from '../claims/evaluate.js';
import { parsed, type Place, type Snapshot } from '../claims/scene.js';
import { isFinite, judge, largestTerm, ratioOf, type Judgement, type Sides } from './judge.js';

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
export interface Survey {
  violations: Finding[];
  /** Whether some point that counts was held, and whether some was undecided. */
  held: boolean;
  undecided: boolean;
  closest?: Finding;
  shortfall?: Finding;
  unresolved?: string;
  /** If present, it collects every point. */
  samples?: Sample[];
}

interface Point extends Judgement {
  readonly sides: Sides;
}

function undefinedAt({ text }: Relation, { k, t }: Place): string {
  const where = k === undefined ? (t === undefined ? '' : ` at t = ${format(t)}`) : ` at k = ${format(k)}`;
  return `a side of ${text} is undefined or infinite${where}. Add an assumption that leaves such points out.`;
}

/** Judges a claim in one snapshot, state by state, and adds what it finds to `found`. */
export function survey(claim: Claim, coarse: Snapshot, fine: Snapshot, found: Survey): void {
  function pointsOf({ op, lhs, rhs }: Relation): Point[] {
    const [left, right] = [evaluate(lhs, fine.read), evaluate(rhs, fine.read)];
    const [roughLeft, roughRight] =
      coarse === fine ? [left, right] : [evaluate(lhs, coarse.read), evaluate(rhs, coarse.read)];
    // Errors spread from state to state, so sharpness is measured against the largest term in any of them.
    const term = largestTerm([...left, ...right]);
    return (left.length > 1 ? left : right).map((_, s) => {
      const sides = [entry(left, s), entry(right, s)] as const;
      const { verdict, margin, error } = judge(op, [entry(roughLeft, s), entry(roughRight, s)], sides, term);
      return { verdict, margin, error, sides };
    });
  }

  function finding(relation: Relation, points: Point[], s: number, ratio: number): Finding {
    const { sides, margin, error } = points[s];
    const state = points.length > 1 ? s : undefined;
    const [lhs, rhs] = [sides[0].value, sides[1].value];
    return { relation: relation.text, place: fine.place, state, lhs, rhs, margin, error, ratio };
  }

  function remarkOn(condition: Relation, s: number): string | undefined {
    if (condition !== claim.decisiveIf[0]) return undefined;
    return claim.whenSilent?.replace(/\{(.*?)\}/g, (_, text: string) =>
      format(entry(evaluate(parsed(text), fine.read), s).value, 3),
    );
  }

  /** Whether some conditions all hold, by state. The nearest miss is remembered. */
  function meets(conditions: readonly Relation[]): boolean[] {
    let met = [true];
    for (const condition of conditions) {
      if (!met.includes(true)) break;
      const points = pointsOf(condition);
      points.forEach((point, s) => {
        if (point.verdict === 'held') return;
        const ratio = ratioOf(condition.op, point.sides, point) ?? Number.MAX_VALUE;
        if (!found.shortfall || ratio <= found.shortfall.ratio)
          found.shortfall = { ...finding(condition, points, s, ratio), remark: remarkOn(condition, s) };
      });
      const before = met;
      met = (met.length > 1 ? met : points).map(
        (_, s) => entry(before, s) && entry(points, s).verdict === 'held',
      );
    }
    return met;
  }

  const assumed = meets(claim.assume);
  if (!assumed.includes(true)) return;
  const decisive = meets(claim.decisiveIf);
  for (const relation of claim.statement) {
    const points = pointsOf(relation);
    const allowance = relation.allowance && evaluate(relation.allowance, fine.read);
    const statewise = points.length > 1;
    points.forEach((point, s) => {
      // A relation about all states at once needs the hypotheses in all of them, and a change in any.
      if (statewise ? !entry(assumed, s) : assumed.includes(false)) return;
      const counts = statewise ? entry(decisive, s) : decisive.includes(true);
      const ratio = ratioOf(relation.op, point.sides, point, allowance && entry(allowance, s).value);
      found.samples?.push({ ...finding(relation, points, s, ratio ?? 0), verdict: point.verdict });
      if (!counts && point.verdict !== 'refuted') return;
      if (point.verdict === 'refuted') found.violations.push(finding(relation, points, s, ratio ?? 1));
      else found[point.verdict] = true;
      if (!point.sides.every(({ value }) => isFinite(value)))
        found.unresolved ??= undefinedAt(relation, fine.place);
      if (point.verdict === 'held' && ratio !== undefined && !(found.closest && found.closest.ratio >= ratio))
        found.closest = finding(relation, points, s, ratio);
    });
  }
}
