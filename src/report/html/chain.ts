import type { ClaimResult } from '../../verify/check/result.js';
import { claimOf } from '../check.js';
import { badge, markup, type Content } from './markup.js';
import { displayed } from './typeset.js';

/** The lines of (43) and the theorem that they give, each with the claims that lead to it. */
const LINKS = [
  { id: 'chain-kl', by: ['dt-lsi', 'kl-step'] },
  { id: 'chain-gain', by: ['residual-is-kl', 'gain-is-kl-drop', 'gain-lower'] },
  { id: 'chain-value', by: ['dt-resolvent'] },
  { id: 'chain-gap', by: ['gap-contraction', 'residual-lower'] },
  { id: 'main-bound', by: ['stable-value', 'delta-quadratic', 'step-feasible'] },
];

/** The chain as a diagram coloured by verdict, if any of its lines was checked. */
export function chainHtml(claims: readonly ClaimResult[]): Content {
  const resultOf = (id: string): ClaimResult | undefined => claims.find((claim) => claim.id === id);
  if (!LINKS.some(({ id }) => resultOf(id))) return undefined;
  const support = (id: string): Content => {
    const result = resultOf(id);
    const verdict = result?.verdict ?? 'unchecked';
    return markup`<a class="badge ${verdict}" ${result && markup`href="#claim-${id}"`}>${id}${verdict !== 'held' && `: ${verdict}`}</a> `;
  };
  const links = LINKS.map(({ id, by }) => {
    const [claim, verdict] = [claimOf(id), resultOf(id)?.verdict];
    return markup`<li>
      <div class="by">${by.map(support)}</div>
      <div class="link ${verdict ?? 'unchecked'}">
        <div class="heading"><span>(${claim?.equation}) ${claim?.title}</span>${badge({ verdict, word: verdict ?? 'unchecked' })}</div>
        ${displayed(claim?.statement.map(({ text }) => text) ?? [])}
      </div>
    </li>`;
  });
  return markup`<h3>The chain (43), from one Langevin step to the main theorem</h3><ol class="chain">${links}</ol>`;
}
