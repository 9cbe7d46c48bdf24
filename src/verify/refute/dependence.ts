import { short } from '../../generate/dice.js';
import { admit } from '../../generate/draft/admit.js';
import { allows, type Knob } from '../../generate/draft/decimals.js';
import { fromDraft, toDraft, type Draft } from '../../generate/draft/draft.js';
import { knobsOf, withValue } from '../../generate/draft/knobs.js';
import type { Explorer } from '../search/explorer.js';
import type { Failure } from '../failure.js';
import { fullRun, isGaussian } from '../search/full-run.js';
import type { Dependence } from './result.js';

function alternatives(knob: Knob): number[] {
  const { domain, value } = knob;
  let values = [0.1, 0.5, 2, 10].map((factor) => short(value * factor, 3));
  if (domain === 'share') values = [0.01, 0.1, 0.5, 0.9, 0.99];
  else if (value === 0) values = [-10, -1, 1, 10];
  else if (domain === 'real') values = [-value, 0, ...values];
  return values.filter((other) => other !== value && allows(knob, other)).sort((a, b) => a - b);
}

/** Varies each written number, and each default of the problem's own, for as long as there is work left. */
export function dependenceOf(explorer: Explorer, { drawn }: Failure, work: number): Dependence[] {
  const { ranges } = explorer;
  const hasWork = explorer.allot(work);
  const draft = toDraft(drawn);
  const fails = (changed: Draft): boolean =>
    [changed.horizon, ...(isGaussian(changed) ? [fullRun(changed, ranges)] : [])].some(
      (horizon) => explorer.check(fromDraft({ ...changed, horizon })).outcome.verdict === 'refuted',
    );
  if (!fails(draft)) return []; // `dynamics` and declared constants do not survive being spelt out
  return knobsOf(draft, ranges).flatMap((knob, index) => {
    if ((knob.value === knob.simplest && knob.label.includes(' inside ')) || !hasWork()) return [];
    const [failsAt, notAt]: number[][] = [[], []];
    for (const value of alternatives(knob)) {
      const changed = admit(withValue(draft, index, value), ranges);
      if (changed) (fails(changed) ? failsAt : notAt).push(value);
    }
    if (failsAt.length + notAt.length === 0) return [];
    return [{ name: knob.label, value: short(knob.value, 6), free: notAt.length === 0, failsAt, notAt }];
  });
}
