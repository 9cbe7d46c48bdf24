import type { Relation } from '../../claims/claim.js';
import type { Scene } from '../../claims/scene.js';
import { flowScene } from '../../claims/scenes/index.js';
import { RANGE_NAMES, type Limits, type Range } from '../../generate/case.js';
import { DOMAINS, faultOfRange, type RangeName } from '../../generate/limits.js';
import type { Field } from '../../problem/field.js';
import type { Problem } from '../../problem/problem.js';

function readRange(field: Field, name: RangeName): Range {
  const {
    range: [least, most],
    counts,
  } = DOMAINS[name];
  const ends = field.kind === 'list' ? field.list() : [field, field];
  if (ends.length !== 2) field.fail('write a range as [low, high], with decimal points, or give one value.');
  const [low, high] = ends.map((end) => (counts ? end.integer(least, most) : end.number()));
  const fault = faultOfRange(name, [low, high]);
  return fault ? field.fail(fault) : [low, high];
}

export function readOver(field: Field | undefined, scene: Scene): Limits {
  if (!field || field.content === '') return {};
  const given = field.keys([], RANGE_NAMES, { discount: 'gamma', steps: 'k', time: 't', actions: 'd' });
  const forRuns = scene === flowScene && (given.eta ?? given.k);
  if (forRuns) forRuns.fail('the flow takes no steps. Bound t, or write flow: false.');
  return Object.fromEntries(
    RANGE_NAMES.flatMap((name) => (given[name] ? [[name, readRange(given[name], name)]] : [])),
  );
}

/** Whether `name <= number` or `name == number`, whichever way round it is written. */
const boundsAbove = ({ op, lhs }: Relation): boolean =>
  op === '==' || op.startsWith('<') === (lhs.kind === 'name');

/** Narrows the limits by assumptions such as gamma <= 0.3, which drawn cases then meet by construction. */
export function narrowed(limits: Limits, assume: readonly Relation[]): Limits {
  return assume.reduce(narrowedBy, limits);
}

function narrowedBy(limits: Limits, relation: Relation): Limits {
  const { op, lhs, rhs } = relation;
  const [named, bound] = lhs.kind === 'name' ? [lhs, rhs] : [rhs, lhs];
  const name = RANGE_NAMES.find(
    (known) => named.kind === 'name' && named.name.replace(/^eta_drawn$/, 'eta') === known,
  );
  if (!name || bound.kind !== 'number' || op === '!=') return limits;
  const {
    range: [least, most],
    counts,
  } = DOMAINS[name];
  const [isUpper, isLower] = [boundsAbove(relation), op === '==' || !boundsAbove(relation)];
  const [oldLow, oldHigh] = limits[name] ?? [least, name === 'gamma' ? most : Infinity];
  const low = isLower ? Math.max(oldLow, counts ? Math.ceil(bound.value) : bound.value) : oldLow;
  const high = isUpper ? Math.min(oldHigh, most, counts ? Math.floor(bound.value) : bound.value) : oldHigh;
  return low <= high && low < most && (high > least || counts) ? { ...limits, [name]: [low, high] } : limits;
}

/** Whether a problem is within the limits. Those on eta, k and t are among a conjecture's assumptions. */
export function isWithin({ gamma, tau, beta, states, actions }: Problem, limits: Limits): boolean {
  const parameters = { gamma, tau, beta, states: states.length, d: actions.length };
  return Object.entries(parameters).every(([name, value]) => {
    const [low, high] = limits[name as RangeName] ?? [value, value];
    return low <= value && value <= high;
  });
}
