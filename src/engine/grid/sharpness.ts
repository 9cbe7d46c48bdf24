import { largest } from '../../base/arrays.js';
import { lazy, memoised } from '../../base/lazy.js';
import { enclose, type Jet } from '../../formula/intervals/enclose.js';
import { hull, magnitude, point, REALS, sub, type Interval } from '../../formula/intervals/interval.js';
import { nodesOf, type Term } from '../../formula/term.js';
import { type State, termsOf } from '../../problem/mdp.js';
import { referenceStd } from '../../problem/problem.js';
import { featuresAmong, WAVE_DISTANCE } from './features.js';
import { type Box, contains, type Site, widen } from './grid.js';
import { bentSharpness, frequenciesOf, wavesAmong } from './waves.js';

/**
 * A function's sharpness along an axis is the inverse distance to its nearest complex singularity: its spectrum
 * falls like exp(-frequency / sharpness). An entire function gets the sharpness that gives it the same bandwidth.
 * It comes from interval bounds, since samples can miss a spike or alias a ripple. An infinite one counts as
 * `overflow`, so that at 0 it does not hide the others.
 */
type Sharpness = (box: Box, overflow: number) => number[];

interface Survey {
  readonly coordinates: readonly number[];
  readonly sharpnessOn: Sharpness;
  box?: Box;
  found?: number[];
}

/** How far a box's bound may exceed the sharpest point found before the box is split. */
const SLACK = 1.25;
const MOST_SPLITS = 300;

const surveysOf = memoised<State, Survey[]>(() => []);

/** The greatest sharpness of a state's formulas over a box, for each axis. */
export function sharpnessOver(site: Site, box: Box): number[] {
  const { coordinates } = site;
  const surveys = surveysOf(site.state);
  const survey =
    surveys.find(
      (known) =>
        known.coordinates.length === coordinates.length &&
        known.coordinates.every((c, i) => c === coordinates[i]),
    ) ?? surveys[surveys.push({ coordinates, sharpnessOn: sharpnessOf(site) }) - 1];
  if (survey.found && survey.box && contains(survey.box, box)) return survey.found;
  const reach = 9 * referenceStd(site.mdp);
  survey.box = widen(box, 0.25).map((side) =>
    hull(side, { lo: middle(side) - reach, hi: middle(side) + reach }),
  );
  return (survey.found = maximise(survey.sharpnessOn, survey.box));
}

const middle = ({ lo, hi }: Interval): number => (lo + hi) / 2;

/** Branch and bound, sharpest box first. Bounds that overflow can use up all the splits; it then starts again without them. */
function maximise(sharpnessOn: Sharpness, whole: Box, overflow = Infinity): number[] {
  const best = whole.map(({ lo, hi }) => 1 / (hi - lo));
  const atLeast = (found: number[]): number[] => best.map((x, axis) => Math.max(x, found[axis]));
  const open = [{ box: whole, bound: sharpnessOn(whole, overflow) }];
  const excess = (bound: number[]): number => Math.max(0, ...bound.map((x, axis) => x / best[axis]));
  for (let split = 0; split < MOST_SPLITS * whole.length; split++) {
    const excesses = open.map(({ bound }) => excess(bound));
    const [{ box, bound }] = open.splice(excesses.lastIndexOf(Math.max(...excesses)), 1);
    if (excess(bound) <= SLACK) return atLeast(bound);
    const centre = box.map((side) => point(middle(side)));
    sharpnessOn(centre, 0).forEach((x, axis) => (best[axis] = Math.max(best[axis], x)));
    const spans = box.map(({ lo, hi }, axis) => (hi - lo) * Math.min(bound[axis], 100 * best[axis]));
    const axis = spans.indexOf(Math.max(...spans));
    const { lo, hi } = box[axis];
    const cut = lo + 0.4871 * (hi - lo); // off centre, where formulas have no special points
    for (const side of [
      { lo, hi: cut },
      { lo: cut, hi },
    ]) {
      const half = box.with(axis, side);
      open.push({ box: half, bound: sharpnessOn(half, overflow) });
    }
  }
  return open.some(({ bound }) => bound.includes(Infinity)) ? atLeast(maximise(sharpnessOn, whole, 0)) : best;
}

function sharpnessOf({ state: { reward, row }, coordinates }: Site): Sharpness {
  const terms = [reward, ...termsOf(row)];
  const over = enclose(terms, coordinates, 1);
  const nodes = nodesOf(terms);
  const waves = wavesAmong(nodes);
  const everywhere = lazy(() => over(coordinates.map(() => REALS)));
  const features = featuresAmong(nodes, (term) => everywhere()(term).value);
  if (row.kind === 'binned') features.push({ arg: row.mean, distance: () => 3 * row.std });
  return (box, overflow) => {
    const at = over(box);
    const rangeOf = (term: Term): Interval => at(term).value;
    const counted = (x: number): number => (x === Infinity ? overflow : x || 0);
    const frequencies = coordinates.map((_, axis) =>
      frequenciesOf(waves, (arg) => magnitude(at(arg).gradient[axis])),
    );
    const sharpness = frequencies.map((byTerm) => counted(largest([0, ...byTerm.values()])) / WAVE_DISTANCE);
    const include = (arg: Term, gradient: readonly Interval[], distance: number): void => {
      gradient.forEach((slope, axis) => {
        const local = bentSharpness(magnitude(slope) / distance, frequencies[axis].get(arg) ?? 0);
        if (distance < 1e300) sharpness[axis] = Math.max(sharpness[axis], counted(local));
      });
    };
    for (const { arg, distance } of features) include(arg, at(arg).gradient, distance(rangeOf));
    if (row.kind === 'logits') includeSoftmax(row.terms, at, include);
    return sharpness;
  };
}

/** A softmax is as sharp as the sigmoid of the difference between a logit and any that may be near the top. */
function includeSoftmax(
  terms: readonly Term[],
  at: (term: Term) => Jet<Interval>,
  include: (arg: Term, gradient: Interval[], distance: number) => void,
): void {
  const logits = terms.map(at);
  const top = Math.max(...logits.map(({ value }) => value.lo));
  const leaders = logits.filter(({ value }) => value.hi >= top - 1);
  const slopes = logits[0].gradient.map((_, axis) =>
    leaders.map(({ gradient }) => gradient[axis]).reduce(hull),
  );
  for (const [j, { value, gradient }] of logits.entries()) {
    include(
      terms[j],
      gradient.map((slope, axis) => sub(slope, slopes[axis])),
      Math.hypot(Math.PI, Math.max(0, top - value.hi)),
    );
  }
}
