import { attempt, UnresolvedError } from '../../base/errors.js';
import { mainQuantity } from '../../engine/sweep/orders.js';
import type { SweepResult } from '../../engine/sweep/result.js';
import { sweepFigure } from '../figures/figures.js';
import { missingLines, orderLines, sweepTable } from '../sweep.js';
import { abreast, figure, paragraphs, table, type Content } from './markup.js';
import { seriesPlot } from './plot.js';

export function sweepHtml(result: SweepResult): Content {
  const [head, ...rows] = sweepTable(result);
  const figures = [mainQuantity(result), ...result.show].map((quantity) => {
    const drawn = attempt(UnresolvedError, () => sweepFigure(result, quantity));
    return (
      !(drawn instanceof UnresolvedError) && figure(seriesPlot(drawn.title, drawn.series, drawn), drawn.title)
    );
  });
  return [table(head, rows), paragraphs([...orderLines(result), ...missingLines(result)]), abreast(figures)];
}
