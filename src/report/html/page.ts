import { VERSION } from '../../base/version.js';
import { ERRATA_NOTE, ERRATA_TITLE, remarksFor } from '../errata.js';
import { overviewOf, verdictOfAll, type Overview } from '../overview.js';
import type { StoredResult } from '../read.js';
import { auditHtml } from './audit.js';
import { checkHtml } from './check.js';
import { conformHtml } from './conform.js';
import { bestConstantHtml, conjectureHtml, replayHtml } from './conjecture.js';
import { badge, Markup, markup, type Content } from './markup.js';
import { mutantsHtml } from './mutants.js';
import { runHtml } from './run.js';
import { STYLE } from './style.js';
import { sweepHtml } from './sweep.js';
import { tightenHtml } from './tighten.js';

/** The page runs nothing and fetches nothing, whatever its text holds. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

/** A problem of more characters than this starts folded away. */
const LONGEST_OPEN = 3000;

function bodyOf(result: StoredResult): Content {
  switch (result.command) {
    case 'check':
      return checkHtml(result);
    case 'audit':
      return auditHtml(result);
    case 'run':
      return runHtml(result);
    case 'sweep':
      return sweepHtml(result);
    case 'falsify':
    case 'shrink':
      return conjectureHtml(result);
    case 'replay':
      return replayHtml(result);
    case 'tighten':
      return 'best' in result ? bestConstantHtml(result) : tightenHtml(result);
    case 'mutants':
      return mutantsHtml(result);
    case 'conform':
      return conformHtml(result);
  }
}

function outcomeOf(judged: readonly Overview[]): string {
  if (judged.length === 0) return 'Measurements only: no claim was tested.';
  const failed = judged.filter(({ verdict }) => verdict !== 'held');
  if (failed.length === 0) return 'Everything that was tested held.';
  const [{ title, word }] = failed;
  return failed.length === 1
    ? `${title}: ${word}.`
    : `${failed.length} of ${judged.length} results did not pass.`;
}

function verdictHtml(overviews: readonly Overview[]): Content {
  const judged = overviews.filter(({ verdict }) => verdict !== null);
  const lines = overviews.map(
    (overview, i) =>
      markup`<li>${badge(overview)}<span><a href="#result-${i + 1}">${overview.title}</a>. ${overview.headline}</span></li>`,
  );
  return markup`<div class="verdict callout ${judged.length > 0 ? verdictOfAll(judged) : 'measured'}">
    <p class="outcome">${outcomeOf(judged)}</p>
    <ul>${lines}</ul>
  </div>`;
}

function errataHtml(results: readonly StoredResult[]): Content {
  const items = remarksFor(results).map(
    ({ subject, text, command }) =>
      markup`<li><strong>${subject}.</strong> ${text} <code>${command}</code></li>`,
  );
  return (
    items.length > 0 &&
    markup`<section id="errata"><h2>${ERRATA_TITLE}</h2><p class="note">${ERRATA_NOTE}</p><ul>${items}</ul></section>`
  );
}

function problemHtml(result: StoredResult): Content {
  if (!('definition' in result) || result.definition === undefined) return undefined;
  const isShort = result.definition.length <= LONGEST_OPEN;
  return markup`<details${isShort && ' open'}><summary>The problem</summary><pre>${result.definition}</pre></details>`;
}

/** One page that needs no network, script or font. */
export function reportHtml(results: readonly StoredResult[]): string {
  const overviews = results.map(overviewOf);
  const sections = results.map(
    (result, i) => markup`<section id="result-${i + 1}">
      <div class="heading"><h2>${overviews[i].title}</h2>${badge(overviews[i])}</div>
      ${problemHtml(result)}${bodyOf(result)}
    </section>`,
  );
  const page = markup`<!doctype html><html lang="en"><head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${POLICY}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Wasserstein policy gradient: numerical checks</title>
    <style>${new Markup(STYLE)}</style>
    </head><body>
    <header>
      <h1>Wasserstein policy gradient: numerical checks</h1>
      ${verdictHtml(overviews)}
      <p class="note">Made by wpg-verify ${VERSION}. Equation numbers are those of Zhu, Gao and Li, <cite>Global Convergence of
        Wasserstein Policy Gradient for Entropy-Regularized Reinforcement Learning</cite>, arXiv 2605.26078. These are
        tests on problems with finitely many states: a counterexample refutes a claim, but no number of cases proves one.</p>
    </header>
    <main>${errataHtml(results)}${sections}</main>
    </body></html>`;
  // One line for each entry keeps a committed report's differences readable.
  return page.source.replace(/<(section|article|figure|h3|tr)\b/g, '\n$&');
}
