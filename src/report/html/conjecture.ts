import type { ConjectureResult, Counterexample, ReplayResult } from '../../verify/refute/result.js';
import { algorithmLines } from '../algorithm.js';
import { replayCommand } from '../commands.js';
import { confirmationText, coverageText, premisesText, settingText, sidesText } from '../falsify.js';
import { shown, whereText } from '../text.js';
import {
  abreast,
  badge,
  command,
  joined,
  markup,
  numeral,
  paragraphs,
  table,
  type Content,
} from './markup.js';
import { displayed, typeset } from './typeset.js';
import type { BestConstantResult } from '../../verify/tighten/result.js';

function counterexampleHtml(found: Counterexample, file?: string): Content {
  const { relation, quantities, confirmations, dependence } = found;
  const values = Object.entries(quantities).map(([name, value]) => [
    typeset(name),
    ' = ',
    joined(
      [value].flat().map((x) => numeral(x, 7)),
      ', ',
    ),
  ]);
  const list = (tried: readonly number[]): string => tried.map((x) => shown(x, 3)).join(', ') || '–';
  const rows = dependence.map(({ name, value, failsAt, notAt }) => [
    name,
    numeral(value),
    list(failsAt),
    list(notAt),
  ]);
  const failure = paragraphs([
    markup`At ${whereText(found)}, ${typeset(relation)} fails: ${sidesText(found)}.`,
    values.length > 0 && markup`There ${joined(values, '; ')}.`,
    confirmationText(confirmations).join(' '),
    file === undefined &&
      markup`It was not saved; <code>--out FILE</code> writes a file for <code>wpg replay</code>.`,
  ]);
  return [
    markup`<h3>The counterexample, after shrinking</h3>`,
    abreast(markup`<pre>${settingText(found)}</pre>`, markup`<div>${failure}</div>`),
    command(file && replayCommand(file)),
    rows.length > 0 && markup`<h3>Which numbers matter</h3>`,
    table(['', 'is', 'also fails at', 'but not at'], rows),
  ];
}

export function conjectureHtml(result: ConjectureResult): Content {
  const { claim, assume, along, counterexample, file, closest, shortfall, unresolved, coverage, doubt } =
    result;
  return [
    displayed(claim),
    paragraphs([
      markup`In every state, ${along === 'flow' ? 'along the flow' : 'at every step'}${assume.length > 0 && [', assuming ', joined(assume.map(typeset), ' and ')]}.`,
      ...premisesText({ ...result, assume: [] }),
      doubt,
      !counterexample && coverage && coverageText(coverage, along),
      closest && `Closest, at ${whereText(closest)}: ${sidesText(closest)}.`,
      shortfall &&
        markup`A case counts if ${typeset(shortfall.relation)}. The nearest miss: ${sidesText(shortfall)}.`,
      unresolved,
    ]),
    counterexample && counterexampleHtml(counterexample, file),
  ];
}

export function bestConstantHtml(result: BestConstantResult): Content {
  const { claim, witness, file } = result;
  return [displayed(claim), paragraphs(premisesText(result)), witness && counterexampleHtml(witness, file)];
}

export function replayHtml({ files }: ReplayResult): Content {
  return files.map(
    ({
      file,
      claim,
      algorithm,
      verdict,
      point,
      mutant,
      confirmations,
    }) => markup`<div class="callout ${verdict}">
      <div class="heading">${displayed([claim])}${badge({ verdict })}</div>
      ${paragraphs([...algorithmLines({ algorithm }), point && `At ${whereText(point)}: ${sidesText(point)}.`, mutant && `That is under the mutant ${mutant.id}.`, confirmationText(confirmations).join(' ')])}
      ${command(replayCommand(file))}
    </div>`,
  );
}
