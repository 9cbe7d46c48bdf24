/** Problems in which many action coordinates matter, in independent blocks. They test the d in each bound. */
import { type Formula, name, substitute } from '../formula/tree.js';
import { inState, referenceStd, type Problem } from '../problem/problem.js';
import type { Limits } from './case.js';
import type { Dice } from './dice.js';
import { drawFeature, scaled, total } from './features.js';
import { drawGeneral, REGIMES } from './general.js';

const REGIME = { ...REGIMES.ordinary, states: [2, 3], d: [3, 60] } as const;
/** The name that a feature is drawn in, before it is copied to each coordinate. */
const PLACEHOLDER = 'z';

/** An ordinary MDP, with one or two more features in each state's reward, each copied to many coordinates. */
export function drawProduct(dice: Dice, limits: Limits): Problem {
  const problem = drawGeneral(dice, REGIME, limits);
  const { actions, tau } = problem;
  const feature = (): Formula =>
    scaled(
      dice.sign() * tau * dice.scale(...REGIME.height),
      drawFeature(dice, PLACEHOLDER, referenceStd(problem), REGIME.widths),
    );
  const rewards = problem.states.map((_, s) => {
    const own = inState(problem.reward, s);
    if (own.kind === 'table' || problem.terminal?.includes(s)) return own;
    const features = dice.list(dice.integer(1, 2), feature);
    const used = actions.slice(0, dice.chance(0.7) ? actions.length : dice.integer(1, actions.length));
    return total([
      own,
      ...used.map((action, c) => substitute(features[c % features.length], () => name(action))),
    ]);
  });
  return { ...problem, reward: { each: rewards } };
}
