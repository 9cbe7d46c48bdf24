import { quoted } from '../../base/suggest.js';
import { defineClaim } from '../../claims/claim.js';
import type { Scene } from '../../claims/scene.js';
import { flowScene, runScene } from '../../claims/scenes/index.js';
import { parseFormula } from '../../formula/parse.js';
import { namesIn } from '../../formula/tree.js';
import type { Field } from '../../problem/field.js';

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

function namesOf(item: Field): string[] {
  const text = textOf(item);
  return [...namesIn(item.locate(() => parseFormula(text)))];
}

const isOnlyIn = (scene: Scene, other: Scene) => (name: string) =>
  Object.hasOwn(scene.names, name) && !Object.hasOwn(other.names, name);
const [isOfRun, isOfFlow] = [isOnlyIn(runScene, flowScene), isOnlyIn(flowScene, runScene)];

/** The flow, if the relations use its time or its rates and nothing that belongs to a step. */
export function sceneFor(relations: readonly Field[]): Scene {
  const names = relations.flatMap(namesOf);
  return !names.some(isOfRun) && (names.includes('t') || names.some(isOfFlow)) ? flowScene : runScene;
}

/** The texts of one relation or a list of them, each checked against a scene where it stands. */
export function readRelations(field: Field, scene: Scene, role: 'statement' | 'assume'): string[] {
  const texts = itemsOf(field).map((item) => {
    const stray = namesOf(item).find(
      (name) => !Object.hasOwn(scene.names, name) && (isOfRun(name) || isOfFlow(name)),
    );
    if (stray)
      item.fail(
        `${quoted(stray)} exists only along ${isOfRun(stray) ? 'a run of steps' : 'the flow'}. A claim is about one or the other.`,
      );
    const text = textOf(item);
    item.locate(() => defineClaim({ id: '', scene, statement: [], [role]: text }));
    return text;
  });
  if (texts.length === 0 && role === 'statement')
    field.fail('it is empty. Write a comparison, as in E_next <= E.');
  return texts;
}
