import { InputError } from '../base/errors.js';
import { quoted } from '../base/suggest.js';
import { defineClaim, type Claim, type Relation } from '../claims/claim.js';
import type { Scene } from '../claims/scene.js';
import { flowScene, runScene } from '../claims/scenes/index.js';
import { namesIn } from '../formula/tree.js';
import { RANGE_NAMES, type Limits, type Range } from '../generate/case.js';
import { fieldOf, type Field } from '../problem/field.js';
import { readYaml } from '../problem/yaml.js';

type RangeName = (typeof RANGE_NAMES)[number];

/** The content of a conjecture file. */
export interface ConjectureData {
  /** Relations with <=, >= or ==, which must hold at every step and in every state. */
  readonly claim: string | readonly string[];
  readonly assume?: string | readonly string[];
  /** A range [low, high], or one value. */
  readonly over?: Partial<Record<RangeName, number | readonly number[]>>;
  /** Whether it is about the flow (15). Default: if it uses the time t, and no name that only a run has. */
  readonly flow?: boolean;
}

export interface Conjecture {
  /** Its assumptions include the ranges of eta, k and t. */
  readonly claim: Claim;
  /** From `over`, and from assumptions that compare a parameter with a number. */
  readonly limits: Limits;
}

const MEANT = {
  conjecture: 'claim',
  statement: 'claim',
  if: 'assume',
  given: 'assume',
  assumptions: 'assume',
  hypotheses: 'assume',
  ranges: 'over',
  range: 'over',
};

const itemsOf = (field?: Field): readonly Field[] =>
  !field || field.content === '' ? [] : field.kind === 'list' ? field.list() : [field];

/** The texts of one relation or a list of them, each checked against a scene where it stands. */
export function readRelations(field: Field, scene: Scene, role: 'statement' | 'assume'): string[] {
  const texts = itemsOf(field).map((item) => {
    const text = item.text('a comparison, as in E_next <= E');
    item.locate(() => defineClaim({ id: '', scene, statement: [], [role]: text }));
    return text;
  });
  return texts.length > 0 || role === 'assume'
    ? texts
    : field.fail('it is empty. Write a comparison, as in E_next <= E.');
}

function readFlag(field: Field): boolean {
  const index = ['true', 'yes', 'false', 'no'].findIndex((word) => field.is(word));
  return index < 0 ? field.fail('write true or false.') : index < 2;
}

function sceneFor(relations: readonly Field[]): Scene {
  const names = relations.flatMap((field) => [...namesIn(field.formula())]);
  const onlyIn = (scene: Scene, other: Scene): boolean =>
    names.some((name) => Object.hasOwn(scene.names, name) && !Object.hasOwn(other.names, name));
  return !onlyIn(runScene, flowScene) && (names.includes('t') || onlyIn(flowScene, runScene))
    ? flowScene
    : runScene;
}

/** What each parameter can be. The ends of those that are not counts are open, and may be named in a range. */
const DOMAINS: Record<RangeName, { readonly range: Range; readonly counts?: boolean }> = {
  gamma: { range: [0, 1] },
  tau: { range: [0, 1e12] },
  beta: { range: [0, 1e12] },
  eta: { range: [0, 1e12] },
  t: { range: [0, 1e12] },
  k: { range: [0, 1e15], counts: true },
  states: { range: [1, 200], counts: true },
  d: { range: [1, 1000], counts: true },
};

function readRange(field: Field, name: RangeName): Range {
  const {
    range: [least, most],
    counts,
  } = DOMAINS[name];
  const ends = field.kind === 'list' ? field.list() : [field, field];
  if (ends.length !== 2) field.fail('write a range as [low, high], with decimal points, or give one value.');
  const [low, high] = ends.map((end) => (counts ? end.integer(least, most) : end.number()));
  if (low > high) field.fail(`the range is empty. Write the lower end first: [${high}, ${low}].`);
  if (low < least || high > most || (!counts && name !== 't' && (high === least || low === most)))
    field.fail(`${name} must lie between ${least} and ${most}. Change the range.`);
  return [low, high];
}

function readOver(field: Field | undefined, scene: Scene): Limits {
  if (!field || field.content === '') return {};
  const given = field.keys([], RANGE_NAMES, { discount: 'gamma', steps: 'k', time: 't', actions: 'd' });
  const forRuns = scene === flowScene && (given.eta ?? given.k);
  if (forRuns) forRuns.fail('the flow takes no steps. Bound t, or write flow: false.');
  return Object.fromEntries(
    RANGE_NAMES.flatMap((name) => (given[name] ? [[name, readRange(given[name], name)]] : [])),
  );
}

/** Where an assumption gives one end of a range, the other lies this many times further, or at 1 if that is more. */
const OPEN_END = 30;

/** Narrows the limits by an assumption such as gamma <= 0.3, which drawn cases then meet by construction. */
function narrowed(limits: Limits, { op, lhs, rhs }: Relation): Limits {
  const [named, bound] = lhs.kind === 'name' ? [lhs, rhs] : [rhs, lhs];
  const name = RANGE_NAMES.find((known) => named.kind === 'name' && named.name === known);
  if (!name || bound.kind !== 'number' || op === '!=') return limits;
  const {
    range: [least, most],
    counts,
  } = DOMAINS[name];
  const isUpper = op.startsWith('<') === (named === lhs);
  if (!limits[name] && !isUpper && op !== '==' && (name === 'k' || name === 't') && bound.value <= 1)
    return limits;
  const far = name === 'gamma' ? 1 : Math.min(most, OPEN_END * Math.max(1, bound.value));
  const [oldLow, oldHigh] = limits[name] ?? [least, far];
  const low =
    op === '==' || !isUpper ? Math.max(oldLow, counts ? Math.ceil(bound.value) : bound.value) : oldLow;
  const high =
    op === '==' || isUpper ? Math.min(oldHigh, counts ? Math.floor(bound.value) : bound.value) : oldHigh;
  return low <= high && low < most && (high > least || counts) ? { ...limits, [name]: [low, high] } : limits;
}

export function readConjecture(root: Field): Conjecture {
  if (root.table('a table with the keys claim, assume and over').has('states'))
    root.fail('this is a problem, not a conjecture. Give it to wpg shrink with --claim, or to wpg replay.');
  const keys = root.keys(['claim'], ['assume', 'over', 'flow'], MEANT);
  const relations = [...itemsOf(keys.claim), ...itemsOf(keys.assume)];
  const scene = keys.flow ? (readFlag(keys.flow) ? flowScene : runScene) : sceneFor(relations);
  const statement = readRelations(keys.claim, scene, 'statement');
  const over = readOver(keys.over, scene);
  const bounds = (['eta', 'k', 't'] as const).flatMap((name) => {
    const [low = 0, high] = over[name] ?? [];
    return [...(low > 0 ? [`${name} >= ${low}`] : []), ...(high === undefined ? [] : [`${name} <= ${high}`])];
  });
  const assume = [...(keys.assume ? readRelations(keys.assume, scene, 'assume') : []), ...bounds];
  const claim = defineClaim({ id: 'conjecture', scene, statement, assume });
  return { claim, limits: claim.assume.reduce(narrowed, over) };
}

/** A conjecture from the path of its file, or from that file's content. */
export function conjectureFrom(source: string | ConjectureData): Conjecture {
  if (typeof source === 'string' && /[<>]=|==/.test(source))
    throw new InputError(`${quoted(source)} looks like a claim, not a file. Give it as --claim, in quotes.`);
  return readConjecture(typeof source === 'string' ? readYaml(source) : fieldOf(source));
}
