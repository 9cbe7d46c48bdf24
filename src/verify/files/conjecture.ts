import { InputError } from '../../base/errors.js';
import { quoted } from '../../base/suggest.js';
import { defineClaim, type Claim } from '../../claims/claim.js';
import type { Definitions } from '../../claims/definitions.js';
import { flowScene, runScene } from '../../claims/scenes/index.js';
import type { Limits } from '../../generate/case.js';
import { algorithmField, type AlgorithmData } from '../../problem/algorithm.js';
import { fieldOf, type Field } from '../../problem/field.js';
import { readDocuments, readYaml } from '../../problem/yaml.js';
import { limitsUnder, readFamily, underAlgorithm } from './read-family.js';
import { narrowed, readOver } from './read-ranges.js';
import { boundedRanges, type RangeName } from '../../generate/limits.js';
import { checkLets, definitionsOf, itemsOf, readLets, readRelations, sceneFor } from './read-relations.js';
import { filesIn } from './store.js';
import type { Expected } from '../verdict.js';
import { caseBlockOf } from './counterexample.js';

/** The content of a conjecture file. */
export interface ConjectureData {
  readonly name?: string;
  /** The verdict that a test of it is to give. Default: held. */
  readonly expect?: Expected;
  /** Named formulas that the claim and the assumptions may use. */
  readonly let?: Definitions;
  /** Relations with <=, >= or ==, which must hold at every step and in every state. */
  readonly claim: string | readonly string[];
  readonly assume?: string | readonly string[];
  /** A range [low, high], or one value. */
  readonly over?: Partial<Record<RangeName, number | readonly number[]>>;
  /** Whether it is about the flow (15). Default: if it uses the time t, and no name that only a run has. */
  readonly flow?: boolean;
  /** In place of update (16). */
  readonly algorithm?: AlgorithmData;
}

export interface Conjecture {
  /** Its assumptions include the ranges of eta, k and t. */
  readonly claim: Claim;
  /** From `over`, and from assumptions that compare a parameter with a number. */
  readonly limits: Limits;
  readonly name?: string;
  readonly expect: Expected;
  /** Where its claim stands. */
  readonly place: Field;
  /** The same as plain data, which reads back as this. */
  readonly data: ConjectureData;
}

const MEANT = {
  conjecture: 'claim',
  statement: 'claim',
  if: 'assume',
  given: 'assume',
  assumptions: 'assume',
  hypotheses: 'assume',
  title: 'name',
  id: 'name',
  expected: 'expect',
  define: 'let',
  where: 'let',
  ranges: 'over',
  range: 'over',
  critic: 'algorithm',
  update: 'algorithm',
};

/** What a search needs of a conjecture. */
export type Statement = Pick<Conjecture, 'claim' | 'limits'>;

function readFlag(field: Field): boolean {
  const index = ['true', 'yes', 'false', 'no'].findIndex((word) => field.is(word));
  return index < 0 ? field.fail('write true or false.') : index < 2;
}

function readExpected(field?: Field): Expected {
  if (!field || field.is('held')) return 'held';
  return field.is('refuted') ? 'refuted' : field.fail('write held or refuted.');
}

/** `free` names a constant that the claim may use without defining it. */
export function readConjecture(root: Field, free?: string): Conjecture {
  if (root.table('a table with the keys claim, assume and over').has('states'))
    root.fail('this is a problem, not a conjecture. Give it to wpg shrink with --claim, or to wpg replay.');
  const keys = root.keys(['claim'], ['name', 'expect', 'let', 'assume', 'over', 'flow', 'algorithm'], MEANT);
  const lets = readLets(keys.let, free);
  const relations = [...lets.values(), ...itemsOf(keys.claim), ...itemsOf(keys.assume)];
  const algorithm = readFamily(keys.algorithm);
  const unstated = algorithm ? runScene : sceneFor(relations);
  const scene = keys.flow ? (readFlag(keys.flow) ? flowScene : runScene) : unstated;
  if (algorithm && scene === flowScene)
    keys.flow?.fail('the flow takes no steps for an algorithm to change. Remove one of the two.');
  checkLets(lets, scene);
  const statement = readRelations(keys.claim, scene, 'statement', lets);
  const over = readOver(keys.over, scene);
  const bounds = (['eta', 'k', 't'] as const).flatMap((name) => {
    const [low = 0, high] = over[name] ?? [];
    const word = name === 'eta' && algorithm?.eta ? 'eta_drawn' : name;
    return [...(low > 0 ? [`${word} >= ${low}`] : []), ...(high === undefined ? [] : [`${word} <= ${high}`])];
  });
  const assume = keys.assume ? readRelations(keys.assume, scene, 'assume', lets) : [];
  const shared = {
    let: definitionsOf(lets),
    name: keys.name?.text('a name'),
    expect: readExpected(keys.expect),
  };
  const stated = defineClaim({
    id: 'conjecture',
    scene,
    let: shared.let,
    statement,
    assume: [...assume, ...bounds],
  });
  const claim = algorithm ? keys.claim.locate(() => underAlgorithm(stated, algorithm)) : stated;
  const limits = narrowed(over, claim.assume);
  const data = {
    ...shared,
    ...algorithmField(algorithm, [], algorithm?.free),
    claim: statement,
    assume,
    over: boundedRanges(over),
    flow: scene === flowScene,
  };
  return {
    claim,
    limits: algorithm && keys.algorithm ? limitsUnder(algorithm, limits, keys.algorithm) : limits,
    name: shared.name,
    expect: shared.expect,
    place: keys.claim,
    data,
  };
}

function requirePath(path: string): string {
  if (!/[<>]=|==/.test(path)) return path;
  throw new InputError(`${quoted(path)} looks like a claim, not a file. Give it as --claim, in quotes.`);
}

/** A conjecture from the path of its file, or from that file's content. */
export function conjectureFrom(source: string | ConjectureData, free?: string): Conjecture {
  return readConjecture(typeof source === 'string' ? readYaml(requirePath(source)) : fieldOf(source), free);
}

/**
 * Every YAML document of a file, or of the files in a folder and its subfolders, where counterexamples may be kept
 * too. One without a name is named for its place.
 */
export function conjecturesIn(path: string): Conjecture[] {
  const files = filesIn(path, { recursive: true });
  return (files ?? [requirePath(path)]).flatMap((file) =>
    readDocuments(file).flatMap((root, _, all) => {
      if (files && root.kind === 'table' && caseBlockOf(root)) return [];
      const conjecture = readConjecture(root);
      const name = conjecture.name ?? (all.length > 1 ? `${file}:${root.place.line}` : file);
      return { ...conjecture, name, data: { ...conjecture.data, name } };
    }),
  );
}
