import { InputError } from '../base/errors.js';
import { type StopOptions, stoppable } from '../base/stoppable.js';
import { quoted } from '../base/suggest.js';
import { conjectureFrom, type ConjectureData } from '../verify/files/conjecture.js';
import { checkReplaceable } from '../verify/files/store.js';
import { conclude, type SaveOptions } from '../verify/refute/conclude.js';
import { FULL_SEARCH } from '../verify/refute/falsify.js';
import { Explorer } from '../verify/search/explorer.js';
import { type Best, bestConstant as search } from '../verify/tighten/best.js';
import { FreeConstant } from '../verify/tighten/constant.js';
import type { BestConstantResult } from '../verify/tighten/result.js';
import { batchOf, type BatchOptions } from './batch.js';

export interface BestConstantOptions
  extends
    SaveOptions,
    StopOptions,
    Partial<Omit<ConjectureData, 'name' | 'expect'>>,
    Pick<BatchOptions, 'seed' | 'effort'> {
  /** The name of a positive constant in the claim. */
  readonly best: string;
  /** A conjecture file, in place of `claim` and what goes with it. */
  readonly file?: string;
}

const SHRINKING = { work: 1500, caseWork: 1000 };

/** The constant that a conjecture was seen to need, with the case that needs it; or the way in which the need grows. */
export function bestConstant(options: BestConstantOptions): BestConstantResult {
  const { best: name, file, claim: text, assume, over, flow, algorithm } = options;
  if ((file === undefined) === (text === undefined))
    throw new InputError('Give either a conjecture file or --claim, with --best.');
  const { seed, effort } = batchOf(options, 1);
  const conjecture = conjectureFrom(
    file ?? { let: options.let, claim: text ?? '', assume, over, flow, algorithm },
    name,
  );
  const constant = new FreeConstant(conjecture, name);
  const [one, two] = [1, 2].map((value) => constant.claimAt(value));
  if (JSON.stringify(one.statement) === JSON.stringify(two.statement))
    conjecture.place.fail(
      `${quoted(name)} does not occur in it. Write it in, as in E <= ${name}*max(residual).`,
    );
  if (JSON.stringify(one.assume) !== JSON.stringify(two.assume))
    throw new InputError(`${quoted(name)} occurs in an assumption. Give it a value there.`);
  if (options.out !== undefined) checkReplaceable(options.out, options.force);

  const { need, growth, cases, stopped } = stoppable<Best>(options, (report) =>
    search(conjecture, constant, seed, effort * FULL_SEARCH, report),
  );
  const claim = constant.claimAt(need?.value ?? 1);
  const explorer = new Explorer(claim, { limits: conjecture.limits, ...SHRINKING });
  const tried = { explorer, best: need && explorer.check(need.drawn), needed: 1 };
  const found = conclude(claim, tried, { ...options, limits: conjecture.limits, ...SHRINKING });
  const witness = found.counterexample;
  return {
    command: 'tighten',
    seed,
    effort,
    verdict: witness && !stopped ? 'held' : 'undecided',
    ...(stopped && { stopped }),
    ...{
      claim: found.claim,
      assume: found.assume,
      along: found.along,
      ...(found.algorithm && { algorithm: found.algorithm }),
      let: Object.fromEntries(Object.entries(claim.let ?? {}).filter(([key]) => key !== name)),
      cases,
    },
    best: {
      name,
      value: witness && need ? need.value : null,
      bound: constant.bound ?? 'lower',
      growsWith: growth?.scaling.name ?? (need?.isEndless ? 'nothing' : null),
      growth: growth ? { in: growth.scaling.about, order: growth.order } : null,
    },
    witness,
    ...(found.file !== undefined && { file: found.file }),
    ...(found.unsaved !== undefined && { unsaved: found.unsaved }),
    ...(!witness && found.unresolved !== undefined && { unresolved: found.unresolved }),
  };
}
