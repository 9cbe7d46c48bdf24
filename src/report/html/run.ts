import type { AnyRunResult, GapBound, RunResult } from '../../engine/result.js';
import { shownRows, stateRows } from '../run.js';
import { shown } from '../text.js';
import { boundName, gapPlot } from './gap-plot.js';
import { loadPlot } from './libraries.js';
import { abreast, figure, markup, numeral, paragraphs, table, type Content } from './markup.js';
import { COLOURS, plot } from './plot.js';

const MOST = { states: 16, coordinates: 2, digits: 7 };

/** To one digit beyond its error. */
function rounded(x: number | undefined, error: number): Content {
  const known = Math.ceil(Math.log10(Math.abs(x ?? 0) / error));
  return numeral(x, Math.min(MOST.digits, Math.max(2, known + 1 || 2)));
}

function boundHtml(run: AnyRunResult, { theorem, eta_0, rate, bias }: GapBound): Content {
  const name = theorem === 'paper' ? boundName(run, theorem) : 'the sharpened theorem (not peer reviewed)';
  const opening = name[0].toUpperCase() + name.slice(1);
  if (bias === null) return markup`${opening} says nothing here: it needs η ≤ ${numeral(eta_0, 3)}. `;
  const floor = run.mode !== 'flow' && markup` and a bias of ${numeral(bias, 3)}`;
  return markup`${opening} gives a rate of ${numeral(rate, 3)}${floor}. `;
}

function boundsHtml(run: AnyRunResult): Content {
  const isBeyondLimit = run.bounds.some(({ bias }) => bias === null);
  return [
    run.outsideTheorem,
    run.bounds.map((bound) => boundHtml(run, bound)),
    isBeyondLimit &&
      markup`<code>wpg audit</code> may find a larger limit, and <code>--eta eta0</code> takes the paper's.`,
  ];
}

function densityFigure(
  run: AnyRunResult,
  { optimal, along }: RunResult['densities'][number],
  s: number,
): Content {
  const Plot = loadPlot();
  const pointsOf = ({ action, density }: typeof optimal): number[][] => action.map((a, i) => [a, density[i]]);
  const curve = 'catmull-rom';
  const picture = plot(
    'The density of the first action coordinate along the run, and under the optimal policy',
    {
      height: 210,
      x: { label: run.actions[0], ticks: 7 },
      y: { label: 'density', ticks: 4 },
      marks: [
        Plot.areaY(pointsOf(optimal), { x: '0', y: '1', curve, fill: COLOURS.neutral, fillOpacity: 0.3 }),
        ...along.map((moment, i) =>
          Plot.line(pointsOf(moment), {
            curve,
            stroke: COLOURS.measured,
            strokeWidth: i === along.length - 1 ? 2.2 : 1.3,
            strokeOpacity: 0.3 + (0.7 * (i + 1)) / along.length,
            strokeDasharray: i === 0 ? '4 3' : undefined,
          }),
        ),
        Plot.ruleY([0]),
      ],
    },
  );
  const times = along.map(({ k, time }) => shown(k ?? time)).join(', ');
  return figure(
    picture,
    markup`State <code>${run.states[s]}</code>: the policy at ${run.mode === 'flow' ? 't' : 'k'} = ${times},
      from dashed to bold. The shaded law is π*.`,
  );
}

function valueTable(run: AnyRunResult): Content {
  const { coordinates, rows, part } = stateRows(run, MOST);
  const cells = rows.map(({ name, V, V_star, spreads }) => [
    markup`<code>${name}</code>`,
    rounded(V, run.error),
    rounded(V_star, run.error),
    ...spreads,
  ]);
  return [
    table(['state', 'V', 'V*', ...coordinates.map((name) => `${name}: mean ± std`)], cells),
    part && markup`<p class="note">${part}.</p>`,
  ];
}

export function runHtml(run: AnyRunResult): Content {
  const { objective, plainReturn, error } = run;
  const densities = run.engine === 'particles' ? [] : run.densities;
  const gaps = gapPlot(run);
  const [shownHead, ...shownBody] = shownRows(run);
  const totals = markup`The objective J is ${rounded(objective, error)} ± ${numeral(error, 1)}. Without entropy and
    penalty, the return is ${numeral(plainReturn)}.`;
  const sampling =
    run.engine === 'particles' &&
    markup`From ${run.particles} particles a state, seed ${run.seed}; errors are at 99.9% confidence. ${run.entropyBias}`;
  return [
    abreast(
      gaps
        ? figure(gaps, markup`The gap max(V* − V), or its error where that is larger. ${boundsHtml(run)}`)
        : markup`<p>${boundsHtml(run)}</p>`,
      markup`<div>${valueTable(run)}${paragraphs([totals, sampling])}</div>`,
    ),
    shownHead && table(shownHead, shownBody),
    abreast(densities.map((curves, s) => densityFigure(run, curves, s))),
  ];
}
