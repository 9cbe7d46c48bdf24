import type { ClaimTightness, RelationTightness, TightenResult } from '../../verify/tighten/result.js';
import { replayCommand } from '../commands.js';
import { LEGEND, ratioText } from '../tighten.js';
import { command, markup, meter, sidesOf, type Content } from './markup.js';
import { displayed, typeset } from './typeset.js';

function relationHtml({ id, equation }: ClaimTightness, found: RelationTightness): Content {
  const { relation, allowance, verdict, bestRatio, witness } = found;
  return markup`<article class="entry ${verdict}">
    <div>
      ${displayed([relation])}
      <p class="note">${id}${equation && ` (${equation})`}${allowance && markup`. Allowance: ${typeset(allowance)}`}</p>
      ${command(witness?.file && replayCommand(witness.file))}
    </div>
    <dl><dt>at least</dt><dd>${meter(bestRatio)}${ratioText(found)}</dd>${witness && sidesOf(witness)}</dl>
  </article>`;
}

export function tightenHtml({ claims }: TightenResult): Content {
  return [
    markup`<p>${LEGEND} The allowance is the larger side, unless another is named.</p>`,
    claims.map((claim) => claim.relations.map((relation) => relationHtml(claim, relation))),
  ];
}
