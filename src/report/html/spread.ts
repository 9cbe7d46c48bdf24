import type { Spread } from '../../verify/check/result.js';
import { shown } from '../text.js';
import { loadPlot } from './libraries.js';
import { markup, type Content } from './markup.js';
import { COLOURS, plot } from './plot.js';

const LABELS: Record<keyof Spread, string> = {
  states: 'states',
  d: 'action coordinates d',
  gamma: 'discount γ',
  tau: 'temperature τ',
  beta: 'penalty β',
  step: 'step ηβ',
};

function histogram(label: string, bins: Spread['d']): Content {
  const Plot = loadPlot();
  const x = ({ from }: Spread['d'][number]): string => shown(from).replace(/^0\./, '.');
  return plot(`The number of cases by ${label}`, {
    width: 290,
    height: 120,
    marginTop: 16,
    marginLeft: 2,
    marginRight: 2,
    style: { fontSize: '11px' },
    x: { label, type: 'band', domain: bins.map(x), tickSize: 0 },
    y: { axis: null, domain: [0, Math.max(1, ...bins.map(({ cases }) => cases))] },
    marks: [
      Plot.barY(bins, { x, y: 'cases', fill: COLOURS.measured }),
      Plot.text(bins, { x, y: 'cases', text: ({ cases }) => String(cases), dy: -7, fontSize: 10 }),
      Plot.ruleY([0]),
    ],
  });
}

export function spreadHtml(spread: Spread): Content {
  const plots = Object.entries(LABELS).map(([name, label]) => histogram(label, spread[name as keyof Spread]));
  return markup`<h3>The spread of the cases</h3>
    <figure>
      <div class="histograms">${plots}</div>
      <figcaption>Cases drawn, by parameter. A bar counts from its own label up to the next.</figcaption>
    </figure>`;
}
