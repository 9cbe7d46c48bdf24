import * as wide from '../../base/wide.js';
import type { Wide } from '../../base/wide.js';
import type { Case, Horizon } from '../../generate/case.js';
import { simplerValues } from '../../generate/draft/decimals.js';
import { clarityOf, type Failure, horizonAt, isAtEnd, toDigits } from '../failure.js';
import type { Finding } from '../findings.js';
import type { Explorer } from '../search/explorer.js';

/** The violations of at least some clarity, earliest first. They are confirmed only if one grid finds any. */
export function violationsOf(explorer: Explorer, drawn: Case, clarity: number): Finding[] {
  const seen = explorer.screen(drawn).outcome.violations; // their errors are those of the coarsest grid
  if (!seen.some((finding) => clarityOf({ ...finding, error: 0 }) >= clarity / 2)) return [];
  return explorer.check(drawn).outcome.violations.filter((finding) => clarityOf(finding) >= clarity);
}

/** The plainest violation at the very end of a horizon. */
function failureAt(explorer: Explorer, start: Case, horizon: Horizon, clarity: number): Failure | undefined {
  const drawn = { ...start, horizon };
  const last = violationsOf(explorer, drawn, clarity).filter((finding) => isAtEnd({ drawn, finding }));
  return last.length > 0
    ? { drawn, finding: last.reduce((a, b) => (clarityOf(b) > clarityOf(a) ? b : a)) }
    : undefined;
}

const MOST_BISECTIONS = 24;

/** Ends the run at the earliest step of two digits that fails as clearly, or for the flow at the roundest time. */
export function earliest(explorer: Explorer, found: Failure, clarity: number): Failure {
  const horizon = horizonAt(found);
  const at = (end: Horizon): Failure | undefined => failureAt(explorer, found.drawn, end, clarity);
  let best = at(horizon) ?? found;
  if (horizon === found.drawn.horizon) return best;
  if ('time' in horizon) {
    const knob = { label: 't', value: horizon.time, domain: 'positive', simplest: 1 } as const;
    for (const time of horizon.time > 0 ? simplerValues(knob) : []) {
      const rounder = at({ time });
      if (rounder) return rounder;
    }
    return best;
  }
  let [passing, failing]: Wide[] = [-1, horizon.steps];
  if (wide.compare(toDigits(failing, 2), failing) !== 0) {
    const later = [1, 1.05].map((stretch) => toDigits(wide.mul(failing, stretch), 2));
    best = at({ steps: later[0] }) ?? at({ steps: later[1] }) ?? best;
  }
  for (let round = 0; round < MOST_BISECTIONS && !explorer.isLate; round++) {
    const steps = toDigits(wide.round(wide.div(wide.add(passing, failing), 2)), 2);
    if (wide.compare(steps, passing) <= 0 || wide.compare(steps, failing) >= 0) break;
    const earlier = at({ steps });
    if (earlier) [best, failing] = [earlier, steps];
    else passing = steps;
  }
  return best;
}
