import type { Claim } from '../../claims/claim.js';
import { SECTIONS } from '../../claims/index.js';
import { namesIn } from '../../formula/tree.js';
import type { CheckResult, ClaimResult } from '../../verify/check/result.js';
import { claimOf, closenessOf, failuresOf, reasonsFor } from '../check.js';
import { refutationCommand } from '../commands.js';
import { ALGEBRAIC, whereText } from '../text.js';
import { chainHtml } from './chain.js';
import {
  badge,
  command,
  joined,
  markup,
  meter,
  numeral,
  paragraphs,
  sidesOf,
  type Content,
} from './markup.js';
import { spreadHtml } from './spread.js';
import { displayed, typeset, typesetOpening } from './typeset.js';

/** This release's statement of a claim, unless the result shows that another one was checked. */
function statedBy({ id, closest }: ClaimResult): Claim | undefined {
  const claim = claimOf(id);
  return !closest || claim?.statement.some(({ text }) => text === closest.relation) ? claim : undefined;
}

function evidenceOf(result: ClaimResult, claim: Claim | undefined): Content {
  const { cases, decisive, nontrivial, undecided, closest } = result;
  const counts = [`${decisive} of ${cases}`, claim?.scene.aboutMdp !== false && `, ${nontrivial} nontrivial`];
  const approach =
    closest &&
    markup`<dt>closest</dt>
      <dd>${['=', 'algebraic'].includes(closenessOf(result)) && result.verdict === 'held' ? 'equal within the error' : [meter(closest.ratio), numeral(closest.ratio, 3)]}</dd>
      ${sidesOf(closest)}`;
  return markup`<dl><dt>decisive</dt><dd>${counts}</dd>${undecided > 0 && markup`<dt>undecided</dt><dd>${undecided}</dd>`}${approach}</dl>`;
}

function claimHtml(result: ClaimResult): Content {
  const { id, equation, verdict, closest } = result;
  const claim = statedBy(result);
  const relations = claim?.statement.map(({ text }) => text) ?? (closest ? [closest.relation] : []);
  const assumed = claim?.assume.map(({ text }) => typeset(text)) ?? [];
  const line = closest && relations.length > 1 && ` in line ${relations.indexOf(closest.relation) + 1},`;
  return markup`<article class="entry ${verdict}" id="claim-${id}">
    <div class="heading"><h4>${claim?.title ?? id} <span class="note">${id}${equation && ` (${equation})`}</span></h4>${badge({ verdict })}</div>
    <div>
      ${displayed(relations)}
      <p class="note">
        ${result.algebraic && `Not evidence. ${ALGEBRAIC}`}
        ${assumed.length > 0 && markup`If ${joined(assumed, ' and ')}.`}
        ${closest && markup`Closest${line} at ${whereText(closest)}.`}
        ${claim ? claim.reading && `Our reading: ${claim.reading}` : 'This release states the claim differently, or not at all.'}
      </p>
    </div>
    ${evidenceOf(result, claim)}
  </article>`;
}

/**
 * The meaning of each name in some claims, but for those in `defined`, to which they are added. They keep their scene's
 * order, as a meaning may refer to the one before it.
 */
function notationOf(results: readonly ClaimResult[], defined: Set<string>): Content {
  const claims = results.flatMap((result) => statedBy(result) ?? []);
  const entries = [...new Set(claims.map(({ scene }) => scene))].flatMap((scene) => {
    const relations = claims.flatMap((claim) => (claim.scene === scene ? claim.statement : []));
    const used = new Set(relations.flatMap(({ lhs, rhs }) => [...namesIn(lhs), ...namesIn(rhs)]));
    return Object.entries(scene.names).flatMap(([name, { meaning }]) => {
      if (!used.has(name) || defined.has(`${name} ${meaning}`)) return [];
      defined.add(`${name} ${meaning}`);
      return markup`<li>${typeset(name)}: ${typesetOpening(meaning)}</li>`;
    });
  });
  return entries.length > 0 && markup`<ul class="notation">${entries}</ul>`;
}

function groupsOf({ claims }: CheckResult): { title: string; members: ClaimResult[] }[] {
  const groups = SECTIONS.map(({ title, claims: own }) => ({
    title,
    members: claims.filter(({ id }) => own.some((claim) => claim.id === id)),
  }));
  const others = { title: 'Claims of another release', members: claims.filter(({ id }) => !claimOf(id)) };
  return [...groups, others].filter(({ members }) => members.length > 0);
}

function failureHtml(claim: ClaimResult, result: CheckResult): Content {
  const { id, verdict } = claim;
  return markup`<div class="callout ${verdict}">
    <div class="heading"><h4><a href="#claim-${id}">${id}</a></h4>${badge({ verdict })}</div>
    ${paragraphs([reasonsFor(claim, result).join(' ')])}${command(refutationCommand(claim, result))}
  </div>`;
}

export function checkHtml(result: CheckResult): Content {
  const failures = failuresOf(result);
  const defined = new Set<string>();
  return [
    failures.map((claim) => failureHtml(claim, result)),
    markup`<p>A case is <em>decisive</em> if it meets the hypotheses and the claim could have failed on it, by more than
      the numerical error. It is <em>nontrivial</em> if it also has two or more states, with a reward and transitions
      that depend on the action. <em>Closest</em> is the largest share of its allowance that a bound used, so 1 is
      tight. The sides and the error are those of that case.</p>`,
    chainHtml(result.claims),
    spreadHtml(result.spread),
    groupsOf(result).map(
      ({ title, members }) =>
        markup`<h3>${title}</h3>${members.map(claimHtml)}${notationOf(members, defined)}`,
    ),
  ];
}
