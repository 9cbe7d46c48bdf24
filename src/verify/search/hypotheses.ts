/** Changes a case so that it meets the hypotheses which it misses. */
import * as wide from '../../base/wide.js';
import { gateOf, type Relation } from '../../claims/claim.js';
import { apply, namesIn } from '../../formula/tree.js';
import type { Case } from '../../generate/case.js';
import { short, type Dice } from '../../generate/dice.js';
import { feature, scaled } from '../../generate/features.js';
import { SCALINGS, type Scaling } from '../../generate/draft/scaling.js';
import { everyState, frozen } from '../../generate/shrink/cuts.js';
import { certain, mapFormulas, toDraft, withState, ZERO, type Draft } from '../../generate/draft/draft.js';
import { inNaturalUnits } from '../../generate/draft/joint.js';
import { REFERENCE_INIT, referenceStd } from '../../problem/problem.js';
import type { Finding } from '../findings.js';
import type { Outcome } from '../trial.js';
import type { Explorer, Candidate } from './explorer.js';
import { fullRun } from './full-run.js';

/** Changes after which something is 0 by construction (a KL, a gap, G_p, G_r or R_max), or no longer is. The mildest come first. */
function* constructions(draft: Draft, dice: Dice): Generator<Draft> {
  if (dice.chance(0.5)) yield withState(draft, dice.integer(0, draft.states.length - 1), { init: 'optimal' });
  yield everyState(draft, () => ({ init: 'optimal' }));
  yield everyState(draft, () => ({ init: REFERENCE_INIT }));
  yield { ...draft, start: undefined };
  yield everyState(draft, ({ row }) => ({
    row: row.map(({ target, value }) => ({ target, value: frozen(value) })),
  }));
  yield everyState(draft, ({ reward }) => ({ reward: frozen(reward) }));
  yield mapFormulas(draft, frozen);
  yield everyState(draft, (_, s) => ({ reward: ZERO, row: certain(s), init: REFERENCE_INIT }));

  const last = draft.states.length - 1;
  const slope = feature('step', draft.actions[0], referenceStd(draft));
  const steered = [{ target: 0, value: apply('sigmoid', slope) }, ...certain(last)];
  yield withState(draft, last, { reward: apply('+', draft.states[last].reward, scaled(draft.tau, slope)) });
  if (last > 0) yield withState(draft, last, { row: steered });
  else
    yield withState(SCALINGS.states.resized(draft, 2), 1, {
      reward: ZERO,
      row: [steered[0], ...certain(1)],
      init: REFERENCE_INIT,
    });
}

/** What a draft makes of one hypothesis alone: vacuous if it misses it. Undefined if the draft is not admissible. */
type Gate = (draft: Draft) => Outcome | undefined;

function testOf(explorer: Explorer, hypothesis: Relation): Gate {
  const gate = gateOf(explorer.claim, [hypothesis]);
  return (draft) => {
    const drawn = explorer.caseOf(draft);
    return drawn && explorer.screen(drawn, gate).outcome;
  };
}

const logRatio = ({ lhs, rhs }: Finding): number => wide.log(wide.div(lhs, rhs));

/** The secant method on log(lhs/rhs), which is exact for a product of powers. An inequality is met with some room. */
function solved(draft: Draft, scaling: Scaling, { op }: Relation, gate: Gate, dice: Dice): Draft | undefined {
  const size = scaling.sizeOf(draft);
  const doubled = scaling.resized(draft, 2 * size);
  const [here, there] = [gate(draft)?.shortfall, gate(doubled)];
  if (there?.verdict === 'held') return doubled;
  if (!here || !there?.shortfall) return undefined;
  const power = short((logRatio(there.shortfall) - logRatio(here)) / Math.LN2, 6);
  const factor = Math.exp(-logRatio(here) / power);
  if (!(factor > 0 && factor < Infinity)) return undefined;
  const wanted =
    op === '==' ? size * factor : short(size * factor * dice.scale(1.1, 5) ** (factor < 1 ? -1 : 1));
  return scaling.resized(draft, Math.min(wanted, scaling.most));
}

function* remedies(
  explorer: Explorer,
  draft: Draft,
  missed: Relation,
  gate: Gate,
  dice: Dice,
): Generator<Draft | undefined> {
  const names = namesIn(missed.rhs, namesIn(missed.lhs));
  const isTimed = names.has('t') || names.has('k');
  const running = isTimed ? { ...draft, horizon: fullRun(draft, explorer.ranges) } : draft;
  if (isTimed) yield running;
  if (names.has('terminal')) {
    const several = draft.states.length > 1 ? draft : SCALINGS.states.resized(draft, 2);
    yield withState(several, several.states.length - 1, { terminal: true });
  }
  // An equation has a root in short decimals if the other parameters are round.
  const start = missed.op === '==' && dice.chance(0.5) ? inNaturalUnits(running) : running;
  for (const [name, scaling] of Object.entries(SCALINGS))
    if (names.has(name) || names.has(`${name}_drawn`)) yield solved(start, scaling, missed, gate, dice);
}

/** A case near one that misses a hypothesis, which meets that hypothesis. */
export function meetHypothesis(
  explorer: Explorer,
  { drawn, outcome }: Candidate,
  dice: Dice,
): Case | undefined {
  const missed = explorer.claim.assume.find(({ text }) => text === outcome.shortfall?.relation);
  if (!missed) return undefined;
  const gate = testOf(explorer, missed);
  const draft = toDraft(drawn);
  const meets = (changed?: Draft): changed is Draft =>
    changed !== undefined && gate(changed)?.verdict === 'held';
  for (const changed of remedies(explorer, draft, missed, gate, dice))
    if (meets(changed)) return explorer.caseOf(changed);
  const atStart = draft.eta === 0 ? { time: 0 } : { steps: 0 };
  for (const changed of constructions(draft, dice))
    if (meets({ ...changed, horizon: atStart })) return explorer.caseOf(changed);
  return undefined;
}
