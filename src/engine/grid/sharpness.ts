/**
 * The sharpness of a state's formulas along an axis is 1/y, for the widest strip |Im a| < y in which they pass the
 * test of `analytic.ts`. Their spectrum then falls as exp(-frequency / sharpness).
 */
import TinyQueue from 'tinyqueue';
import { areEqual } from '../../base/arrays.js';
import { UnresolvedError } from '../../base/errors.js';
import { memoised } from '../../base/lazy.js';
import { format } from '../../base/wide.js';
import { hull, type Interval, middle, point } from '../../formula/intervals/interval.js';
import type { Term } from '../../formula/term.js';
import type { State } from '../../problem/mdp.js';
import { referenceStd } from '../../problem/problem.js';
import { AnalyticTest } from './analytic.js';
import { type Box, contains, modelOf, type Site, widen } from './grid.js';
import { areSameParts, type Parts, partsOf } from './parts.js';

/** The strip's width is found to this share of itself. */
const PRECISION = 1 / 16;
const MOST_TESTS = 4000;

/** A bound on the sharpness along each of some coordinates, over a box. */
interface Finding {
  readonly coordinates: readonly number[];
  readonly box: Box;
  readonly sharpness: number[];
}

/** What the states whose formulas have the same parts have in common: those, and the last finding on any of them. */
interface Shared {
  readonly parts: Parts;
  last?: Finding;
}

/** For a term, the latest parts that begin with it. */
const latestWith = memoised<Term, { shared?: Shared }>(() => ({}));

/** With the findings that have served this state, the latest first. */
const knownOf = memoised((state: State): { shared: Shared; findings: Finding[] } => {
  const parts = partsOf(state);
  const latest = parts.summands.length > 0 ? latestWith(parts.summands[0]) : {};
  if (!latest.shared || !areSameParts(latest.shared.parts, parts)) latest.shared = { parts };
  return { shared: latest.shared, findings: [] };
});

/** A bound on the sharpness over a box, for each axis. Throws an UnresolvedError if it finds none. */
export function sharpnessOver(site: Site, box: Box): number[] {
  const { shared, findings } = knownOf(modelOf(site));
  const covers = (finding: Finding): boolean =>
    areEqual(finding.coordinates, site.coordinates) && contains(finding.box, box);
  const own = findings.find(covers);
  if (own) return own.sharpness;
  if (!shared.last || !covers(shared.last)) shared.last = examine(site, shared.parts, box);
  findings.unshift(shared.last);
  return shared.last.sharpness;
}

/** Over a wider box, which serves the grids that follow too. */
function examine(site: Site, parts: Parts, box: Box): Finding {
  const { coordinates, mdp } = site;
  const reach = 9 * referenceStd(mdp);
  const wider = widen(box, 0.25).map((side) =>
    hull(side, { lo: middle(side) - reach, hi: middle(side) + reach }),
  );
  const test = new AnalyticTest(parts, coordinates);
  for (const share of [0, CUT, 1]) test.sample(wider.map((side) => partWay(side, share)));
  return {
    coordinates,
    box: wider,
    sharpness: wider.map((_, axis) => 1 / stripWidth(site, test, wider, axis)),
  };
}

/** Boxes are cut off centre, where formulas have no special points. */
const CUT = 0.4871;
const partWay = ({ lo, hi }: Interval, share: number): number => lo + share * (hi - lo);
const widthOf = ({ lo, hi }: Interval): number => hi - lo;

/** A box of real actions. The test has passed for imaginary parts up to `height`, and will next try `step` more. */
interface Cell {
  readonly box: Box;
  readonly ranges: readonly Interval[];
  readonly splits: number;
  height: number;
  step: number;
}

/**
 * Branch and bound: raise the lowest cell, and split it when it can rise no further. The cells always cover the whole
 * box, so the lowest height holds everywhere, even if the search runs out.
 */
function stripWidth(site: Site, test: AnalyticTest, whole: Box, axis: number): number {
  const enough = widthOf(whole[axis]);
  const cells = new TinyQueue<Cell>(
    [{ box: whole, ranges: test.rangesOver(whole), splits: 0, height: 0, step: enough }],
    (x, y) => x.height - y.height || y.splits - x.splits,
  );
  for (let tests = 0; ; tests++) {
    const cell = cells.pop() as Cell;
    const { box, ranges, splits, height, step } = cell;
    if (height >= enough) return enough;
    if (tests === MOST_TESTS) return height || refuse(site, box);
    if (test.passes(ranges, axis, { lo: height, hi: height + step })) {
      cells.push({ ...cell, height: height + step, step: height > 0 ? 2 * step : step });
    } else if (height > 0 ? step > PRECISION * height : test.passes(ranges, axis, point(0))) {
      cells.push({ ...cell, step: step / 4 });
    } else {
      const widths = box.map(widthOf);
      const widest = widths.indexOf(Math.max(...widths));
      if (widths[widest] <= PRECISION * height) return height || refuse(site, box);
      const cut = box.map((side) => partWay(side, CUT));
      test.sample(cut);
      for (const side of [
        { lo: box[widest].lo, hi: cut[widest] },
        { lo: cut[widest], hi: box[widest].hi },
      ]) {
        const half = box.with(widest, side);
        cells.push({ box: half, ranges: test.rangesOver(half), splits: splits + 1, height, step });
      }
    }
  }
}

function refuse({ mdp, state, coordinates }: Site, box: Box): never {
  const action = coordinates.map((c, axis) => `${mdp.actions[c]} = ${format(middle(box[axis]), 3)}`);
  throw new UnresolvedError(
    `cannot resolve state "${state.name}": near ${action.join(', ')} a formula may have a pole or a spike that a grid would miss. ` +
      '`wpg audit` finds poles. If large terms cancel there, write the formula in a factored form.',
  );
}
