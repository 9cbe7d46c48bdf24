import type { BestConstantResult } from '../verify/tighten/result.js';
import { counterexampleText, premisesText } from './falsify.js';
import { shown } from './text.js';

export function bestConstantHeadline({
  best: { name, value, bound, growsWith, growth },
  unresolved,
}: BestConstantResult): string {
  if (value === null)
    return unresolved ? `No answer: ${unresolved}` : `No case was found that puts a bound on ${name}.`;
  const found = `${name} ${bound === 'lower' ? '>' : '<'} ${shown(value)}`;
  if (growth) {
    const subject = bound === 'lower' ? name : `1/${name}`;
    return `No constant suffices: the ${subject} that is needed grows with ${growsWith}, at order ${growth.order} in ${growth.in}. The search reached ${found}.`;
  }
  if (growsWith)
    return `No constant suffices: the witness fails at every ${name} at which it can be judged, so ${found} at least.`;
  return `The best constant has ${found}. This is ${bound === 'lower' ? 'a lower' : 'an upper'} bound: a longer search may need more.`;
}

export function bestConstantText(result: BestConstantResult): string {
  const { claim, best, witness, file, cases, seed } = result;
  return [
    [claim.join(' and '), ...premisesText(result), bestConstantHeadline(result)].join('\n'),
    ...(witness
      ? [
          `The witness, with ${best.name} = ${best.value}:`,
          ...counterexampleText({ ...witness, dependence: [] }),
        ]
      : []),
    [
      `After ${cases} cases. Seed ${seed}; --effort searches longer.`,
      ...(file ? [`Saved as ${file}`] : []),
    ].join('\n'),
  ].join('\n\n');
}
