import { InputError } from '../../base/errors.js';
import { quoted } from '../../base/suggest.js';
import { defineClaim, type Claim } from '../../claims/claim.js';
import { flowScene, runScene } from '../../claims/scenes/index.js';
import type { Limits } from '../../generate/case.js';
import { fieldOf, type Field } from '../../problem/field.js';
import { readYaml } from '../../problem/yaml.js';
import { narrowed, readOver } from './read-ranges.js';
import type { RangeName } from '../../generate/limits.js';
import { itemsOf, readRelations, sceneFor } from './read-relations.js';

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

function readFlag(field: Field): boolean {
  const index = ['true', 'yes', 'false', 'no'].findIndex((word) => field.is(word));
  return index < 0 ? field.fail('write true or false.') : index < 2;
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
  return { claim, limits: narrowed(over, claim.assume) };
}

/** A conjecture from the path of its file, or from that file's content. */
export function conjectureFrom(source: string | ConjectureData): Conjecture {
  if (typeof source === 'string' && /[<>]=|==/.test(source))
    throw new InputError(`${quoted(source)} looks like a claim, not a file. Give it as --claim, in quotes.`);
  return readConjecture(typeof source === 'string' ? readYaml(source) : fieldOf(source));
}
