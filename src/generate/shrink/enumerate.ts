import { cost, ladder, simplerValues, type Knob } from '../draft/decimals.js';
import type { Draft } from '../draft/draft.js';
import { knobsOf, withValues, type Ranges } from '../draft/knobs.js';

interface Rung {
  readonly value: number;
  readonly price: number;
}

const rungsOf = (knob: Knob): Rung[] => ladder(knob).map((value) => ({ value, price: cost(knob, value) }));

function* costing(total: number, ladders: readonly Rung[][], chosen: number[] = []): Generator<number[]> {
  if (total === 0) {
    yield [...chosen, ...ladders.slice(chosen.length).map(([first]) => first.value)];
    return;
  }
  for (const { value, price } of ladders[chosen.length] ?? []) {
    if (price > total) return;
    yield* costing(total - price, ladders, [...chosen, value]);
  }
}

/**
 * Every way to fill a draft's structure with round numbers, cheapest first, while they cost at most `most()`.
 * The order ignores the numbers that the draft has now, so shrinks that share a structure share their minimum.
 */
export function* roundFillings(draft: Draft, ranges: Ranges, most: () => number): Generator<Draft> {
  const blank = { ...draft, tau: 1, beta: 1 };
  const ladders = knobsOf(blank, ranges).map(rungsOf);
  const spare = ladders.map((rungs) =>
    rungs.map(({ value, price }) => ({ value, price: price - rungs[0].price })),
  );
  const least = ladders.reduce((sum, rungs) => sum + rungs[0].price, 0);
  const dearest = spare.reduce((sum, rungs) => sum + rungs[rungs.length - 1].price, 0);
  for (let total = 0; total <= dearest && least + total <= most(); total++)
    for (const values of costing(total, spare)) yield withValues(blank, values);
}

const TRADED_VALUES = 3;
const TRADE_DECADES = 1.05;

/** One knob becomes simpler while another makes up for it, at a lower cost in all. The best savings come first. */
export function* trades(draft: Draft, ranges: Ranges): Generator<Draft> {
  const knobs = knobsOf(draft, ranges);
  const values = knobs.map((knob) => knob.value);
  const savingOf = (knob: Knob, value: number): number => cost(knob, knob.value) - cost(knob, value);
  const isNear = ({ value }: Knob, rung: number): boolean =>
    value === 0 || Math.abs(Math.log10(Math.abs(rung / value))) < TRADE_DECADES;
  const offers = knobs.flatMap((knob, i) => {
    const simpler = simplerValues(knob);
    return [...new Set([...simpler.slice(0, 1), ...simpler.slice(-TRADED_VALUES)])].flatMap((value) =>
      knobs.flatMap((other, j) =>
        ladder(other)
          .filter((rung) => i !== j && rung !== other.value && isNear(other, rung))
          .slice(0, 4 * TRADED_VALUES)
          .map((rung) => ({ i, value, j, rung, saving: savingOf(knob, value) + savingOf(other, rung) })),
      ),
    );
  });
  for (const { i, value, j, rung } of offers
    .filter(({ saving }) => saving > 0)
    .sort((a, b) => b.saving - a.saving))
    yield withValues(draft, values.with(i, value).with(j, rung));
}
