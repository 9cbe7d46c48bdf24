import { quoted } from '../../base/suggest.js';
import { checkedOver, defineClaim, STEP_FUNCTIONS } from '../../claims/claim.js';
import { expander, type Definitions } from '../../claims/definitions.js';
import type { Scene } from '../../claims/scene.js';
import { flowScene, runScene } from '../../claims/scenes/index.js';
import { isName, parseFormula } from '../../formula/parse.js';
import { callsIn, name, namesIn, num, substitute, type Formula } from '../../formula/tree.js';
import { Field } from '../../problem/field.js';

const GREEK = { α: 'alpha', β: 'beta', γ: 'gamma', δ: 'delta', η: 'eta', τ: 'tau' };

/** The paper's notation, and our names for it. Unless V* is caught here, `V* - V` reads as a product. */
const NOTATION: readonly (readonly [RegExp, string])[] = [
  ...Object.entries(GREEK).map(
    ([letter, word]) => [new RegExp(`(?<!\\p{L})${letter}(?!\\p{L})`, 'gu'), word] as const,
  ),
  [/\b([VJ])\^?\*(?=\s*(?:[-−+/<>=≤≥),]|and\b|$))/g, '$1_star'],
  [/\b(V|E)_\{ ?k ?\+ ?1 ?\}/g, '$1_next'],
  [/\b(V|E|W|KL)_(?:[kt]\b|\{[kt]\})/g, '$1'],
];

function textOf(item: Field): string {
  const written = item.text('a comparison, as in E_next <= E');
  return NOTATION.reduce((text, [from, to]) => text.replace(from, to), written);
}

/** The entries of a list, or a lone value as a list of one. */
export function itemsOf(field?: Field): readonly Field[] {
  return !field || field.content === '' ? [] : field.kind === 'list' ? field.list() : [field];
}

/** The `let` of a conjecture, with the place of each entry. */
export type Lets = ReadonlyMap<string, Field>;

/** These names are younger than the file format, so a stored file may have a `let` of its own by one of them. */
const MAY_BE_REDEFINED = ['terminal', 'critic_error', 'drift_error', 'eta_drawn'];

/** `free` is one more, whose value is yet to be chosen. */
export function readLets(field?: Field, free?: string): Lets {
  const lets = new Map(!field || field.content === '' ? [] : field.table('a table, as in {Phi: sum(KL)}'));
  if (free !== undefined) lets.set(free, new Field('1', { path: '--best' }));
  for (const [key, entry] of lets) {
    if (!isName(key)) entry.fail('a name has only letters, digits and _. Choose another.');
    if (
      !MAY_BE_REDEFINED.includes(key) &&
      [runScene, flowScene].some(({ names }) => Object.hasOwn(names, key))
    )
      entry.fail(`${quoted(key)} already has a meaning. Choose another name.`);
    entry.locate(() => parseFormula(textOf(entry)));
  }
  return lets;
}

export function definitionsOf(lets: Lets): Definitions | undefined {
  return lets.size > 0
    ? Object.fromEntries(Array.from(lets, ([key, entry]) => [key, textOf(entry)]))
    : undefined;
}

function formulaOf(item: Field): Formula {
  const text = textOf(item);
  return item.locate(() => parseFormula(text));
}

const isOnlyIn = (scene: Scene, other: Scene) => (name: string) =>
  Object.hasOwn(scene.names, name) && !Object.hasOwn(other.names, name) && !MAY_BE_REDEFINED.includes(name);
const [isOfRun, isOfFlow] = [isOnlyIn(runScene, flowScene), isOnlyIn(flowScene, runScene)];

/** The flow, if some formulas use its time or its rates and nothing that belongs to a step. */
export function sceneFor(items: readonly Field[]): Scene {
  const formulas = items.map(formulaOf);
  const names = formulas.flatMap((formula) => [...namesIn(formula)]);
  const takesSteps =
    names.some(isOfRun) || formulas.some((formula) => callsIn(formula, STEP_FUNCTIONS).length > 0);
  return !takesSteps && (names.includes('t') || names.some(isOfFlow)) ? flowScene : runScene;
}

function requireOwnNames(item: Field, scene: Scene): void {
  const stray = [...namesIn(formulaOf(item))].find(
    (name) => !Object.hasOwn(scene.names, name) && (isOfRun(name) || isOfFlow(name)),
  );
  if (stray)
    item.fail(
      `${quoted(stray)} exists only along ${isOfRun(stray) ? 'a run of steps' : 'the flow'}. A formula is about one or the other.`,
    );
}

/** A formula over a scene's own names. */
export function readFormula(item: Field, scene: Scene): Formula {
  requireOwnNames(item, scene);
  const formula = formulaOf(item);
  return item.locate(() => checkedOver(scene, formula, textOf(item)));
}

/** Checks each `let` against a scene where it stands, so that a mistake gets its own line. */
export function checkLets(lets: Lets, scene: Scene): void {
  const definitions = definitionsOf(lets);
  const expand = expander(definitions);
  for (const [key, entry] of lets) {
    requireOwnNames(entry, scene);
    const own = substitute(formulaOf(entry), (word) => (lets.has(word) ? num(0) : name(word)));
    entry.locate(() => checkedOver(scene, own, textOf(entry), definitions));
    entry.locate(() => expand(name(key)));
  }
}

/** The texts of one relation or a list of them, each checked against a scene where it stands. */
export function readRelations(
  field: Field,
  scene: Scene,
  role: 'statement' | 'assume',
  lets: Lets,
): string[] {
  const texts = itemsOf(field).map((item) => {
    requireOwnNames(item, scene);
    const text = textOf(item);
    item.locate(() => defineClaim({ id: '', scene, let: definitionsOf(lets), statement: [], [role]: text }));
    return text;
  });
  if (texts.length === 0 && role === 'statement')
    field.fail('it is empty. Write a comparison, as in E_next <= E.');
  return texts;
}
